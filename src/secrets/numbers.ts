/** Payment card numbers and national id numbers. */
import type { Note } from "./note.js";
import { either, endOf, raw, type Secret } from "./patterns.js";

export const CARD_NUMBER = either(/\d{4}[ -]?\d{4}[ -]?\d{4}[ -]?\d{4}(?:\d{3})?/, /\d{4}[ -]?\d{6}[ -]?\d{4,5}/);

/** Visa, Mastercard, Mir, American Express, Diners Club, JCB, Discover and UnionPay, each with its length. */
const ISSUER = /^(?:(?:4\d|5[1-5]|2[2-7]|35|6[045])\d{14}|3[47]\d{13}|3[068]\d{12}|62\d{14}(?:\d{3})?)$/;
/** The numbers that payment providers publish for tests. Most repeat themselves. */
const TEST_CARD =
  /(\d)\1{4}|(\d\d)\2{3}|^(?:378282|371449|378734|305693|385200|356600|353011|362272|520082|401288|400005|601198|222300|4532015112|4539148803)/;

export function isCardNumber(value: string): boolean {
  const number = value.replace(/\D/g, "");
  const checksum = [...number]
    .reverse()
    .reduce((sum, digit, at) => sum + Number(at % 2 ? "0246813579"[+digit] : digit), 0);
  return checksum % 10 === 0 && ISSUER.test(number) && !TEST_CARD.test(number);
}

const WITH_EXPIRY = new RegExp(raw`\b(?:${CARD_NUMBER})\b(?=[^\d\n]{1,24}(?:0\d|1[0-2])/(?:20)?[23]\d(?![\d/]))`, "g");

/** An expiry date after the number does as well as a label. */
export const findCards = ({ text }: Note): Secret[] =>
  Array.from(text.matchAll(WITH_EXPIRY))
    .filter(([number]) => isCardNumber(number))
    .map((match) => ({ kind: "payment card number", start: match.index, end: endOf(match) }));

/** Eight digits or more, in groups and among a few capitals: loose, since the text has to call it one. */
export const IDENTITY_NUMBER = either(
  /(?!(?:19|20)\d\d[-./]\d\d[-./]\d\d\b|\d\d[-./]\d\d[-./]\d{4}\b)(?:[A-Z]{1,2} ?)?\d(?:[ ./-]?\d){6,17}(?:[ -]?[A-Z]\b)?/,
  /[A-Z]{4}\d{6}[A-Z]{6}[A-Z\d]\d|\d\d ?\d{6} ?[A-Z] ?\d{3}|[C-Z](?=[A-Z]{0,5}\d)[A-Z\d]{8,9}/,
);
