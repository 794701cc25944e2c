// Adds a version to a journal. All that can go wrong is thrown.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { certainKeys, certainSecrets, KnownSecrets } from "../engine/known-secrets.js";
import { mask } from "../engine/mask.js";
import { GitMissing } from "../git/git.js";
import { indexOf, isAsIndexed } from "../index/memory-index.js";
import type { Tables } from "../index/tables.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { headOf, VERSIONED } from "../tree/capabilities.js";
import type { Content } from "../tree/tree.js";
import { digest } from "../util/digest.js";
import { messageOf, orNothing } from "../util/errors.js";
import { removeFile } from "../util/files.js";
import { stateHome } from "../util/homes.js";
import { isMarkdown } from "../util/paths.js";
import { tryWrite } from "../util/state.js";
import { clip } from "../util/text.js";
import { type Author, nameOfAuthor } from "./author.js";
import { erase, withoutValues } from "./erase.js";
import { append } from "./import.js";
import { withLock } from "./lock.js";
import { createJournal, DamagedJournal, identityOf, journalPath, readLabel, setAside, writeLabel } from "./place.js";
import { folderOf, type Recorded, recordedIn, recordedOf, type Scan, scan } from "./scan.js";
import { isIntact, isSealed, packIfDue, removeGitLeftovers, seal, tipOf } from "./store.js";

/** The author of the versions that hold the rest of what was there when a large memory's journal began. */
export const FIRST_PASS = nameOfAuthor({ command: "first pass" });
/** It exists until the journal has every note. */
const PARTIAL = "partial";

const emptyStartOf = (dir: string): string => join(stateHome(), `${digest(dir)}-empty-start`);

/** For a folder that an agent is about to make. Its first note is then a change, and not what the journal began with. */
export const noteEmptyStart = (dir: string): void =>
  void (existsSync(journalPath(dir)) || tryWrite(emptyStartOf(dir), ""));

/** Some notes of a memory that need list no other. */
interface SomeNotes {
  paths: readonly string[];
  /** Those of the whole memory's index. */
  tables: Tables;
  /** The memory's certain secrets. Without them, nothing is recorded unless it is known to have none. */
  secrets?: KnownSecrets | undefined;
}

export interface RecordRequest {
  journal: string;
  memory: Memory;
  author: Author;
  only?: SomeNotes | undefined;
  /** The time of `elapsed` after which the rest is left for the next call. */
  deadline?: number | undefined;
}

export interface Written {
  id: string | undefined;
  previous: string | undefined;
  /** What each note that has changed held before. `undefined` for one that did not exist. */
  earlier: ReadonlyMap<string, Content | undefined>;
  realPaths?: ReadonlyMap<string, string>;
  isFirstPass?: boolean;
  /** Where a damaged journal was put. */
  setAside?: string;
}

const unchanged = (journal: string): Written => ({ id: tipOf(journal), previous: tipOf(journal), earlier: new Map() });

function addVersion(
  { journal, memory, author, only }: RecordRequest,
  recorded: Recorded,
  found: Scan,
  secrets: () => KnownSecrets,
): Written {
  const { changes, realPaths, isPartial } = found;
  const marker = join(journal, PARTIAL);
  const idOf = (path: string): string | undefined => recorded.ids.get(path)?.slice(0, 40);
  function add(by: string, files: Scan["changes"], wanted: readonly string[] = []): Content[] {
    // A version that lacks notes would seem to have deleted them from the commit.
    const commit = existsSync(marker) ? undefined : VERSIONED.of(headOf(treeOf(memory)))?.id();
    const version = {
      parent: tipOf(journal),
      by: clip(mask(by, [secrets()]), 200),
      commit,
      time: Date.now(),
      files,
    };
    const contents = append(journal, version, wanted);
    packIfDue(journal);
    seal(journal);
    return contents;
  }

  if (!tipOf(journal) && existsSync(emptyStartOf(folderOf(memory)))) {
    add(FIRST_PASS, new Map());
    removeFile(emptyStartOf(folderOf(memory)));
  }
  if (!tipOf(journal) && (isPartial || only)) writeFileSync(marker, "", { mode: 0o600 });
  const isFirstPass = tipOf(journal) !== undefined && existsSync(marker);
  const old = new Map(isFirstPass ? [...changes].filter(([path]) => !idOf(path)) : []);
  if (old.size > 0) add(FIRST_PASS, old);
  const [previous, files] = [tipOf(journal), new Map([...changes].filter(([path]) => !old.has(path)))];
  const earlier = new Map<string, Content | undefined>(Array.from(files.keys(), (path) => [path, undefined]));
  if (files.size > 0 || !previous) {
    const known = [...files.keys()].filter(idOf);
    const contents = add(
      nameOfAuthor(author),
      files,
      known.map((path) => idOf(path) ?? ""),
    );
    for (const [index, path] of known.entries()) earlier.set(path, contents[index]);
  }
  if (isFirstPass && !isPartial && !only) removeFile(marker);
  found.confirm();
  if (changes.size > 0 || !previous) recorded.meta.set("tip", tipOf(journal));
  return { id: tipOf(journal), previous, earlier, realPaths, isFirstPass };
}

/** Runs a job that writes, after the other writers. It tells a damaged journal from a passing fault. */
function asWriter<T>(journal: string, job: () => T): T {
  return withLock(journal, () => {
    try {
      return job();
    } catch (error) {
      if (error instanceof GitMissing) throw error;
      orNothing(() => removeGitLeftovers(journal));
      if (!isIntact(journal)) throw new DamagedJournal(messageOf(error));
      // What a killed git left may have been in the way.
      return job();
    }
  });
}

/** Makes the journal if there is none, keeps its label true, and finds any damage before its text is needed. */
function prepare({ journal, memory, only }: RecordRequest): void {
  const dir = folderOf(memory);
  const layout = memory.config.certainty === "assumed" || only ? undefined : memory.layout.name;
  const now = { identity: identityOf(dir), layout };
  if (!existsSync(journal)) createJournal(dir, { folder: mask(dir, undefined), ...now });
  const label = readLabel(journal);
  now.layout ??= label.layout;
  if (now.identity && (label.identity !== now.identity || label.layout !== now.layout))
    writeLabel(journal, { ...label, ...now });
  if (isSealed(journal)) return;
  withLock(journal, () => {
    // Another writer may just have been at it.
    if (!isSealed(journal) && !isIntact(journal)) throw new DamagedJournal("git cannot read all of it");
    seal(journal);
  });
}

function recordPart(request: RecordRequest, { paths, tables, secrets }: SomeNotes): Written | undefined {
  const { journal, memory } = request;
  if (!secrets && (!existsSync(journal) || existsSync(join(journal, PARTIAL)))) return undefined;
  prepare(request);
  const { unseen, ids, meta } = recordedIn(journal, tables);
  const isSaved = (path: string): boolean =>
    memory.has(path)
      ? !!ids.get(path) && !unseen.get(path) && isAsIndexed(tables, treeOf(memory), path)
      : !ids.get(path);
  if (tipOf(journal) && meta.get("config") && paths.every(isSaved)) return unchanged(journal);
  const hasNone = (meta.get("secrets") as string[] | undefined)?.length === 0;
  const holdsOne = memory.documents(paths).some((each) => [...each.secrets, ...each.secretsInName].length > 0);
  if (!secrets && (!hasNone || holdsOne || !tipOf(journal))) return undefined;
  const known = (): KnownSecrets => secrets ?? new KnownSecrets([]);
  return asWriter(journal, () => {
    const recorded = recordedIn(journal, tables);
    const written = addVersion(request, recorded, scan(recorded, memory, paths, known), known);
    // The write that follows may take a note back to its committed text, which git's status would not show.
    for (const path of paths) recorded.unseen.set(path, 1);
    return written;
  });
}

function recordWhole(request: RecordRequest): Written {
  const { journal, memory, deadline = Number.POSITIVE_INFINITY } = request;
  prepare(request);
  const { unseen, meta } = recordedOf(journal, memory);
  if (tipOf(journal) && unseen.keys().length === 0) return unchanged(journal);
  // No note can be masked before every file has been searched.
  if (!indexOf(memory).until(deadline, () => certainKeys(memory))) return unchanged(journal);

  const [keys, known] = [certainKeys(memory), meta.get("secrets") as string[] | undefined];
  const secrets = (): KnownSecrets => certainSecrets(memory);
  // A value can stand in the notes for long before one of them shows it to be a secret.
  if (keys.some((key) => !known?.includes(key)))
    erase(folderOf(memory), withoutValues(secrets(), memory.settings.notSecrets));
  if (keys.join() !== known?.join()) meta.set("secrets", keys);
  if (tipOf(journal) === meta.get("tip") && !unseen.keys().some(isMarkdown)) {
    unseen.clear();
    return unchanged(journal);
  }
  return asWriter(journal, () => {
    const recorded = recordedOf(journal, memory);
    return addVersion(request, recorded, scan(recorded, memory, recorded.unseen.keys(), secrets, deadline), secrets);
  });
}

/** Gives nothing if `only` some notes cannot be recorded alone. A damaged journal is replaced, so that protection goes on. */
export function bringUpToDate(request: RecordRequest): Written | undefined {
  const update = (): Written | undefined => (request.only ? recordPart(request, request.only) : recordWhole(request));
  try {
    return update();
  } catch (error) {
    if (!(error instanceof DamagedJournal)) throw error;
    if (request.only && !request.only.secrets) return undefined;
    const place = setAside(request.journal);
    return { ...(update() as Written), setAside: place };
  }
}

/** What differs on disk from a journal's newest version: each note's masked bytes, or `undefined` if it is gone. */
export function unrecorded(journal: string, memory: Memory): Scan["changes"] {
  const recorded = recordedOf(journal, memory);
  return scan(recorded, memory, recorded.unseen.keys(), () => certainSecrets(memory)).changes;
}
