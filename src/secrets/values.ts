/** Reads values out of a sentence, without the quotes, emphasis and punctuation around them. */
import { type Secret, secretAt } from "./detector.js";
import { matchAt, pattern, testAt } from "./patterns.js";

export interface Value {
  text: string;
  start: number;
  /** Where reading goes on: after any closing quote. */
  next: number;
  isQuoted: boolean;
}

const LONGEST = 128;
const CLOSING_QUOTES: Record<string, string> = { "`": "`", '"': '"', "'": "'", "“": "”", "‘": "’", "「": "」" };
/** A quote that runs on into more of the same word is part of it. */
const RUNS_ON = /[!?.,;:)*]?[\w#$%^~][^\s"'`]{0,40}(?![^\s"'`])(?<![:=(])/y;

function quotedValueAt(text: string, start: number, closing: string): Value | undefined {
  const rest = text.slice(start + 1, start + 2 + LONGEST);
  // In JSON inside a string, both quotes are escaped. Otherwise an escaped quote is part of the value.
  const isEscaped = text[start - 1] === "\\";
  let length = rest.indexOf(closing);
  const isInner = (): boolean =>
    closing < "\x7f" && !isEscaped && (rest[length - 1] === "\\" || testAt(RUNS_ON, rest, length + 1));
  while (length > 0 && isInner()) length = rest.indexOf(closing, length + 1);
  if (length < 1) return undefined;
  const content = rest.slice(0, isEscaped && rest[length - 1] === "\\" ? length - 1 : length);
  return content.includes("\n")
    ? undefined
    : { text: content, start: start + 1, next: start + length + 2, isQuoted: true };
}

const OPENING_BRACKETS: Record<string, string> = { ")": "(", "]": "[", "}": "{", ">": "<" };

/** Whether `mark` closes something that the line opened before `at`. Any other mark may belong to a password. */
function closes(mark: string, text: string, at: number): boolean {
  const recent = text.slice(Math.max(0, at - 200), at);
  const line = recent.slice(recent.lastIndexOf("\n") + 1);
  const opening = OPENING_BRACKETS[mark];
  if (opening) return line.lastIndexOf(opening) > line.lastIndexOf(mark);
  // Names and table rows are full of these, so only one right before the value counts.
  if (mark === "|" || mark === "_") return line.endsWith(mark);
  return (mark === "'" ? line.replace(/\w'\w/g, "") : line).split(mark).length % 2 === 0;
}

const BARE = /[!-~]{1,200}/y;
/** Where a bare value may end early: a quote, a closing tag, the next field of JSON or a query, an escaped break. */
const EARLY_END =
  /\\?["'`](?!\w)|(?<=\w")[:,](?=["'[{])|\*\*(?=[(:,])|(?<=^[a-z]+)\)(?=[,.])|<\/\w+>|\\n|[;&,][A-Za-z_]{2,}=|;[A-Z][a-z]+$/g;

function endsValue(mark: string, text: string, start: number): boolean {
  if (mark[0] === "<" || mark === ":" || mark === ",") return true;
  if (mark === "\\n") return closes('"', text, start);
  return /^[;&,]/.test(mark) ? text[start - 1] === "=" : closes(mark.replace("\\", ""), text, start);
}

const CLOSING_MARK = /(?:\*\*|[*_)\]}>|])$/;

function withoutClosingMarks(field: string, text: string, start: number): string {
  let value = field.replace(/[.,;:]$/, "");
  const closed: string[] = [];
  for (;;) {
    const mark = CLOSING_MARK.exec(value)?.[0];
    if (!mark || closed.includes(mark) || !closes(mark, text, start)) return value;
    closed.push(mark);
    value = value.slice(0, -mark.length).replace(/\.$/, "");
  }
}

function bareValueAt(text: string, start: number): Value | undefined {
  if (!testAt(BARE, text, start)) return undefined;
  let field = text.slice(start, BARE.lastIndex);
  if (/[^\w!#$%@-]/.test(field)) {
    let end = matchAt(EARLY_END, field, 1);
    while (end && !endsValue(end[0], text, start)) end = EARLY_END.exec(field);
    field = field.slice(0, end?.index);
  }
  if (field.length > LONGEST) return undefined;
  const value = /[A-Za-z\d]$/.test(field) ? field : withoutClosingMarks(field, text, start);
  return { text: value, start, next: start + field.length, isQuoted: false };
}

export function valueAt(text: string, start: number): Value | undefined {
  const closing = CLOSING_QUOTES[text.charAt(start)];
  return (closing && quotedValueAt(text, start, closing)) || bareValueAt(text, start);
}

/** Signs that were stepped over on the way to a value, back to white space or to the label's own sign. */
const LEADING_SIGNS = /(?<=(?:\s|[^ -~][=:]?|[\w"'][=:]|\w\*\*[=:])([!-/:-@[-`{-~]{0,6}?))/y;
const OPENING_MARKUP = /^(?:\*\*|[-=]>$|-$)/;

/** A value with the signs before it, since a password may open with one and the secret's span is what is masked. */
export function wholeSecret(kind: string, text: string, value: Value): Secret {
  const signs = value.isQuoted ? "" : (matchAt(LEADING_SIGNS, text, value.start)?.[1] ?? "");
  const closing = text.charAt(value.start + value.text.length);
  const isEnclosed = signs === closing || signs === OPENING_BRACKETS[closing];
  const lead = isEnclosed ? "" : signs.replace(OPENING_MARKUP, "");
  return secretAt(kind, value.start - lead.length, lead + value.text);
}

const SEPARATORS = {
  notAscii: "[^!-~“‘「。！？\\n]",
  sign: ":-(?=\\w)|[:=|,;>()\\]}\\\\]|\\*\\*|[*_/-](?![!-~])|\\*(?=[^\\s*]+\\*)",
  jsonOpening: "[[{](?=[\"'][\\w.-]+[\"'])",
  codeFence: "```\\w{0,9}",
  closingQuote: "(?<=[!-)+-;?-Z^-z])[\"'`](?![\\w$@#])",
  stopBeforePronoun: "\\. (?=It(?: is|'s) |(?:The n|N)ew one)",
};
const separator = pattern("y", () => Object.values(SEPARATORS).join("|"));
/** A longer word may be random letters, so it is read as a value. */
const PLAIN_WORD = /[A-Za-z][a-z']{0,10}(?=[.,:;!?)*]{0,4}(?:[^!-~]|$)|[=:]["'`])/y;
const NEXT_LABEL = /(?:[Pp](?:ass(?:word|wd|phrase|code)?|wd?)|[Ss]ecret)(?![\w!#-&+@^-])|密[码碼钥]|口令|暗号/y;
/** A value may follow on the next line, unless its own line has ended a sentence. */
const OPEN_LINE_END = /(?<![.!?])\n/y;

/** The next thing in the sentence that is more than a plain word, if it starts by `limit` and no label comes first. */
export function nextValue(text: string, from: number, limit: number): Value | undefined {
  for (let at = from; at <= limit; ) {
    if (text[at] === " " || text[at] === "=") at++;
    else if (testAt(NEXT_LABEL, text, at)) return undefined;
    else if (testAt(PLAIN_WORD, text, at)) at = PLAIN_WORD.lastIndex;
    else if (testAt(separator(), text, at)) at = separator().lastIndex;
    else if (testAt(OPEN_LINE_END, text, at)) at++;
    else return valueAt(text, at);
  }
  return undefined;
}

/** In minified code and packed data, every label is followed by something that looks scrambled. */
export function isInMinifiedCode(text: string, at: number): boolean {
  if (at < 80) return false;
  const around = text.slice(at - 80, at + 80);
  return !around.includes("\n") && around.split(" ").length < 10 && around.split(/[(){}[\]]/).length > 5;
}
