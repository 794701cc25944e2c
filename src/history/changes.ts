// What a step did to each note, and whether what it lost is still missing.
import { wordsIn } from "../facts/accident.js";
import { diffFacts, type FactChange } from "../facts/diff.js";
import { type Fact, factsOf, statementsOf } from "../facts/parts.js";
import { supplyOf, wordsOf } from "../facts/words.js";
import { isOurCommand } from "../journal/author.js";
import type { Document } from "../markdown/document.js";
import { factsChangedBy, type Loss } from "../memory/losses.js";
import type { Memory } from "../memory/memory.js";
import { groupBy, once, oncePer, sum, unique } from "../util/collections.js";
import type { Listed } from "./timeline.js";

export interface ChangedNote {
  path: string;
  status: "added" | "changed" | "moved" | "removed";
  from?: string | undefined;
  /** A fact that moved is listed under the note that it went to. */
  facts: FactChange[];
  loss: Loss | undefined;
}

export const listedLosses = ({ losses, paths }: Listed): Loss[] => losses().filter(({ path }) => paths.has(path));

/** Of a step that only adds notes, as a first commit does, those that do not matter are not read. */
function factsChangedIn({ change }: Listed, matters: (path: string) => boolean): FactChange[] {
  if (change.added.length < change.touched.size) return factsChangedBy(change).changes;
  return diffFacts(change.after.documents(change.added.filter(matters)).map((note) => [undefined, note])).changes;
}

/** Old path to new path, for each deleted note of which most went to an added one. */
function renamesIn({ change, paths }: Listed, changes: readonly FactChange[]): Map<string, string> {
  const { before, after } = change;
  const isRenamed = ({ before: old, after: now }: FactChange): boolean =>
    !!old && !!now && !after.has(old.path) && !before.has(now.path);
  const moves = changes.filter(isRenamed);
  const found = [...groupBy(moves, (move) => `${move.before?.path}\0${move.after?.path}`)].flatMap(([names, facts]) => {
    const [from, to] = names.split("\0") as [string, string];
    const isMost = [before.document(from), after.document(to)].every((each) => facts.length * 2 > factsOf(each).length);
    return isMost && paths.has(from) && paths.has(to) ? [[from, to] as const] : [];
  });
  return new Map(found);
}

export function notesOf(step: Listed, matters: (path: string) => boolean): ChangedNote[] {
  const changes = factsChangedIn(step, matters);
  const { before, after } = step.change;
  const lossOf = new Map(step.losses().map((loss) => [loss.path, loss]));
  const renames = new Map([...renamesIn(step, changes)].filter(([from]) => !lossOf.has(from)));
  const origins = new Map(Array.from(renames, ([from, to]) => [to, from]));
  const byNote = groupBy(changes, (change) => (change.after ?? change.before).path);
  return [...step.paths]
    .filter((path) => !renames.has(path))
    .sort()
    .map((path) => {
      const from = origins.get(path);
      const status = from ? "moved" : !before.has(path) ? "added" : after.has(path) ? "changed" : "removed";
      return { path, status, from, facts: byNote.get(path) ?? [], loss: lossOf.get(path) };
    });
}

/** How many words came and went with some facts. Of an edited one, only those that differ. */
export function wordTotals(changes: readonly FactChange[]): { wordsAdded: number; wordsLost: number } {
  const only = (own: Fact | undefined, other: Fact | undefined): number => {
    if (!own || !other || own.field) return wordsIn(own ? [own] : []);
    const isShared = supplyOf(own.key === other.key ? [] : wordsOf(other.text));
    return own.key === other.key ? 0 : wordsOf(own.text).filter((word) => !isShared(word)).length;
  };
  return {
    wordsAdded: sum(changes.map(({ before, after }) => only(after, before))),
    wordsLost: sum(changes.map(({ before, after }) => only(before, after))),
  };
}

/** The keys of a note's facts, and of the statements in them. */
export const keysIn = oncePer(
  (note: Document): Set<string> =>
    new Set(factsOf(note).flatMap((fact) => [fact.key, ...statementsOf(fact, note).map(({ key }) => key)])),
);

/**
 * For a loss in one of the steps, the facts that are still missing: they are not back in their note, and in no note that
 * was written since or just before. One that came back and was lost again counts only for the later step.
 */
export function missingIn(memory: Memory, steps: readonly Listed[]): (step: Listed, loss: Loss) => Fact[] {
  const places = new Map(steps.map(({ id }, index) => [id, index]));
  const newestFirst = (keysOf: (step: Listed) => string[]): (() => Map<string, number>) =>
    once(() => new Map(steps.flatMap((step, index) => keysOf(step).map((key) => [key, index] as const)).reverse()));
  const lastLost = newestFirst((step) =>
    isOurCommand(step.by)
      ? []
      : listedLosses(step).flatMap(({ facts }) => facts.map(({ path, key }) => `${path}\0${key}`)),
  );
  const lastWritten = once(() => {
    const paths = unique(steps.flatMap((step) => [...step.paths]));
    const touchedAt = newestFirst((step) => [...step.paths])();
    const notes = memory.documents(paths).reverse();
    return new Map(notes.flatMap((note) => Array.from(keysIn(note), (key) => [key, touchedAt.get(note.path) ?? 0])));
  });

  return (step, { path, facts, uncopied }) => {
    const [place, old, today] = [places.get(step.id) ?? 0, step.change.before.document(path), memory.document(path)];
    const isLater = (index: number | undefined): boolean => index !== undefined && index < place;
    const absent = facts.filter(
      ({ key }) => !(today && keysIn(today).has(key)) && !isLater(lastLost().get(`${path}\0${key}`)),
    );
    if (absent.length === 0) return [];
    const { changes } = diffFacts([[old, today]]);
    const reworded = new Set(changes.flatMap(({ status, before }) => (status === "edited" ? before.start : [])));
    const gone = absent.filter(
      ({ start, key }) => !reworded.has(start) && !(place > 0 && isLater(lastWritten().get(key))),
    );
    const alone = new Set(gone.length > 0 ? uncopied() : []);
    return gone.filter((fact) => alone.has(fact) && !step.isForgotten(fact));
  };
}

/** Whoever puts back most of the text has dealt with an accident. */
export const isMostlyMissing = ({ unexcused }: Loss, missing: readonly Fact[]): boolean => {
  const own = new Set(unexcused);
  return wordsIn(missing.filter((fact) => own.has(fact))) * 2 > wordsIn(unexcused);
};

interface Provenance {
  /** The step that gave a fact its present wording. Absent if the fact is older than the steps. */
  since?: Listed;
  /** The wordings that it replaced, newest first, each with the step that replaced it. */
  earlier: { fact: Fact; until: Listed }[];
}

/** Where some facts of today's memory are from, going back through its steps. */
export function originsOf(memory: Memory, facts: readonly Fact[], steps: readonly Listed[]): Map<Fact, Provenance> {
  const origins = new Map(facts.map((fact): [Fact, Provenance] => [fact, { earlier: [] }]));
  const nameOf = ({ path, key }: Fact): string => `${path}\0${key}`;
  const traced = new Map<string, Provenance[]>();
  const notes = new Set<string>();
  const isTraced = (path: string): boolean => notes.has(path);
  const trace = (fact: Fact, note: Document, own: Provenance[]): void => {
    notes.add(fact.path);
    for (const name of unique([fact, ...statementsOf(fact, note)].map(nameOf)))
      traced.set(name, [...(traced.get(name) ?? []), ...own]);
  };
  for (const [fact, origin] of origins) trace(fact, memory.document(fact.path) as Document, [origin]);
  for (const step of steps) {
    if (![...step.paths].some(isTraced)) continue;
    for (const { before, after } of factsChangedIn(step, isTraced)) {
      const own = after && step.paths.has(after.path) && traced.get(nameOf(after));
      if (!own) continue;
      traced.delete(nameOf(after));
      for (const origin of before?.key === after.key ? [] : own) {
        origin.since ??= step;
        if (before) origin.earlier.push({ fact: before, until: step });
      }
      if (before) trace(before, step.change.before.document(before.path) as Document, own);
    }
  }
  return origins;
}
