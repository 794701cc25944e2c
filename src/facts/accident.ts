// The signs that facts were dropped by accident. docs/accuracy.md has how well they do on real memories.
import type { Document } from "../markdown/document.js";
import { oncePer, sum } from "../util/collections.js";
import { diffFacts } from "./diff.js";
import { type Fact, factsOf, fieldValueOf, partsOf } from "./parts.js";
import { carriedOver, rarityIn, sizeOf, termsIn, termsOf, weightOf } from "./words.js";

/** A daily note lost an entry, an older copy was written back, another text took a note's place, or "…" stands for text. */
export type AccidentSign = "daily" | "stale" | "replaced" | "elided";

/** A note that was written whole, and lost facts by it. */
export interface Overwrite {
  before: Document;
  after: Document;
  /** The old facts that count, and those of them that are gone. */
  own: readonly Fact[];
  dropped: readonly Fact[];
  /** Lists of what was written at about that time. The notes of a change share them, so each is catalogued once. */
  written(): (readonly Fact[])[];
  /** The versions before `before`, newest first. */
  earlier(): readonly Document[];
  isCore: boolean;
}

/** Below this, replacing everything is an ordinary correction. */
const MIN_WORDS = 8;

/** An unrelated text has less than this share of a note's rare words. */
const UNRELATED = 0.2;

/** A daily note that keeps this share of them was only reworded. */
const REWORDED = 0.85;

const WORKING_STATE =
  /(?<![a-z])(?:status|progress|current|latest|heartbeat|handoff|scratch(?:pad)?|wip|todos?|tasks|backlog|reports?|backups?|(?:last|active)[-_ ]\w+|(?:state|now)(?=\.md))(?![a-z])/i;

export const isNamedForWork = (path: string): boolean => WORKING_STATE.test(path);

/** With a subject after its date, it is a document like any other. */
const isDaily = ({ path }: Document): boolean =>
  /(?:^|\/)\d{4}-\d\d-\d\d[\d_-]*\.md$/.test(path) && !isNamedForWork(path);

const ELISION =
  /^\W*(?:the |all )?(?:rest|remainder|everything else|(?:existing|previous|other|remaining) \w+)\b.{0,40}\b(?:unchanged|omitted|as before|the same|as is)\W*$|(?:\.\.\.|…)\W*(?:existing|previous|rest of|unchanged)|其余.{0,8}不变/i;

export const wordsIn = (facts: readonly Fact[]): number => sum(facts.map((fact) => (fact.field ? 0 : sizeOf(fact))));

const dropsMost = ({ own, dropped }: Pick<Overwrite, "own" | "dropped">): boolean =>
  wordsIn(dropped) * 2 > wordsIn(own);

const allTerms = oncePer((facts: readonly Fact[]) => new Set(facts.flatMap((fact) => [...termsIn(fact)])));

/** The share of the dropped facts' rare words that stands among other facts, as after a rewording or a merge, or is `carried`. */
export function survival(
  dropped: readonly Fact[],
  before: Document,
  others: readonly Fact[],
  carried: readonly string[] = [],
): number {
  const rarity = rarityIn(factsOf(before));
  const lost = allTerms(dropped.filter(({ field }) => !field));
  const kept = carried.length > 0 ? new Set([...allTerms(others), ...carried]) : allTerms(others);
  return weightOf(lost, rarity, kept) / (weightOf(lost, rarity) || 1);
}

const removedBetween = (before: Document, after: Document): Fact[] =>
  diffFacts([[before, after]]).changes.flatMap(({ status, before: fact }) => (status === "removed" ? fact : []));

const isRewrite = (before: Document, after: Document): boolean =>
  dropsMost({ own: factsOf(before), dropped: removedBetween(before, after) });

const keysOf = oncePer((note: Document) => new Set(factsOf(note).map(({ key }) => key)));

function isCopyOf(a: Document, b: Document): boolean {
  const [own, others] = [factsOf(a), factsOf(b)];
  return own.length === others.length && own.every(({ key }, index) => key === others[index]?.key);
}

/** Whether a note is written anew all the time, going by its name or its last edits. */
export function isWorkingState(overwrite: Overwrite): boolean {
  const { before, earlier, isCore } = overwrite;
  if (isDaily(before)) return false;
  if (!isCore && isNamedForWork(before.path)) return true;
  if (!dropsMost(overwrite) || (isCore && !keepsTitle(overwrite))) return false;
  const versions = [before, ...earlier()];
  // To cut a note down is not to write it anew, and neither is to wipe it and put it back.
  const isAnew = (after: Document, index: number): boolean => {
    const old = versions[index + 1];
    const recurs = (version: Document): boolean => versions.filter((each) => isCopyOf(each, version)).length > 1;
    return !!old && isRewrite(old, after) && isRewrite(after, old) && !recurs(old) && !recurs(after);
  };
  return versions.filter(isAnew).length >= 2;
}

function titleOf(document: Document): Set<string> {
  const parts = partsOf(document);
  const description = parts.find(({ field }) => field === "description");
  return termsOf(parts.find(({ kind }) => kind === "heading")?.text ?? (description ? fieldValueOf(description) : ""));
}

function keepsTitle({ before, after }: Overwrite): boolean {
  const [old, updated] = [titleOf(before), titleOf(after)];
  return (
    old.size > 0 &&
    [...old].filter((term) => updated.has(term)).length * 2 >= Math.min(old.size, updated.size || old.size)
  );
}

/** A summary is made of the old text's words. So may one new sentence be, if the old text is long. */
function isSummary({ before, after, own }: Overwrite): boolean {
  const written = removedBetween(after, before);
  const least = Math.max(MIN_WORDS, Math.min(20, wordsIn(own) / 5));
  return wordsIn(written) >= least && survival(written, after, factsOf(before)) >= 0.5;
}

function signOfReplacement(overwrite: Overwrite): AccidentSign | undefined {
  const { before, after, own, dropped, written, isCore } = overwrite;
  if (!dropsMost(overwrite) || wordsIn(dropped) < MIN_WORDS) return undefined;
  // Other notes speak of the same day in the same words, so they say nothing of a daily note.
  if (isDaily(before)) return survival(dropped, before, factsOf(after)) < REWORDED ? "daily" : undefined;
  const carried = written().flatMap((facts) => carriedOver(allTerms(dropped), factsOf(before), facts));
  const survivors = survival(dropped, before, factsOf(after), carried);
  const share = wordsIn(dropped) / wordsIn(own);
  const isHalved = share >= 0.6 && wordsIn(factsOf(after)) * 2 < wordsIn(own);
  const isUnrelated = survivors < UNRELATED && (isHalved || (share >= 0.8 && !keepsTitle(overwrite)));
  // A core file has a fixed title, such as "# SOUL.md", so keeping that shows nothing.
  const isWiped = isCore && share >= 0.95 && survivors < 1.5 * UNRELATED;
  return (isUnrelated || isWiped) && !isSummary(overwrite) ? "replaced" : undefined;
}

/**
 * Whether the new text was made from an earlier version. Having all of one is not enough, since to replace the latest
 * entries is usual. It must also be no more than that, or revive a wording that was replaced.
 */
function isStale({ before, after, dropped, earlier }: Overwrite): boolean {
  const written = factsOf(after).filter(({ key }) => !keysOf(before).has(key));
  const isBasedOn = (old: Document): boolean =>
    written.some(({ key }) => keysOf(old).has(key)) && removedBetween(old, after).length === 0;
  // One fact taken back gives an earlier version too, and is an ordinary undo.
  return dropped.length > 1 && earlier().some((old) => isCopyOf(old, after) || isBasedOn(old));
}

/** Whether the new text brings back what one of the last edits destroyed, by accident or by cutting the note down. */
function isRestoration(overwrite: Overwrite): boolean {
  const { before, after, earlier } = overwrite;
  return earlier().some((old, index) => {
    const own = factsOf(old);
    if (wordsIn(removedBetween(old, after)) * 10 >= wordsIn(own)) return false;
    const undone = { before: old, after: before, own, dropped: removedBetween(old, before) };
    const background = { written: () => [], earlier: () => earlier().slice(index + 1) };
    return wordsIn(factsOf(before)) * 2 < wordsIn(own) || !!signOf({ ...overwrite, ...undone, ...background });
  });
}

export function signOf(overwrite: Overwrite): AccidentSign | undefined {
  const { before, after, dropped } = overwrite;
  if (dropped.length === 0) return undefined;
  const standsForText = ({ key, text }: Fact): boolean =>
    text.length < 120 && !keysOf(before).has(key) && ELISION.test(text);
  if (wordsIn(dropped) >= MIN_WORDS && factsOf(after).some(standsForText)) return "elided";
  const sign = signOfReplacement(overwrite) ?? (isStale(overwrite) ? "stale" : undefined);
  return sign && !isWorkingState(overwrite) && !isRestoration(overwrite) ? sign : undefined;
}
