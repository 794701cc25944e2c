// The git work that is pending in a memory. Nothing here writes.

import type { Repository } from "../git/repository.js";
import { pathsOf, unfinishedOperation } from "../git/status.js";
import { hookStatus } from "../install/hook-status.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { headOf } from "../tree/capabilities.js";
import { TEMPORARY_FILE } from "../util/files.js";
import { nameOf } from "../util/paths.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Committing } from "./git-commands.js";

/** What file managers and editors leave in any folder that they open. */
const LITTER =
  /^(?:\.DS_Store|\._.*|\.localized|Icon\r|Thumbs\.db|ehthumbs\.db|desktop\.ini|\.directory|\..+\.sw[a-p]|\.#.+|#.+#|.+~|\.~lock\..+#|\.nfs[\da-f]{8,}|\.fuse_hidden[\da-f]+)$/i;

export const isLitter = (path: string): boolean => LITTER.test(nameOf(path)) || TEMPORARY_FILE.test(path);

function isKeptByCommits(repository: Repository, memory: Memory): boolean {
  const { ownedByHarness, takesEffect } = memory.layout;
  const committed = [...(headOf(treeOf(memory))?.files.keys() ?? [])];
  if (ownedByHarness) return false;
  // A harness may have made a repository that nobody uses.
  if (takesEffect === "write") return committed.some(memory.isNote);
  if (takesEffect === "commit" && memory.config.certainty !== "assumed") return true;
  // A repository that merely lies above the folder, such as one of dotfiles, is not where this memory is kept.
  return !repository.prefix || committed.length > 0 || hookStatus(repository).live;
}

/** Nothing for a memory of which no commit is asked. */
export function committingOf({ git }: Workspace, memory: Memory): Committing | undefined {
  if (!git || !isKeptByCommits(git.repository, memory)) return undefined;
  const { uncommitted } = git.status;
  const conflicted = pathsOf(uncommitted.filter(({ unmerged }) => unmerged));
  return {
    ...git,
    files: uncommitted.filter(({ path }) => !isLitter(path)),
    conflicted,
    unfinished: unfinishedOperation(git.repository) ?? (conflicted.length > 0 ? "merge" : undefined),
  };
}
