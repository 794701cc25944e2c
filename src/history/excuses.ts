// Which facts were removed on purpose. A history shows only that they went, so a later check would report them as lost.

import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Detection } from "../engine/detection.js";
import { type Fact, factKey, factsOf, statementsOf } from "../facts/parts.js";
import { STAND_IN } from "../journal/masking.js";
import { findJournal } from "../journal/place.js";
import type { Document } from "../markdown/document.js";
import type { Change } from "../memory/change.js";
import { changeOf } from "../memory/change.js";
import { factsChangedBy, lossesIn, onlyAppends } from "../memory/losses.js";
import type { Memory } from "../memory/memory.js";
import { once, oncePer } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { orNothing } from "../util/errors.js";
import { readIfPresent, writeAtomically } from "../util/files.js";
import { splice } from "../util/text.js";
import { statePath } from "../workspace/indexed.js";

/** The agent named the facts, confirmed their loss, or got a receipt. Any other excuse is the name of a harness's writer. */
export const MEANT = "meant";

/** For facts that the person had erased. A commit may still hold them, and `restore` must not offer them. */
export const FORGOTTEN = "forgotten";

/** For facts that came back, whose next loss is news. */
const WITHDRAWN = "withdrawn";

type Excuses = (fact: Fact, note: Document) => string | undefined;

/** In the journal, they go where it goes. */
function filesOf(dir: string): string[] {
  const journal = orNothing(() => findJournal(dir));
  return [statePath("excuses", dir, undefined), ...(journal ? [join(journal, "excuses")] : [])];
}

/** One for each statement, so that it does not matter whether a paragraph went at once or line by line. */
function marksOf(fact: Fact, note: Document): string[] {
  return statementsOf(fact, note).map(({ start, end }) => {
    // As the journal has it, and so that no password can be guessed from a digest.
    const secrets = note.secrets.filter((secret) => secret.start >= start && secret.end <= end);
    const masks = secrets.map((secret) => ({ start: secret.start - start, end: secret.end - start, text: STAND_IN }));
    return digest(`${fact.path}\0${factKey(splice(note.text.slice(start, end), masks))}`).slice(0, 10);
  });
}

/** A digest of a forgotten fact would confirm a guess at it, so such a fact is marked by its place in a version of its note. */
const placesOf = (fact: Fact, note: Document): string[] =>
  statementsOf(fact, note).map(({ start, end }) =>
    digest([fact.path, note.text.length, start, end].join("\0")).slice(0, 10),
  );

/** Takes out every digest of these facts. */
export function dropExcuses(dir: string, facts: readonly (readonly [Fact, Document])[]): void {
  const marks = once(() => new Set(facts.flatMap(([fact, note]) => marksOf(fact, note))));
  for (const file of filesOf(dir)) {
    const text = readIfPresent(file)?.replace(/ (\w+)/g, (word, mark) => (marks().has(mark) ? "" : word));
    if (text !== undefined) writeAtomically(file, text, { mode: 0o600 });
  }
}

/** `before` holds the facts. The file is only added to, one line a call, so it needs no lock. */
export function excuse(dir: string, before: Memory, facts: readonly Fact[], reason: string): void {
  if (facts.length === 0) return;
  const marking = reason === FORGOTTEN ? [placesOf] : reason === WITHDRAWN ? [placesOf, marksOf] : [marksOf];
  const marks = facts.flatMap((fact) => marking.flatMap((of) => of(fact, before.document(fact.path) as Document)));
  const file = filesOf(dir).at(-1) as string;
  orNothing(() => {
    if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    appendFileSync(file, `\n${reason.replace(/[^a-z-]/gi, "-")} ${marks.join(" ")}`, { mode: 0o600 });
  });
}

/** A wording that is replaced counts too, since several edits can add up to a removal. */
export function excuseAll(dir: string, change: Change, reason: string): void {
  const changes = onlyAppends(change) ? [] : factsChangedBy(change).changes;
  excuse(
    dir,
    change.before,
    changes.flatMap(({ before }) => before ?? []),
    reason,
  );
}

/** A fact that stands has come back, or its write never happened. Either way, its next loss is news. */
export function withdrawStanding(dir: string, memory: Memory, paths: readonly string[]): void {
  if (paths.length === 0 || !filesOf(dir).some(existsSync)) return;
  const excuseFor = excusesIn(dir);
  const standing = memory.documents(paths).flatMap((note) => factsOf(note).filter((fact) => excuseFor(fact, note)));
  excuse(dir, memory, standing, WITHDRAWN);
}

export function excusesIn(dir: string): Excuses {
  let hasForgotten = false;
  const reasons = once(() => {
    const byMark = new Map<string, string | undefined>();
    for (const line of filesOf(dir).flatMap((file) => orNothing(() => readIfPresent(file))?.split("\n") ?? [])) {
      const [reason, ...marks] = line.split(" ");
      hasForgotten ||= reason === FORGOTTEN;
      for (const mark of marks) byMark.set(mark, reason === WITHDRAWN ? undefined : reason);
    }
    return byMark;
  });
  return (fact, note) => {
    if (reasons().size === 0) return undefined;
    if (hasForgotten && placesOf(fact, note).every((mark) => reasons().get(mark) === FORGOTTEN)) return FORGOTTEN;
    const found = marksOf(fact, note).map((mark) => reasons().get(mark));
    return found.includes(undefined) ? undefined : found[0];
  };
}

/** Without the warnings of a loss that was confirmed. Where the rule blocks, only what the person had erased may go. */
export function withoutExcused(dir: string, memory: Memory, detections: readonly Detection[]): Detection[] {
  const excuseFor = excusesIn(dir);
  const lostFrom = oncePer((change: Change) => new Map(lossesIn(change).map(({ path, facts }) => [path, facts])));
  return detections.filter(({ rule, level, problem: { path, involves = [path] } }) => {
    const change = rule.topic === "lost-text" ? changeOf(memory) : undefined;
    const facts = change ? involves.flatMap((each) => lostFrom(change).get(each) ?? []) : [];
    const reasons = facts.map((fact) => excuseFor(fact, change?.before.document(fact.path) as Document));
    return facts.length === 0 || reasons.some((reason) => (level === "block" ? reason !== FORGOTTEN : !reason));
  });
}
