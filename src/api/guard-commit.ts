import { MESSAGE_PATH } from "../engine/commit-message.js";
import { inOrder } from "../engine/detection.js";
import { pathsOf } from "../git/status.js";
import { stagedChange } from "../git/trees.js";
import { withoutExcused } from "../history/excuses.js";
import type { Problem } from "../memory/rule.js";
import { ALLOWED, refusedCommand, type Verdict } from "../report/guard.js";
import { headOf } from "../tree/capabilities.js";
import { diskTree, modeOnDisk, statOf } from "../tree/disk.js";
import { EMPTY_TREE, type Entry, partlyChanged, type Tree } from "../tree/tree.js";
import { judgeCommit } from "../workspace/commit.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";
import { orAsPlain } from "../workspace/write.js";
import { type GuardOptions, openOptionsOf, reasonsOf, withNotice } from "./verdict.js";

/** A commit that a shell command is about to make. */
interface PlannedCommit {
  /** The files that it takes from the disk, or deletes if they are gone, from the memory's folder. */
  paths?: readonly string[];
  /** Whether it takes what is staged. */
  staged?: boolean;
  /** The whole command, with its message. */
  text?: string;
}

function treeOfPlan({ dir, git, tree }: Required<Workspace>, { paths = [], staged }: PlannedCommit): Tree {
  const { repository, status } = git;
  const origin = { ...tree().origin, dir };
  // An index with conflicts is no tree. By the time of the commit, those files will be as they are on disk.
  const hasConflicts = status.uncommitted.some(({ unmerged }) => unmerged);
  const inIndex = staged && hasConflicts ? status.uncommitted.filter(({ code }) => !/^[.?]/.test(code)) : [];
  const taken = [...paths, ...pathsOf(inIndex)];
  const onDisk = taken.flatMap((path): [string, Entry][] => {
    const stats = statOf(dir, path);
    return stats ? [[path, tree().files.get(path) ?? { mode: modeOnDisk(stats) }]] : [];
  });
  const start = staged && !hasConflicts ? stagedChange(repository).tree : (headOf(tree()) ?? EMPTY_TREE);
  return partlyChanged(start, diskTree(new Map(onDisk), origin), taken);
}

const wording = ({ path, message, hint }: Problem): string =>
  path === MESSAGE_PATH ? "The command itself holds a secret. Leave the value out" : `${message}. ${hint}`;

function judgePlan(dir: string, plan: PlannedCommit, options: GuardOptions): Verdict {
  const { git, ...workspace } = openWorkspace(dir);
  if (!git) return ALLOWED;
  const staged = { tree: treeOfPlan({ ...workspace, git }, plan), base: headOf(workspace.tree()) ?? EMPTY_TREE };
  return orAsPlain(openOptionsOf(options), (each) =>
    judgeCommit(git.repository, { ...each, staged, message: plan.text }, (memory, all) => {
      const blocking = inOrder(
        withoutExcused(git.repository.dir, memory, all).filter(({ level }) => level === "block"),
      );
      return blocking.length > 0 ? refusedCommand(...reasonsOf(memory, blocking, wording)) : ALLOWED;
    }),
  );
}

/** The git hook's verdict, for a harness whose shell runs no git hook. */
export const guardCommit = (dir: string, plan: PlannedCommit, options: GuardOptions = {}): Verdict =>
  withNotice(dir, options, () => judgePlan(dir, plan, options));
