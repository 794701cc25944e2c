// The facts that a change added, edited, moved and removed. Every caller gets them from here.
import type { Document } from "../markdown/document.js";
import { groupBy, once, only } from "../util/collections.js";
import { type Fact, factsOf, partsOf, statementsOf, withoutMarker } from "./parts.js";
import { type Rarity, rarityIn, sizeOf, termsIn, weightOf, wordsOf } from "./words.js";

/** One note. It lacks `before` if it was added, and `after` if it was deleted. */
export type Versions = readonly [before: Document | undefined, after: Document | undefined];

/** A fact that moved went to another note, where it may be worded a little differently. */
export type FactChange =
  | { status: "added"; before?: undefined; after: Fact }
  | { status: "edited" | "moved"; before: Fact; after: Fact }
  | { status: "removed"; before: Fact; after?: undefined };

export interface FactDiff {
  /** Note by note: what became of its old facts, and then its new ones. */
  changes: FactChange[];
  /** What each fact that was not removed has become, the unchanged ones too. */
  successors: ReadonlyMap<Fact, Fact>;
}

type Pair = [before: Fact, after: Fact];

/** The facts on both sides that have no match yet. */
interface Unmatched {
  old: Fact[];
  fresh: Fact[];
}

/** The share of its words' weight that a fact must keep to count as edited, and as moved to another note. */
const EDITED = 0.45;
const MOVED = 0.75;

/** What is kept makes up at least this share of the new fact. A long text holds the words of many a short one. */
const RECOGNISABLE = 0.2;

/** A word that is in more new facts than this is not used to find a match, which keeps the work linear. */
const MAX_HOLDERS = 24;

/** `Status: …` may get a wholly new value and still be the same fact, unless it said more than this. */
const MAX_VALUE_WORDS = 12;

function without(left: Unmatched, pairs: readonly Pair[]): Unmatched {
  const taken = new Set(pairs.flat());
  return { old: left.old.filter((fact) => !taken.has(fact)), fresh: left.fresh.filter((fact) => !taken.has(fact)) };
}

/** Of several equal facts, each pairs with the one that follows the same fact, or else with the first. */
function equalPairs({ old, fresh }: Unmatched): Pair[] {
  const places = groupBy([...fresh.keys()].reverse(), (index) => (fresh[index] as Fact).key);
  const times = groupBy(old, ({ key }) => key);
  const partners = new Map<Fact, number>();
  const taken = new Set<number>();
  let last = -1;
  for (const fact of old) {
    const isUnique = times.get(fact.key)?.length === 1;
    const index = fresh[last + 1]?.key === fact.key ? last + 1 : isUnique ? only(places.get(fact.key)) : undefined;
    if (index === undefined || taken.has(index)) continue;
    partners.set(fact, index);
    taken.add(index);
    last = index;
  }
  for (const fact of old) {
    const rest = partners.has(fact) ? [] : (places.get(fact.key) ?? []);
    let index = rest.pop();
    while (index !== undefined && taken.has(index)) index = rest.pop();
    if (index !== undefined) partners.set(fact, index);
  }
  return Array.from(partners, ([fact, index]) => [fact, fresh[index] as Fact]);
}

/** The best matches first, so that each fact gets at most one. */
function similarPairs({ old, fresh }: Unmatched, rarity: Rarity, least: number): Pair[] {
  const holders = new Map<string, Fact[]>();
  for (const fact of fresh)
    for (const term of termsIn(fact)) holders.get(term)?.push(fact) ?? holders.set(term, [fact]);
  const weights = new Map(fresh.map((fact) => [fact, weightOf(termsIn(fact), rarity)]));
  const scored = old.flatMap((before) => {
    const terms = termsIn(before);
    const [weight, leads] = [weightOf(terms, rarity), new Map<Fact, number>()];
    for (const term of terms) {
      const facts = holders.get(term) ?? [];
      if (facts.length <= MAX_HOLDERS) for (const fact of facts) leads.set(fact, (leads.get(fact) ?? 0) + rarity(term));
    }
    return [...leads].flatMap(([after, lead]) => {
      const shared = lead * 2 >= least * weight ? weightOf(terms, rarity, termsIn(after)) : 0;
      const [kept, share] = [shared / weight, shared / (weights.get(after) ?? 1)];
      const isMatch = kept >= least && (share >= RECOGNISABLE || after.key.startsWith(before.key.slice(0, -1)));
      return isMatch && !before.field === !after.field ? { pair: [before, after] as Pair, score: kept + share } : [];
    });
  });
  const taken = new Set<Fact>();
  return scored
    .sort((a, b) => b.score - a.score)
    .map(({ pair }) => pair)
    .filter(([before, after]) => !taken.has(before) && !taken.has(after) && taken.add(before).add(after));
}

const labelOf = ({ text }: Fact): string | undefined =>
  /^(?:[^.:：\n|]{1,40}(?=[:：](?!\/\/|\d))|\|[^|]{1,40}(?=\|))/.exec(withoutMarker(text))?.[0];

/** What a fact is about, where its form says so: a field's key, the note that an index entry links to, or its label. */
function subjectOf(fact: Fact): string | undefined {
  if (fact.field) return `field ${fact.field}`;
  const target = fact.kind === "item" && /\]\(([^)\s]+\.md)\)|\[\[([^\]|]+)/.exec(fact.text);
  if (target) return `link ${target[1] ?? target[2]}`;
  const label = sizeOf(fact) <= MAX_VALUE_WORDS ? labelOf(fact) : undefined;
  return label && wordsOf(label).join(" ");
}

/** A subject that several facts of a version have is a form that they share, and pairs none of them. */
function sameSubjectPairs({ old, fresh }: Unmatched, [before, after]: Versions): Pair[] {
  const [had, has] = [groupBy(factsOf(before), subjectOf), groupBy(factsOf(after), subjectOf)];
  const [olds, news] = [groupBy(old, subjectOf), groupBy(fresh, subjectOf)];
  return [...olds].flatMap(([subject, facts]): Pair[] => {
    const [was, is] = [only(facts), only(news.get(subject))];
    const isForm = (had.get(subject)?.length ?? 0) > 1 || (has.get(subject)?.length ?? 0) > 1;
    return subject && was && is && !isForm ? [[was, is]] : [];
  });
}

/** Takes apart the paragraphs of which some lines stayed, so that a line which went does not pass for an edit. */
function byStatement(notes: readonly Unmatched[], versions: readonly Versions[]): Unmatched[] {
  const sideOf = (name: keyof Unmatched, side: 0 | 1) => {
    const statements = new Map<Fact, Fact[]>();
    for (const [index, note] of notes.entries())
      for (const fact of note[name]) statements.set(fact, statementsOf(fact, versions[index]?.[side] as Document));
    const keysOf = (facts: Fact[]): Set<string> => new Set(facts.map(({ key }) => key));
    return { statements, wholes: keysOf([...statements.keys()]), parts: keysOf([...statements.values()].flat()) };
  };
  const [olds, news] = [sideOf("old", 0), sideOf("fresh", 1)];
  const apart = (facts: Fact[], own: typeof olds, other: typeof olds): Fact[] =>
    facts.flatMap((fact) => {
      const statements = own.statements.get(fact) ?? [];
      return !other.wholes.has(fact.key) && statements.some(({ key }) => other.parts.has(key)) ? statements : fact;
    });
  return notes.map(({ old, fresh }) => ({ old: apart(old, olds, news), fresh: apart(fresh, news, olds) }));
}

const isOpen = ({ old, fresh }: Unmatched): boolean => old.length > 0 && fresh.length > 0;

const joined = (facts: readonly Fact[]): string => facts.map(({ key }) => key).join("");

const titleOf = (document: Document | undefined): string | undefined =>
  document && partsOf(document).find(({ kind }) => kind === "heading")?.key;

/** Leaves out the pairs between two notes that are one form filled in twice, as for two customers. */
function withoutSiblings(pairs: Pair[], left: Unmatched, notes: ReadonlyMap<string, Versions>): Pair[] {
  const formOf = (fact: Fact): string =>
    wordsOf(labelOf(fact) ?? fact.text)
      .slice(0, 2)
      .join(" ");
  const rest = without(left, pairs);
  const byNote = (facts: Fact[]) => groupBy(facts, ({ field, path }) => (field ? "" : path));
  const [olds, news] = [byNote(rest.old), byNote(rest.fresh)];
  return [...groupBy(pairs, ([before, after]) => `${before.path}\0${after.path}`).values()].flatMap((group) => {
    const [{ path: from }, { path: to }] = group[0] as Pair;
    const [old, fresh] = [notes.get(from)?.[0], notes.get(to)?.[1]];
    const forms = new Set(news.get(to)?.map(formOf));
    const reworded = group.filter(([before, after]) => before.key !== after.key && formOf(before) === formOf(after));
    const refilled = (olds.get(from) ?? []).filter((fact) => forms.has(formOf(fact))).length;
    const isRetitled = titleOf(old) !== titleOf(fresh);
    const isSibling = refilled > 0 && (refilled + reworded.length) * (isRetitled ? 6 : 2) >= group.length;
    // Frontmatter goes only where the text of its note goes.
    const hasOnlyFields = group.every(([{ field }]) => field) && factsOf(old).some(({ field }) => !field);
    return isSibling || hasOnlyFields ? [] : group;
  });
}

/** Spacing, wrapping and order are no change. Facts match by their rare words, and each matches at most one other. */
export function diffFacts(notes: readonly Versions[]): FactDiff {
  const successors = new Map<Fact, Fact>();
  const match = (left: Unmatched, find: (left: Unmatched) => Pair[]): Unmatched => {
    const pairs = isOpen(left) ? find(left) : [];
    for (const [before, after] of pairs) successors.set(before, after);
    return pairs.length > 0 ? without(left, pairs) : left;
  };

  const unequal = notes.map(([before, after]) => match({ old: factsOf(before), fresh: factsOf(after) }, equalPairs));
  const isMixed = unequal.some(({ old }) => old.length > 0) && unequal.some(({ fresh }) => fresh.length > 0);
  const changed = (isMixed ? byStatement(unequal, notes) : unequal).map((left) => {
    const apart = match(left, equalPairs);
    // To join two paragraphs, or to part one, is only spacing.
    return isOpen(apart) && joined(apart.old) === joined(apart.fresh) ? { old: [], fresh: [] } : apart;
  });
  const rest = changed.map((unmatched, index) => {
    const versions = notes[index] as Versions;
    const left = match(unmatched, (each) => similarPairs(each, rarityIn(...versions.map(factsOf)), EDITED));
    return match(left, (each) => sameSubjectPairs(each, versions));
  });

  const all = { old: rest.flatMap(({ old }) => old), fresh: rest.flatMap(({ fresh }) => fresh) };
  const byPath = once(() => new Map(notes.map((versions) => [(versions[0] ?? versions[1])?.path ?? "", versions])));
  const { fresh: added } = match(all, (left) => {
    if (notes.length < 2) return [];
    const equal = equalPairs(left);
    const others = without(left, equal);
    const similar = isOpen(others) ? similarPairs(others, rarityIn(left.old, left.fresh), MOVED) : [];
    return withoutSiblings([...equal, ...similar], left, byPath());
  });

  const isAdded = new Set(added);
  const changes = changed.flatMap(({ old, fresh }): FactChange[] => [
    ...old.map((before): FactChange => {
      const after = successors.get(before);
      if (!after) return { status: "removed", before };
      return { status: after.path === before.path ? "edited" : "moved", before, after };
    }),
    ...fresh.filter((fact) => isAdded.has(fact)).map((after): FactChange => ({ status: "added", after })),
  ]);
  return { changes, successors };
}
