import { existsSync, readdirSync } from "node:fs";
import { originIn } from "../git/origin.js";
import { findRepository, type Repository } from "../git/repository.js";
import { ON_MACHINE } from "../tree/capabilities.js";
import { diskTree, followingLinks, listFolder, listOnly } from "../tree/disk.js";
import { EMPTY_TREE, type Entry, type Tree } from "../tree/tree.js";
import { diskPath } from "../util/names.js";
import { ancestorsOf, folded, inside, isVendored } from "../util/paths.js";
import type { Attempt } from "./watch.js";
import { type LayoutChoice, located, onlyFilesOf, pinnedRepository } from "./workspace.js";

/** The files in each folder on the way to some paths, and in any folder whose name collides with one of those. */
function listNear(dir: string, paths: readonly string[], start = ""): Map<string, Entry> {
  const way = new Set(paths.flatMap(ancestorsOf));
  const twins = new Set([...way, ...paths].map(folded));
  const files = new Map<string, Entry>();
  const folders = [start];
  for (const folder of folders) {
    for (const file of readdirSync(diskPath(dir, folder), { withFileTypes: true })) {
      const path = inside(folder, file.name);
      if (!file.isDirectory()) files.set(path, { mode: file.isFile() ? "file" : "symlink" });
      else if (way.has(path)) folders.push(path);
      else if (twins.has(folded(path))) for (const each of listFolder(dir, path)) files.set(...each);
    }
  }
  return files;
}

/**
 * As much of a folder as is needed to judge a write to some paths, without git's status. Where the layout is known
 * beforehand, the cost does not grow with the memory.
 */
export function treeNear(
  dir: string,
  paths: readonly string[],
  layout: LayoutChoice,
  attempt: Attempt,
): { tree: Tree; repository?: Repository } {
  const only = onlyFilesOf(layout);
  const repository = only ? undefined : (pinnedRepository(dir) ?? attempt(() => findRepository(dir)));
  const inGit = repository && originIn(repository, EMPTY_TREE, ["ls-files", "-z"]);
  const { origin = { dir } } = located({ ...EMPTY_TREE, origin: inGit }, dir, repository);
  const isKnown = layout ?? ON_MACHINE.of({ origin })?.pinnedLayout ?? ON_MACHINE.of({ origin })?.owner();
  const list = (): Map<string, Entry> =>
    only
      ? listOnly(dir, only)
      : ((isKnown ? undefined : attempt(() => listFolder(dir, "", isVendored))) ?? listNear(dir, paths));
  const listed = diskTree(existsSync(dir) ? list() : new Map(), origin);
  // The harness is about to write through these symlinks, so what lies behind them is at stake.
  const isOnTheWay = (link: string): boolean => paths.some((path) => `${path}/`.startsWith(`${link}/`));
  return { tree: followingLinks(listed, isOnTheWay, (_, link) => listNear(dir, paths, link)), repository };
}
