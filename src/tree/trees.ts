// The trees of a memory, by its folder: the library's way in.
import * as git from "./git-trees.js";
import { requireCommit, requireRepository } from "./repository.js";
import type { Tree } from "./tree.js";
import { openWorkspace } from "./work-tree.js";

/** The files on disk, without those that git ignores. */
export const workTree = (dir: string): Tree => openWorkspace(dir).tree();

/** What git would commit now. */
export const indexTree = (dir: string): Tree => git.stagedChange(requireRepository(dir, "indexTree")).tree;

export function commitTree(dir: string, revision = "HEAD"): Tree {
  const repository = requireRepository(dir, "commitTree");
  return git.commitTree(repository, requireCommit(repository, revision));
}
