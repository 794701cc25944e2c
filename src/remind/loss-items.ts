import type { Detection } from "../engine/detection.js";
import { isNameable, masked, named } from "../engine/mask.js";
import type { Repository } from "../git/repository.js";
import type { Change } from "../memory/change.js";
import { treeOf } from "../memory/memory.js";
import { unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { checkoutCommand } from "./git-commands.js";
import { actionOf } from "./git-items.js";
import { type Item, maskedPaths } from "./item.js";

/** A loss as git sees it. `erased` are the paths that a forced update took text from. */
export function lostSinceCommit(
  repository: Repository,
  { before, after }: Change,
  rewrites: readonly Detection[],
  erased: readonly string[] = [],
): Item | undefined {
  const rewritten = new Set(rewrites.flatMap(({ problem }) => problem.involves ?? [problem.path]));
  const paths = unique([...rewritten, ...erased]);
  const commit = paths.length > 0 && treeOf(before).origin?.version?.();
  if (!commit) return undefined;
  const nameable = paths.filter((path) => isNameable(path, after));
  return {
    kind: "lost-text",
    mayRepeat: true,
    paths: maskedPaths(paths, after),
    keys: paths.map((path) => digest(`lost ${path} ${commit}`)),
    heading: masked`MEMORY TEXT LOST.`,
    details: [
      ...rewrites.map(({ finding }) => finding().message),
      ...erased
        .filter((path) => !rewritten.has(path))
        .map((path) => masked`a forced update dropped text from ${named(path, after)}`),
    ],
    action: actionOf(
      masked`Unless that was meant, read what is new there, restore the old text with the line below, and add what was new again.`,
      nameable.length > 0 ? [checkoutCommand(repository, commit, nameable)] : [],
      after,
    ),
  };
}
