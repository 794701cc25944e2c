/** What may follow each label. The less a value looks like a secret by itself, the closer a tie it needs. */
import { Tie } from "./evidence.js";
import type { Label } from "./languages/language.js";
import type { Note, Word } from "./note.js";
import { CARD_NUMBER, IDENTITY_NUMBER, isCardNumber } from "./numbers.js";
import { isChosenWords, isPassword, isTokenSized } from "./passwords.js";
import { anyOf, either, lineBefore, raw, testAt } from "./patterns.js";
import { isTokenPlaceholder } from "./placeholders.js";
import { hasMixedCase, randomness } from "./randomness.js";
import { isAbridged, isOpaqueToken, MAY_HOLD_TOKEN } from "./tokens.js";
import type { Value } from "./values.js";

export interface Candidate extends Value {
  tie: number;
  label: Word;
  note: Note;
}

export interface Form {
  kind: string;
  /** The loosest tie that can do. */
  needs: number;
  /** For a value that is not simply the next term: captures it, or else ends where it starts. */
  pattern?: RegExp;
  /** Words such as "public" can make it harmless. */
  mayBePublic?: boolean;
  accepts(candidate: Candidate): boolean;
}

const whole = (source: string, flags = ""): RegExp =>
  new RegExp(raw`(${source})(?![\w%]|[-./:,]\d|[-!@#$^&+?]\w)`, `dy${flags}`);
const textBefore = ({ note, start }: Candidate, most: number): string => lineBefore(note.text, start, most);
const password = (needs: number, accepts: Form["accepts"]): Form => ({ kind: "password", needs, accepts });

const anyPassword = password(Tie.Far, (value) => isPassword(value.text, value.tie) || isChosenWords(value));
const passphrase: Form = {
  ...password(Tie.Assigned, isChosenWords),
  pattern: /([a-zà-ÿ]{3,12}(?: [a-zà-ÿ]{3,12}){3,7})(?=\.?\r?$|\. )/dmy,
};

/** After a word with other meanings. Without a link, the line must speak of an account: "user ana, pass …". */
const loosePassword = password(Tie.Linked, (value) => {
  const { text, tie, note, label } = value;
  const isVerdict = testAt(/(?<!\w)PASS[^=]/y, note.text, label.start);
  const isLinked =
    (tie !== Tie.Beside && !isVerdict) ||
    note.mentions("login", value.start - textBefore(value, 60).length, label.start);
  return isPassword(text, isLinked ? Tie.Used : Tie.Near) && !isTokenSized(text);
});
/** Joined words after "secret" are usually its name in a store. */
const shortSecret: Form = {
  kind: "key or token",
  needs: Tie.Linked,
  accepts: (value) =>
    loosePassword.accepts(value) && (!/[a-z][-_][a-z]/i.test(value.text) || isPassword(value.text, Tie.Near)),
};
/** "The wifi is Loft, and the key is …" */
const networkKey = password(
  Tie.Assigned,
  (value) => /wi-?fi|wlan|ssid|wpa/i.test(textBefore(value, 80)) && loosePassword.accepts(value),
);
/** "Sign in with …" */
const loginPassword = password(
  Tie.Near,
  ({ text, tie, start, label }) => (tie >= Tie.Used || start < label.start) && isPassword(text, Tie.Far),
);

/** "ana / …", "ana:…". A user's name is seldom capitalized, and "SSO / Okta2024" pairs two products. */
const pairedPassword: Form = {
  ...password(Tie.Far, (value) => {
    const isSpaced = / \S?$/.test(textBefore(value, 2));
    return (
      isPassword(value.text, isSpaced || value.tie >= Tie.Linked ? Tie.Used : Tie.Far) &&
      (isSpaced || !isTokenSized(value.text))
    );
  }),
  pattern:
    /(?<=(?:\b(?:[a-z][\w.@+-]{1,60}|Admin\w{0,9})[`"'*]{0,2} \/ |[a-z] ?／ ?)[`"'*]{0,2})|(?!https?:|id:|sha\d*:)[a-z][\w.@+-]{1,60}[:/](?![\s/])/y,
};

/** A field called just `key` indexes data, unless the record around it is about credentials. */
const isDataKey = (before: string): boolean =>
  /(?:(?:^|["'{\n<]) *_?key["']?[:=] ?["']?|KEY `)$/.test(before) &&
  !/api|auth|secret|cred|provider|token|licen|crypt/i.test(before);

const token: Form = {
  kind: "key or token",
  needs: Tie.Near,
  pattern: /(?:(?:Basic|Bot|SSWS) |base64:)?([\w+/~%-][\w+/~%.-]{14,4000}[\w+/~%-](?![\w+/~%-])(?:==?(?![\w/]))?)/dy,
  mayBePublic: true,
  accepts({ text, start, tie, note, label }) {
    if (!isOpaqueToken(text) || isAbridged(note.text, start, text)) return false;
    if (text.length >= 20 && hasMixedCase(text) && /\d/.test(text) && !/^0x|^\w+\/[\dA-F]+$/.test(text)) return true;
    // Hexadecimal that is merely near a label is usually a commit or a checksum: "token refresh fix: …".
    if (tie < (text.length === 40 ? Tie.Used : Tie.Implied)) return false;
    if (tie === Tie.Linked && testAt(/ [a-z]+ [a-z]+:|(?<=— .{1,40}) [a-z]/y, note.text, label.end)) return false;
    // OpenPGP shows a key's id as 16 or 40 capital digits, and people call that "the key".
    const isKeyId = /^(?:\w+\/|0x)?[\dA-F]{16}(?:[\dA-F]{24})?$/.test(text);
    return !isKeyId && !isDataKey(note.text.slice(Math.max(0, start - 160), start));
  },
};

/** An app password, or the seed of one-time passwords; but not a fingerprint. */
const groupsOfFour: Form = {
  ...password(Tie.Linked, ({ text }) => randomness(text) >= 0.3 && !/xxxx|abcd|^[\da-f ]+$/i.test(text)),
  pattern: whole(raw`[a-z\d]{4}(?:[ -][a-z\d]{4}){3,7}`, "i"),
  mayBePublic: true,
};

const DIGITS = whole(
  raw`(?:#?\d{4,8}[#*]?|\d\d?-\d\d?-\d\d?|\d{3}[ -]\d{3}|\d(?:[ -]\d){3,7}|\d\d?[A-C]\d{2,3}|\d{3,4}[A-C]\d?|[A-C]\d{4})(?! [*+]? ?\d)`,
);
const digits = (needs: number, isInContext: Form["accepts"] = () => true): Form => ({
  kind: "PIN or access code",
  needs,
  pattern: DIGITS,
  mayBePublic: true,
  accepts: (value) =>
    !/^(?:(\d)\1+|12345?6?7?8?|654321|20[23]\d)$/.test(value.text) &&
    (value.tie > Tie.Implied || testAt(/ ?(?:[,.;(]|\r?$)/my, value.note.text, value.end)) &&
    isInContext(value),
});
/** In India a "PIN code" of six digits is a postal code. Near a lock it is still found, as a code. */
const pin = digits(
  Tie.Implied,
  (value) => value.text.length !== 6 || !/(?:pin ?code|\w, pin)[: ]*$/i.test(textBefore(value, 16)),
);
const lockCode = digits(Tie.Implied, (value) =>
  value.note.mentions("lock", value.start - textBefore(value, 60).length, value.end + 24),
);
/** "To disarm the alarm, enter …" */
const enteredCode = digits(Tie.Used, ({ note, start }) => note.mentions("use", start - 10, start));

const recoveryCode: Form = {
  kind: "recovery code or licence key",
  needs: Tie.Near,
  pattern: whole(raw`[a-z\d]{4,8}(?:-[a-z\d]{4,8}){1,11}|\d{4} \d{4}|[a-z\d]{8,32}`, "i"),
  accepts: ({ text, tie }) =>
    (/[a-z]/i.test(text) ? randomness(text) >= (/\d/.test(text) ? 0.25 : 0.4) : tie >= Tie.Used) &&
    !/xxxx|^(?:19|20)\d\d\D|^1234|^[a-z]+-\d+$/i.test(text) &&
    !isTokenPlaceholder(text),
};

/** The standard list of words has no articles, few prepositions and hardly any inflected forms. */
const SEED_WORD = raw`(?!${anyOf("the and for with from are was not its has but your")}\b)[a-z]{3,8}\b`;
const NEXT_WORD = raw`(?:,? |,?\r?\n|,?\s{1,4}\d\d?[.)] )${SEED_WORD}`;
const seedPhrase: Form = {
  kind: "recovery phrase",
  needs: Tie.Used,
  pattern: new RegExp(
    `(${SEED_WORD}(?:${NEXT_WORD}){11}(?:(?:${NEXT_WORD}){12}|(?:(?:,? ${SEED_WORD}){3}){0,3}))`,
    "dy",
  ),
  accepts: ({ text }) =>
    (text.match(/[^su]s\b|[^e]ed\b/g) ?? []).length < 3 && new Set(text.match(/[a-z]+/g)).size >= 9,
};

const number = (kind: string, needs: number, source: string, accepts: (digits: string) => boolean): Form => ({
  kind,
  needs,
  pattern: whole(source),
  accepts: ({ text }) => accepts(text.replace(/\D/g, "")),
});
const card = number("payment card number", Tie.Far, CARD_NUMBER, isCardNumber);
const cardCode = number("card security code", Tie.Linked, raw`\d{3,4}`, (code) => !/^(?:1234?|0+)$/.test(code));
const identity = number("national id number", Tie.Near, IDENTITY_NUMBER, (id) => !/12345678|^(\d)\1{5}|^000/.test(id));

// Most labels have nothing near them that could be a secret. A hint says so without reading the words.
const NUMBER = /\d[ A-C-]?\d[ A-C-]?\d/;
const CHOSEN =
  /[a-zß-ӿ]{3}\S?\d\d|\w[!@#$%^&*?]\w|\d[!@#$%^&]|[a-z][A-Z][a-z]+[A-Z]|[a-z]-[a-z]+-[a-z]+-|[a-z]\d[a-z]{3}/;
const MIXED = new RegExp(either(CHOSEN, MAY_HOLD_TOKEN));
const KEY = new RegExp(either(MAY_HOLD_TOKEN, /\b(?:\w{4} ){5}|[Ww](?:i-?[Ff]i|LAN|PA)|SSID/));

export const FORMS: Record<Label, { hint: RegExp; forms: Form[] }> = {
  password: {
    hint: /[!-~]{3}|\d/,
    forms: [groupsOfFour, pairedPassword, passphrase, anyPassword, token, digits(Tie.Beside)],
  },
  pass: { hint: MIXED, forms: [pairedPassword, loosePassword, token] },
  secret: { hint: new RegExp(either(KEY, MIXED)), forms: [groupsOfFour, token, pairedPassword, shortSecret] },
  key: { hint: KEY, forms: [groupsOfFour, token, networkKey] },
  login: { hint: MIXED, forms: [pairedPassword, loginPassword] },
  pin: { hint: NUMBER, forms: [pin] },
  code: { hint: NUMBER, forms: [lockCode] },
  lock: { hint: NUMBER, forms: [enteredCode] },
  recovery: { hint: /\w{4}/, forms: [recoveryCode] },
  seed: { hint: /(?:\b[a-z]{3,8},? ){4}|^[a-z]+\s*$/, forms: [seedPhrase] },
  card: { hint: NUMBER, forms: [card] },
  cvv: { hint: NUMBER, forms: [cardCode] },
  identity: { hint: NUMBER, forms: [identity] },
};
