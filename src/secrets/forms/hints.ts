/** Quick tests of whether a stretch of a note has anything like a value. Most labels then need no closer reading. */
import type { Note } from "../note.js";
import { either, endOf, matchAt } from "../patterns.js";
import { randomness } from "../randomness.js";
import { MAY_HOLD_TOKEN, mayHoldToken } from "../runs.js";

export type Hint = (note: Note, from: number, to: number) => boolean;

const matches =
  (...patterns: RegExp[]): Hint =>
  ({ text }, from, to) => {
    const stretch = text.slice(from, to);
    return patterns.every((pattern) => pattern.test(stretch));
  };

/** For a global pattern, of whose matches only some count. */
const hasMatch =
  (pattern: RegExp, counts: (note: Note, match: RegExpExecArray, from: number) => boolean): Hint =>
  (note, from, to) => {
    const stretch = note.text.slice(from, to);
    for (let match = matchAt(pattern, stretch, 0); match; match = pattern.exec(stretch))
      if (counts(note, match, from)) return true;
    return false;
  };

export const anything = matches(/[!-~]{3}|\d/);
export const word = matches(/\w{4}/);
export const words = matches(/\b(?:[a-z]{3,8},? ){4}(?:(?:[a-z]{3,8},? ){7}|[a-z]*,?\s*$)|^[a-z]+\s*$/);
export const number = matches(/\d[ A-C-]?\d[ A-C-]?\d/);
export const longNumber = matches(/\d{4}[ -]?\d{4}[ -]?\d\d/);

/** Four digits or more, perhaps in groups or with a letter; but not a year, nor a part of a date or a decimal. */
const SHORT_NUMBER = new RegExp(
  [
    /\d(?<!\d[-./:]?\d)(?!0[23]\d(?<=(?<![A-C])2...)[^\d#*])/,
    /(?:[ A-C-]?\d){2,7}(?<=[\dA-C][\dA-C -]{3}|\d[ -]\d[\d -]{2,4}|\d{3}(?=[A-C]))/,
    /[A-C]?(?![\w%]|[-./:,]\d)/,
  ]
    .map(({ source }) => source)
    .join(""),
  "g",
);

export const shortNumber = (isInContext: Hint = () => true): Hint =>
  hasMatch(SHORT_NUMBER, (note, match, from) => {
    // The context of a table's cell is its heading, which is out of sight here.
    return note.text[from - 1] === "|" || isInContext(note, from + match.index, from + endOf(match) + 1);
  });

const CHOSEN = /[a-zß-ӿ]{3}\S?\d\d|\w[!@#$%^&*?]\w|\d[!@#$%^&]|[a-z][A-Z][a-z]+[A-Z]|[a-z](?:-[a-z]+){3}|\D\d[a-z]{3}/;
const MIXED = new RegExp(either(CHOSEN, MAY_HOLD_TOKEN));
export const mixed = matches(MIXED);

const SIGN = /[!@#$%^&+?£€§]|(?<!\*)\*(?!\*)/;
const WORD_AND_NUMBER = /\d{4}(?![\w-]|\.[a-z])(?<=(?:^|\W)[^\s\d]{1,40}....)/;
const PAIR = /／| \/ |[:/](?=[^\s/])(?<=(?:^|[^\w./])[a-z][\w.+@-]{1,80}.)[^\s:/]{0,30}[\dA-Z-]/;
export const login = matches(new RegExp(either(SIGN, WORD_AND_NUMBER, PAIR)), MIXED);

/** Spelled out, since V8 runs counted repeats several times slower. */
const GROUPS_OR_NETWORK =
  /\w\w\w\w[ -]\w\w\w\w[ -]\w\w\w\w[ -]\w\w\w\w\b(?<![^\W_].{19})|([Ww](?:i-?[Ff]i|LAN|PA)|SSID)/g;
const groupsOrNetwork = hasMatch(GROUPS_OR_NETWORK, (_, match) => Boolean(match[1]) || randomness(match[0]) >= 0.2);
export const key: Hint = (note, from, to) => mayHoldToken(note, from, to) || groupsOrNetwork(note, from, to);
export const secret: Hint = (note, from, to) => mixed(note, from, to) || groupsOrNetwork(note, from, to);
