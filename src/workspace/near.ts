import { existsSync, readdirSync } from "node:fs";
import { originIn } from "../git/origin.js";
import { findRepository, type Repository } from "../git/repository.js";
import { diskTree, listFolder, modeOnDisk } from "../tree/disk.js";
import { EMPTY_TREE, type Entry, type Tree } from "../tree/tree.js";
import { decodeName, diskPath } from "../util/names.js";
import { ancestorsOf, folded, inside, isVendored } from "../util/paths.js";
import { located } from "./workspace.js";

/** The files in each folder on the way to some paths, and in any folder whose name collides with one of those. */
function listNear(dir: string, paths: readonly string[]): Map<string, Entry> {
  const way = new Set(paths.flatMap(ancestorsOf));
  const twins = new Set([...way, ...paths].map(folded));
  const files = new Map<string, Entry>();
  const folders = [""];
  for (const folder of folders) {
    for (const file of readdirSync(diskPath(dir, folder), { withFileTypes: true, encoding: "buffer" })) {
      const path = inside(folder, decodeName(file.name));
      if (!file.isDirectory()) files.set(path, { mode: modeOnDisk(file) });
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
  layout?: string,
): { tree: Tree; repository?: Repository } {
  const repository = findRepository(dir);
  const inGit = repository && originIn(repository, EMPTY_TREE, ["ls-files", "-z"]);
  const { origin = { dir } } = located({ ...EMPTY_TREE, origin: inGit }, dir, repository);
  const isKnown = layout ?? origin.pinnedLayout ?? origin.owner?.();
  const files = !existsSync(dir) ? new Map() : isKnown ? listNear(dir, paths) : listFolder(dir, "", isVendored);
  return { tree: diskTree(files, origin), repository };
}
