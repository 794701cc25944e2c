/** What the text around a label and its value says against them. */
import type { Span } from "../util/text.js";
import { Tie } from "./evidence.js";
import type { Candidate, Form } from "./forms/form.js";
import { has, type Note, type Word } from "./note.js";
import { either, lineAfter, lineBefore, testAt } from "./patterns.js";
import { termAfter } from "./terms.js";

const PATH_OR_CALL = /[@/(|]\w|[}%&]|\.[A-Za-z]|:[:?+]|->\w|\[[^"']|["'],(?! ?["'][^\s"']{6,99}["'] ?\))|(?<=:secret):/;
/** A field in an expression, or the word as the value of something else. */
const OPERAND = /(?<=\w\.\w{1,20}|=\w{1,30}) (?:\| )?[a-z]/;
/** The argument of a hash function, and the columns in a database's error. */
const EQUATION = /["']\) = | \([\w, ]{1,80}\)=\(/;
const SHELL = /(?<=\(pwd|\$\{?PWD|-p"?\$\w{1,40})/;
const PASSWD = /(?<=(?:\/etc\/|[Rr]un |sudo )passwd)|(?<=passwd)(?: +[^\s=:]+ *(?:[`|-]|\r?$)| -\w|\s*$)/;
const USER_OF_COMMAND = /(?<=(?<![\w-])(?:passwd|ssh)(?: -\w{1,9}){0,3} )[a-z_.@-]{1,40}\d{0,2}(?![^\s`])/y;
const NAME_WITHOUT_VALUE = /-?[A-Za-z\d](?![\w-]{0,30}["'*]{0,2} ?[:=])/;
const RUNS_ON = new RegExp(
  `(?<=[^\u3000-\uffff])(?:${either(PATH_OR_CALL, OPERAND, EQUATION, SHELL, PASSWD, NAME_WITHOUT_VALUE)})`,
  "my",
);

export const isPartOfCode = ({ text }: Note, label: Span): boolean => testAt(RUNS_ON, text, label.end);

/** In `$DB_PASSWORD_2;Encrypt=true`, the number ends a variable's name and starts no value. */
export const startsInVariable = (text: string, { start }: Span): boolean =>
  testAt(/(?<=\$\{?[A-Z][A-Z\d_]{0,96}_)\d{1,3}(?!\w)/y, text, start);

export function clauseStart({ text }: Note, { start }: Span): number {
  const clauses = lineBefore(text, start, 48).split(/[,;:|=(，。；、]|\. /);
  return start - (clauses.at(-1)?.length ?? 0);
}

/** In minified code and packed data, every label is followed by something that looks scrambled. */
function isInMinifiedCode(text: string, at: number): boolean {
  const around = lineBefore(text, at, 80) + lineAfter(text, at, 80);
  return /^[ -~]{160}$/.test(around) && around.split(" ").length < 10 && around.split(/[(){}[\]]/).length > 5;
}

export function isHarmless(form: Form, value: Candidate): boolean {
  const { note, label, start, end } = value;
  const clause = clauseStart(note, label);
  const before = note.wordsIn(clause, label.end);
  if (before.some((word) => word.end > label.start && has(word, "unrelated"))) return true;
  if (has(termAfter(note, { end, roles: [] }, end + 3), "unit")) return true;
  if (testAt(USER_OF_COMMAND, note.text, start)) return true;
  // "The colour code of the door is 7016." A PIN is one whatever it is for.
  const isLoose = has(label, "code", "lock", "identity", "recovery") && /^[\d -]+$/.test(value.text);
  if (isLoose && note.mentions("catalogue", Math.min(clause, label.start - 8), Math.max(start, label.end))) return true;
  // "The fingerprint of the key: …", "the commit with the password fix: …", "the sync of passwords is …"
  const isJoint = (word?: Word): boolean =>
    has(word, "aside") || (has(word, "use", "to") && value.tie !== Tie.Beside && note.text[word?.end ?? 0] === " ");
  const isComplement = has(before.at(-2), "aside") && (before.at(-2)?.end ?? 0) + 1 === label.start;
  const isOwned =
    before.some((word, at) => has(word, "topic") && isJoint(before[at + 1])) ||
    (isComplement && has(label, "password") && has(termAfter(note, label, label.end + 2)?.word, "link"));
  if (isOwned && (form.needs > Tie.Far || !form.accepts({ ...value, tie: Tie.Far }))) return true;
  if (!form.mayBePublic) return !value.isQuoted && isInMinifiedCode(note.text, label.start);
  if (has(label, "key") && note.mentions("index", label.start - 14, Math.min(start, label.end + 32))) return true;
  return (
    note.mentions("public", Math.max(clause, label.start - 24), Math.max(start, label.start)) ||
    note.mentions("public", end, end + 5)
  );
}
