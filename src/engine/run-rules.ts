import { Document } from "../markdown/document.js";
import { type Fact, fact, type Storage } from "../memory/facts.js";
import type { Memory } from "../memory/memory.js";
import {
  type ActiveRule,
  editsOf,
  type FileRule,
  isFileRule,
  MAX_PROBLEMS,
  type Problem,
  type Review,
  type Severity,
} from "../memory/rule.js";
import { NO_CONTENT } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { type Detection, detectionsOf } from "./detection.js";
import type { Finding } from "./finding.js";

type Reads = FileRule["reads"];

function documentFor(memory: Memory, { covers }: Pick<FileRule, "covers">, path: string): Document | undefined {
  if (!covers && !memory.isNote(path) && !memory.isGoverned(path)) return undefined;
  const document = memory.document(path);
  if (covers === "every path") return document ?? (memory.has(path) ? new Document(path, NO_CONTENT) : undefined);
  return document?.binary ? undefined : document;
}

/** Runs the rules that read one file, or those that also follow its links. */
export function checkFile(memory: Memory, reads: Reads, path: string): Detection[] {
  const detections: Detection[] = [];
  if (memory.settings.isIgnored(path)) return detections;
  const note = once(() => documentFor(memory, {}, path));
  for (const active of memory.rules) {
    const { rule } = active;
    if (rule.reads !== reads || !isFileRule(rule)) continue;
    const document = rule.covers ? documentFor(memory, rule, path) : note();
    if (!document) continue;
    const problems: Problem[] = [];
    for (const problem of rule.check(document, memory)) {
      if (problems.push({ ...problem, path }) === MAX_PROBLEMS) break;
    }
    if (problems.length > 0) detections.push(...detectionsOf(memory, active, problems));
  }
  return detections;
}

type StoredDetection = [finding: Finding, place: Omit<Problem, "path" | "message" | "hint" | "fix">, hasFix: boolean];

/** Only what is masked is stored. A repair is worked out again if it is needed. */
const storageFor = (reads: Reads): Storage<Detection[]> => ({
  name: reads,
  save: (detections): StoredDetection[] =>
    detections.map(({ finding, problem: { path, message, hint, fix, ...place } }) => [finding(), place, !!fix]),
  load(stored: StoredDetection[], memory, path) {
    if (stored.length === 0) return stored as [];
    const anew = once(() => checkFile(memory, reads, path));
    return stored.map(([finding, place, hasFix], index) => {
      const { rule } = memory.rules.find((each) => each.rule.id === finding.rule) as ActiveRule;
      const fix = hasFix ? () => editsOf((anew()[index] as Detection).problem) : undefined;
      const problem = { ...place, path, message: finding.message, hint: finding.hint, fix };
      return { rule, level: finding.level as Severity, problem, finding: () => finding };
    });
  },
});

const factFor = (reads: Reads): Fact<Detection[]> =>
  fact((memory, path) => checkFile(memory, reads, path), storageFor(reads));

const FILE_FACTS = { file: factFor("file"), links: factFor("links") };

/** The same for many files, of which the cache may know most. */
export const checkFiles = (memory: Memory, reads: Reads, paths: readonly string[]): Detection[] =>
  FILE_FACTS[reads].ofEach(memory, paths, reads === "links" ? memory.isNote : undefined).flat();

/** Runs the rules that read the whole memory. */
export const checkAsWhole = (memory: Memory, rules: readonly ActiveRule[] = memory.rules): Detection[] =>
  rules.flatMap((active) => (isFileRule(active.rule) ? [] : detectionsOf(memory, active, active.rule.check?.(memory))));

/** Everything that is wrong with a memory, accepted by its baseline or not. */
export const detectAll = (memory: Memory, rules = memory.rules): Detection[] => [
  ...checkFiles(memory, "file", memory.paths),
  ...checkFiles(memory, "links", memory.markdownPaths),
  ...checkAsWhole(memory, rules),
];

/** What is wrong with a change itself, and with neither of its ends. */
export const runReviews = (review: Review): Detection[] =>
  review.change.after.rules.flatMap((active) =>
    detectionsOf(review.change.after, active, active.rule.review?.(review)),
  );
