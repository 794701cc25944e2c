import { once, oncePer } from "../util/collections.js";
import { markdownIt } from "../util/lazy.js";
import type { Span } from "../util/text.js";
import type { Document } from "./document.js";
import { type Line, linesOf } from "./lines.js";
import type { Heading } from "./parse.js";

/** A part of a file that can be moved without changing what it means. It has whole lines, and no blank one at its end. */
export interface Block extends Span {
  kind: "heading" | "item" | "paragraph" | "definition" | "other";
  heading?: Heading | undefined;
}

const parser = once(() => markdownIt()("commonmark").enable("table").disable(["inline", "text_join"]));

const KINDS: Record<string, Block["kind"]> = {
  heading_open: "heading",
  list_item_open: "item",
  paragraph_open: "paragraph",
};

const DEFINITION = /^ {0,3}\[(?:[^[\]\\]|\\.){1,999}\]:/;
const FOOTNOTE = /^ {0,3}\[\^[^\s\]]+\]:/;

/** For each line that starts a block, its kind. The parser gives no token for a definition, and knows no footnote. */
function kindsByLine(body: string, lines: readonly Line[]): Map<number, Block["kind"]> {
  const kinds = new Map<number, Block["kind"]>();
  const holders: string[] = [];
  for (const { type, level, map } of parser().parse(body, {})) {
    if (!map || level !== Number(type === "list_item_open") || type.endsWith("list_open")) continue;
    kinds.set(map[0], KINDS[type] ?? "other");
    for (let line = map[0]; line < map[1]; line++) holders[line] = type;
  }
  let inFootnote = false;
  for (const [line, { text }] of lines.entries()) {
    const isFootnote = FOOTNOTE.test(text) && (holders[line] ?? "paragraph_open") === "paragraph_open";
    if (isFootnote || (!holders[line] && DEFINITION.test(text))) {
      kinds.set(line, "definition");
      inFootnote = isFootnote;
    } else if (inFootnote && kinds.has(line)) {
      inFootnote = /^(?: {4}|\t)/.test(text) || (kinds.get(line) === "paragraph" && !!lines[line - 1]?.text.trim());
      if (inFootnote) kinds.delete(line);
    }
  }
  return kinds;
}

const CONTAINER = /<(\/?)(?:details|div|table|section|blockquote)\b/gi;

/** Joins the blocks from an HTML element's opening tag to its closing one. */
function withElementsWhole(text: string, blocks: readonly Block[]): Block[] {
  const joined: Block[] = [];
  const open: number[] = [];
  for (const block of blocks) {
    const own = text.slice(block.start, block.end);
    joined.push(block);
    for (const [, closes] of own.trimStart().startsWith("<") ? own.matchAll(CONTAINER) : []) {
      const first = closes ? open.pop() : void open.push(joined.length - 1);
      if (first === undefined) continue;
      const [{ start } = block] = joined.splice(first);
      joined.push({ kind: "other", start, end: block.end });
    }
  }
  return joined;
}

/** The top-level blocks of a file's body, with each item of a list as one. None if it is past the parser's limits. */
export const blocksOf = oncePer((document: Document): Block[] => {
  const { text, body, bodyStart, markdown } = document;
  if (markdown.refusal) return [];
  const lines = [...linesOf(text, bodyStart)];
  const kinds = kindsByLine(body, lines);
  const headings = new Map(markdown.headings.map((heading) => [heading.start, heading]));
  const blocks: Block[] = [];
  for (const [line, { start, next, text: content }] of lines.entries()) {
    const [kind, last] = [kinds.get(line), blocks.at(-1)];
    if (kind) blocks.push({ kind, start, end: next, heading: kind === "heading" ? headings.get(start) : undefined });
    else if (last && /[^ \t]/.test(content)) last.end = next;
  }
  return withElementsWhole(text, blocks);
});

/** A paragraph as several, cut at the line ends that lie inside no link or code span. */
export function paragraphLines(text: string, paragraph: Block): Block[] {
  const blocks: Block[] = [];
  let [start, brackets, ticks] = [paragraph.start, 0, 0];
  for (const line of linesOf(text.slice(0, paragraph.end), start)) {
    for (const [mark] of line.text.matchAll(/[[\]()]|`+/g)) {
      if (mark.startsWith("`")) ticks++;
      else brackets = Math.max(0, brackets + ("[(".includes(mark) ? 1 : -1));
    }
    const goesOn = brackets > 0 || ticks % 2 === 1 || /^[ \t|]|^\d+[.)]/.test(text.slice(line.next, line.next + 12));
    if (goesOn && line.next < paragraph.end) continue;
    blocks.push({ kind: "paragraph", start, end: line.next });
    start = line.next;
  }
  return blocks;
}
