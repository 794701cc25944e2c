import { oncePer } from "../util/collections.js";
import type { Document } from "./document.js";
import { anchorsOf, slugOf } from "./parse.js";

/** Absent when the file is past the parser's limits, so that nothing can be said. */
export const anchorsIn = oncePer((document: Document): Set<string> | undefined =>
  document.tooLarge || document.markdown.refusal ? undefined : anchorsOf(document.markdown),
);

/** Fragments that need no heading: the top of the page, a line number, a text fragment, an Obsidian block. */
const NEEDS_NO_HEADING = /^(?:top|readme|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?|:~:.*|\^.*|)$/is;

/** GitHub makes these for footnotes and their ways back. */
const FOOTNOTE = /^(?:user-content-)?fn(?:ref)?[-:]./;

/** The anchor that a link's fragment means. A wiki link gives the heading's text, after those of its parents. */
export const anchorFor = (fragment: string, wiki: boolean): string =>
  wiki ? slugOf(fragment.split("#").at(-1)?.trim() ?? "") : fragment.normalize("NFC").toLowerCase();

export function hasAnchor(document: Document, fragment: string, wiki: boolean): boolean {
  if (NEEDS_NO_HEADING.test(fragment) || FOOTNOTE.test(fragment) || (wiki && /^\d+$/.test(fragment))) return true;
  const wanted = anchorFor(fragment, wiki);
  const anchors = anchorsIn(document);
  return !anchors || anchors.has(wanted) || anchors.has(wanted.replace(/^user-content-/, ""));
}

/** A line that could be, or could hide, a heading: after any list or quote markers, `#`, a fence, HTML or an underline. */
const STRUCTURAL_LINE = /^[ \t>*+\d.)-]{0,200}(?:[#<]|```|~~~).*|^[ \t>]{0,200}(?:=+|-+)[ \t]*$/gm;

/** The heading and fence lines, if the file is so simple that they alone decide its anchors. */
function simpleOutline({ body }: Document): string | undefined {
  if (/\s(?:id|name)\s*=/i.test(body.includes("<") ? body : "")) return undefined;
  let outline = "";
  for (const { index, 0: line } of body.matchAll(STRUCTURAL_LINE)) {
    if (/^(?:#[^[]*|```.*|~~~.*)$/.test(line)) outline += `${line}\n`;
    else if (!/^---+$/.test(line) || !body.endsWith("\n\n", index)) return undefined;
  }
  return outline;
}

/** Whether a link to a heading of `before` could fail in `after`. Most edits are cleared without the parser. */
export function losesAnchor(before: Document, after: Document): boolean {
  const outline = simpleOutline(before);
  if (outline === "" || (outline !== undefined && simpleOutline(after)?.startsWith(outline))) return false;
  const remaining = anchorsIn(after);
  return remaining !== undefined && [...(anchorsIn(before) ?? [""])].some((anchor) => !remaining.has(anchor));
}
