/** A label may head a column, a list or the next line. Each entry is then read as if it came straight after it. */
import type { Span } from "../util/text.js";
import type { Note } from "./note.js";
import { endOf, groupOf, lineAfter, matchAt, testAt } from "./patterns.js";

const LONGEST_HEAD = 400;

interface Table {
  separator: string;
  /** Leads from a heading to the first row. */
  head: RegExp;
  row: RegExp;
}

const MARKDOWN_TABLE: Table = {
  separator: "|",
  head: /.{0,400}\r?\n[ \t:-]{0,80}\|[ |:-]{2,800}\r?\n/y,
  row: /(?![ \t|:-]{3,900}\r?\n)[^\n|]{0,400}\|.*\r?\n?/y,
};
const CSV: Table = {
  separator: ",",
  head: /(?<=^(?:\w{1,30},){1,9}\w{1,30})(?:,\w{1,30}){0,9}\r?\n/my,
  row: /[^\n,]{0,400},.*\r?\n?/y,
};

/** The rest of a line that may leave its label open. An empty variable does not: `PASSWORD=`. */
const OPEN_END = /(?:[^\n.!?。]|\.\w){0,60}(?:(?<=[^ -ӿ])[.。])?(?<![=,;{(]\s?|["'`]\r?)\r?\n/y;
const BLANK_OR_FENCE = /(?:[ \t]*\r?\n)?(?:[ \t]*```\w*\r?\n)?/y;
/** A heading, a short line that is no command, or one that ends in a colon or in a script that needs none. */
const POINTS_AHEAD = /^\s*(?:#|[^$]{0,40}$|- name: )|(?:[:：]|\*\*|[^ -ӿ][.。]?)\s*$/;
/** An item that ends in a colon heads a list of its own. */
const ITEM = /[ \t]{0,12}(?:[-*+・]|\d\d?[.)]) ([^\n]{1,300})(?<![:：][*\s]{0,3})(?:\n|$)/dy;
const LONE_VALUE =
  /[ \t>]{0,12}(?:"?value"?: )?((?![\w"-]{1,40}[:=])\S{4,300}|(?:[a-z\d-]{3,12} {1,4}){1,23}[a-z\d-]{3,12})[ \r]*(?:\n|$)/dy;

function linesFrom(text: string, at: number, line: RegExp): RegExpExecArray[] {
  const lines: RegExpExecArray[] = [];
  for (let match = matchAt(line, text, at); match; match = line.exec(text)) lines.push(match);
  return lines;
}

/** The table whose head holds the label. Cheap tests come first, and spare most labels the patterns. */
function tableUnder(text: string, line: Span, label: Span): Table | undefined {
  if (label.start - line.start >= LONGEST_HEAD) return undefined;
  const below = text.slice(line.end + 1, line.end + 5);
  const mayBeRule = below.includes("--") || below.includes("|") || below.includes(":-") || below === "    ";
  if (mayBeRule && testAt(MARKDOWN_TABLE.head, text, label.end)) return MARKDOWN_TABLE;
  const mayBeField = text[label.start - 1] !== " " && text[label.end] !== " " && label.start > line.start;
  return mayBeField && testAt(CSV.head, text, label.end) ? CSV : undefined;
}

export function entriesUnder(note: Note, label: Span): Span[] {
  const { text } = note;
  const bounds = note.lineAt(label.start);
  if (bounds.end === text.length) return [];
  const line = text.slice(Math.max(bounds.start, label.start - LONGEST_HEAD), label.start);
  const table = tableUnder(text, bounds, label);
  if (table) {
    const { separator, head, row } = table;
    const column = line.split(separator).length - 1;
    return linesFrom(text, head.lastIndex, row).map(({ 0: all, index }) => {
      const cells = all.split(separator, column + 1);
      const end = index + cells.join(separator).length;
      return { start: end - (cells[column]?.length ?? 0), end };
    });
  }
  const open = bounds.end - label.end < 124 && matchAt(OPEN_END, text, label.end);
  if (!open || !POINTS_AHEAD.test(line + lineAfter(text, label.start, 100))) return [];
  const first = endOf(matchAt(BLANK_OR_FENCE, text, endOf(open)) ?? open);
  // An item of a list heads only those that are indented further.
  const indent = /^(\s*)(?:[-*+]|\d+\.) /.exec(line)?.[1];
  const mayHeadList = indent === undefined || text.slice(first, first + indent.length + 1).trim() === "";
  const entry = mayHeadList && matchAt(ITEM, text, first) ? ITEM : LONE_VALUE;
  return linesFrom(text, first, entry).flatMap((match) => groupOf(match) ?? []);
}
