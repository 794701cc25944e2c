import { changesTerms } from "../engine/judge.js";
import { isNameable } from "../engine/mask.js";
import { openMemory } from "../engine/open.js";
import { type Detection, runChecks } from "../engine/run-rules.js";
import { Scope } from "../engine/scope.js";
import { findCommitTree } from "../git/trees.js";
import type { Workspace } from "../git/work-tree.js";
import { Change } from "../memory/change.js";
import { Memory } from "../memory/memory.js";
import type { Tree } from "../tree/tree.js";
import { unique } from "../util/collections.js";
import { readState, statePath, writeState } from "./store.js";

/**
 * The cache: which paths may have a finding in one commit. The commit's id stands for its content and its settings. No
 * finding is stored; those paths are checked again, along with whatever has changed since.
 */
interface Baseline {
  commit: string;
  terms: string;
  paths: string[];
}

function checkSince(memory: Memory, earlier: Tree | undefined, paths: readonly string[]): Detection[] {
  const change = earlier && new Change(new Memory(earlier, memory), memory);
  return runChecks(memory, change && !changesTerms(change) ? new Scope(memory, paths, change) : new Scope(memory));
}

/** Everything that a whole check of the work tree would detect, at a cost that follows the change. */
export function survey({ dir, git }: Workspace, memory: Memory): Detection[] {
  const head = memory.tree.place?.head;
  const commit = git?.status.head;
  if (!git || !head || !commit) return runChecks(memory, new Scope(memory));

  const file = statePath("baseline", dir, git.repository);
  const terms = `${memory.layout.name} ${head.place?.policy}`;
  const stored = readState<Baseline>(file);
  const known = stored?.terms === terms ? stored : undefined;
  if (known?.commit === commit) return checkSince(memory, head, known.paths);

  // From git's objects, not from the disk, which may change while we read.
  const committed = openMemory(head, { layout: memory.layout.name });
  const earlier = known && findCommitTree(git.repository, known.commit);
  const isUntouched = (path: string): boolean => head.files.get(path)?.id === earlier?.files.get(path)?.id;
  const suspects = known?.paths ?? [];
  const found = checkSince(
    committed,
    earlier,
    suspects.filter((path) => !isUntouched(path)),
  );
  const paths = unique([...suspects.filter(isUntouched), ...found.map(({ problem }) => problem.path)]);
  if (paths.every(isNameable)) writeState(file, { commit, terms, paths } satisfies Baseline);
  return checkSince(memory, head, paths);
}
