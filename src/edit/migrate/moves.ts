import { UPGRADE } from "../../layouts/letta-upgrade.js";
import type { Document } from "../../markdown/document.js";
import type { Memory } from "../../memory/memory.js";
import { groupBy } from "../../util/collections.js";
import { ancestorsOf, folded, INDEX, isIndex, withinDepth } from "../../util/paths.js";
import { shown } from "../../util/text.js";

type Moves = ReadonlyMap<string, string>;

// Tells the copy that a killed run made from another file of that name. Its links can differ from those that would be
// written now, since they depend on which files had moved.

const withoutLinks = (text: string): string =>
  text.replace(/\[\[[^[\]]*\]\]|\[[^[\]]*\]\([^:()]*\)(?: \/ (?=\[))?|^\[[^[\]]*\]: *[^:\s]*|\s+/gm, "");

const wordsOf = (text: string): string[] =>
  text.replace(/\[\[[^[\]|]*|\]\([^()]*\)|\]: *\S*/g, " ").match(/[\p{L}\p{N}]+/gu) ?? [];

function hasWordsOf(copy: Document, text: string): boolean {
  const words = new Set(wordsOf(copy.text));
  return wordsOf(text).every((word) => words.has(word));
}

const holdsBodyOf = (copy: Document, { body }: Document): boolean =>
  withoutLinks(copy.text).endsWith(withoutLinks(body)) && hasWordsOf(copy, body);

/** An index may have been given its entries too. */
export function isCopyOf(found: Document, planned: Document): boolean {
  if (found.bytes.equals(planned.bytes)) return true;
  const [actual, wanted] = [withoutLinks(found.text), withoutLinks(planned.text)];
  const isAlike = isIndex(found.path) ? actual.startsWith(wanted) : actual === wanted;
  return found.lossless && isAlike && hasWordsOf(found, planned.text);
}

/** Where each file goes, as old path to new path. `v1` and `v2` are the same files, read in the two layouts. */
export function movesFor(v1: Memory, v2: Memory): Moves {
  const placeOf = (path: string): string => {
    const to = UPGRADE.pathOf(path);
    return v2.isGoverned(to) ? withinDepth(to, v2.limits.maxDepth ?? Infinity) : to;
  };
  const core = new Set(v1.paths.filter(v1.isCore).map(placeOf));
  // Once there is a root index, the files beside it are core memory, but for one that a killed run had copied away.
  const wasCopied = (path: string): boolean => {
    const [note, copy] = [v1.document(path), v1.document(placeOf(path))];
    return !!note && !!copy && holdsBodyOf(copy, note);
  };
  const stays = (path: string): boolean =>
    v2.isCore(path) && (path === INDEX || core.has(path) || (v1.has(INDEX) && !wasCopied(path)));
  const moves = v1.paths.filter((path) => !stays(path)).map((path) => [path, placeOf(path)] as const);
  return new Map(moves.filter(([from, to]) => from !== to));
}

/** The names that two files would share, on some system. A file that has the very name is judged later, by its text. */
export function collisionsIn(memory: Memory, moves: Moves): string[] {
  return [...groupBy(moves, ([, to]) => folded(to)).values()].flatMap((group) => {
    const [[from, to]] = group as [[string, string]];
    if (group.length > 1) return `${group.map(([each]) => shown(each)).join(" and ")} would both become ${shown(to)}`;
    const [other] = [
      ...(folded(to) === folded(INDEX) ? [INDEX] : []),
      ...memory.twinsOf(to).filter((twin) => twin !== to || moves.has(to) || memory.isFolder(to)),
      ...ancestorsOf(to).flatMap((folder) =>
        memory.twinsOf(folder).filter((twin) => twin !== folder || memory.has(twin)),
      ),
    ];
    return other ? `${shown(from)} would become ${shown(to)}, which collides with ${shown(other)}` : [];
  });
}

/** What would keep a file from arriving whole, and in its place inside or outside the prompt. */
export function obstaclesIn(v1: Memory, v2: Memory, moves: Moves): string[] {
  return v1.paths.flatMap((path) => {
    const to = moves.get(path) ?? path;
    const isRewritten = v2.isGoverned(to);
    if (to === path && !isRewritten) return [];
    const document = v1.document(path);
    if (!document) return `${shown(path)} is not a regular file`;
    if (document.tooLarge) return `${shown(path)} is too large to read`;
    if (isRewritten && !document.lossless) return `${shown(path)} has bytes that are not UTF-8`;
    if (to !== path && !v1.isCore(path) && v2.isCore(to)) return `maxDepth 0 would put ${shown(path)} in the prompt`;
    return to !== path && v1.isIgnoredByGit(to) ? `${shown(path)} would become ${shown(to)}, which git ignores` : [];
  });
}
