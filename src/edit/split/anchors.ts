import type { Link } from "../../links/links.js";
import type { PlaceOf } from "../../links/relocate.js";
import { anchorFor } from "../../markdown/anchors.js";
import type { Block } from "../../markdown/blocks.js";
import type { Document } from "../../markdown/document.js";
import { anchorsOf, type Heading } from "../../markdown/parse.js";
import { countWhile } from "../../util/collections.js";
import type { NewNote } from "./notes.js";

export const anchorOf = ({ fragment, site }: Link): string => anchorFor(fragment, site.kind === "wiki");

/** Says which new note holds the text at an offset of its source. */
function homesOf(notes: readonly NewNote[]): (offset: number) => NewNote | undefined {
  const moved = notes.flatMap((note) => note.blocks.map((block) => ({ ...block, note })));
  moved.sort((a, b) => a.start - b.start);
  return (offset) => {
    const block = moved[countWhile(moved, ({ start }) => start <= offset) - 1];
    return block && offset < block.end ? block.note : undefined;
  };
}

/** Each heading's fragment in a page that has just these. A repeated title is numbered, so a move can change it. */
export function slugsOf(document: Document, headings: Heading[]): Map<Heading, string> {
  const slugs = [...anchorsOf({ ...document.markdown, headings, htmlIds: [] })];
  return new Map(headings.map((heading, index) => [heading, slugs[index] ?? ""]));
}

/** Where the links to the headings and HTML ids of a file lead, once these notes have left it. */
export function placesOfAnchors(document: Document, notes: readonly NewNote[]): PlaceOf {
  const { headings, htmlIds } = document.markdown;
  const homeOf = homesOf(notes);
  const headingsIn = (note: NewNote | undefined): Heading[] =>
    note?.parts.flatMap((part) => (part as Block).heading ?? []) ?? headings.filter(({ start }) => !homeOf(start));
  const after = new Map([undefined, ...notes].map((note) => [note, slugsOf(document, headingsIn(note))]));

  const places = new Map<string, { path: string; slug: string }>();
  const tags = htmlIds.length > 0 ? document.text.matchAll(/\s(?:id|name)\s{0,20}=\s{0,20}["']?([^"'<>\s]+)/gi) : [];
  for (const { index, 1: id = "" } of tags) {
    const slug = id.normalize().toLowerCase();
    if (htmlIds.includes(id)) places.set(slug, { path: homeOf(index)?.path ?? document.path, slug });
  }
  for (const [heading, old] of slugsOf(document, headings)) {
    const home = homeOf(heading.start);
    places.set(old, { path: home?.path ?? document.path, slug: after.get(home)?.get(heading) ?? old });
  }

  return (_target, link) => {
    const wiki = link.site.kind === "wiki";
    const wanted = anchorOf(link);
    const place = link.fragment ? places.get(wanted) : undefined;
    if (!place || (place.path === document.path && place.slug === wanted)) return undefined;
    return { path: place.path, fragment: wiki || place.slug === wanted ? undefined : place.slug };
  };
}
