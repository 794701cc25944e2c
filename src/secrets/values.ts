/** Reads a value out of a sentence, without the quotes, emphasis and punctuation around it. */
import { endOf, matchAt, pattern, raw } from "./patterns.js";

export interface Value {
  text: string;
  start: number;
  /** Where reading goes on: after any closing quote. */
  next: number;
  isQuoted: boolean;
}

const QUOTED = [
  raw`\x60([^\x60\n]{1,128})\x60`,
  raw`"([^"\n]{1,128}?)\\?"(?!\w)`,
  raw`'([^'\n]{1,128})'(?!\w)`,
  raw`[“‘「]([^”’」\n]{1,128})[”’」]`,
];
const quoted = pattern("y", () => QUOTED.join("|"));

/** Printable ASCII, but for quotes. */
const BARE = /[!#-&(-_a-~]{1,128}(?![!#-&(-_a-~])/y;
/** Where a bare value ends early: a closing tag, the next field of a connection string or query, an escaped break. */
const FIELD_END = /<\/|[;&,][A-Za-z_]{2,}=|;[A-Z][a-z]+$|\\n|\*\*[(:,]|(?<=^[a-z]+)\)[,.]/;
const TRAILING_PUNCTUATION = /(?:[.,;:()\]}|\\]|\*\*){1,6}$/;

export function valueAt(text: string, start: number): Value | undefined {
  const inQuotes = matchAt(quoted(), text, start);
  const content = inQuotes && (inQuotes[1] ?? inQuotes[2] ?? inQuotes[3] ?? inQuotes[4]);
  if (content) return { text: content, start: start + 1, next: endOf(inQuotes), isQuoted: true };

  const bare = matchAt(BARE, text, start)?.[0];
  if (!bare) return undefined;
  const fieldEnd = bare.search(FIELD_END);
  const field = fieldEnd > 0 ? bare.slice(0, fieldEnd) : bare;
  return { text: field.replace(TRAILING_PUNCTUATION, ""), start, next: start + field.length, isQuoted: false };
}
