import type { Tree } from "../tree/tree.js";
import { groupBy, once, oncePer } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { folded, isMarkdown, looseName, nameOf, parentOf } from "../util/paths.js";

/** The paths of a tree, and ways to look them up. Each is made on first use. */
export const listingOf = oncePer(({ files }: Tree) => {
  const paths = [...files.keys()];
  const folders = once(() => {
    const found = new Set([""]);
    for (const path of paths) {
      for (let parent = parentOf(path); !found.has(parent); parent = parentOf(parent)) found.add(parent);
    }
    return found;
  });
  return {
    paths,
    folders,
    markdown: once(() => paths.filter(isMarkdown)),
    byLooseName: once(() => groupBy([...paths, ...folders()], (path) => looseName(nameOf(path)))),
    byFoldedPath: once(() => groupBy([...paths, ...folders()], folded)),
    digest: once(() => digest(paths.map((path) => path + files.get(path)?.mode[0]).join())),
  };
});
