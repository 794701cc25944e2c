import { Tie } from "../evidence.js";
import { isSomethingElse } from "../look-alikes.js";
import { has } from "../note.js";
import { isPassword, isTokenSized } from "../password-shape.js";
import { testAt } from "../patterns.js";
import { type Candidate, type Form, textBefore } from "./form.js";
import { isEntered } from "./numbers.js";

function password(needs: number, accepts: Form["accepts"], pattern?: RegExp): Form {
  return { kind: "password", needs, accepts, pattern: pattern?.source };
}

const PLACE_OR_TYPE = /pass|secret|warden|vault|keychain|dashlane|string|stdin/;

const endsClause = ({ note, end }: Candidate): boolean =>
  testAt(/[`"'*”»」]{0,2}(?:\.?\r?$|[.,;] | ?[(（|]|[。、，])/my, note.text, end) || has(note.wordAt(end), "filler");

/** Whether letters alone are a password or a passphrase, and not a remark about one. */
function isChosenWords(value: Candidate): boolean {
  const { text, start, end, isQuoted, tie, note, label } = value;
  if (tie < Tie.Assigned || !/^[a-z][a-zà-ÿ ]{5,}$/.test(text) || PLACE_OR_TYPE.test(text)) return false;
  const words = text.split(" ");
  if (words.length === 2 || (isQuoted ? note.text[end + 1] === ":" : text.length < 8 || !endsClause(value)))
    return false;
  // A passphrase may have a noun that we know, but it has no grammar.
  const isKnown = note.wordsIn(start, end).some((word) => words.length === 1 || !has(word, "lock", "card", "owner"));
  const between = note.wordsIn(label.end, start);
  const last = between.findLast((word) => !has(word, "filler"));
  if (!isQuoted && has(last, "to")) return false;
  const languages = [label, ...between].flatMap((word) => word.languages);
  const remarks = words.filter((word) => word.length < 15 && languages.some(({ remark }) => remark?.test(word)));
  return !isKnown && remarks.length * 2 <= words.length && !isSomethingElse(text);
}

export const anyPassword = password(Tie.Far, (value) => {
  const { text, start, end, tie, note } = value;
  if (!isPassword(text, value.isQuoted && tie === Tie.Linked ? Tie.Beside : tie)) return isChosenWords(value);
  const isStock = /^(?:\D+(?:123\d*)?|[a-z\d]+-[a-z-]+)$/.test(text) && note.mentions("password", start, end);
  // In the middle of a sentence, odd capitals are usually a product or the model of a device.
  const isName = /^[A-Z\d-]+$|^[A-Za-z]+[A-Z]$/.test(text);
  const isModel = isName && !/[:=：] ?\W?$/.test(textBefore(value, 3)) && !endsClause(value);
  // A hash or a token: the form of a token can tell which.
  return !isStock && !isModel && !/^[\da-f]{32,}$/.test(text);
});

export const passphrase = password(Tie.Assigned, isChosenWords, /((?:[a-zà-ÿ]{3,12} ){3,7}[a-zà-ÿ]{3,12}\b)/);

/** A bank's code word: the label says that one ordinary word will do. */
export const word = password(Tie.Assigned, (value) => {
  const { text, start, end, note, label } = value;
  const isRemark = note.wordAt(start)?.end === end || label.languages.some(({ remark }) => remark?.test(text));
  return /^\p{L}{5,}$/u.test(text) && !isRemark && (value.isQuoted || endsClause(value));
});

/** After a word with other meanings. Without a link, or as a verdict, the line must speak of an account too. */
export const loosePassword = password(Tie.Linked, (value) => {
  const { text, start, tie, note, label } = value;
  const isLinked = tie !== Tie.Beside && !testAt(/(?<!\w)PASS[^=]/y, note.text, label.start);
  // A changelog thanks its authors so: "… the token — @Ana7".
  if (/^@[\w-]+$/.test(text) && /[—–] $/.test(textBefore(value, 2))) return false;
  const isMeant = isLinked || note.mentions("login", start - textBefore(value, 60).length, label.start);
  return isPassword(text, isMeant ? Tie.Linked : Tie.Near) && !isTokenSized(text);
});

/** Joined words after "secret" are usually its name in a store. */
export const shortSecret: Form = {
  kind: "key or token",
  needs: Tie.Linked,
  accepts: (value) =>
    loosePassword.accepts(value) && (!/[a-z][-_][a-z]/i.test(value.text) || isPassword(value.text, Tie.Near)),
};

/** "The wifi is Loft, and the key is …" */
export const networkKey = password(Tie.Linked, (value) => {
  return /wi-?fi|wlan|ssid|wpa/i.test(textBefore(value, 80)) && loosePassword.accepts(value);
});

/** "Sign in with …". What follows "user:" is the user. */
export const loginPassword = password(Tie.Near, ({ text, start, end, tie, note, label }) => {
  // A word and a long number that is no year is seldom a product, but often a user.
  const isTyped = /^\D+(?!19|20)\d{4}$/.test(text) && isEntered(note, start, end);
  return isPassword(text, isTyped ? Tie.Used : Tie.Far) && !(tie >= Tie.Beside && has(label, "owner"));
});

/** "ana / …", "ana:…". But "SSO / Okta2024" pairs two products. */
export const PAIRS = [
  password(
    Tie.None,
    (value) =>
      isPassword(value.text, value.tie === Tie.None ? Tie.Far : Tie.Linked) &&
      !/\b(?!Admin)[A-Z]\w* \/ [A-Z][a-z]+\d+$/.test(textBefore(value, 24) + value.text),
    /(?<=(?<![\w-])[\w.@+]{2,40}(?:-[\w.@]{1,30})?[`"'*]{0,4}(?: \/ | ?／ ?)[`"'*]{0,4})/,
  ),
  password(
    Tie.Far,
    ({ text, tie }) => isPassword(text, tie >= Tie.Linked ? Tie.Used : Tie.Far) && !isTokenSized(text),
    /(?!https?:|id:|sha\d*:)[a-z][\w.+-]{1,40}(?:@[a-z][\w.-]{1,40})?[:/](?![\s/])/,
  ),
];
