// The guard's dealings with the whole memory: it saves the old text, and learns which values to mask.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  certainSecrets,
  KnownSecrets,
  knownSecrets,
  secretsVersion,
  useKnownSecrets,
} from "../engine/known-secrets.js";
import { masked, named } from "../engine/mask.js";
import type { Repository } from "../git/repository.js";
import { treeAt } from "../git/trees.js";
import { indexOf } from "../index/memory-index.js";
import { type Recording, record } from "../journal/record.js";
import type { Change } from "../memory/change.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { refusedWrite, type Verdict } from "../report/guard.js";
import { placeOnDisk } from "../tree/disk.js";
import { EMPTY_TREE, partlyChanged } from "../tree/tree.js";
import { once, oncePer } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { type IndexPlace, withTables } from "../workspace/indexed.js";
import { openFolder, withFolderIndex } from "../workspace/open.js";
import { hookDeadline, workingPart } from "../workspace/watch.js";
import type { Workspace } from "../workspace/workspace.js";
import { orAsPlain } from "../workspace/write.js";
import { type Attempt, type GuardOptions, openOptionsOf } from "./verdict.js";

/** Runs a job on the whole memory, which only a write that draws an answer has need of. */
type InWhole = <T extends object>(job: (memory: Memory) => T) => T;

/** The folder is listed once for all jobs. If its repository or a part of it fails, they run on what can be read. */
export function wholeMemory(dir: string, options: GuardOptions, attempt: Attempt): InWhole {
  const onWhatWorks = workingPart(dir, options.layout, attempt);
  const memoryIn = oncePer((workspace: Workspace) =>
    orAsPlain(openOptionsOf(options), (each) => openFolder(workspace, each)),
  );
  return (job) =>
    onWhatWorks((workspace) => withFolderIndex(workspace, memoryIn(workspace), () => job(memoryIn(workspace))));
}

/** In a large memory that was never indexed, there may be no time to learn its secrets. */
const inTime = (memory: Memory, secretsOf: typeof knownSecrets, deadline = hookDeadline()): KnownSecrets =>
  indexOf(memory).until(deadline, () => secretsVersion(memory)) ? secretsOf(memory) : new KnownSecrets([]);

/** What is said of a write may quote a value that only another note shows to be a secret. */
export function maskAsWhole({ before, after, touched }: Change, inWhole: InWhole | undefined, attempt: Attempt): void {
  const secrets = once(() => {
    const written = [before, after].map((each) => each.at(partlyChanged(EMPTY_TREE, treeOf(each), [...touched])));
    const elsewhere = attempt(() => inWhole?.((memory) => inTime(memory, knownSecrets)));
    return new KnownSecrets([...written.map(knownSecrets), elsewhere].flatMap((each) => each?.values ?? []));
  });
  for (const memory of [before, after]) useKnownSecrets(memory, secrets);
}

export function keepOldText(
  place: IndexPlace,
  { before, touched }: Change,
  { by = {}, journal }: GuardOptions,
  inWhole: InWhole,
): boolean {
  const paths = [...touched].filter(before.isNote);
  if (paths.length === 0 || journal === false || !before.settings.journal) return true;
  const alone = (secrets?: KnownSecrets): Recording =>
    withTables(place, (open) => record(before, by, { journal, only: { paths, tables: open(), secrets } }));
  const isKept = ({ failure }: Recording): boolean =>
    !failure && !before.documents(paths).some(({ tooLarge }) => tooLarge);
  const first = alone();
  if (!first.needsAll) return isKept(first);
  const secrets = inWhole((memory) => {
    const deadline = hookDeadline();
    record(memory, by, { journal, deadline });
    return inTime(memory, certainSecrets, deadline);
  });
  return isKept(alone(secrets));
}

/** The notes of which a change removes a line that neither the new text nor the last commit holds. */
export function destroyedBy({ before, after, touched }: Change, repository: Repository | undefined): string[] {
  const head = repository && orNothing(() => before.at(treeAt(repository, "HEAD")));
  return [...touched].filter((path) => {
    const old = before.isNote(path) ? before.document(path) : undefined;
    if (!old) return false;
    if (old.tooLarge)
      return !after
        .document(path)
        ?.bytes.subarray(0, old.size)
        .equals(readFileSync(join(...placeOnDisk(treeOf(before), path))));
    const [now, committed] = [after.document(path)?.text, orNothing(() => head?.document(path)?.text)];
    const isKept = (line: string): boolean => [now, committed].some((text) => text?.includes(line.trim()));
    // The journal would not have kept a secret either.
    const secrets = old.secrets.map(({ start, end }) => old.text.slice(start, end));
    const holdsSecret = (line: string): boolean =>
      secrets.some((value) => line.includes(value) || value.includes(line));
    const lines = new Set(now?.split("\n"));
    return old.text.split("\n").some((line) => !lines.has(line) && line.trim() && !isKept(line) && !holdsSecret(line));
  });
}

export function refusedUnsaved(paths: readonly string[], memory: Memory | undefined): Verdict {
  const reasons = paths.map((path) => ({
    text: masked`It would remove text from ${named(path, memory)}, and no copy of that text can be saved now. Only add lines, and tell the person.`,
  }));
  return refusedWrite(reasons.slice(0, 1), reasons.length);
}
