/** Cuts a line into terms: known words, signs, and everything else, which may be a value. */
import type { Role, Sign } from "./languages/language.js";
import { LETTERS, type Note, type Word } from "./note.js";
import { either, matchAt, raw, testAt } from "./patterns.js";
import { candidateValueAt, VALUE_CHARACTERS, type Value } from "./values.js";

export interface Term extends Value {
  /** None for a candidate value, or for a word that no language lists. */
  roles: readonly Role[];
  /** None for a sign. */
  word?: Word;
}

/** Spaces, emphasis, closing quotes, and the joints of a name. */
const DECORATION = new RegExp(
  either(
    /[ \t\r\]}\\”’»」』【】]+|\*{2,3}(?!\*)|[*_-](?![!-~])(?<! -)|\*(?=[^\s*]{1,80}\*)|(?<=[^\s:=："'`])[_-]|<\/\w{1,6}>/,
    /(?<=[^\s*,:<=>([{\\\u3000-\uffff])["'`“](?![\w$@#])|[[{](?=["']|[\w-]{20,99}\](?!\())|["'`](?=[\w+/=.~%-]{40})/,
  ),
  "y",
);

const SIGNS: [Sign, RegExp][] = [
  ["link", /([=-]>|:-(?=[\w$*])|:=|[:=：＝|>→⇒—–←]|-(?= ))/],
  ["pause", /([,;，；、])/],
  ["stop", /([.!](?![!-~])|[。！])/],
  ["question", /(\?(?![!#-)+-~])|？)/],
  ["open", /([(（])/],
  ["close", /([)）])/],
  ["and", /([/／](?![!-~]))/],
];
const SIGN = new RegExp(either(...SIGNS.map(([, pattern]) => pattern)), "y");

/** A word ends where its punctuation does. If it runs on, it is the start of a value: "key4821!". */
const WORD_END = raw`[.,:;!?)*"'\x60]{0,4}(?![${VALUE_CHARACTERS}])|['’]s\b|[:=]["'\x60]|\|`;
const ENDS_WORD = new RegExp(raw`${WORD_END}|(?<![${LETTERS}\d])`, "y");
/** One word of a name that is given a value: `PROD` in `PASSWORD_PROD=…`. */
const NAME_PART = new RegExp(
  raw`[${LETTERS}]{0,24}\d?(?=[${LETTERS}_-]{0,40}["'*\]]{0,2} ?[:=](?!//)|_[a-z_]{1,30} )`,
  "y",
);

function termAt(note: Note, start: number, isAfterLink: boolean): Term {
  const { text } = note;
  const term = (end: number, roles: Term["roles"] = [], word?: Word): Term => ({
    text: text.slice(start, end),
    start,
    end,
    roles,
    word,
  });
  const sign = matchAt(SIGN, text, start);
  if (sign) return term(SIGN.lastIndex, [SIGNS[sign.indexOf(sign[0], 1) - 1]?.[0] as Sign]);

  // After a link, a colon or an equals sign may well be part of the value.
  const namePart = isAfterLink ? undefined : matchAt(NAME_PART, text, start)?.[0];
  const continuesName = !isAfterLink && /[\w-]/.test(text.charAt(start - 1));
  const word = note.wordAt(start);
  if (word && (continuesName || (namePart && word.end > start + 1) || testAt(ENDS_WORD, text, word.end)))
    return term(word.end, word.roles, word);
  if (namePart && continuesName) return term(start + namePart.length, ["filler"]);
  if (namePart && !testAt(/[\w-]{0,40}[:=][^\s"'`*]/y, text, start)) return term(start + namePart.length);
  const value = candidateValueAt(text, start);
  return value ? Object.assign(value, { roles: [] }) : term(start + 1);
}

/** The next term of the line, if it starts before `limit`. */
export function termAfter(note: Note, previous: Pick<Term, "end" | "roles">, limit: number): Term | undefined {
  let at = previous.end;
  while (at < limit && testAt(DECORATION, note.text, at)) at = DECORATION.lastIndex;
  const isInLine = at < limit && at < note.text.length && note.text[at] !== "\n";
  return isInLine ? termAt(note, at, previous.roles.includes("link")) : undefined;
}

export function labelTermsIn(note: Note, from: number, to: number): Term[] {
  const terms: Term[] = [];
  for (let term = termAfter(note, { end: from, roles: [] }, to); term; term = termAfter(note, term, to))
    terms.push(term);
  return terms;
}
