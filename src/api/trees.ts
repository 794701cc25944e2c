// The trees of a memory, by its folder: the library's way in.
import { requireCommit, requireRepository } from "../git/repository.js";
import { stagedChange, treeAt } from "../git/trees.js";
import type { Tree } from "../tree/tree.js";
import { located, openWorkspace } from "../workspace/workspace.js";

/** The files on disk, without those that git ignores. */
export const workTree = (dir: string): Tree => openWorkspace(dir).tree();

/** What git would commit now. */
export function indexTree(dir: string): Tree {
  const repository = requireRepository(dir, "indexTree");
  return located(stagedChange(repository).tree, repository.dir, repository);
}

export function commitTree(dir: string, revision = "HEAD"): Tree {
  const repository = requireRepository(dir, "commitTree");
  return located(treeAt(repository, requireCommit(repository, revision)), repository.dir, repository);
}
