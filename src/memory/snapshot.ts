import { stampOf, type Tree } from "../tree/tree.js";
import { oncePer } from "../util/collections.js";
import { looseName, nameOf } from "../util/paths.js";
import { foldersOf, listingOf } from "./listing.js";
import { ALL_FILES, ALL_PATHS, contentOf, pathsNamed } from "./questions.js";

/** Enough of a tree to tell later what has changed, without reading a file. */
export interface Snapshot {
  paths: readonly string[];
  /** The first two letters of each file's mode, and its stamp if it has one. */
  stamps: readonly string[];
}

const MODE_LENGTH = 2;

export const isStamped = (stamp: string): boolean => stamp.length > MODE_LENGTH;

export const snapshotOf = oncePer((tree: Tree): Snapshot => {
  const { paths } = listingOf(tree);
  const stampFor = (path: string): string =>
    `${tree.files.get(path)?.mode.slice(0, MODE_LENGTH)}${stampOf(tree, path) ?? ""}`;
  return { paths, stamps: paths.map(stampFor) };
});

export interface Differences {
  /** The place in the snapshot of each file that is as it was. */
  unchanged: Map<string, number>;
  /** The questions about the tree whose answers may be different now. */
  changed: Set<string>;
}

export function differencesFrom(earlier: Snapshot, tree: Tree): Differences {
  const { paths, stamps } = snapshotOf(tree);
  const unchanged = new Map<string, number>();
  for (let row = 0; row < earlier.paths.length; row++) unchanged.set(earlier.paths[row] as string, row);
  const edited: string[] = [];
  const relisted = earlier.paths.filter((path) => !tree.files.has(path));
  for (const path of relisted) unchanged.delete(path);
  for (let index = 0; index < paths.length; index++) {
    const [path, stamp] = [paths[index] as string, stamps[index] as string];
    const old = earlier.stamps[unchanged.get(path) ?? -1];
    if (old === stamp && isStamped(stamp)) continue;
    unchanged.delete(path);
    (old?.startsWith(stamp.slice(0, MODE_LENGTH)) ? edited : relisted).push(path);
  }

  const changed = new Set([...edited, ...relisted].map(contentOf));
  if (changed.size > 0) changed.add(ALL_FILES);
  if (relisted.length === 0) return { unchanged, changed };
  const [was, is] = [foldersOf(earlier.paths), listingOf(tree).folders()];
  const folders = [...was, ...is].filter((folder) => was.has(folder) !== is.has(folder));
  for (const path of [...relisted, ...folders]) changed.add(pathsNamed(looseName(nameOf(path))));
  return { unchanged, changed: changed.add(ALL_PATHS) };
}
