// How many words a change adds to each file and takes from it. Words that only moved, in a file or to another, are neither.
import type { Document } from "../markdown/document.js";
import { oncePer } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { isMarkdown } from "../util/paths.js";
import type { Change } from "./change.js";

/** A word, or one character of a script that is written without spaces. */
const WORD = /[\u2e80-\u9fff]|[\w\u00c0-\u1fff\uac00-\ud7a3]+/g;

export const wordsOf = (text: string): string[] => text.normalize().toLowerCase().match(WORD) ?? [];

const totalOf = oncePer((document: Document): number => wordsOf(document.body).length);

export const wordsIn = (document: Document | undefined): number => (document ? totalOf(document) : 0);

/** Stands for a line, whatever its case and punctuation. */
export const fingerprintOf = (line: string): string => digest(wordsOf(line).join(" ")).slice(0, 6);

export type Versions = readonly [before: Document | undefined, after: Document | undefined];

/** A line, as its words. */
type Line = string[];

const bodyLines = oncePer((document: Document) => document.body.split(/\r\n?|\n/));

/** The lines of one version that the other lacks. */
export function linesOnlyIn(document: Document | undefined, other: Document | undefined): string[] {
  const shared = new Set(other && bodyLines(other));
  return document ? bodyLines(document).filter((line) => !shared.has(line)) : [];
}

/** A function that says whether an item is among these, and uses it up. */
export function supplyOf(items: readonly string[]): (item: string) => boolean {
  const left = new Map<string, number>();
  for (const item of items) left.set(item, (left.get(item) ?? 0) + 1);
  return (item) => {
    const times = left.get(item) ?? 0;
    if (times > 0) left.set(item, times - 1);
    return times > 0;
  };
}

/** For each file, the words of the lines that are in none of the others. */
function unmatchedLines(files: Line[][], others: Line[][]): string[][] {
  const take = supplyOf(others.flat().map((line) => line.join(" ")));
  return files.map((lines) => lines.filter((line) => !take(line.join(" "))).flat());
}

const pairsOf = (words: string[]): string[] =>
  words.length === 0 ? [] : [...words, ""].map((word, index) => `${words[index - 1] ?? ""} ${word}`);

/** A word is matched if it still stands beside one of its neighbours, so that reflowed text matches and other text does not. */
function unmatchedWords(files: string[][], others: string[][]): number[] {
  const take = supplyOf(others.flatMap(pairsOf));
  return files.map((words) => {
    const matched = pairsOf(words).map(take);
    return words.filter((_, index) => !matched[index] && !matched[index + 1]).length;
  });
}

const totalIn = (lines: string[]): number => wordsOf(lines.join("\n")).length;
const isWordless = (lines: string[]): boolean => totalIn(lines) === 0;

export interface WordCount {
  added: number;
  lost: number;
}

export function countWords(files: readonly Versions[]): WordCount[] {
  const oldTexts = files.map(([before, after]) => linesOnlyIn(before, after));
  const newTexts = files.map(([before, after]) => linesOnlyIn(after, before));
  // Where a change only adds, or only removes, nothing can have moved.
  if (oldTexts.every(isWordless) || newTexts.every(isWordless)) {
    return oldTexts.map((lines, index) => ({ lost: totalIn(lines), added: totalIn(newTexts[index] ?? []) }));
  }
  const oldLines = oldTexts.map((lines) => lines.map(wordsOf));
  const newLines = newTexts.map((lines) => lines.map(wordsOf));
  const [oldWords, newWords] = [unmatchedLines(oldLines, newLines), unmatchedLines(newLines, oldLines)];
  const added = unmatchedWords(newWords, oldWords);
  return unmatchedWords(oldWords, newWords).map((lost, index) => ({ lost, added: added[index] ?? 0 }));
}

const countsIn = oncePer(({ before, after, touched }: Change): Map<string, WordCount | undefined> => {
  const paths = [...touched].filter((path) => isMarkdown(path)).sort();
  for (const memory of [before, after]) memory.prefetch(paths);
  const readable = paths.filter((path) => !after.document(path)?.tooLarge);
  const counts = countWords(readable.map((path) => [before.document(path), after.document(path)]));
  return new Map(readable.map((path, index) => [path, counts[index]]));
});

export const wordCountOf = (change: Change, path: string): WordCount =>
  countsIn(change).get(path) ?? { added: 0, lost: 0 };
