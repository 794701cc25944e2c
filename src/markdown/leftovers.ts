// What tools leave in a note's text.
import { countWhile, groupBy } from "../util/collections.js";
import { mergeSpans, type Span } from "../util/text.js";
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

/** As tools show a file: `12→`, `12` and a tab, `12|`, `12 | `, `12: `, `L12: ` or `12#AB:`. */
const LINE_NUMBER = /^ {0,8}L?(\d{1,6})(?:[→\t]| ?[|│]|: |:$|#[A-Z]{2}:)(.*)/;
/** No table or list is numbered so: with an arrow, with padding, or on empty lines, headings and items. */
const SHOWN_LINE = /^ *\d+[→#]|^ +\d+\t|^ {2,}\d+\||^0+\d\||^[^\t|│:]+. ?(?:$|#+ |---|[-*] )/;
const MIN_NUMBERED = 3;

/** The first of several lines that are numbered as a tool that reads files numbers them. */
export function lineNumbersIn(document: Document): Span | undefined {
  if (!/^ *L?\d+(?:[→\t:#]| ?[|│])/m.test(document.text)) return undefined;
  const fences = fencesIn(document);
  const lines = [...linesOf(document.text)];
  const matches = lines.map(({ text }) => LINE_NUMBER.exec(text));
  for (let first = 0, end = 1; first < lines.length; first = end++) {
    const numberAt = (index: number): number => Number(matches[index]?.[1]);
    while (numberAt(end) === numberAt(first) + end - first) end++;
    const { start } = lines[first] as Line;
    const fence = fences[countWhile(fences, (each) => each.start < start) - 1];
    if (end - first < MIN_NUMBERED || (fence && start < (fence.end ?? start + 1))) continue;
    // Plain lines give it away when they are numbered by their place in the file, or read as sentences and not as cells.
    const texts = matches.slice(first, end).map((match) => match?.[2] ?? "");
    const isProse = texts.every((text) => /\S \S+ \S/.test(text) && !/[|\t]/.test(text));
    const isByPlace = numberAt(first) === first + 1 && (first > 0 || !lines[end]?.text.trim());
    const isPlain = !/^ *\d+:/.test(lines[first]?.text ?? "") && !/^[ |:-]{3,}$/.test(lines[first - 1]?.text ?? "");
    if (lines.slice(first, end).some(({ text }) => SHOWN_LINE.test(text))) return lines[first];
    if (isPlain && (isProse || (isByPlace && texts.some((text) => text.includes(" "))))) return lines[first];
  }
  return undefined;
}

/** The envelope of a chat message, and the figures by which a search or a consolidation ranked a passage. */
const TRANSPORT =
  /\(untrusted(?: metadata|, for context)\):|"message_id": ?"?\w.{0,200}"sender(?:_id)?":|\[message_id: ?\w+\]/;
const SCORES = /\[score=[\d.]+ \w{1,20}=[^\]\n]{0,300}\]|\bconfidence: 0\.\d+\W{1,8}evidence: /;

/** The first trace of how a passage reached the agent, as against what it says. */
export function metadataIn(document: Document): (Span & { isScore: boolean; count: number }) | undefined {
  const found = Array.from(document.text.matchAll(new RegExp(`(${SCORES.source})|${TRANSPORT.source}`, "gs")))
    // An envelope brings its own fence, which is not in a code block. A note about envelopes quotes them in code.
    .filter(({ index }) => !isInCode(document, index));
  const first = found.find((match) => !match[1]) ?? found[0];
  return first && { start: first.index, end: first.index + first[0].length, isScore: !!first[1], count: found.length };
}

const MIN_REPEATED_WORDS = 20;

/**
 * The heading of the first section that repeats an earlier one, and every copy that can go. Under different headings,
 * the same words say different things.
 */
export function repeatedSectionIn(document: Document): (Span & { text: string; copies: Span[] }) | undefined {
  const { text } = document;
  const titles = text.match(/^#{1,6} .*/gm) ?? [];
  if (new Set(titles).size === titles.length) return undefined;
  let above: Heading[] = [];
  const sections = document.markdown.headings.flatMap((heading, index, all) => {
    above = [...above.filter(({ depth }) => depth < heading.depth), heading];
    const next = all[index + 1];
    const body = text.slice(heading.start, next?.start);
    const words = body.split(/\s+|(?=\p{sc=Han})/u).filter((word) => /[\p{L}\p{N}]/u.test(word));
    const hasParts = !!next && next.depth > heading.depth;
    const key = [above.map(({ title }) => title), words].join();
    return words.length < MIN_REPEATED_WORDS ? [] : { ...heading, key, body, hasParts };
  });
  const groups = [...groupBy(sections, ({ key }) => key).values()].filter(({ length }) => length > 1);
  const second = groups[0]?.[1];
  if (!second) return undefined;
  // The copy can go whole if it differs in no sign, and leaves no subsection to another heading.
  const bare = (body: string): string => body.trimEnd().replace(/\s+---$/, "");
  const spare = groups.flatMap(([first, ...rest]) =>
    rest.filter(({ body, hasParts }) => bare(body) === bare(first?.body ?? "") && !hasParts),
  );
  const spans = spare.map(({ start, body }) => {
    const end = start + body.length;
    // At the end of the file, the blank lines before it go too.
    return { start: end < text.length ? start : text.slice(0, start).replace(/(?<=\n)[\r\n]{1,8}$/, "").length, end };
  });
  const copies = spare.includes(second) ? mergeSpans(spans) : [];
  return { ...(linesOf(text, second.start).next().value as Line), text: second.title, copies };
}
