import { changeOf } from "../memory/change.js";
import { type FormerFile, formerlyNamed } from "../memory/former.js";
import type { Memory } from "../memory/memory.js";
import { only, unique } from "../util/collections.js";
import { folded, looseName, nameOf, parentOf, stemOf } from "../util/paths.js";
import type { Link } from "./links.js";
import { exists, joined } from "./resolve.js";

/** Names that every folder may have, so that finding one elsewhere means nothing. */
const GENERIC_NAME = /^(?:memory|skill|readme|index)\.md$/i;

/** What became of a broken link's target. */
interface MovedTarget {
  /** The one file that the link certainly means. */
  path?: string | undefined;
  /** What happened, to follow "does not exist". */
  cause?: string;
  /** Files that it may mean. */
  guesses?: readonly string[];
}

const renamedTo = (memory: Memory, { path, deletedIn, movedTo }: FormerFile): string | undefined =>
  deletedIn ? movedTo : changeOf(memory)?.certainRenameOf(path);

const formerAt = (memory: Memory, path: string): FormerFile[] => formerlyNamed(memory, looseName(nameOf(path)));

/** Where a file went, or a folder whose files all went to one place. */
function nextPlace(memory: Memory, path: string): string | undefined {
  const former = formerAt(memory, path);
  const file = former.find((each) => each.path === path);
  if (file) return renamedTo(memory, file);
  const children = former.filter((each) => parentOf(each.path) === path);
  // Those that went before the folder did say nothing of where it is.
  const last = children.filter(({ deletedIn }) => deletedIn === children[0]?.deletedIn);
  return only(unique(last.map((child) => parentOf(renamedTo(memory, child) ?? "")))) || undefined;
}

function followRenames(memory: Memory, start: string): string | undefined {
  const seen = new Set<string>();
  let path: string | undefined = start;
  while (path !== undefined && !exists(memory, path) && !seen.has(path)) {
    seen.add(path);
    path = nextPlace(memory, path);
  }
  return path !== undefined && exists(memory, path) ? path : undefined;
}

/** `from` is the file that holds the link. */
export function findMovedTarget(memory: Memory, from: string, { written, site }: Link): MovedTarget {
  const spellings = unique([written, `${written}.md`, written.replaceAll("\\", "/")]);
  // The file with the link may itself have moved.
  const origin = formerAt(memory, from).find((file) => !file.deletedIn && renamedTo(memory, file) === from);
  const folders = unique([parentOf(from), "", parentOf(origin?.path ?? from)]);
  const meant = folders.flatMap((folder) => spellings.map((spelling) => joined(folder, spelling)));

  const exact = meant.find((path) => exists(memory, path));
  if (exact) return { path: exact };
  for (const path of meant) {
    const twin = only(memory.twinsOf(path));
    const difference =
      twin?.normalize() === path.normalize() ? "the Unicode form of its accents" : "upper and lower case";
    if (twin) return { path: twin, cause: `the file's name differs in ${difference}` };
  }
  const former = formerAt(memory, written);
  // A bare wiki link names no folder, so it may have meant a moved file of that name anywhere.
  const namesakes = unique(former.map(({ path }) => path).filter((path) => stemOf(path) === written));
  const starts = site.kind === "wiki" && namesakes.length === 1 ? [...meant, ...namesakes] : meant;
  const renamed = starts.map((path) => followRenames(memory, path)).find(Boolean);
  if (renamed) return { path: renamed, cause: "it was renamed" };

  const name = folded(nameOf(written));
  const sameName = GENERIC_NAME.test(name)
    ? []
    : memory.namedLike(looseName(name)).filter((path) => path !== from && folded(nameOf(path)) === name);
  const gone = former.find(({ path }) => meant.includes(path));
  const alike = gone?.deletedIn ? gone.alike : gone && changeOf(memory)?.renames.get(gone.path);
  const guesses = unique([...(alike && memory.has(alike) ? [alike] : []), ...sameName]);
  return { guesses, ...(gone && !gone.deletedIn && { cause: "it was deleted" }) };
}
