import type { Span } from "../util/text.js";

/** A place where a link's destination may stand. Only the parser can say that it is not in code or a comment. */
export interface LinkSite extends Span {
  kind: "inline" | "definition" | "wiki";
  /** The destination as written; for a wiki link, without its label. */
  url: string;
}

const MAX_DESTINATION = 4096;
const MAX_PARENTHESES = 32;

/** Up to the destination: spaces, perhaps one line end, and the `>` of a block quote that goes on. */
const GAP = /[ \t]*(?:(?:\r\n?|\n)[ \t>]*)?/y;
const ANGLED = /<((?:[^<>\\\r\n]|\\[^\r\n]){0,4096})>/y;
const DEFINITION_LABEL = /^[ \t>*+\d.)-]{0,200}\[(?!\^)(?:[^[\]\\]|\\[\s\S]){1,999}\]:/gm;
const WIKI_LINK = /(?<!\\)\[\[([^\s[\]|][^[\]|\r\n]{0,300}?)(?:\\?\|[^[\]\r\n]{0,300})?\]\]/g;
const WEB_ADDRESS = /[a-z][a-z\d+.-]{0,31}:|\/\//iy;

export function isWebAddress(text: string, at = 0): boolean {
  WEB_ADDRESS.lastIndex = at;
  return WEB_ADDRESS.test(text);
}

function bareEnd(text: string, start: number): number {
  const limit = Math.min(text.length, start + MAX_DESTINATION);
  let [end, depth] = [start, 0];
  for (; end < limit; end++) {
    const character = text[end] as string;
    if (character <= " " || (character === ")" && depth-- === 0)) break;
    if (character === "(" && ++depth > MAX_PARENTHESES) return start;
    if (character === "\\" && /[()\\]/.test(text.charAt(end + 1))) end++;
  }
  return end;
}

function destinationAfter(text: string, position: number, kind: LinkSite["kind"]): LinkSite | undefined {
  GAP.lastIndex = position;
  GAP.test(text);
  const angled = text[GAP.lastIndex] === "<";
  const start = GAP.lastIndex + Number(angled);
  if (isWebAddress(text, start)) return undefined;
  ANGLED.lastIndex = GAP.lastIndex;
  const end = angled ? start + (ANGLED.exec(text)?.[1]?.length ?? 0) : bareEnd(text, start);
  return end > start ? { kind, start, end, url: text.slice(start, end) } : undefined;
}

/** No more sites than this are listed; the parser refuses such a file. */
export const MAX_SITES = 20_000;

export function scanLinkSites(text: string, from: number): LinkSite[] {
  const sites: LinkSite[] = [];
  const add = (site: LinkSite | undefined): boolean => !site || sites.push(site) < MAX_SITES;
  for (let at = text.indexOf("](", from); at >= 0; at = text.indexOf("](", at + 2)) {
    if (!add(destinationAfter(text, at + 2, "inline"))) return sites;
  }
  if (text.includes("]:", from)) {
    for (const { index, 0: label } of text.matchAll(DEFINITION_LABEL)) {
      if (index >= from && !add(destinationAfter(text, index + label.length, "definition"))) return sites;
    }
  }
  if (text.includes("[[", from)) {
    for (const { index, 1: url = "" } of text.matchAll(WIKI_LINK)) {
      const start = index + 2;
      if (index >= from && !add({ kind: "wiki", start, end: start + url.length, url })) return sites;
    }
  }
  return sites;
}

/** Whether the text as written is not yet the destination, which then only the parser knows. */
export const needsUnescaping = (site: LinkSite): boolean => site.kind !== "wiki" && /[\\&]/.test(site.url);
