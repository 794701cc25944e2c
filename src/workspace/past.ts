import type { Finding } from "../engine/finding.js";
import { secretsAddedBy } from "../engine/history.js";
import type { PastCommits } from "../engine/past-secrets.js";
import { readBlobs } from "../git/blobs.js";
import { changesIn, EVERY_VERSION } from "../git/history.js";
import { messagesIn } from "../git/messages.js";
import { findCommit, isShallow, mergeBase, type Repository } from "../git/repository.js";
import { treeAt } from "../git/trees.js";
import type { Memory } from "../memory/memory.js";
import { digest } from "../util/digest.js";
import { readState, writeState } from "../util/state.js";
import { BUILD_ID } from "../version.js";
import { statePath } from "./indexed.js";

type Progress = (done: number, total: number) => void;

/** The commits that `range` names to `git log`, ready to be searched. */
export function pastOf(repository: Repository, range: readonly string[], onProgress?: Progress): PastCommits {
  return {
    changes: changesIn(repository, [...EVERY_VERSION, ...range]),
    messages: messagesIn(repository, range),
    *read(ids) {
      let done = 0;
      for (const blob of readBlobs(repository, ids)) {
        onProgress?.(++done, ids.length);
        yield blob;
      }
    },
  };
}

/** The secrets in the history up to `tip` that are not rotated. Only the commits since the last call are searched. */
export function pastSecrets(repository: Repository, memory: Memory, tip: string, onProgress?: Progress): Finding[] {
  const { settings, baseline } = memory;
  const file = statePath("past-secrets", repository.dir, repository);
  const format = digest(JSON.stringify([BUILD_ID, settings, baseline.rotated, isShallow(repository)]));
  const stored = readState<{ tip: string; findings: Finding[] }>(file, format);
  if (stored?.tip === tip) return stored.findings;

  const isBehind =
    stored && findCommit(repository, stored.tip) && mergeBase(repository, stored.tip, tip) === stored.tip;
  const known = isBehind ? stored : undefined;
  const past = pastOf(repository, [tip, ...(known ? [`^${known.tip}`] : [])], onProgress);
  const added = secretsAddedBy(memory, memory.config, past, known ? [treeAt(repository, known.tip)] : []);
  const findings = [
    ...(known?.findings ?? []),
    ...added.flatMap(({ isRotated, finding }) => (isRotated ? [] : finding)),
  ];
  writeState(file, format, { tip, findings });
  return findings;
}
