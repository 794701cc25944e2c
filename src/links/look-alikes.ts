import type { Document } from "../markdown/document.js";
import type { LinkSite } from "../markdown/link-sites.js";
import type { Memory } from "../memory/memory.js";

/** A web or mail address without its scheme. */
export const BARE_ADDRESS = /^[\w.+-]+(@)?[\w.-]*\.(?:com|org|net|io|dev|ai)(?:\/|$)/;

/** OpenClaw's directives to its message router. */
const REPLY_TAG = /^(?:reply_to_current|audio_as_voice|as_document)$|^\/?[a-z_]+:(?! [A-Z])|^:\w+:$/;
/** `[[task #21]]` cites a tracker, not a heading. */
const TICKET = /(?:^|\s)#\d+\b/;
const DOMAIN = /^(?:[a-z\d-]+\.)+(?!(?:md|png|jpe?g|gif|svg|pdf|txt|json)$)[a-z]{2,}(?:\/|$)/i;
const TEMPLATE_SYNTAX = /[{}<>*$"…]|\.\.\.|\bYYYY\b|\bpath\/to\//;
const STAND_IN =
  /^(?:url|uri|href|link|links|path|file|filename|name|title|slug|target|wiki-?links?|backlinks?|x+|文件名|链接)$/i;
const NAMES_LINKS = /\b(?:back)?link(?:s|ed|ing)?\b/i;
const GIVES_EXAMPLE = /\be\.g\.|\b(?:example|such as|like|syntax|format|form|style|write|written|placeholder)\b/i;

const talksOfLinks = (line: string): boolean =>
  /wiki[- ]?link|双向?链|链接格式/i.test(line) || (NAMES_LINKS.test(line) && GIVES_EXAMPLE.test(line));

const looksLikePath = (url: string): boolean => /[./#]/.test(url);

/** Whether text that parses as a link, and leads nowhere, was never meant as one. */
export function isLookAlike(memory: Memory, { text, path }: Document, link: LinkSite): boolean {
  const { kind, url, start, end } = link;
  const first = url.replace(/^\.\//, "").split("/")[0] ?? "";
  const namesRealFolder = url.includes("/") && memory.isFolder(first);
  if (TEMPLATE_SYNTAX.test(url) || STAND_IN.test(url)) return true;
  const before =
    text
      .slice(Math.max(0, start - 200), start)
      .split("\n")
      .at(-1) ?? "";

  if (kind !== "wiki") {
    // `[[a note]](an-aside)`, `[[shop]](example.com)` and `slot[2](8B)`.
    if (before.endsWith("]](") && (!looksLikePath(url) || DOMAIN.test(url))) return true;
    if (!looksLikePath(url)) return /\w\[[^[\]]*\]\($/.test(before);
    return /(?:^|\/)templates?\/|(?:^|\/)skills\/.*template\.md$/i.test(path) && !namesRealFolder;
  }
  const after = text.slice(end, end + 200).split("\n")[0] ?? "";
  // `[[1]](https://…)` is an ordinary link with brackets in its label, and `a[[1]]` or `[[1, 2]]` is data.
  if (looksLikePath(/^[^\]]*\]\]\((\S*)\)/.exec(after)?.[1] ?? "") || /\w\[\[$/.test(before)) return true;
  if (REPLY_TAG.test(url) || TICKET.test(url) || /^[\d\s,.:]+$|^'/.test(url)) return true;
  if (namesRealFolder) return false;
  return (
    /(?:^|\/)(?:skills|templates?)\//.test(path) ||
    STAND_IN.test(url.replace(/\.md$/, "")) ||
    talksOfLinks(`${before} ${after}`)
  );
}
