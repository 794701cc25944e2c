// Adds a version to a journal. All that can go wrong is thrown.
import { existsSync } from "node:fs";
import { knownSecrets } from "../engine/known-secrets.js";
import { mask } from "../engine/mask.js";
import { GitMissing } from "../git/git.js";
import { type Memory, treeOf } from "../memory/memory.js";
import type { Content } from "../tree/tree.js";
import { messageOf, orNothing } from "../util/errors.js";
import { clip } from "../util/text.js";
import { type Author, nameOfAuthor } from "./author.js";
import { append } from "./import.js";
import { withLock } from "./lock.js";
import { createJournal, DamagedJournal, identityOf, readLabel, setAside, writeLabel } from "./place.js";
import { folderOf, isUnchanged, type Scan, scan } from "./scan.js";
import { scrub } from "./scrub.js";
import type { Earlier } from "./since.js";
import { hasLostItsBranch, readStamps, type Stamps, savedStamps, saveStamps } from "./stamps.js";
import { isIntact, packIfDue, removeLeftovers, tipOf } from "./store.js";

export interface Request {
  journal: string;
  memory: Memory;
  author: Author;
  only?: readonly string[] | undefined;
}

export interface Written {
  id: string | undefined;
  previous: string | undefined;
  earlier: Earlier;
  realPaths?: ReadonlyMap<string, string>;
}

/** How the folder differs from the newest version, once no version holds a secret that has just come to light. */
function differences({ journal, memory, only }: Request, saved?: Stamps): { stamps: Stamps; found: Scan } {
  const stamps = saved && saved.tip === tipOf(journal) ? saved : readStamps(journal);
  const found = scan(journal, memory, stamps, only);
  if (found.hasNewSecret && !only) scrub(journal, knownSecrets(memory), memory.settings.notSecrets);
  if (tipOf(journal) === stamps.tip) return { stamps, found };
  const scrubbed = readStamps(journal);
  return { stamps: scrubbed, found: scan(journal, memory, scrubbed, only) };
}

function writeVersion(request: Request, saved?: Stamps): Written | undefined {
  const { journal, memory, author, only } = request;
  const { stamps, found } = differences(request, saved);
  const { changes, realPaths, files, secrets } = found;
  const previous = stamps.tip;
  if (only && secrets !== 0) return undefined;
  const earlier = new Map<string, Content | undefined>(Array.from(changes.keys(), (path) => [path, undefined]));
  if (changes.size > 0 || !previous) {
    const known = [...changes.keys()].filter((path) => stamps.files.has(path));
    const by = clip(mask(nameOfAuthor(author), secrets ? memory : undefined), 200);
    const ids = known.map((path) => stamps.files.get(path)?.id ?? "");
    const commit = treeOf(memory).origin?.head?.origin?.version?.();
    const contents = append(journal, { parent: previous, by, commit, time: Date.now(), files: changes }, ids);
    for (const [index, path] of known.entries()) earlier.set(path, contents[index]);
    packIfDue(journal);
  }
  const id = tipOf(journal);
  saveStamps(journal, { tip: id, files, secrets });
  return { id, previous, earlier, realPaths };
}

/** Makes the journal if there is none, and keeps its label true. */
function prepare({ journal, memory }: Request): void {
  const dir = folderOf(memory);
  const now = {
    identity: identityOf(dir),
    layout: memory.config.certainty === "assumed" ? undefined : memory.layout.name,
  };
  if (!existsSync(journal)) createJournal(dir, { folder: mask(dir, undefined), ...now });
  const label = readLabel(journal);
  now.layout ??= label.layout;
  if (now.identity && (label.identity !== now.identity || label.layout !== now.layout)) {
    writeLabel(journal, { ...label, ...now });
  }
}

function update(request: Request): Written | undefined {
  const { journal, memory, only } = request;
  if (only && !existsSync(journal)) return undefined;
  if (only) readLabel(journal);
  else prepare(request);
  if (hasLostItsBranch(journal)) throw new DamagedJournal("it has lost its branch");
  const stamps = savedStamps(journal);
  if (stamps && isUnchanged(memory, stamps, only)) return { id: stamps.tip, previous: stamps.tip, earlier: new Map() };
  return withLock(journal, () => {
    try {
      return writeVersion(request, stamps);
    } catch (error) {
      if (error instanceof GitMissing) throw error;
      orNothing(() => removeLeftovers(journal));
      if (!isIntact(journal)) throw new DamagedJournal(messageOf(error));
      // What a killed git left may have been in the way.
      return writeVersion(request);
    }
  });
}

/** Gives nothing if `only` some notes cannot be recorded alone. A damaged journal is replaced, so that protection goes on. */
export function bringUpToDate(request: Request): Written | undefined {
  try {
    return update(request);
  } catch (error) {
    if (!(error instanceof DamagedJournal)) throw error;
    setAside(request.journal);
    return update(request);
  }
}
