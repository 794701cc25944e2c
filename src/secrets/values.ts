/** Where a value starts and ends: without the quotes, emphasis and punctuation around it, but with all of its own. */
import type { Span } from "../util/text.js";
import { LETTERS } from "./note.js";
import { lineBefore, matchAt, testAt } from "./patterns.js";

export interface Value extends Span {
  text: string;
  isQuoted?: boolean;
}

const LONGEST = 160;
/** Each opening mark, then the one that closes it. */
const QUOTES = "``\"\"''“”‘’„“«»「」『』";
const BRACKETS = "()[]{}<>";
/** A quote that runs on into more of the same word is part of it. */
const RUNS_ON = /[!?.,;:)*]?[\w#$%^~][^\s"'`]{0,40}(?![^\s"'`])(?<![:=(])/y;

function quotedValueAt(text: string, at: number): Value | undefined {
  const kind = QUOTES.indexOf(text.charAt(at));
  if (kind < 0 || kind % 2 === 1) return undefined;
  const [closing, rest] = [QUOTES.charAt(kind + 1), text.slice(at + 1, at + 2 + LONGEST)];
  // In JSON inside a string, both quotes are escaped. Otherwise an escaped quote is part of the value.
  const isEscaped = text[at - 1] === "\\";
  let length = rest.indexOf(closing);
  while (length > 0 && closing < "~" && !isEscaped && (rest[length - 1] === "\\" || testAt(RUNS_ON, rest, length + 1)))
    length = rest.indexOf(closing, length + 1);
  const content = rest.slice(0, Math.max(0, isEscaped && rest[length - 1] === "\\" ? length - 1 : length));
  const [value, start] = [content.trim(), at + 1 + content.length - content.trimStart().length];
  return value && !content.includes("\n")
    ? { text: value, start, end: start + value.length, isQuoted: true }
    : undefined;
}

/** Whether `mark` closes something that the line opened before `at`. Any other mark may belong to a password. */
function closes(mark: string, text: string, at: number): boolean {
  const line = lineBefore(text, at, 200);
  const bracket = BRACKETS.indexOf(mark);
  if (bracket > 0) return line.lastIndexOf(BRACKETS.charAt(bracket - 1)) > line.lastIndexOf(mark);
  // Names and table rows are full of these, so only one right before the value counts.
  if (mark === "|" || mark === "_") return line.endsWith(mark);
  return (mark === "'" ? line.replace(/\w'\w/g, "") : line).split(mark).length % 2 === 0;
}

export const VALUE_CHARACTERS = `!-~£€§${LETTERS}`;
const BARE = new RegExp(`[${VALUE_CHARACTERS}]{1,${LONGEST}}`, "y");
/** Where a bare value may end early: a quote, a closing tag, the next field of JSON or a query, an escaped break. */
const EARLY_END =
  /\\?["'`](?!\w)|[:,](?<=\w".)(?=["'[{])|\*\*(?=[(:,])|\)(?<=^[a-z]+.)(?=[,.])|<\/\w+>|<br|\\n|[;&,][A-Za-z_]{2,}=|;[A-Z][a-z]+$|\($|\|/g;

function endsValue(mark: string, text: string, start: number, at: number): boolean {
  // A row of a table may have no spaces around its cells.
  if (mark === "|") return text[start - 1] === "|";
  if (mark === "(") return text.charAt(at + 1) > "~";
  if (mark[0] === "<" || mark === ":" || mark === ",") return true;
  if (mark === "\\n") return closes('"', text, start);
  return /^[;&,]/.test(mark) ? text[start - 1] === "=" : closes(mark.replace("\\", ""), text, start);
}

function trimmed(field: string, text: string, start: number): string {
  let early = matchAt(EARLY_END, field, 1);
  while (early && !endsValue(early[0], text, start, start + early.index)) early = EARLY_END.exec(field);
  let value = field.slice(0, early?.index).replace(/(?<=.)[.,;:]$/, "");
  for (let closed = ""; ; ) {
    const mark = /(?<=.)(?:\*\*|[*_)\]}>|])$/.exec(value)?.[0];
    if (!mark || closed.includes(mark) || !closes(mark, text, start)) return value;
    closed += mark;
    value = value.slice(0, -mark.length).replace(/(?<=.)\.$/, "");
  }
}

export function candidateValueAt(text: string, start: number): Value | undefined {
  const quoted = quotedValueAt(text, start);
  const field = !quoted && matchAt(BARE, text, start)?.[0];
  if (!field) return quoted || undefined;
  const value = /[^\w!#$%@-]|_$/.test(field) ? trimmed(field, text, start) : field;
  return { text: value, start, end: start + value.length };
}

/** Signs that were stepped over on the way to a value, back to white space or to the label's own sign. */
const LEADING_SIGNS = /(?<=(?:\s|[^ -~][=:]?|[\w"'][=:]|\w\*\*[=:])([!-/:-@[-`{-~]{0,6}?))/y;

/** The start of a value with the signs before it, since a password may open with one and its span is what is masked. */
export function withLeadingSigns(text: string, { start, end, isQuoted }: Value): number {
  const signs = isQuoted ? "" : (matchAt(LEADING_SIGNS, text, start)?.[1] ?? "");
  const isEnclosed = signs === text[end] || (signs.length === 1 && BRACKETS.includes(signs + text[end]));
  return isEnclosed ? start : start - signs.replace(text[start - 2] === ":" ? /^-$/ : /^(?:\*\*|[-=]>$)/, "").length;
}
