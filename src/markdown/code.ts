import { countWhile, oncePer } from "../util/collections.js";
import { isMarkdown } from "../util/paths.js";
import type { Span } from "../util/text.js";
import type { Document } from "./document.js";

/** Code spans that end on their own line, as nearly all do. */
const CODE_SPAN = /(?<![`\\])(`{1,3})(?!`)([^\r\n]{1,1000}?)(?<!`)\1(?!`)/g;

const covers = (spans: readonly Span[], offset: number): boolean =>
  offset < (spans[countWhile(spans, ({ start }) => start <= offset) - 1]?.end ?? 0);

export const isInCodeBlock = (document: Document, offset: number): boolean =>
  isMarkdown(document.path) && covers(document.markdown.codeBlocks, offset);

/** What stands between backticks. Only `isInCodeBlock`, which runs the parser, can rule out that it is in a block. */
export const codeSpansOf = oncePer(({ text }: Document): (Span & { text: string })[] =>
  Array.from(text.matchAll(CODE_SPAN), ({ index, 1: ticks = "", 2: code = "" }) => {
    const start = index + ticks.length;
    return { start, end: start + code.length, text: code };
  }),
);

export const isInCode = (document: Document, offset: number): boolean =>
  covers(codeSpansOf(document), offset) || isInCodeBlock(document, offset);
