/** Secrets that a label announces. A value counts when its tie to the label is as close as its form needs. */
import type { Span } from "../util/text.js";
import { clauseStart, isHarmless, isPartOfCode } from "./context.js";
import type { Cue } from "./cues.js";
import { Evidence, tieBackwards } from "./evidence.js";
import type { Form } from "./forms/form.js";
import { FORMS } from "./forms/index.js";
import { entriesUnder } from "./headings.js";
import type { Label, Role } from "./languages/language.js";
import { has, type Note, type Word } from "./note.js";
import { endOf, type Found, groupOf, matchAt, sticky } from "./patterns.js";
import { isInRandomText } from "./randomness.js";
import { type Term, termAfter, termsIn } from "./terms.js";
import { type Value, valueAt, withLeadingSigns } from "./values.js";

/** How far from its label, or from the secret before it, a value may start. */
const REACH = 110;
const MOST_TERMS_BEFORE = 13;

const isLabel = (role: Role): role is Label => role in FORMS;

/** The value that a form sees at a term. One that its pattern captured is exact: it has no signs before it. */
function valueFor({ pattern }: Form, text: string, term: Term): (Value & { isExact?: boolean }) | undefined {
  if (!pattern) return term;
  const match = matchAt(sticky(pattern), text, term.start);
  if (!match) return undefined;
  const group = groupOf(match);
  return group ? { ...group, isExact: true } : valueAt(text, endOf(match));
}

export function findLabelled(note: Note, cues: Cue[]): Found[] {
  const searches = new Map<Label, Search>();
  for (const { start } of cues) {
    const word = note.wordAt(start);
    if (!word) continue;
    for (const role of word.roles.filter(isLabel)) {
      if (!searches.has(role)) searches.set(role, new Search(note, role));
      searches.get(role)?.readAround(word);
    }
  }
  return [...searches.values()].flatMap(({ secrets }) => secrets);
}

/** The search for one kind of label. Each reads only as far as its neighbours, which keeps the time linear. */
class Search {
  readonly secrets: Found[] = [];
  private word: Word = { start: 0, end: 0, roles: [], languages: [] };
  private entries: Span[] = [];

  constructor(
    private readonly note: Note,
    private readonly label: Label,
  ) {}

  /** A label's value follows it. Failing that, the label is a heading, or the value comes before it. */
  readAround(word: Word): void {
    const { note, secrets, word: previous } = this;
    if (word.end <= previous.end || isPartOfCode(note, word)) return;
    this.word = word;
    const isInEntry = word.start >= (this.entries[0]?.start ?? 0) && word.start < (this.entries.at(-1)?.end ?? 0);
    if (!isInEntry) this.entries = entriesUnder(note, word);
    const [mayHold] = FORMS[this.label];
    const entries = isInEntry ? [] : this.entries.filter(({ start, end }) => mayHold(note, start, end));
    const line = note.lineAt(word.start);
    const from = Math.max(previous.end, line.start, word.start - REACH);
    const to = Math.min(line.end, word.end + REACH + 40);
    if ((entries.length === 0 && !mayHold(note, from, to)) || isInRandomText(note.text, word)) return;

    const count = secrets.length;
    const changes = () => note.wordsIn(clauseStart(note, word), word.start).filter((each) => has(each, "change"));
    const evidence = new Evidence(word, changes);
    const heading = this.readOn(evidence, word.end, note.text.length);
    if (secrets.length > count) return;
    if (heading) for (const { start, end } of entries) this.readOn(heading.forEntry(), start, end);
    if (mayHold(note, from, word.start)) this.readBack(from);
  }

  /** Stops at the next label of this kind, which gets its own turn. Returns the evidence where a heading would end. */
  private readOn(evidence: Evidence, from: number, to: number): Evidence | undefined {
    let heading: Evidence | undefined;
    let limit = Math.min(to, from + REACH);
    let term = termAfter(this.note, { end: from, roles: from === this.word.end ? [] : ["link"] }, limit);
    for (; term && !has(term, this.label); term = termAfter(this.note, term, limit)) {
      if (term.text === "|" || term.text === ",") heading ??= evidence.forEntry();
      if (term.end > to) term = { ...term, text: this.note.text.slice(term.start, to), end: to };
      const end = this.judge(term, evidence.tie);
      if (end) {
        evidence.confirm();
        term.end = Math.max(term.end, end);
        limit = Math.min(to, term.end + REACH);
      } else evidence.read(term);
    }
    return heading ?? (term ? undefined : evidence);
  }

  private readBack(from: number): void {
    const { note, word } = this;
    if (has(termAfter(note, word, word.end + 3), "topic", "link")) return;
    const before = termsIn(note, from, word.start).filter(({ end }) => end <= word.start);
    before.slice(-MOST_TERMS_BEFORE).forEach((term, at, terms) => {
      if (term.text.length > 3) this.judge(term, tieBackwards(terms[at - 1], terms.slice(at + 1)));
    });
  }

  /** Records the secret that starts at a term, and returns its end. */
  private judge(term: Term, tie: number): number | undefined {
    const { note, word: label } = this;
    if (has(term, "link", "filler", "use", "aside", "to", "and") || /^\D$/.test(term.text)) return undefined;
    const [, forms] = FORMS[this.label];
    for (const form of forms) {
      const value = tie >= form.needs && valueFor(form, note.text, term);
      if (!value) continue;
      const { text, start, end, isQuoted } = value;
      const candidate = { text, start, end, isQuoted, tie, note, label };
      if (!form.accepts(candidate) || isHarmless(form, candidate)) continue;
      this.secrets.push({ kind: form.kind, start: value.isExact ? start : withLeadingSigns(note.text, value), end });
      return end;
    }
    return undefined;
  }
}
