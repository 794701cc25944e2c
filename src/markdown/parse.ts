import type { Token } from "markdown-it";
import { once } from "../util/collections.js";
import { markdownIt, slugger } from "../util/lazy.js";
import { digits, type Span, splice } from "../util/text.js";
import { lineStarts } from "./lines.js";
import { isWebAddress, type LinkSite, MAX_SITES } from "./link-sites.js";

export interface Heading {
  title: string;
  depth: number;
  start: number;
}

export interface Markdown {
  /** The sites that really are links, with escapes and entities resolved. */
  links: LinkSite[];
  headings: Heading[];
  htmlIds: string[];
  codeBlocks: Span[];
  /** Set when the text is past a limit, so that the lists above cannot be trusted. */
  refusal?: string;
}

const MAX_NESTING = 40;
const MAX_MARKUP = 150_000;

// The parser gives no position for a link. So each site gets its number written into it, and the numbers that come
// out as a link's destination (or, for a wiki link, as text) are the real ones. The mark is a Unicode noncharacter.
const MARK = "\ufdd0";
const MARKS = /\ufdd0(\d+)\ufdd0/g;

const parser = once(() => {
  const markdown = markdownIt()("commonmark", { maxNesting: MAX_NESTING });
  markdown.validateLink = () => true;
  markdown.normalizeLink = (url) => url;
  markdown.core.ruler.before("inline", "skip_plain_text", ({ tokens, env }) => {
    const matters = env.references ? /[[<]/ : /[\ufdd0<]/;
    tokens.forEach((token, index) => {
      const isTitle = tokens[index - 1]?.type === "heading_open";
      if (token.type === "inline" && !isTitle && !matters.test(token.content)) token.content = "";
    });
  });
  return markdown;
});

function hasTooMuchMarkup(text: string): boolean {
  if (text.length <= MAX_MARKUP) return false;
  let found = 0;
  for (const markup = /[\r\n[\]*_`<>&\\]/g; found <= MAX_MARKUP && markup.test(text); ) found++;
  return found > MAX_MARKUP;
}

const HTML_ID = /\s(?:id|name)\s{0,20}=\s{0,20}(?:"([^"<>]*)"|'([^'<>]*)'|([^\s"'<>]+))/gi;

const htmlIdsIn = (html: string): string[] =>
  Array.from(withoutComments(html).matchAll(HTML_ID), (match) => match[1] ?? match[2] ?? match[3] ?? "");

const titleOf = (children: readonly Token[]): string =>
  children
    .map(({ type, content }) => (type === "text" || type === "code_inline" ? content : ""))
    .join("")
    .replace(MARKS, "");

function* linksIn(children: readonly Token[], sites: readonly LinkSite[]): Generator<LinkSite> {
  for (const [index, token] of children.entries()) {
    const isText = token.type === "text";
    const marked = isText ? token.content : String(token.attrGet("href") ?? token.attrGet("src") ?? "");
    for (const match of marked.includes(MARK) ? marked.matchAll(MARKS) : []) {
      const site = sites[Number(match[1])];
      if (isText) {
        // In `[[x]]`, the inner pair can be a reference link of its own.
        const isReference = marked.endsWith(match[0]) && children[index + 1]?.type === "link_open";
        if (site?.kind === "wiki" && !isReference) yield site;
      } else if (site && site.kind !== "wiki" && match.index === 0) {
        const url = marked.replace(MARKS, "");
        if (!isWebAddress(url)) yield { ...site, url };
      }
    }
  }
}

export function parseMarkdown(text: string, from: number, sites: readonly LinkSite[]): Markdown {
  const result: Markdown = { links: [], headings: [], htmlIds: [], codeBlocks: [] };
  if (sites.length >= MAX_SITES) return { ...result, refusal: `${digits(MAX_SITES)} links or more` };
  if (hasTooMuchMarkup(text)) return { ...result, refusal: `over ${digits(MAX_MARKUP)} lines and markup characters` };

  const marks = sites.map(({ kind, start }, index) => {
    const at = start - from - (kind === "wiki" ? 1 : 0);
    return { start: at, end: at, text: `${MARK}${index}${MARK}` };
  });
  const body = text.slice(from);
  const tokens = parser().parse(splice(body.replaceAll(MARK, "\ufffd"), marks), {});
  const starts = lineStarts(body);
  const offsetOf = (line = 0): number => from + (starts[line] ?? body.length);
  const links = new Map<number, LinkSite>();
  for (const [index, { type, tag, map, level, content, children }] of tokens.entries()) {
    if (level >= MAX_NESTING - 1) result.refusal = `lists or quotes nested ${MAX_NESTING / 2} deep or more`;
    if (type === "fence" || type === "code_block") {
      result.codeBlocks.push({ start: offsetOf(map?.[0]), end: offsetOf(map?.[1]) });
    } else if (type === "heading_open") {
      const title = titleOf(tokens[index + 1]?.children ?? []);
      result.headings.push({ title, depth: Number(tag.slice(1)), start: offsetOf(map?.[0]) });
    }
    if (!content) continue;
    for (const html of type === "html_block" ? [{ content }] : (children ?? []).filter(isHtml)) {
      for (const id of htmlIdsIn(html.content)) result.htmlIds.push(id);
    }
    for (const link of linksIn(children ?? [], sites)) links.set(link.start, link);
  }
  return { ...result, links: [...links.values()].sort((a, b) => a.start - b.start) };
}

const isHtml = (token: Token): boolean => token.type === "html_inline";

export const slugOf = (title: string): string => slugger().slug(title.normalize("NFC"));

/** The fragments that lead somewhere in a page, as GitHub makes them: in lower case, with repeats numbered. */
export function anchorsOf({ headings, htmlIds }: Markdown): Set<string> {
  const slugs = new (slugger().default)();
  const ids = htmlIds.map((id) => id.normalize("NFC").toLowerCase());
  return new Set([...headings.map(({ title }) => slugs.slug(title.normalize("NFC"))), ...ids]);
}

export const withoutComments = (text: string): string => text.replace(/<!--[\s\S]*?(?:-->|$)/g, "");
