// What tools leave in a note's text.
import { countWhile, groupBy } from "../util/collections.js";
import type { Span } from "../util/text.js";
import { isInCode } from "./code.js";
import type { Document } from "./document.js";
import { type Line, linesOf } from "./lines.js";
import type { Heading } from "./parse.js";

const TOOL_TAG =
  /<\/?(?:\w{1,20}:)?(?:function_calls|function_results|tool_calls?|tool_use)>|<(?:\w{1,20}:)?(?:invoke|parameter) name="[^"\n]{0,80}">|<\/(?:\w{1,20}:)?(?:invoke|parameter|content)>|<\|tool_call\w{0,20}\|>/g;

/** The first tag of a tool call. In mid-sentence it is a subject, and `</content>` with its opening tag is other XML. */
export function toolTagIn(document: Document): (Span & { text: string }) | undefined {
  const { text } = document;
  const opensContent = text.includes("<content");
  for (const { index: start, 0: tag } of text.matchAll(TOOL_TAG)) {
    const end = start + tag.length;
    const standsApart = /^[\r\n]?$/.test(text.charAt(start - 1)) || /^\s*(?:$|[\r\n<])/.test(text.slice(end, end + 4));
    if (standsApart && !(tag === "</content>" && opensContent) && !isInCode(document, start))
      return { start, end, text: tag };
  }
  return undefined;
}

const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,})(.*)/gm;

/** The fenced blocks that stand outside lists and quotes, without the cost of parsing. The last may have no end. */
function fencesIn({ text, bodyStart }: Document): { start: number; end?: number; mark: string }[] {
  const fences: ReturnType<typeof fencesIn> = [];
  for (const { index, 1: mark = "", 2: rest = "" } of text.matchAll(FENCE)) {
    const last = fences.at(-1);
    if (index < bodyStart) continue;
    if (!last || last.end) fences.push({ start: index, mark });
    else if (mark.startsWith(last.mark) && !rest.trim()) last.end = index;
  }
  return fences;
}

/** The opening mark of a fence that runs to the end of the file. */
export function openFenceIn(document: Document): (Span & { text: string }) | undefined {
  const last = /```|~~~/.test(document.text) ? fencesIn(document).at(-1) : undefined;
  if (!last || last.end || document.markdown.codeBlocks.at(-1)?.start !== last.start) return undefined;
  return { ...(linesOf(document.text, last.start).next().value as Line), text: last.mark };
}

/** As Claude Code, `cat -n` and others show a file: `12→`, `12` and a tab, or `12|`. */
const LINE_NUMBER = /^ {0,8}(\d{1,6})[→\t|]/m;

/** A table's rows are numbered too, but are not padded, and do not start with the marks of Markdown. */
const SHOWN_LINE = /^ *\d+→|^ +\d+\t|^ *\d+[\t|] ?(?:$|#+ |---|- )/;
const MIN_NUMBERED = 3;

/** The first of several lines that are numbered as a tool that reads files numbers them. */
export function lineNumbersIn(document: Document): Span | undefined {
  if (!/\d[→\t|]/.test(document.text)) return undefined;
  const fences = fencesIn(document);
  const lines = [...linesOf(document.text)];
  const numbers = lines.map(({ text }) => Number(LINE_NUMBER.exec(text)?.[1]));
  return lines.find(({ start }, first) => {
    const run = lines.slice(first, first + MIN_NUMBERED);
    const isRun =
      run.length === MIN_NUMBERED &&
      run.every((_, step) => (numbers[first + step] as number) - step === numbers[first]);
    const fence = fences[countWhile(fences, (each) => each.start < start) - 1];
    return isRun && run.some(({ text }) => SHOWN_LINE.test(text)) && !(fence && start < (fence.end ?? start + 1));
  });
}

const MIN_REPEATED_WORDS = 20;

/** The heading of a section that repeats an earlier one. Under different headings, the same words say different things. */
export function repeatedSectionIn(document: Document): (Span & { text: string }) | undefined {
  const { text } = document;
  const titles = text.match(/^#{1,6} .*/gm) ?? [];
  if (new Set(titles).size === titles.length) return undefined;
  let above: Heading[] = [];
  const sections = document.markdown.headings.flatMap((heading, index, all) => {
    above = [...above.filter(({ depth }) => depth < heading.depth), heading];
    const words = text
      .slice(heading.start, all[index + 1]?.start)
      .split(/\s+|(?=\p{sc=Han})/u)
      .filter((word) => /[\p{L}\p{N}]/u.test(word));
    return words.length < MIN_REPEATED_WORDS
      ? []
      : { ...heading, key: [above.map(({ title }) => title), words].join() };
  });
  const [, copy] = [...groupBy(sections, ({ key }) => key).values()].find(({ length }) => length > 1) ?? [];
  return copy && { ...(linesOf(text, copy.start).next().value as Line), text: copy.title };
}
