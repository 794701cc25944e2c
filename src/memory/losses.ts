// The facts that a change took from each note, and whether that looks like an accident. Every caller asks here.

import {
  type AccidentSign,
  isNamedForWork,
  isWorkingState,
  type Overwrite,
  signOf,
  survival,
  wordsIn,
} from "../facts/accident.js";
import { diffFacts, type FactChange, type FactDiff } from "../facts/diff.js";
import { entryTarget, type Fact, factsOf } from "../facts/parts.js";
import { fingerprintOf, sizeOf, wordsOf } from "../facts/words.js";
import type { Layout, Level } from "../layouts/layout.js";
import type { Document } from "../markdown/document.js";
import { findSecrets } from "../secrets/scan.js";
import { groupBy, once, oncePer } from "../util/collections.js";
import { depthOf, folded, INDEX, isIndex, nameOf, parentOf, skillFolderOf, stemOf } from "../util/paths.js";
import { splice } from "../util/text.js";
import type { Change } from "./change.js";
import type { Memory } from "./memory.js";
import { addedLately, earlierIn, type Past, pastUpTo } from "./past.js";
import { rulesOf } from "./rule.js";

/** Deleting this many notes is an accident, and so is deleting a third of them, from `FEW_NOTES` on. */
const MANY_NOTES = 10;
const FEW_NOTES = 3;

/** The facts that left one note, and are in no other that the change touched. */
export interface Loss {
  path: string;
  facts: Fact[];
  /** Whether the note was deleted. */
  removed: boolean;
  /** The words in those facts, their share of the note from 0 to 1, and whether that is over half. */
  words: number;
  share: number;
  dropsMost: boolean;
  /** Those of the facts that have no excuse. */
  unexcused: Fact[];
  /** The rest may have to read the history. */
  sign(): AccidentSign | "mass" | undefined;
  /** Whether the note is written anew all the time. */
  isRoutine(): boolean;
  /** The facts without those that had just been copied to another note. */
  uncopied(): Fact[];
  /** Those of them that have no excuse, and are no index entry for a note that is gone, or still listed. */
  unexplained(): Fact[];
}

/** What a change alone does not show. It is asked for only once a loss looks like an accident. */
export interface Background {
  /** All of the memory, as it was before. */
  whole(): Memory;
  past(): Past | undefined;
  /** Whether a fact is known to have been let go on purpose. */
  isExcused?(fact: Fact, note: Document): boolean;
}

export function backgroundOf({ before }: Change): Background {
  const past = once(() => {
    const history = before.history();
    return history && pastUpTo(history);
  });
  return { whole: () => before, past };
}

/** The level of the rule about lost text, unless that is off. */
export const lossLevelOf = (memory: Memory): Level | undefined =>
  rulesOf(memory).find(({ rule }) => rule.topic === "lost-text")?.level;

/** Whether the settings let anyone be told of a note's losses. Any change to a read-only one is told as that. */
export const isWatched = (memory: Memory, path: string): boolean =>
  lossLevelOf(memory) !== undefined && !memory.settings.isIgnored(path) && !memory.limits.isReadOnly(path);

export const factsChangedBy = oncePer(({ before, after, touched }: Change): FactDiff => {
  const paths = [...touched].filter((path) => before.isNote(path) || after.isNote(path)).sort();
  for (const memory of [before, after]) memory.prefetch(paths);
  const readable = paths.filter((path) => !after.document(path)?.tooLarge);
  return diffFacts(readable.map((path) => [before.document(path), after.document(path)]));
});

/** Says so without reading any note as facts, for the commonest change of all. */
export function onlyAppends({ before, after, added, touched }: Change): boolean {
  const fresh = new Set(added);
  const paths = [...touched].filter((path) => !fresh.has(path) && before.isNote(path));
  for (const memory of [before, after]) memory.prefetch(paths);
  return paths.every((path) => after.document(path)?.text.startsWith(before.document(path)?.text ?? ""));
}

const stockLines = oncePer(({ templates }: Layout) => new Set(templates?.lines.split(/\s+/)));

function isPlaceholder(layout: Layout, { path, text }: Fact): boolean {
  if (!layout.templates || layout.templates.instructions?.includes(path)) return false;
  const isStock = (line: string): boolean => stockLines(layout).has(fingerprintOf(line));
  return !!layout.templates.disposable?.includes(path) || text.split("\n").every(isStock);
}

/** We ask for a secret to be taken out, so a fact that says little else is no loss. */
function isMostlySecret({ text }: Fact): boolean {
  const secrets = findSecrets(text).map(({ start, end }) => ({ start, end, text: "" }));
  return (secrets.length > 0 || text.includes("[********]")) && wordsOf(splice(text, secrets)).length < 8;
}

/** Searching all that was written for each removed fact is worth no more characters than this. */
const MAX_SEARCH = 200_000_000;

/** Whether a removed fact stands word for word in what was written, as when sentences are joined into a paragraph. */
function regroupingTest(changes: readonly FactChange[], removed: number): (fact: Fact) => boolean {
  const written = changes.map(({ before, after }) => (before?.key === after?.key ? "" : (after?.key ?? ""))).join("");
  return (fact) => written.length * removed < MAX_SEARCH && sizeOf(fact) >= 5 && written.includes(fact.key);
}

/** In a workspace that also holds code, these come and go with the skills and the code that they describe. */
function describesSoftware({ foreignFolders, noteFolders = [] }: Layout, path: string): boolean {
  const isOutside = depthOf(path) > 0 && !noteFolders.some((folder) => path.startsWith(`${folder}/`));
  return !!foreignFolders && isOutside && (skillFolderOf(path) !== undefined || nameOf(path) === "README.md");
}

/** An index may be condensed at will, as long as it keeps every link. */
function isStillListed({ path, text }: Fact, index: Document | undefined): boolean {
  const links = isIndex(path) ? text.match(/\]\([^)]+\)|\[\[[^\]|]+/g) : null;
  return !!links?.every((link) => index?.text.includes(link));
}

/** Whether the index had a line for a note, and now goes on without it. */
function wasUnlisted({ after, touched }: Change, { whole, past }: Background, path: string): boolean {
  const lists = (index: Document | undefined): boolean => !!index?.text.includes(stemOf(path));
  const index = touched.has(INDEX) ? after.document(INDEX) : whole().document(INDEX);
  return (
    factsOf(index).length > 0 && !lists(index) && [whole().document(INDEX), ...earlierIn(past(), INDEX)].some(lists)
  );
}

/** Whether so many deleted notes are many for a memory. */
export function areMany(count: number, memory: () => Memory): boolean {
  if (count < FEW_NOTES || count >= MANY_NOTES) return count >= MANY_NOTES;
  return count * 3 >= memory().notes.filter((path) => !isIndex(path)).length;
}

export function lossesIn(change: Change, background: Background = backgroundOf(change)): Loss[] {
  if (onlyAppends(change)) return [];
  const { before, after, touched } = change;
  const { layout } = after;
  const { whole, past, isExcused } = background;
  const { changes } = factsChangedBy(change);
  const counts = (fact: Fact): boolean =>
    after.has(fact.path) ? !isPlaceholder(layout, fact) : !layout.templates?.disposable?.includes(fact.path);
  const gone = changes.flatMap((each) => (each.status === "removed" ? each.before : []));
  const written = changes.flatMap((each) => (each.status === "added" || each.status === "edited" ? each.after : []));
  const lately = once(() => addedLately(past(), (path) => !touched.has(path)));
  const copies = once(() => new Set(lately().map(({ key }) => key)));

  const twins = once(() => new Map(change.added.map((path) => [folded(path), path])));

  function leadsNowhere(fact: Fact): boolean {
    const target = entryTarget(fact);
    return !!target && !(touched.has(target) ? after : whole()).has(target);
  }

  function lossOf(path: string, facts: Fact[]): Loss {
    // Where the disk ignores case, a write under another spelling replaces the note.
    const twin = after.has(path) ? undefined : twins().get(folded(path));
    const [old, updated] = [before.document(path) as Document, after.document(twin ?? path)];
    const unexcused = facts.filter((fact) => !isExcused?.(fact, old));
    const own = factsOf(old).filter(counts);
    const share = wordsIn(facts) / (wordsIn(own) || 1);
    const overwrite: Overwrite | undefined = updated && {
      before: old,
      after: updated,
      own,
      dropped: unexcused,
      written: () => [written],
      earlier: once(() => earlierIn(past(), path)),
      isCore: after.isCore(path),
    };
    const uncopied = once(() => facts.filter(({ key }) => !copies().has(key)));
    const unexplained = once(() =>
      unexcused.filter((fact) => !isStillListed(fact, updated) && !leadsNowhere(fact) && !copies().has(fact.key)),
    );
    function sign(): AccidentSign | undefined {
      if (!overwrite || describesSoftware(layout, path) || !signOf(overwrite)) return undefined;
      return signOf({ ...overwrite, dropped: unexplained(), written: () => [written, lately()] });
    }
    return {
      path,
      facts,
      removed: !updated,
      words: wordsIn(facts),
      share,
      dropsMost: share > 0.5,
      unexcused,
      sign: once(() => (massDeleted().has(path) ? "mass" : sign())),
      isRoutine: once(
        () => describesSoftware(layout, path) || (!!overwrite && isWorkingState({ ...overwrite, dropped: facts })),
      ),
      uncopied,
      unexplained,
    };
  }

  const isRegrouped = regroupingTest(changes, gone.length);
  const byPath = groupBy(
    gone.filter((fact) => counts(fact) && !isRegrouped(fact) && !(after.has(fact.path) && isMostlySecret(fact))),
    ({ path }) => path,
  );
  // Frontmatter describes a note's text, and is no loss once that has moved.
  const sources = new Set(changes.flatMap((each) => (each.status === "moved" ? each.before.path : [])));
  const hasMoved = (path: string, facts: readonly Fact[]): boolean =>
    sources.has(path) && facts.every(({ field }) => field) && factsOf(after.document(path)).length === 0;
  const losses = [...byPath].flatMap(([path, facts]) => (hasMoved(path, facts) ? [] : lossOf(path, facts)));

  /** A note that was merged into another is none of them, and neither is one of a few that left the index too. */
  const massDeleted = once((): Set<string> => {
    const isWiped = ({ path, unexcused, facts, dropsMost: isMost }: Loss): boolean =>
      isMost && unexcused.length * 2 > facts.length && wordsIn(factsOf(after.document(path))) === 0;
    const isPassing = (path: string): boolean => describesSoftware(layout, path) || isNamedForWork(parentOf(path));
    const wiped = losses.filter((loss) => isWiped(loss) && !isPassing(loss.path));
    const isAll = wiped.length > 1 && wiped.every(({ removed }) => removed) && wiped.length === whole().notes.length;
    if (isAll) return new Set(wiped.map(({ path }) => path));
    if (!areMany(wiped.length, whole)) return new Set();
    const others = [...written, ...lately()];
    const unmerged = wiped.filter(
      ({ path, facts }) => survival(facts, before.document(path) as Document, others) < 0.5,
    );
    const unasked =
      unmerged.length >= MANY_NOTES ? unmerged : unmerged.filter(({ path }) => !wasUnlisted(change, background, path));
    return new Set(areMany(unasked.length, whole) ? unasked.map(({ path }) => path) : []);
  });
  return losses;
}
