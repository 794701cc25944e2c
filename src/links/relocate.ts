// Keeps links right, in both directions, when files or parts of them move.
import type { Document } from "../markdown/document.js";
import type { Memory } from "../memory/memory.js";
import { type Edit, replace } from "../memory/rule.js";
import { only } from "../util/collections.js";
import { parentOf } from "../util/paths.js";
import type { Replacement } from "../util/text.js";
import { type Link, linksWhere, retarget } from "./links.js";
import { isLookAlike } from "./look-alikes.js";
import { joined, resolveLink } from "./resolve.js";
import { isAround } from "./surroundings.js";

/** Where a link's target is after a move. */
interface LinkPlace {
  path: string;
  /** Set if the fragment must change too. */
  fragment?: string | undefined;
}

/** Gives nothing for a target that stays as it is. */
export type PlaceOf = (target: string, link: Link) => LinkPlace | undefined;

/** What a relative link that leads to no file of ours would lead to. */
function intendedTarget(memory: Memory, document: Document, { site, written }: Link): string | undefined {
  const [first = ""] = written.split("/");
  const startsAtRoot = /^[/~$]|^www\./.test(written) || memory.isFolder(first) || isAround(memory, written);
  if (site.kind === "wiki" || startsAtRoot || isLookAlike(memory, document, site)) return undefined;
  return joined(parentOf(document.path), written);
}

/** The edit that keeps a link of `document` right once it stands in the file `home`. Nothing if it needs none. */
export function relink(
  memory: Memory,
  document: Document,
  link: Link,
  home: string,
  placeOf: PlaceOf,
): Replacement | undefined {
  const { site, written, targets } = link;
  const old = only(targets);
  const place = old === undefined ? undefined : placeOf(old, link);
  if (!place && home === document.path) return undefined;
  const target = place?.path ?? old ?? intendedTarget(memory, document, link);
  if (target === undefined) return undefined;

  const isAsBefore =
    site.kind === "wiki"
      ? only(resolveLink(memory, home, site).targets) === target
      : target === (old ?? target) && (parentOf(home) === parentOf(document.path) || written.startsWith("/"));
  const keepsPath = written === "" ? target === home : isAsBefore;
  if (keepsPath && place?.fragment === undefined) return undefined;
  const { start, end, text } = retarget(document, link, home, target);
  const path = keepsPath ? document.text.slice(start, end) : text + (written.endsWith("/") ? "/" : "");
  return place?.fragment === undefined
    ? { start, end, text: path }
    : { start, end: site.end, text: `${path}#${place.fragment}` };
}

/** The same, for each link of a file. */
export function relinkAll(memory: Memory, document: Document, home: string, placeOf: PlaceOf): Replacement[] {
  const editOf = (link: Link): Replacement | undefined => relink(memory, document, link, home, placeOf);
  return linksWhere(memory, document, (link) => editOf(link) !== undefined).flatMap((link) => editOf(link) ?? []);
}

/** Moves files, given as old path to new path, and keeps the links to and from them. */
export function moveFiles(memory: Memory, moves: ReadonlyMap<string, string>): Edit[] {
  const placeOf: PlaceOf = (target) => (moves.has(target) ? { path: moves.get(target) as string } : undefined);
  const links = memory.documents(memory.markdownPaths).flatMap((document) => {
    const { path } = document;
    return relinkAll(memory, document, moves.get(path) ?? path, placeOf).map((edit) => replace(path, edit));
  });
  return [...Array.from(moves, ([path, to]): Edit => ({ kind: "move", path, to })), ...links];
}
