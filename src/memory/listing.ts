import type { Tree } from "../tree/tree.js";
import { groupBy, once, oncePer } from "../util/collections.js";
import { isMarkdown, looseName, nameOf, parentOf } from "../util/paths.js";

export function foldersOf(paths: readonly string[]): Set<string> {
  const folders = new Set([""]);
  for (const path of paths) {
    for (let parent = parentOf(path); !folders.has(parent); parent = parentOf(parent)) folders.add(parent);
  }
  return folders;
}

/** The paths of a tree, and ways to look them up. They are sorted, so that no result depends on how a tree was made. */
export const listingOf = oncePer(({ files }: Tree) => {
  const paths = [...files.keys()].sort();
  const folders = once(() => foldersOf(paths));
  return {
    paths,
    folders,
    markdown: once(() => paths.filter(isMarkdown)),
    byLooseName: once(() => groupBy([...paths, ...folders()], (path) => looseName(nameOf(path)))),
  };
});
