/** Reads values out of a sentence, without the quotes, emphasis and punctuation around them. */
import { pattern, testAt } from "./patterns.js";

export interface Value {
  text: string;
  start: number;
  /** Where reading goes on: after any closing quote. */
  next: number;
  isQuoted: boolean;
}

const LONGEST = 128;
const CLOSING_QUOTES: Record<string, string> = { "`": "`", '"': '"', "'": "'", "“": "”", "‘": "’", "「": "」" };

function quotedValueAt(text: string, start: number, closing: string): Value | undefined {
  const rest = text.slice(start + 1, start + 2 + LONGEST);
  const length = rest.indexOf(closing);
  if (length < 1) return undefined;
  // The backslash belongs to an escaped quote, as in JSON inside a string.
  const content = rest.slice(0, rest[length - 1] === "\\" ? length - 1 : length);
  return content.includes("\n")
    ? undefined
    : { text: content, start: start + 1, next: start + length + 2, isQuoted: true };
}

/** Printable ASCII, but for quotes. */
const BARE = /[!#-&(-_a-~]{1,129}/y;
/** Where a bare value ends early: a closing tag, the next field of a connection string or query, an escaped break. */
const FIELD_END = /<\/|[;&,][A-Za-z_]{2,}=|;[A-Z][a-z]+$|\\n|\*\*[(:,]|(?<=^[a-z]+)\)[,.]/;
const TRAILING_PUNCTUATION = /(?:[.,;:()\]}>|\\]|\*\*){1,6}$/;

function bareValueAt(text: string, start: number): Value | undefined {
  if (!testAt(BARE, text, start) || BARE.lastIndex - start > LONGEST) return undefined;
  const bare = text.slice(start, BARE.lastIndex);
  const fieldEnd = bare.search(FIELD_END);
  const field = fieldEnd > 0 ? bare.slice(0, fieldEnd) : bare;
  return { text: field.replace(TRAILING_PUNCTUATION, ""), start, next: start + field.length, isQuoted: false };
}

export function valueAt(text: string, start: number): Value | undefined {
  const closing = CLOSING_QUOTES[text.charAt(start)];
  return closing ? quotedValueAt(text, start, closing) : bareValueAt(text, start);
}

const SEPARATORS = {
  notAscii: "[^!-~“‘「。！？\\n密口暗]",
  sign: ":-(?=\\w)|[:=|,;>()\\]}\\\\]|\\*\\*|[*_/-](?![!-~])",
  codeFence: "```\\w{0,9}",
  closingQuote: "(?<=[!-;?-Z^-z])[\"'`](?![\\w$@#])",
  stopBeforePronoun: "\\. (?=It(?: is|'s) |(?:The n|N)ew one)",
};
const separator = pattern("y", () => Object.values(SEPARATORS).join("|"));
/** A longer word may be random letters, so it is read as a value. */
const PLAIN_WORD = /[A-Za-z][a-z']{0,10}(?=[.,:;!?)*]{0,4}(?:[^!-~]|$)|[=:]["'`])|[密口暗](?![码碼钥令号])/y;
const NEXT_LABEL = /[Pp](?:ass(?:word|wd|phrase|code)?|wd?)\b|[Ss]ecret\b/y;
/** A value may follow on the next line, unless its own line has ended a sentence. */
const OPEN_LINE_END = /(?<![.!?])\n/y;

/** The next thing in the sentence that is more than a plain word, if it starts by `limit` and no label comes first. */
export function nextValue(text: string, from: number, limit: number): Value | undefined {
  for (let at = from; at <= limit; ) {
    if (text[at] === " ") at++;
    else if (testAt(PLAIN_WORD, text, at)) {
      if (testAt(NEXT_LABEL, text, at)) return undefined;
      at = PLAIN_WORD.lastIndex;
    } else if (testAt(separator(), text, at)) at = separator().lastIndex;
    else if (testAt(OPEN_LINE_END, text, at)) at++;
    else return valueAt(text, at);
  }
  return undefined;
}
