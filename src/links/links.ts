import { posix } from "node:path";
import type { Document } from "../markdown/document.js";
import { type LinkSite, needsUnescaping } from "../markdown/link-sites.js";
import type { Memory } from "../memory/memory.js";
import { query } from "../memory/query.js";
import { isMarkdown, parentOf } from "../util/paths.js";
import type { Replacement } from "../util/text.js";
import { type Destination, resolveLink } from "./resolve.js";

export interface Link extends Destination {
  site: LinkSite;
}

const candidatesIn = query((memory: Memory, path): Link[] => {
  const document = memory.document(path);
  const sites = document?.sites.some(needsUnescaping) ? document.markdown.links : (document?.sites ?? []);
  return sites.map((site) => {
    const { written, fragment, targets, missing } = resolveLink(memory, path, site);
    return { site, written, fragment, targets, missing };
  });
});

/** Every link of a file, and perhaps some text in code or comments that only looks like one. */
export const candidateLinks = (memory: Memory, { path }: Document): Link[] => candidatesIn(memory, path);

/** The real links that pass a test. The parser runs only if a candidate passes it. */
export function linksWhere(memory: Memory, document: Document, test: (link: Link) => boolean): Link[] {
  const suspects = candidateLinks(memory, document).filter(test);
  if (suspects.length === 0) return [];
  const real = new Set(document.markdown.links.map(({ start }) => start));
  return suspects.filter(({ site }) => real.has(site.start));
}

/** Deep enough that a target outside the memory keeps its `..`. */
const ANY_ROOT = `${"/\0".repeat(32)}/`;

/** The destination that leads from one file to another, safe to put in any kind of Markdown link. */
export const hrefTo = (from: string, target: string): string =>
  (posix.relative(ANY_ROOT + parentOf(from), ANY_ROOT + target) || ".").replace(
    /[\0- \x7f"#%&():<>?[\\\]`|]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
  );

/** The edit that points a link at another target, and keeps its style, query and fragment. */
export function retarget({ text }: Document, { site, written }: Link, from: string, target: string): Replacement {
  const wiki = site.kind === "wiki";
  const length = text.slice(site.start, site.end).search(wiki ? /#|$/ : /\\?\?|(?<!&)\\?#|$/);
  const href = wiki ? (isMarkdown(written) ? target : target.replace(/\.md$/, "")) : hrefTo(from, target);
  return { start: site.start, end: site.start + length, text: href };
}
