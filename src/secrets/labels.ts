/** Secrets that a label announces. A value counts when its tie to the label is as close as its form needs. */
import type { Span } from "../util/text.js";
import { Evidence, has, Tie, tieBackwards } from "./evidence.js";
import { type Candidate, FORMS, type Form } from "./forms.js";
import { entriesUnder } from "./headings.js";
import { LABELS, type Label } from "./languages/language.js";
import type { Note, Word } from "./note.js";
import { either, endOf, groupOf, lineAfter, lineBefore, matchAt, type Secret, testAt } from "./patterns.js";
import { isInRandomText } from "./randomness.js";
import { type Term, termAfter, termsIn } from "./terms.js";
import { type Value, valueAt, withLeadingSigns } from "./values.js";

/** How far from its label, or from the secret before it, a value may start. */
const REACH = 110;
/** After a label, these make it part of something else. */
const IN_CODE = new RegExp(
  either(
    /[@/(|]\w|[}%&]|\.[A-Za-z]|:[:?+]|->\w|\[[^"']|["'],|(?<=\(pwd)\)|(?<=:secret):|(?<=passwd) \w/, // a path, a call, a command
    /-?[A-Za-z\d](?![\w-]{0,30}["'*]{0,2} ?[:=])|'s (?!value)[a-z]+\b/, // a name that is given no value
  ),
  "y",
);

/** The search for one kind of label. It keeps how far it has read, so that no text is read once for each label. */
interface Search {
  note: Note;
  label: Label;
  word: Word;
  previousEnd: number;
  entries: Span[];
  secrets: Secret[];
}

export function findLabelled(note: Note): Secret[] {
  const searches = new Map<Label, Search>();
  note.vocabulary.cues.visit(note.lower, (start) => {
    const word = note.wordAt(start);
    if (!word || (note.text.charAt(word.end - 1) < "\u3000" && testAt(IN_CODE, note.text, word.end))) return;
    for (const label of LABELS.filter((label) => word.roles.includes(label))) {
      const search = searches.get(label) ?? { note, label, word, previousEnd: 0, entries: [], secrets: [] };
      if (word.end <= search.previousEnd) continue;
      readAround(Object.assign(search, { word }));
      searches.set(label, Object.assign(search, { previousEnd: word.end }));
    }
  });
  return [...searches.values()].flatMap(({ secrets }) => secrets);
}

/** A label's value follows it; failing that, the label is a heading, or the value comes before it. */
function readAround(search: Search): void {
  const { note, word, secrets } = search;
  const { text } = note;
  const { hint } = FORMS[search.label];
  const from =
    word.start - lineBefore(text, word.start, Math.min(REACH, Math.max(0, word.start - search.previousEnd))).length;
  const isInEntry = word.start >= (search.entries[0]?.start ?? 0) && word.start < (search.entries.at(-1)?.end ?? 0);
  const entries = isInEntry ? [] : entriesUnder(text, word);
  if (!isInEntry) search.entries = entries;
  const mayHold = ({ start, end }: Span): boolean => hint.test(text.slice(start, end));
  const line = { start: from, end: word.end + lineAfter(text, word.end, REACH + 40).length };
  if (!(mayHold(line) || entries.some(mayHold)) || isInRandomText(text, word)) return;

  const count = secrets.length;
  const heading = follow(search, new Evidence(() => note.mentions("change", from, word.start)), word.end);
  if (secrets.length > count) return;
  if (heading) for (const { start, end } of entries.filter(mayHold)) follow(search, heading.forEntry(), start, end);
  if (!mayHold({ start: from, end: word.start }) || has(termAfter(note, word, word.end + 3), "topic", "link")) return;
  const terms = termsIn(note, from, word.start)
    .filter(({ end }) => end <= word.start)
    .slice(-13);
  for (const [at, term] of terms.entries()) {
    if (term.roles.length === 0 && term.text.length > 3)
      judge(search, term, tieBackwards(terms[at - 1], terms.slice(at + 1)));
  }
}

/** Reads on to the next label of this kind, which gets its own turn. Returns the evidence where a heading would end. */
function follow(search: Search, evidence: Evidence, from: number, to = search.note.text.length): Evidence | undefined {
  const { note, word, label } = search;
  let heading: Evidence | undefined;
  let limit = Math.min(to, from + REACH);
  let term = termAfter(note, { end: from, roles: from === word.end ? [] : ["link"] }, limit);
  for (; term && !has(term, label); term = termAfter(note, term, limit)) {
    if (term.text === "|" || term.text === ",") heading ??= evidence.forEntry();
    if (term.end > to) term = { ...term, text: note.text.slice(term.start, to), end: to };
    const secret = term.roles.length === 0 && judge(search, term, evidence.tie);
    if (secret) {
      evidence.confirm();
      term.end = Math.max(term.end, secret.end);
      limit = Math.min(to, term.end + REACH);
    } else evidence.read(term);
  }
  return heading ?? (term ? undefined : evidence);
}

function judge(search: Search, term: Term, tie: number): Secret | undefined {
  const { note, word } = search;
  for (const form of FORMS[search.label].forms) {
    const match = tie < form.needs ? null : form.pattern && matchAt(form.pattern, note.text, term.start);
    if (match === null) continue;
    const whole = match && groupOf(match);
    const value: Value | undefined = whole ?? (match ? valueAt(note.text, endOf(match)) : term);
    if (!value) continue;
    const candidate = {
      text: value.text,
      start: value.start,
      end: value.end,
      isQuoted: value.isQuoted,
      tie,
      note,
      label: word,
    };
    if (!form.accepts(candidate) || isHarmless(search, form, candidate)) continue;
    const { start, end } = whole ?? withLeadingSigns(note.text, candidate);
    search.secrets.push({ kind: form.kind, start, end });
    return search.secrets.at(-1);
  }
  return undefined;
}

/** What the words before the label, and around the value, say against it. */
function isHarmless({ note, word }: Search, form: Form, value: Candidate): boolean {
  const clause =
    word.start -
    (lineBefore(note.text, word.start, 48)
      .split(/[,;:|=(，。；、]|\. /)
      .at(-1)?.length ?? 0);
  const before = note.wordsIn(clause, word.end);
  if (before.some((each) => each.end > word.start && has(each, "unrelated"))) return true;
  if (has(termAfter(note, { end: value.end, roles: [] }, value.end + 3), "unit")) return true;
  // "The fingerprint of the key is …"
  const isOwned = before.some((each, at) => has(each, "topic") && has(before[at + 1], "aside"));
  if (isOwned && (form.needs > Tie.Far || !form.accepts({ ...value, tie: Tie.Far }))) return true;
  if (!form.mayBePublic) return false;
  if (has(word, "key") && note.mentions("index", word.start - 14, Math.min(value.start, word.end + 32))) return true;
  return (
    note.mentions("public", Math.max(clause, word.start - 24), value.start) ||
    note.mentions("public", value.end, value.end + 5)
  );
}
