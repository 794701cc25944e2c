/** What may follow each label. The less a value looks like a secret by itself, the closer a tie to the label it needs. */
import { Tie } from "./evidence.js";
import type { Labelled, ValueShape } from "./exceptions.js";
import { LABELS, type Label } from "./languages/language.js";
import { has, type Note, noWordAt } from "./note.js";
import { isPassword, isTokenSized, JOINED_WORDS } from "./password-shape.js";
import { either, lineBefore, raw, testAt } from "./patterns.js";
import { hasMixedCase, looksRandom, randomness } from "./randomness.js";
import { CARD, isCardNumber } from "./vendors.js";

interface Form {
  kind: string;
  shape: ValueShape;
  /** The loosest tie that can do. */
  needs: number;
  /** For a value that is not simply the next term: captures it, or else ends where it starts. */
  pattern?: string;
  /**
   * What every value of this form has in it, or just before it. A label with no trace of its forms nearby is not read.
   * It must have no anchor and no negative lookaround, so that a text matches whenever a part of it does.
   */
  trace?: RegExp;
  accepts?(value: Labelled, note: Note): boolean;
}

/** Captures a value that does not run on into a longer one. */
const whole = (source: string): string => raw`#??(${source})(?![\w%]|[-./:,]\d|[-!@#$^&+?]\w)`;

const endsClause = ({ end }: Labelled, note: Note): boolean =>
  testAt(/[`"'*”»」]{0,2}(?:\.?\r?$|[.,;] | ?[(（|]|[。、，])/my, note.text, end) || has(note.wordAt(end), "filler");

// What a machine made

const SCHEME = raw`(?:Basic|Bot|SSWS|Bearer|Token) |base64:|(?<=[Cc]ookie: )\w{1,30}=`;
const token: Form = {
  kind: "key or token",
  shape: "token",
  needs: Tie.Near,
  pattern: raw`(?:${SCHEME})?([\w+/~%-][\w+/~%.-]{14,4000}[\w+/~%-](?![\w+/~%-])(?:==?(?![\w/]))?)`,
  trace: /(?:[\djqxz]|[A-Z](?<=\w.))[\w+~%-]{11}/,
  accepts({ text, tie }) {
    const isMixed = text.length >= 20 && hasMixedCase(text) && /\d/.test(text) && !text.startsWith("0x");
    // Hexadecimal that is merely near a label is usually a commit or a checksum.
    const needs = isMixed ? Tie.Near : text.length === 40 || !/[a-z]/.test(text) ? Tie.Used : Tie.Implied;
    return tie >= needs && looksRandom(text);
  },
};

/** An app password, or the seed of one-time passwords. */
const appPassword: Form = {
  kind: "password",
  shape: "token",
  needs: Tie.Linked,
  pattern: whole("[A-Za-z0-9]{4}(?:[ -][A-Za-z0-9]{4}){3,7}"),
  accepts: ({ text }) => randomness(text) >= 0.3,
};
const keyInGroups: Form = { ...appPassword, trace: /[A-Z\d][ -]\w\w\w\w[ -]\w\w\w\w/ };

/** The standard list of words has no articles, few prepositions and hardly any inflected forms. */
const WORD = raw`(?!(?:the|and|for|with|from|are|was|not|its|has|but|your)\b)[a-z]{3,8}\b`;
const NEXT = raw`(?:,? |,?\r?\n|,?\s{1,4}\d\d?[.)] ?)${WORD}`;

const seedPhrase: Form = {
  kind: "recovery phrase",
  shape: "phrase",
  needs: Tie.Implied,
  pattern: `["'\x60]?(${WORD}(?:${NEXT}){11}(?:(?:${NEXT}){12}(?: ${WORD})?|(?:(?:,? ${WORD}){3}){0,3}))`,
  accepts: ({ text }) => text.split(/[^su]s\b|[^e]ed\b/).length < 4 && new Set(text.match(/[a-z]+/g)).size >= 9,
};

/** After a label that may announce other things, the words must stand by themselves, with spaces alone between. */
const seedInLine: Form = {
  ...seedPhrase,
  needs: Tie.Linked,
  pattern: raw`(?<!\w{4} )["'\x60]?(${WORD}(?: ${WORD}){11}(?:(?: ${WORD}){3}){0,4})(?! ?[\w-])`,
  trace: /(?: [a-z]{3,8}){10}/,
};

// Numbers

function number(kind: string, needs: number, source: string, accepts?: Form["accepts"], trace?: RegExp): Form {
  return { kind, shape: "number", needs, pattern: whole(source), trace, accepts };
}

const GROUPED = /\d\d?-\d\d?-\d\d?|\d{3}[ -]\d{3}|\d(?:[ -]\d){3,7}/;
const WITH_LETTER = /\d\d?[A-C]\d{2,3}|\d{3,4}[A-C]\d?|[A-C]\d{4}/;
const PIN = raw`(?:#?\d{4,8}[#*]?|${either(GROUPED, WITH_LETTER)})(?! ?[*+×x]? ?\d)`;

/** "To disarm the alarm, enter …". Only a script that needs no spaces puts the verb after the number. */
const isEntered = (value: Labelled, note: Note): boolean =>
  note.mentions("use", value, 10, testAt(/ ?[^ -ӿ]/y, note.text, value.end) ? 2 : 0);

function digits(needs: number, isInContext: Form["accepts"] = () => true): Form {
  // Where the link is left out, the number ends its clause. Before a verb it names a thing: "card 4821 is in …".
  const accepts = (value: Labelled, note: Note): boolean => {
    const hasVerb = note.text[value.end] === " " && has(note.wordAt(value.end + 1), "link", "topic");
    if (value.tie === Tie.Implied && !testAt(/ ?(?:[,.;(]|\r?$)/my, note.text, value.end)) return false;
    return (value.tie !== Tie.Used || !hasVerb || isEntered(value, note)) && isInContext(value, note);
  };
  return number("PIN or access code", needs, PIN, accepts, /\d[ A-C-]?\d[ A-C-]?\d/);
}

const lockCode = digits(Tie.Implied, (value, note) =>
  [value, value.label].some((span) => note.mentions("lock", span, 60, 24)),
);
/** "Gate: 4821", but not the time of an alarm or an amount. */
const AFTER_LOCK = /(?<=\b(?:safe|door|gate|garage|alarm|lock)\W{0,3}: \W{0,2})(?!0\d[0-5][05]\b|\d+ (?!to)\w)/iy;
const enteredCode = digits(Tie.Near, (value, note) => {
  return testAt(AFTER_LOCK, note.text, value.start) || (isEntered(value, note) && !/^(?:19|20)\d\d$/.test(value.text));
});
/** After words of its own, a round or short number is as likely to be a setting. */
const CODES = [
  digits(Tie.Linked, ({ text, tie }) => tie > Tie.Linked || /^\d{6,}(?<!00)$/.test(text)),
  lockCode,
  enteredCode,
];
/** As a router's label prints its key. */
const digitGroups = number("password", Tie.Linked, raw`\d{4,5}(?:[ -]\d{4,5}){2,6}|\d{16,26}`);

const recoveryCode = number(
  "recovery code or licence key",
  Tie.Implied,
  raw`[A-Za-z0-9]{4,8}(?:-[A-Za-z0-9]{4,8}){1,11}|\d{4} \d{4}|[A-Za-z0-9]{8,32}`,
  ({ text, tie }) =>
    /[a-z]/i.test(text) ? randomness(text) >= (/\d.*-|-.*\d/.test(text) ? 0.25 : 0.4) : tie >= Tie.Used,
);

/** Seven digits or more that are no date, or a code with capitals. This is loose, since the text has to call it one. */
const IDENTITY = either(
  /(?!(?:19|20)\d\d[-./]\d\d[-./]\d\d\b|\d\d[-./]\d\d[-./]\d{4}\b)(?:[A-Z]{1,2} ?)?\d(?:[ ./-]?\d){6,17}(?:[ -]?[A-Z]\b)?/,
  /[A-Z]{2} ?(?:\d\d ?){3}[A-D]|[A-Z]{4}\d{6}[A-Z]{6}[A-Z\d]\d|\d\d ?\d{6} ?[A-Z] ?\d{3}|[C-Z](?=[A-Z]{0,5}\d)[A-Z\d]{8,9}/,
  /\d\d ?\d\d,? [^ -~]{1,5} ?\d{6}/,
);

// What a person chose

function password(needs: number, accepts: Form["accepts"], more?: { pattern?: RegExp; trace?: RegExp }): Form {
  return { kind: "password", shape: "password", needs, accepts, trace: more?.trace, pattern: more?.pattern?.source };
}

/** Whether letters alone are a password or a passphrase, and not a remark about one. */
function isChosenWords(value: Labelled, note: Note): boolean {
  const { text, start, end, isQuoted, tie, label } = value;
  const words = text.split(" ");
  const isGiven = tie === Tie.Assigned || (tie === Tie.Linked && /phrase$/i.test(lineBefore(note.text, label.end, 6)));
  if (!isGiven || !/^[a-z][a-zà-ÿ ]{5,}$/.test(text) || words.length === 2) return false;
  if (isQuoted ? note.text[end + 1] === ":" : text.length < 8 || !endsClause(value, note)) return false;
  // A passphrase may have a noun that we know, but it has no grammar.
  if (note.wordsIn(start, end).some((word) => !words[1] || !has(word, "owner", ...LABELS))) return false;
  const between = note.wordsIn(Math.max(label.end, start - 110), start);
  if (!isQuoted && has(between.filter((word) => !has(word, "filler")).at(-1), "to")) return false;
  const languages = [label, ...between].flatMap((word) => word.languages);
  const remarks = words.filter((word) => word.length < 15 && languages.some(({ remark }) => remark?.test(word)));
  return remarks.length * 2 <= words.length || remarks.length < words.length - 1;
}

const anyPassword = password(Tie.Far, (value, note) => {
  const { text, tie, isQuoted } = value;
  // The form of a token can tell a long hexadecimal key from a hash.
  if (/^[\da-f]{32,}$/.test(text)) return false;
  // In the middle of a sentence, odd capitals are usually a product or the model of a device.
  if (/^[A-Z\d-]+$|^[A-Za-z]+[A-Z]$/.test(text) && !testAt(/(?<=[:=：] ?\W?)/y, note.text, value.start))
    return endsClause(value, note) && isPassword(text, tie);
  const isSetApart = isQuoted || JOINED_WORDS.test(text);
  return isPassword(text, isSetApart && tie === Tie.Linked ? Tie.Beside : tie) || isChosenWords(value, note);
});
const passphrase = password(Tie.Linked, isChosenWords, { pattern: /((?:[a-zà-ÿ]{3,12} ){3,7}[a-zà-ÿ]{3,12}\b)/ });

/** A bank's code word: the label says that one ordinary word will do. */
const answer = password(Tie.Assigned, (value, note) => {
  const { text, start, end, label } = value;
  const isRemark = /^\p{Ll}/u.test(text) && label.languages.some(({ remark }) => remark?.test(text));
  const isWord = /^\p{L}[\p{L}\d]{2,}(?: \p{Lu}\p{L}+)?$/u.test(text) && note.wordAt(start)?.end !== end;
  return isWord && !isRemark && (value.isQuoted || endsClause(value, note));
});
/** "Security question: first pet? Answer: …" */
const reply = password(Tie.None, answer.accepts, {
  pattern:
    /[^\n?？]{1,90}(?:[?？]["”)]?\s{0,4}|["”](?= [—–→-])|\n(?=.{0,16}[:：]))(?:[ *>—–→-]{0,6}[^\s:：]{1,10}[:：])?[ *>—–→-]{0,6}/,
});

/** After a word with other meanings. Without a link, or as a verdict, the line must speak of an account too. */
function isLoosePassword({ text, tie, label }: Labelled, note: Note): boolean {
  const isLinked = tie === Tie.Assigned && !testAt(/(?<!\w)PASS[^=]/y, note.text, label.start);
  const isMeant = tie >= Tie.Beside && (note.medium !== "prose" || note.mentions("login", noWordAt(label.start), 60));
  return isPassword(text, isLinked || isMeant ? tie : Tie.Near) && !isTokenSized(text);
}
const loosePassword = password(Tie.Linked, isLoosePassword, {
  trace:
    /[A-Za-zÀ-ӿ][-._]?\d|\d[A-Za-z]|\w[!@#$%^&*?]\w|\d[!@#$%^&]|[a-z][A-Z][a-z]*[A-Z]|[-._][A-Za-z]{3,12}[-._][A-Za-z]/,
});

/** "Sign in with …". What follows "user:" is the user, as is a word with a long number, unless it is typed. */
function isLoginPassword(value: Labelled, note: Note): boolean {
  const isTyped = /^\D+(?!19|20)\d{4}$/.test(value.text) && isEntered(value, note);
  const isUser = value.tie >= Tie.Beside && has(value.label, "owner");
  return !isUser && isPassword(value.text, isTyped ? Tie.Used : Tie.Far);
}
const loginPassword = password(Tie.Near, isLoginPassword, {
  trace: /\w[!@#$%^&?£€§]|[!@#$%^&]\w|\w\*\w|[g-zß-ӿ][a-zß-ӿ]{0,3}\d\d\d\d/,
});

/** "ana / …", and "ana:…". */
const PAIRS = [
  password(Tie.None, ({ text, tie }) => isPassword(text, tie === Tie.None ? Tie.Far : Tie.Linked), {
    pattern: /(?<=(?<![\w-])[\w.@+]{2,40}(?:-[\w.@]{1,30})?[`"'*]{0,4}(?: \/ | ?／ ?)[`"'*]{0,4})/,
    trace: / \/ |／/,
  }),
  password(Tie.Far, ({ text, tie }) => isPassword(text, tie < Tie.Linked ? Tie.Far : Tie.Used) && !isTokenSized(text), {
    pattern: /(?!https?:|id:|sha\d*:)[a-z][\w.+-]{1,40}(?:@[a-z][\w.-]{1,40})?[:/](?![\s/])/,
    trace: /[:/](?<=[^\w/.][a-z][\w.+@-]{1,80}.)[^\s:/]{0,20}(?:[A-Za-zÀ-ӿ][\d!@#$%^&-]|\d[A-Za-z])/,
  }),
];

/** The first form that fits names the secret. */
export const FORMS: Record<Label, Form[]> = {
  password: [seedInLine, appPassword, digitGroups, ...PAIRS, passphrase, anyPassword, token, ...CODES],
  pass: [...PAIRS, loosePassword, token],
  answer: [reply, answer, anyPassword, ...CODES],
  secret: [keyInGroups, ...PAIRS, { ...loosePassword, kind: token.kind }, token],
  key: [keyInGroups, token],
  login: [...PAIRS, loginPassword],
  pin: [digits(Tie.Implied), enteredCode],
  code: [lockCode],
  lock: [enteredCode],
  recovery: [seedInLine, recoveryCode],
  seed: [seedPhrase],
  phrase: [seedInLine],
  card: [number("payment card number", Tie.Far, CARD, ({ text }) => isCardNumber(text), /\d{4}[ -]?\d{4}/)],
  cvv: [number("card security code", Tie.Linked, raw`\d{3,4}`)],
  identity: [number("national id number", Tie.Implied, IDENTITY)],
};
