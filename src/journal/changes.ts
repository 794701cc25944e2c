// What a step did to each file, and whether what it lost is still missing.
import type { Document } from "../markdown/document.js";
import type { Loss } from "../memory/lost-text.js";
import type { Memory } from "../memory/memory.js";
import { countWords, linesOnlyIn, wordCountOf, wordsOf } from "../memory/word-counts.js";
import { oncePer, sum, unique } from "../util/collections.js";
import { isOurCommand } from "./author.js";
import type { Listed } from "./timeline.js";

export interface ChangedFile {
  path: string;
  status: "added" | "changed" | "moved" | "removed";
  from?: string | undefined;
  wordsAdded: number;
  wordsLost: number;
  inPrompt: boolean;
  loss?: Loss["kind"] | undefined;
  lostAll?: true | undefined;
}

export const listedLosses = ({ losses, paths }: Listed): Loss[] => losses().filter(({ path }) => paths.has(path));

export function filesOf({ change, paths, losses }: Listed): ChangedFile[] {
  const { before, after } = change;
  const lossOf = new Map(losses().map((loss) => [loss.path, loss]));
  const moves = [...change.renames].filter(([from, to]) => !lossOf.has(from) && paths.has(from) && paths.has(to));
  const origins = new Map(moves.map(([from, to]) => [to, from]));
  const movedAway = new Set(origins.values());
  return [...paths]
    .filter((path) => !movedAway.has(path))
    .sort()
    .map((path) => {
      const [from, loss] = [origins.get(path), lossOf.get(path)];
      return {
        path,
        status: from ? "moved" : !before.has(path) ? "added" : after.has(path) ? "changed" : "removed",
        from,
        wordsAdded: wordCountOf(change, path).added,
        wordsLost: wordCountOf(change, from ?? path).lost,
        inPrompt: after.isCore(path) || after.isCore(from ?? path),
        loss: loss?.kind,
        lostAll: (loss && loss.lost >= loss.words) || undefined,
      };
    });
}

const lineSet = oncePer((document: Document) => new Set(linesOnlyIn(document, undefined)));

/**
 * Whether most of what a file lost is today neither back in it, nor in a note that a later step touched. Text that came
 * back and was lost again counts only for the later step.
 */
export function isStillLost(memory: Memory, { path, lost }: Loss, step: Listed, later: readonly Listed[]): boolean {
  const [old, today] = [step.change.before.document(path), memory.document(path)];
  const isBackIn = (version: Document | undefined): boolean => (countWords([[old, version]])[0]?.lost ?? 0) * 2 <= lost;
  const losesItAgain = (other: Listed): boolean =>
    other.paths.has(path) &&
    !isOurCommand(other.by) &&
    other.losses().some((loss) => loss.path === path) &&
    isBackIn(other.change.before.document(path));
  if (isBackIn(today) || later.some(losesItAgain)) return false;
  const others = memory.documents(unique(later.flatMap(({ paths }) => [...paths])));
  const isBack = (line: string): boolean => others.some((other) => lineSet(other).has(line));
  const wordsIn = (lines: string[]): number => sum(lines.map((line) => wordsOf(line).length));
  const missing = linesOnlyIn(old, today);
  return wordsIn(missing.filter(isBack)) < 0.9 * wordsIn(missing);
}
