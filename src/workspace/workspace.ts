import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { withoutRepository } from "../git/git.js";
import { findProject, projectIn } from "../git/project.js";
import { findRepository, knownRepository, type Repository, requireFolder } from "../git/repository.js";
import { readStatus, type Status } from "../git/status.js";
import { trackedTree } from "../git/work-tree.js";
import { checkoutOf } from "../harness/folders.js";
import { ownerOf, type ProjectFolder, projectOf } from "../harness/memories.js";
import { gitPath } from "../install/hook-paths.js";
import { pinFile } from "../install/pin.js";
import { journalHistory } from "../journal/history.js";
import { LAYOUTS, type LayoutName } from "../layouts/index.js";
import type { Layout } from "../layouts/layout.js";
import { HISTORY, historyOf, JOURNAL, ON_MACHINE, PROJECT } from "../tree/capabilities.js";
import { diskTree, listFolder, listOnly, statOf } from "../tree/disk.js";
import type { Project } from "../tree/project.js";
import type { Entry, Origin, Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { readIfPresent } from "../util/files.js";
import { isVendored } from "../util/paths.js";
import { shown } from "../util/text.js";

/** A memory's folder as it is now. */
export interface Workspace {
  dir: string;
  git?: { repository: Repository; status: Status };
  /** The files that git does not ignore. They are listed on first use. */
  tree(): Tree;
}

/** The project that a harness keeps this memory for, or else the repository around it. */
function projectAround(
  tree: Tree,
  dir: string,
  repository: Repository | undefined,
  own?: ProjectFolder,
): Project | undefined {
  if (own && own.dir !== repository?.cwd) return own.gone ? undefined : findProject(own.dir);
  const head = historyOf(tree)?.latest;
  return repository ? (head ? projectIn(repository, head, true) : undefined) : findProject(dir);
}

/** A tree, with what this machine knows of its folder. */
export function located(tree: Tree, dir: string, repository: Repository | undefined): Tree {
  const pinnedLayout =
    readIfPresent(pinFile(dir, repository)) ?? (repository && readIfPresent(pinFile(dir, undefined)));
  const journal = once(() => journalHistory(dir));
  const origin: Origin = {
    ...tree.origin,
    // Where no commit holds the past, the journal does.
    ...HISTORY.is(HISTORY.of(tree) ?? journal),
    ...JOURNAL.is(journal),
    dir,
    ...PROJECT.is((mayLieApart) => projectAround(tree, dir, repository, mayLieApart ? projectOf(dir) : undefined)),
    ...ON_MACHINE.is({
      pinnedLayout,
      owner: once(() => ownerOf(dir)),
      modifiedAt: (path) => statOf(dir, path)?.mtimeMs,
    }),
  };
  return { ...tree, origin };
}

export type LayoutChoice = LayoutName | Layout | undefined;

/** Set for a layout whose memory is a few files of a folder that holds other things. */
export const onlyFilesOf = (layout: LayoutChoice): Layout["only"] =>
  (typeof layout === "string" ? LAYOUTS.find(({ name }) => name === layout) : layout)?.only;

/** A folder's files, whatever git makes of them. */
export function withoutGit(folder: string, layout?: LayoutChoice, list = listFolder): Workspace {
  const [dir, only] = [requireFolder(folder), onlyFilesOf(layout)];
  const files = (): Map<string, Entry> => (only ? listOnly(dir, only) : list(dir, "", isVendored));
  return { dir, tree: once(() => located(diskTree(files(), { dir }), dir, undefined)) };
}

/** Where `install` has pinned a layout, it has already asked git, which saves a fifth of a Node start. */
export function pinnedRepository(dir: string): Repository | undefined {
  const top = checkoutOf(dir);
  if (!top) return undefined;
  const known = knownRepository(top, top === dir ? "" : `${gitPath(relative(top, dir))}/`, join(top, ".git"));
  return existsSync(pinFile(dir, known)) ? { ...known, env: withoutRepository(known.env) } : undefined;
}

function repositoryOf(dir: string): Repository | undefined {
  const pinned = process.env.GIT_INDEX_FILE ? undefined : pinnedRepository(dir);
  // The repository around a memory may have come to ignore it.
  return pinned?.prefix === "" ? pinned : findRepository(dir);
}

export function inGit(dir: string, repository: Repository): Workspace {
  const [listed, status] = [Date.now(), readStatus(repository)];
  const tree = once(() => located(trackedTree(repository, status, listed), dir, repository));
  return { dir, git: { repository, status }, tree };
}

export function openWorkspace(folder: string, layout?: LayoutChoice): Workspace {
  const dir = requireFolder(folder);
  const repository = onlyFilesOf(layout) ? undefined : repositoryOf(dir);
  if (!repository) return withoutGit(dir, layout);
  if (repository.bare) throw new DoctorError(`${shown(dir)} has no work tree. Use: memfs-doctor check --ref HEAD`);
  return inGit(dir, repository);
}
