// The trees of a memory, by its folder: the library's way in.

import { requireCommit, requireRepository } from "../git/repository.js";
import * as git from "../git/trees.js";
import { openWorkspace } from "../git/work-tree.js";
import type { Tree } from "../tree/tree.js";

/** The files on disk, without those that git ignores. */
export const workTree = (dir: string): Tree => openWorkspace(dir).tree();

/** What git would commit now. */
export const indexTree = (dir: string): Tree => git.stagedChange(requireRepository(dir, "indexTree")).tree;

export function commitTree(dir: string, revision = "HEAD"): Tree {
  const repository = requireRepository(dir, "commitTree");
  return git.commitTree(repository, requireCommit(repository, revision));
}
