import type { Change } from "../memory/change.js";
import type { Memory } from "../memory/memory.js";
import { groupBy, oncePer, only, unique } from "../util/collections.js";
import { folded, nameOf, parentOf, stemOf } from "../util/paths.js";
import type { Link } from "./links.js";
import { exists, joined } from "./resolve.js";

const byFoldedName = oncePer((memory: Memory) => groupBy(memory.paths, (path) => folded(nameOf(path))));

/** Names that every folder may have, so that finding one elsewhere means nothing. */
const GENERIC_NAME = /^(?:memory|skill|readme|index)\.md$/i;

export interface Successor {
  /** The one file that the link certainly means. */
  path?: string | undefined;
  /** What happened, to follow "does not exist". */
  cause?: string;
  /** Files that it may mean. */
  guesses?: readonly string[];
}

/** Old path to new path, for files and for directories whose files all went to one place. */
const movesIn = oncePer((past: Memory | Change): ReadonlyMap<string, string> => {
  const files = "touched" in past ? past.renames : (past.tree.place?.renames?.() ?? new Map<string, string>());
  const moves = new Map(files);
  for (const [folder, renames] of groupBy(files, ([from]) => parentOf(from))) {
    const to = only(unique(renames.map(([, path]) => parentOf(path))));
    if (folder && to) moves.set(folder, to);
  }
  return moves;
});

function followRenames(memory: Memory, start: string, change: Change | undefined): string | undefined {
  const seen = new Set<string>();
  let path: string | undefined = start;
  while (path !== undefined && !exists(memory, path) && !seen.has(path)) {
    seen.add(path);
    path = movesIn(change && exists(change.before, path) ? change : memory).get(path);
  }
  return path !== undefined && exists(memory, path) ? path : undefined;
}

/** A bare wiki link names no folder, so it may have meant a moved file of that name anywhere. */
const formerByStem = oncePer((past: Memory | Change) => groupBy(movesIn(past).keys(), stemOf));

/** What became of the target of a broken link in the file `from`. */
export function successorOf(
  memory: Memory,
  from: string,
  { written, site }: Link,
  change: Change | undefined,
): Successor {
  const spellings = [written, `${written}.md`, written.replaceAll("\\", "/")];
  const folders = [parentOf(from), "", parentOf(change?.originOf(from) ?? from)];
  const meant = folders.flatMap((folder) => spellings.map((spelling) => joined(folder, spelling)));

  const exact = meant.find((path) => exists(memory, path));
  if (exact) return { path: exact };
  for (const path of meant) {
    const twin = only(memory.twinsOf(path));
    const difference =
      twin?.normalize() === path.normalize() ? "the Unicode form of its accents" : "upper and lower case";
    if (twin) return { path: twin, cause: `the file's name differs in ${difference}` };
  }
  const former =
    site.kind === "wiki"
      ? ((change && formerByStem(change).get(written)) ?? formerByStem(memory).get(written))
      : undefined;
  const renamed = [...meant, ...(former?.length === 1 ? former : [])]
    .map((path) => followRenames(memory, path, change))
    .find(Boolean);
  if (renamed) return { path: renamed, cause: "it was renamed" };

  const deleted = meant.some((path) => change?.before.has(path));
  const name = folded(nameOf(written));
  const namesakes = GENERIC_NAME.test(name)
    ? []
    : (byFoldedName(memory).get(name) ?? []).filter((path) => path !== from);
  const namesake = only(namesakes);
  // A file that lived beside the deleted one is another note of the same name.
  const certain = namesake && !(deleted && change?.before.has(namesake));
  return certain ? { path: namesake } : { guesses: namesakes, ...(deleted && { cause: "it was deleted" }) };
}
