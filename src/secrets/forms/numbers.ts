/** PINs, payment card numbers and national id numbers. */
import { sum } from "../../util/collections.js";
import { Tie } from "../evidence.js";
import { has, type Note } from "../note.js";
import { either, endOf, type Found, lineAfter, lineBefore, raw, testAt } from "../patterns.js";
import { type Candidate, type Form, textBefore, whole } from "./form.js";

const PLAIN = /#?\d{4,8}[#*]?/;
const GROUPED = /\d\d?-\d\d?-\d\d?|\d{3}[ -]\d{3}|\d(?:[ -]\d){3,7}/;
const WITH_LETTER = /\d\d?[A-C]\d{2,3}|\d{3,4}[A-C]\d?|[A-C]\d{4}/;
const STOCK_NUMBER = /^(?:(\d)\1+|12345?6?7?8?|654321|20[23]\d|1024|2048|3072|4096)$/;
const PIN = whole(raw`(?:${either(PLAIN, GROUPED, WITH_LETTER)})(?! [*+]? ?\d)`);

/** Where the link is left out, the number ends its clause. Before a verb it names a thing: "card 4821 is in …". */
function fitsClause({ tie, note, start, end }: Candidate): boolean {
  if (tie === Tie.Implied) return testAt(/ ?(?:[,.;(]|\r?$)/my, note.text, end);
  const hasVerb = note.text[end] === " " && has(note.wordAt(end + 1), "link", "topic");
  return tie !== Tie.Used || !hasVerb || isEntered(note, start, end);
}

export const digits = (needs: number, isInContext: Form["accepts"] = () => true): Form => ({
  kind: "PIN or access code",
  needs,
  pattern: PIN,
  mayBePublic: true,
  accepts: (value) => !STOCK_NUMBER.test(value.text) && fitsClause(value) && isInContext(value),
});

/** In India a "PIN code" of six digits is a postal code. Near a lock it is still found, as a code. */
export const pin = digits(Tie.Implied, (value) => {
  return !/(?:pin ?code|\w, pin)[: ]*\d{6}$/i.test(textBefore(value, 16) + value.text);
});
export const isNearLock = (note: Note, start: number, end: number): boolean =>
  note.mentions("lock", start - lineBefore(note.text, start, 60).length, end + lineAfter(note.text, end, 24).length);
export const lockCode = digits(Tie.Implied, (value) => {
  return [value, value.label].some(({ start, end }) => isNearLock(value.note, start, end));
});

/** "To disarm the alarm, enter …" */
export const isEntered = (note: Note, start: number, end: number): boolean => note.mentions("use", start - 10, end + 2);
export const enteredCode = digits(Tie.Near, ({ note, start, end }) => isEntered(note, start, end));

const CARD = either(/\d{4}[ -]?\d{4}[ -]?\d{4}[ -]?\d{4}(?:\d{3})?/, /\d{4}[ -]?\d{6}[ -]?\d{4,5}/);
/** Visa, Mastercard, Mir, American Express, Diners Club, JCB, Discover and UnionPay, each with its length. */
const ISSUER = /^(?:(?:4\d|5[1-5]|2[2-7]|35|6[045])\d{14}|3[47]\d{13}|3[068]\d{12}|62\d{14}(?:\d{3})?)$/;
/** The numbers that payment providers publish for tests. Most repeat themselves. */
const TEST_CARD =
  /(\d)\1{4}|(\d\d)\2{3}|(\d{3})\3\3|^(?:378282|371449|378734|305693|356600|353011|362272|520082|400005|601198|601100|542523|222300)/;

function isCardNumber(value: string): boolean {
  const number = value.replace(/\D/g, "");
  const weighted = [...number].reverse().map((digit, at) => Number(at % 2 ? "0246813579"[Number(digit)] : digit));
  return sum(weighted) % 10 === 0 && ISSUER.test(number) && !TEST_CARD.test(number);
}

/** Seven digits or more that are no date, or a code with capitals. This is loose, since the text has to call it one. */
const IDENTITY = either(
  /(?!(?:19|20)\d\d[-./]\d\d[-./]\d\d\b|\d\d[-./]\d\d[-./]\d{4}\b)(?:[A-Z]{1,2} ?)?\d(?:[ ./-]?\d){6,17}(?:[ -]?[A-Z]\b)?/,
  /[A-Z]{2} ?(?:\d\d ?){3}[A-D]|[A-Z]{4}\d{6}[A-Z]{6}[A-Z\d]\d|\d\d ?\d{6} ?[A-Z] ?\d{3}|[C-Z](?=[A-Z]{0,5}\d)[A-Z\d]{8,9}/,
  /\d\d ?\d\d,? [^ -~]{1,5} ?\d{6}/,
);
const SAMPLE_ID = /12345678|^(.)\1{5}|^000/;

function number(kind: string, needs: number, source: string, accepts: (digits: string) => boolean): Form {
  return { kind, needs, pattern: whole(source), accepts: ({ text }) => accepts(text.replace(/\D/g, "")) };
}

export const card = number("payment card number", Tie.Far, CARD, isCardNumber);
export const cardCode = number("card security code", Tie.Linked, raw`\d{3,4}`, (code) => !/^(?:1234?|0+)$/.test(code));
export const identity = number("national id number", Tie.Implied, IDENTITY, (id) => !SAMPLE_ID.test(id));

const WITH_EXPIRY = raw`\b(?:${CARD})\b(?=[^\d\n]{1,24}(?:0\d|1[0-2])/(?:20)?[23]\d(?![\d/]))`;

/** An expiry date after a card's number does as well as a label. */
export function findCards({ text }: Note): Found[] {
  if (!/\d\d\d\d[ -]?\d\d\d\d[ -]?\d\d/.test(text)) return [];
  return Array.from(text.matchAll(new RegExp(WITH_EXPIRY, "g")))
    .filter(([number]) => isCardNumber(number))
    .map((match) => ({ kind: card.kind, start: match.index, end: endOf(match) }));
}
