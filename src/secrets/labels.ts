/** Secrets that a label announces. A value counts when its tie to the label is as close as its form needs. */
import { oncePerKey } from "../util/collections.js";
import type { Span } from "../util/text.js";
import type { Cue } from "./cues.js";
import { Evidence, Tie, tieBackwards } from "./evidence.js";
import type { ExceptionReport } from "./exceptions.js";
import { FORMS } from "./forms.js";
import { entriesUnder } from "./headings.js";
import type { Label, Role } from "./languages/language.js";
import { has, type Note, noWordAt, type Word } from "./note.js";
import { either, endOf, groupOf, lineBefore, matchAt, raw, sticky, testAt } from "./patterns.js";
import { isInRandomText } from "./randomness.js";
import { labelTermsIn, type Term, termAfter } from "./terms.js";
import { candidateValueAt, type Value, withLeadingSigns } from "./values.js";

/** How far from its label, or from the secret before it, a value may start. */
const REACH = 110;
const MOST_TERMS_BEFORE = 13;
/** How far before and after the start of a value its trace may lie. */
const [TRACE_BEFORE, TRACE_AFTER] = [8, 100];

/** Code has no sentences, and these labels mean something only in one. */
const PROSE_LABELS: Role[] = ["login", "code", "lock", "answer", "phrase"];
const OPERATOR = raw`=>|:-(?<=\{\w{1,60}..)|[:=]={0,2}|\|\||\?\?|>|or |(?<=key="\w{1,40}" )value=|\((?=["'])`;
const ARGUMENT = raw`(?<=["']),(?= ?["'][^\s"']{6,200}["'] ?\))`;
const NAME_END = raw`(?:_[A-Z\d]{1,12}){0,2}\\?["'\]]{0,2}(?:: \w{1,12}(?= =))?`;
/** From a label to its value, in a variable, a field, a flag, a default, a comparison, a tag or a call. */
const ASSIGNMENT = raw`${NAME_END}(?:[ \t]{0,40}(?:${OPERATOR}|${ARGUMENT})[ \t]{0,40}| )(\[\s{0,40})?`;
const NEXT_ITEM = /["'],\s{0,40}(?=["'][^\s"']{6,200}["'][\s,\]])/y;
/** Where a bare word in code is text all the same: after a variable of the shell, after a flag, and in a comment. */
const BARE_TEXT = /[A-Z]=$|--[\w-]+[ =]$|^\s*(?:#|\/\/|\*).*: $/;

/** The quick test for a label is made of its forms' own traces, so it cannot disagree with them. */
const traceOf = oncePerKey((label) => new RegExp(either(...FORMS[label as Label].map(({ trace }) => trace ?? /^/))));

export function findLabelled(note: Note, cues: Cue[], report: ExceptionReport): void {
  const searchFor = oncePerKey((label) => search(note, label as Label, report));
  for (const { start } of cues) {
    const word = note.wordAt(start);
    for (const role of word?.roles ?? [])
      if (role in FORMS && (note.medium === "prose" || !PROSE_LABELS.includes(role))) searchFor(role)(word as Word);
  }
}

/** Takes each label of one kind in turn. Each reads only as far as its neighbours, which keeps the time linear. */
function search(note: Note, role: Label, report: ExceptionReport): (label: Word) => void {
  const { text, medium } = note;
  let [label, entries, isFound] = [noWordAt(0), [] as Span[], false];
  const hasTrace = (start: number, end: number, trace = traceOf(role)): boolean =>
    trace.test(text.slice(Math.max(0, start - TRACE_BEFORE), end));

  /** Reports the secret that starts at a term, and returns its end. */
  function judge(term: Term, tie: number): number | undefined {
    if (has(term, "link", "filler", "use", "aside", "to", "and") || /^\D$/.test(term.text)) return undefined;
    for (const { kind, shape, needs, pattern, trace, accepts } of FORMS[role]) {
      const match = tie >= needs && pattern && matchAt(sticky(pattern), text, term.start);
      const captured: Value | undefined = match ? groupOf(match) : undefined;
      const value = match ? (captured ?? candidateValueAt(text, endOf(match))) : tie >= needs && !pattern && term;
      if (!value || (trace && !hasTrace(term.start, Math.min(value.end, term.start + TRACE_AFTER), trace))) continue;
      const { start, end, isQuoted } = value;
      const candidate = { text: value.text, start, end, isQuoted, kind, shape, tie, label };
      if (accepts?.(candidate, note) === false) continue;
      if (!report(candidate, captured ? start : withLeadingSigns(text, value))) continue;
      isFound = true;
      return end;
    }
    return undefined;
  }

  function readAssignment(): void {
    const match = matchAt(sticky(ASSIGNMENT), text, label.end);
    for (let at = match && endOf(match); at; ) {
      const term = termAfter(note, { end: at, roles: ["link"] }, at + 3);
      if (!term || !hasTrace(term.start, term.end + TRACE_AFTER) || isInRandomText(text, label)) return;
      if (note.wordsIn(label.end, Math.min(at, label.end + 20)).some((each) => has(each, "topic"))) return;
      const lead = lineBefore(text, at, 80);
      if (medium === "code" && match?.[0] === " " && !/(?:--[\w-]+|Bearer|Token) $/.test(lead)) return;
      const isText = /["'`]/.test(text.charAt(at)) || medium === "settings" || BARE_TEXT.test(lead);
      // A plain word is a password only where nothing else is assigned so: in settings, and to a constant.
      const isPlain = /[:=>]/.test(match?.[0] ?? "") && (medium === "settings" || /[A-Z] ?= ?$/.test(lead));
      const end = judge(term, !isText ? Tie.Implied : isPlain ? Tie.Assigned : Tie.Beside);
      at = end && match?.[1] && testAt(NEXT_ITEM, text, end) ? NEXT_ITEM.lastIndex : 0;
    }
  }

  /** Stops at the next label of this kind, which gets its own turn. Returns the evidence where a heading would end. */
  function readOn(evidence: Evidence, from: number, to: number): Evidence | undefined {
    let heading: Evidence | undefined;
    let limit = Math.min(to, from + REACH);
    let term = termAfter(note, { end: from, roles: from === label.end ? [] : ["link"] }, limit);
    for (; term && !has(term, role); term = termAfter(note, term, limit)) {
      if (term.text === "|" || term.text === ",") heading ??= evidence.forEntry();
      if (term.end > to) term = { ...term, text: text.slice(term.start, to), end: to };
      const end = judge(term, evidence.tie);
      if (end) {
        evidence.confirm();
        term.end = Math.max(term.end, end);
        limit = Math.min(to, term.end + REACH);
      } else evidence.read(term);
    }
    return heading ?? (term ? undefined : evidence);
  }

  function readBack(from: number): void {
    if (!hasTrace(from, label.start) || has(termAfter(note, label, label.end + 3), "topic", "link")) return;
    const before = labelTermsIn(note, from, label.start).filter(({ end }) => end <= label.start);
    // The first may be the end of a longer one.
    if (/^[!-~]{2}/.test(text.slice(from - 1, from + 1)) && from === label.start - REACH) before.shift();
    before.slice(-MOST_TERMS_BEFORE).forEach((term, at, terms) => {
      if (term.text.length > 3) judge(term, tieBackwards(terms[at - 1], terms.slice(at + 1)));
    });
  }

  // A label's value follows it. Failing that, the label is a heading, or the value comes before it.
  return (word) => {
    if (word.end <= label.end) return;
    const line = note.lineAt(word.start);
    const from = Math.max(label.end, line.start, word.start - REACH);
    [label, isFound] = [word, false];
    const isInEntry = word.start >= (entries[0]?.start ?? 0) && word.start < (entries.at(-1)?.end ?? 0);
    if (!isInEntry) entries = entriesUnder(note, word);
    const traced = isInEntry ? [] : entries.filter(({ start, end }) => hasTrace(start, end));
    if (medium !== "prose") readAssignment();
    const isNear = medium === "prose" && hasTrace(from, Math.min(line.end, word.end + REACH + TRACE_AFTER));
    if (!(isNear || traced[0]) || isInRandomText(text, word)) return;
    const changes = note.clauseBefore(word.start).filter((each) => has(each, "change"));
    const heading = readOn(new Evidence(word, changes), word.end, text.length);
    if (isFound) return;
    if (heading) for (const { start, end } of traced) readOn(heading.forEntry(), start, end);
    if (isNear) readBack(from);
  };
}
