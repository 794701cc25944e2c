/** Reads the values out of a sentence, without the quotes, emphasis and punctuation around them. */
import { endOf, matchAt, pattern, raw } from "./patterns.js";

export interface Word {
  value: string;
  start: number;
  /** Where the next word may start: after any closing quote, but before the sentence's punctuation. */
  next: number;
  quoted: boolean;
}

const QUOTED = [
  raw`\x60([^\x60\n]{1,128})\x60`,
  raw`\\?"([^"\n]{1,128}?)\\?"(?!\w)`,
  raw`'([^'\n]{1,128})'(?!\w)`,
  raw`[“‘「]([^”’」\n]{1,128})[”’」]`,
];
const quoted = pattern("y", () => raw`(?<![A-Za-z\d])(?:${QUOTED.join("|")})`);

/** What cannot start a word: space, signs that only separate, and all that is not ASCII. */
const SEPARATORS = /(?:[^!-~“‘「]|[:=|,;>()\]}]|[*_.!?/-]{1,3}(?![\w$@#%])|\*\*|["'`](?=[ :=,)\]]|$)){0,40}/my;
const BARE = /[!#-&(-_a-~]{1,129}/y;
/** Where a bare value ends early: a closing tag, the next field of a connection string or query, a table's bar. */
const FIELD_END = /<\/|[;&,][A-Za-z_ ]{2,}=|\|$|\\n/;
const TRAILING = /(?:[.,;:)\]}|\\]|\*\*)+$/;

/** The next word at or after an offset. */
export function wordAfter(text: string, from: number): Word | undefined {
  const start = from + (matchAt(SEPARATORS, text, from)?.[0].length ?? 0);
  const inQuotes = matchAt(quoted(), text, start);
  const value = inQuotes && (inQuotes[1] ?? inQuotes[2] ?? inQuotes[3] ?? inQuotes[4]);
  if (value) return { value, start: text.indexOf(value, start + 1), next: endOf(inQuotes), quoted: true };

  const bareStart = /["'`]/.test(text.charAt(start)) ? start + 1 : start;
  const bare = matchAt(BARE, text, bareStart)?.[0];
  if (!bare || bare.length > 128) return undefined;
  const trimmed = (bare.split(FIELD_END, 1)[0] ?? "").replace(TRAILING, "") || bare;
  return { value: trimmed, start: bareStart, next: bareStart + trimmed.length, quoted: false };
}
