import { mergeBaseOf } from "../git/merge-base.js";
import { findRepository, type Repository, requireFolder } from "../git/repository.js";
import { readStatus, type Status } from "../git/status.js";
import { trackedTree } from "../git/work-tree.js";
import { ownerOf } from "../harness/memories.js";
import { pinFile } from "../install/pin.js";
import { journalHistory } from "../journal/history.js";
import { diskTree, listFolder, statOf } from "../tree/disk.js";
import type { Origin } from "../tree/origin.js";
import type { Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { readIfPresent } from "../util/files.js";
import { isVendored } from "../util/paths.js";
import { shown } from "../util/text.js";
import { projectAround } from "./project.js";

/** A memory's folder as it is now. */
export interface Workspace {
  dir: string;
  git?: { repository: Repository; status: Status };
  /** The files that git does not ignore. Listed on first use, since a reminder often needs only the status. */
  tree(): Tree;
}

/** A tree, with what this machine knows of its folder. */
export function located(tree: Tree, dir: string, repository: Repository | undefined): Tree {
  const pinnedLayout =
    readIfPresent(pinFile(dir, repository)) ?? (repository && readIfPresent(pinFile(dir, undefined)));
  const journal = once(() => journalHistory(dir));
  const origin: Origin = {
    ...tree.origin,
    // Where no commit holds the past, the journal does.
    ...(tree.origin?.history ? { journal } : { history: journal }),
    dir,
    pinnedLayout,
    owner: once(() => ownerOf(dir)),
    project: once(() => projectAround(tree, dir, repository)),
    mergeBase: (path) => repository && mergeBaseOf(repository, path),
    modifiedAt: (path) => statOf(dir, path)?.mtimeMs,
  };
  return { ...tree, origin };
}

export function withoutGit(folder: string): Workspace {
  const dir = requireFolder(folder);
  return { dir, tree: once(() => located(diskTree(listFolder(dir, "", isVendored), { dir }), dir, undefined)) };
}

export function openWorkspace(folder: string, statusOf: (repository: Repository) => Status = readStatus): Workspace {
  const dir = requireFolder(folder);
  const repository = findRepository(dir);
  if (!repository) return withoutGit(dir);
  if (repository.bare) throw new DoctorError(`${shown(dir)} has no work tree. Use: memfs-doctor check --ref HEAD`);
  const status = statusOf(repository);
  return {
    dir,
    git: { repository, status },
    tree: once(() => located(trackedTree(repository, status), dir, repository)),
  };
}
