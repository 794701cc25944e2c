// The words by which two facts are compared.
import { oncePer } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { type Fact, withoutMarker } from "./parts.js";

/** A word, or one character of a script that is written without spaces. */
const WORD = /[\u2e80-\u9fff]|[\w\u00c0-\u1fff\uac00-\ud7a3]+/g;

export const wordsOf = (text: string): string[] => text.normalize().toLowerCase().match(WORD) ?? [];

/** Stands for a line, whatever its case and punctuation. */
export const fingerprintOf = (line: string): string => digest(wordsOf(line).join(" ")).slice(0, 6);

const isIdeograph = (word = ""): boolean => word >= "\u2e80" && word <= "\u9fff";

/** The distinct words. One ideograph says too little, so each is joined to the next; a long word loses its ending. */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  const words = wordsOf(text);
  for (const [index, word] of words.entries()) {
    if (!isIdeograph(word)) terms.add(/\d/.test(word) ? word : word.slice(0, 7));
    else if (isIdeograph(words[index + 1])) terms.add(word + words[index + 1]);
    else if (!isIdeograph(words[index - 1])) terms.add(word);
  }
  return terms;
}

export const termsIn = oncePer(({ text }: Fact): Set<string> => termsOf(withoutMarker(text)));

export const sizeOf = oncePer(({ text }: Fact): number => wordsOf(withoutMarker(text)).length);

/** In every language, the shortest words are the commonest. */
const isSlight = (term: string): boolean => term.length <= 3 && term < "\u2e80" && !/\d/.test(term);

const holdersIn = oncePer((facts: readonly Fact[]): Map<string, number> => {
  const holders = new Map<string, number>();
  for (const fact of facts) for (const term of termsIn(fact)) holders.set(term, (holders.get(term) ?? 0) + 1);
  return holders;
});

export type Rarity = (term: string) => number;

/** How much a word says, from 1 down. One that many facts of a version have belongs to their form. */
export function rarityIn(...versions: (readonly Fact[])[]): Rarity {
  const counts = versions.map(holdersIn);
  return (term) => {
    let most = 1;
    for (const holders of counts) most = Math.max(most, holders.get(term) ?? 0);
    return (isSlight(term) ? 0.6 : 1) / most ** 1.5;
  };
}

/** Each word's holders by their place in the list, and each fact's weight if all its words were rare. */
const catalogOf = oncePer((facts: readonly Fact[]) => {
  const places = new Map<string, number[]>();
  for (const [place, fact] of facts.entries())
    for (const term of termsIn(fact)) places.get(term)?.push(place) ?? places.set(term, [place]);
  return { places, weights: Float64Array.from(facts, (fact) => weightOf(termsIn(fact), rarityIn())) };
});

/** Sums in another order differ in their last digits. */
const ROUNDING = 1e-9;

/**
 * Of some words of a note's version, those that stand in a fact of another note which has half of its weight in them. Any
 * long text on the subject has a few. A large change asks this for each note, so only that note's words are looked up.
 */
export function carriedOver(terms: ReadonlySet<string>, version: readonly Fact[], facts: readonly Fact[]): string[] {
  const [{ places, weights }, rarity, rarest] = [catalogOf(facts), rarityIn(version), rarityIn()];
  // A fact's weight, less twice its weight in `terms`.
  const balance = weights.slice();
  for (const term of holdersIn(version).keys()) {
    const drop = rarest(term) + (terms.has(term) ? rarity(term) : -rarity(term));
    for (const place of places.get(term) ?? []) balance[place] = (balance[place] as number) - drop;
  }
  const carries = (place: number): boolean =>
    (balance[place] as number) < ROUNDING && facts[place]?.path !== version[0]?.path;
  return [...terms].filter((term) => places.get(term)?.some(carries));
}

/** The weight of some words, or of those among them that are also in `others`. */
export function weightOf(terms: Iterable<string>, rarity: Rarity, others?: ReadonlySet<string>): number {
  let weight = 0;
  for (const term of terms) if (!others || others.has(term)) weight += rarity(term);
  return weight;
}

/** A function that says whether a word is among these, and uses it up. */
export function supplyOf(words: readonly string[]): (word: string) => boolean {
  const left = new Map<string, number>();
  for (const word of words) left.set(word, (left.get(word) ?? 0) + 1);
  return (word) => {
    const times = left.get(word) ?? 0;
    left.set(word, times - 1);
    return times > 0;
  };
}
