/** A label may head a column, a list or the next line. Each entry is then read as if it came straight after it. */
import type { Span } from "../util/text.js";
import type { Note } from "./note.js";
import { endOf, groupOf, lineAfter, lineBefore, matchAt, sticky, testAt } from "./patterns.js";

/** From a label in the head of a table to its first row. Each captures the sign between the cells. */
const MARKDOWN_HEAD = /.{0,400}\r?\n[ \t:-]{0,80}(\|)[ |:-]{2,800}\r?\n/y;
const PLAIN_HEAD = /(?<=^(?:[\w"]{1,30}([,;\t])){1,9}[\w"]{1,30})"?(?:\1[\w"]{1,30}){0,9}\r?\n/my;

/** The rest of a line that may leave its label open. An empty variable does not: `PASSWORD=`. */
const OPEN_END = /(?:[^\n.!?。]|\.\w){0,60}(?:(?<=[^ -ӿ])[.。]|\?["*]{0,2})?(?<![=,;{(]\s?|["'`]\r?)\r?\n/y;
const BLANK_OR_FENCE = /(?:[ \t]*\r?\n)?(?:[ \t]*```\w*\r?\n)?/y;
/** A heading, a short line that is no command, or one that ends in a colon or in a script that needs none. */
const POINTS_AHEAD = /^\s*(?:#|[^$]{0,40}$|- name: )|(?:[:：?]|\*\*|[^ -ӿ][.。]?)\s*$/;
/** A dictionary or a glossary, in which a label is one more word. */
const WORD_LIST = /(?<=^\w{1,40}\r?\n)(?:\w{1,40}\r?\n){3}|\w{1,40}\r?\n(?:\S{1,40}\r?\n){30}/my;
/** An item that ends in a colon heads a list of its own. */
const ITEM = /[ \t]{0,12}(?:[-*+・]|\d\d?[.)]) ([^\n]{1,300})(?<![:：][*\s]{0,3})(?:\n|$)/dy;
/** The next turn of a conversation, after its speaker. */
const ANSWER = /[ \t>*-]{0,8}(?:(?:[^\s:：]{1,12}[:：]|[A-Z]\.)\*{0,2} ?)?([^\n]{1,100})/dy;
const LONE_VALUE =
  /[ \t>]{0,12}(?:"?value"?: )?((?![\w"-]{1,40}[:=])\S{4,300}|(?:[a-z\d-]{3,12} {1,4}){1,23}[a-z\d-]{3,12})[ \r]*(?:\n|$)/dy;

function entriesFrom(text: string, at: number, line: RegExp): Span[] {
  const entries: Span[] = [];
  for (let match = matchAt(line, text, at); match; match = line.exec(text)) entries.push(groupOf(match) as Span);
  return entries;
}

export function entriesUnder(note: Note, label: Span): Span[] {
  const { text, medium } = note;
  const { start, end } = note.lineAt(label.start);
  if (end === text.length || end - start > 800) return [];
  // Cheap tests come first, and spare most labels the patterns.
  const mayBeRule = /^[ :]*[|-][ |:-]/.test(text.slice(end + 1, end + 16));
  const head =
    (mayBeRule && matchAt(MARKDOWN_HEAD, text, label.end)) ||
    (text[label.end] !== " " && matchAt(PLAIN_HEAD, text, label.end));
  if (head) {
    const [sign = "", cell] = [head[1], `[^\\n${head[1]}]{0,400}`];
    const column = Math.min(text.slice(start, label.start).split(sign).length - 1, 40);
    return entriesFrom(
      text,
      endOf(head),
      sticky(`(?![ |:-]{3,900}\\r?\\n)(?=.*[${sign}])(?:${cell}[${sign}]){${column}}(${cell}).*\\r?\\n?`),
    );
  }
  const mayBeOpen = medium === "prose" ? end - label.end < 124 : medium === "settings" && end - label.end < 4;
  const open = mayBeOpen && !testAt(WORD_LIST, text, start) && matchAt(OPEN_END, text, label.end);
  const line = open ? lineBefore(text, label.start, 400) : "";
  if (!open || !POINTS_AHEAD.test(line + lineAfter(text, label.start, 100))) return [];
  const first = endOf(matchAt(BLANK_OR_FENCE, text, endOf(open)) ?? open);
  const answer = /[?？]["*]{0,2}\s*$/.test(open[0]) && matchAt(ANSWER, text, first);
  if (answer) return [groupOf(answer) as Span];
  // An item of a list heads only those that are indented further.
  const indent = /^(\s*)(?:[-*+]|\d+\.) /.exec(line)?.[1];
  const mayHeadList = indent === undefined || text.slice(first, first + indent.length + 1).trim() === "";
  return entriesFrom(text, first, mayHeadList && testAt(ITEM, text, first) ? ITEM : LONE_VALUE);
}
