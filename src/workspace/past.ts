import type { Finding } from "../engine/finding.js";
import { secretsAddedBy } from "../engine/history.js";
import type { PastCommits } from "../engine/past-secrets.js";
import { presentAmong, readBlobs } from "../git/blobs.js";
import { changesIn, EVERY_VERSION } from "../git/history.js";
import { messagesIn } from "../git/messages.js";
import { findCommit, mergeBase, type Repository, shallowCommits } from "../git/repository.js";
import { treeAt } from "../git/trees.js";
import type { Memory } from "../memory/memory.js";
import { digest } from "../util/digest.js";
import { readState, writeState } from "../util/state.js";
import { BUILD_ID } from "../version.js";
import { statePath } from "./indexed.js";

type Progress = (done: number, total: number) => void;

interface Reading {
  onProgress?: Progress | undefined;
  /** If given, the id of a file that the repository lacks is added to it, and that is no error. */
  missing?: string[];
  /** Only these files. */
  paths?: string[] | undefined;
}

/** The commits that `range` names to `git log`, ready to be searched. */
export function pastOf(
  repository: Repository,
  range: readonly string[],
  { onProgress, missing, paths }: Reading = {},
): PastCommits {
  return {
    changes: changesIn(repository, [...EVERY_VERSION, ...range], paths),
    messages: messagesIn(repository, range),
    *read(wanted) {
      const present = missing && wanted.length > 0 ? new Set(presentAmong(repository, wanted)) : undefined;
      const ids = wanted.filter((id) => present?.has(id) ?? true);
      for (const id of wanted) if (present && !present.has(id)) missing?.push(id);
      let done = 0;
      for (const blob of readBlobs(repository, ids)) {
        onProgress?.(++done, ids.length);
        yield blob;
      }
    },
  };
}

interface Searched {
  tip: string;
  /** The secrets that are not rotated. */
  findings: Finding[];
  /** The ids of the old files that the repository lacks. */
  missing: string[];
}

/** Searches the history up to `tip`, but only the commits since the last call. */
export function pastSecrets(repository: Repository, memory: Memory, tip: string, onProgress?: Progress): Searched {
  const { settings, baseline } = memory;
  const file = statePath("past-secrets", repository.dir, repository);
  const format = digest(JSON.stringify([BUILD_ID, settings, baseline.rotated, shallowCommits(repository)]));
  const read = readState<Searched>(file, format);
  const stored = read?.missing.length && presentAmong(repository, read.missing).length > 0 ? undefined : read;
  if (stored?.tip === tip) return stored;

  const isBehind =
    stored && findCommit(repository, stored.tip) && mergeBase(repository, stored.tip, tip) === stored.tip;
  const known = isBehind ? stored : undefined;
  const missing = known?.missing ?? [];
  const past = pastOf(repository, [tip, ...(known ? [`^${known.tip}`] : [])], { onProgress, missing });
  const added = secretsAddedBy(memory, memory.config, past, known ? [treeAt(repository, known.tip)] : []);
  const findings = [
    ...(known?.findings ?? []),
    ...added.flatMap(({ isRotated, finding }) => (isRotated ? [] : finding)),
  ];
  writeState(file, format, { tip, findings, missing });
  return { tip, findings, missing };
}
