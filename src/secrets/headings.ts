/** A label may head a column, a list or the next line. Each entry is then read as if it came straight after it. */
import type { Span } from "../util/text.js";
import { endOf, groupOf, lineAfter, lineBefore, matchAt } from "./patterns.js";

const LONGEST_HEAD = 400;
/** From a heading to the first row. */
const TABLES = [
  {
    separator: "|",
    head: /[^\n]{0,400}\n[ \t:-]{0,80}\|[ |:-]{2,800}\r?\n/y,
    // A row is never the rule of another table, so none is read twice.
    row: /(?![ \t|:-]{3,900}\r?\n)[^\n|]{0,400}\|[^\n]{0,2000}(?:\n|$)/y,
  },
  {
    separator: ",",
    head: /(?<=(?:^|\n)(?:\w{1,30},){1,9}\w{1,30})(?:,\w{1,30}){0,9}\r?\n/y,
    row: /(?![\w,]{1,400}\r?\n(?<!\d\s*))[^\n,]{0,400},[^\n]{0,2000}(?:\n|$)/y,
  },
];

function cellsUnder(text: string, first: number, column: number, table: (typeof TABLES)[number]): Span[] {
  const spans: Span[] = [];
  for (let row = matchAt(table.row, text, first); row; row = matchAt(table.row, text, endOf(row))) {
    const cells = row[0].split(table.separator, column + 1);
    const end = row.index + cells.join(table.separator).length;
    if (cells.length > column) spans.push({ start: end - (cells[column]?.length ?? 0), end });
  }
  return spans;
}

/** The rest of a line that may leave its label open. An empty variable does not: `PASSWORD=`. */
const OPEN_END =
  /(?:[^\n.!?。]|\.\w){0,60}(?:(?<=[^ -ӿ])[.。])?(?<![=,;{(]\s?|["'`]\r?)\r?\n(?:[ \t]*\r?\n)?(?:[ \t]*```\w*\r?\n)?/y;
const POINTS_AHEAD = /^\s*(?:#|[^$]{0,40}$|- name: )|(?:[:：]|\*\*|[^ -ӿ][.。]?)\s*$/;
/** An item that ends in a colon heads a list of its own. */
const ITEM = /[ \t]{0,12}(?:[-*+・]|\d\d?[.)]) ([^\n]{1,300})(?<![:：][*\s]{0,3})(?:\n|$)/dy;
const LONE_VALUE =
  /[ \t>]{0,12}(?:"?value"?: )?((?![\w"-]{1,40}[:=])\S{4,300}|(?:[a-z\d-]{3,12} {1,4}){1,23}[a-z\d-]{3,12})[ \r]*(?:\n|$)/dy;
const MOST_ITEMS = 24;

export function entriesUnder(text: string, label: Span): Span[] {
  const line = lineBefore(text, label.start, LONGEST_HEAD);
  for (const table of TABLES) {
    const head = line.length < LONGEST_HEAD && matchAt(table.head, text, label.end);
    if (head) return cellsUnder(text, endOf(head), line.split(table.separator).length - 1, table);
  }
  const open = matchAt(OPEN_END, text, label.end);
  // A command, or a long line that does not point ahead, heads nothing.
  if (!open || !POINTS_AHEAD.test(line + lineAfter(text, label.start, 100))) return [];
  // An item of a list heads only those that are indented further.
  const indent = /^(\s*)(?:[-*+]|\d+\.) /.exec(line)?.[1];
  const isHeading = indent === undefined || /^\s+$/.test(text.slice(endOf(open), endOf(open) + indent.length + 1));
  const expression = isHeading && matchAt(ITEM, text, endOf(open)) ? ITEM : LONE_VALUE;
  const spans: Span[] = [];
  for (
    let entry = matchAt(expression, text, endOf(open));
    entry && spans.length < MOST_ITEMS;
    entry = expression.exec(text)
  ) {
    spans.push(groupOf(entry) as Span);
  }
  return spans;
}
