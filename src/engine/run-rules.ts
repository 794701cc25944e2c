import { Document } from "../markdown/document.js";
import { isCheckedNote, type Memory } from "../memory/memory.js";
import { type Codec, type FileQuery, fileQuery, storedQuery } from "../memory/query.js";
import type { Topic } from "../memory/rule.js";
import {
  type ActiveRule,
  editsOf,
  type FileRule,
  isFileRule,
  MAX_PROBLEMS,
  type Problem,
  type Review,
  rulesOf,
} from "../memory/rule.js";
import { NO_CONTENT } from "../tree/tree.js";
import { once, oncePerKey } from "../util/collections.js";
import { isMarkdown } from "../util/paths.js";
import { type Detection, detectionsOf } from "./detection.js";
import type { Finding } from "./finding.js";

type Reads = FileRule["reads"];

function documentFor(memory: Memory, { covers }: Pick<FileRule, "covers">, path: string): Document | undefined {
  if (!covers && !memory.isGoverned(path) && !isCheckedNote(memory, path)) return undefined;
  const document = memory.document(path);
  if (covers === "every path") return document ?? (memory.has(path) ? new Document(path, NO_CONTENT) : undefined);
  return document?.binary ? undefined : document;
}

/** Runs the rules that read one file, or those that also follow its links. */
export function checkFile(memory: Memory, reads: Reads, path: string, rules = rulesOf(memory)): Detection[] {
  const detections: Detection[] = [];
  if (memory.settings.isIgnored(path)) return detections;
  const note = once(() => documentFor(memory, {}, path));
  for (const active of rules) {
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

const checkRule = (memory: Memory, active: ActiveRule): Detection[] =>
  isFileRule(active.rule) ? [] : detectionsOf(memory, active, active.rule.check?.(memory));

/** Runs the rules that read the whole memory. */
export const checkAsWhole = (memory: Memory, rules: readonly ActiveRule[] = rulesOf(memory)): Detection[] =>
  rules.flatMap((active) => checkRule(memory, active));

/** Runs the check that a `source` names: "file PATH", "links PATH" or "memory RULE". */
export function runCheck(memory: Memory, source: string): Detection[] {
  const [reads, subject] = [source.slice(0, source.indexOf(" ")), source.slice(source.indexOf(" ") + 1)];
  const found =
    reads === "memory"
      ? checkAsWhole(
          memory,
          rulesOf(memory).filter(({ rule }) => rule.id === subject),
        )
      : checkFile(memory, reads as Reads, subject);
  return found.map((detection, position) => ({ ...detection, source, position }));
}

type Place = Omit<Problem, "message" | "hint" | "fix">;
type StoredDetection = [finding: Finding, place: Place, hasFix: boolean];

/** Only what is masked is stored. A repair is worked out again if it is needed. */
const codecFor = (sourceOf: (argument: string) => string): Codec<Memory, Detection[]> => ({
  save: (detections): StoredDetection[] =>
    detections.map(({ finding, problem: { message, hint, fix, ...place } }) => [finding(), place, !!fix]),
  load(stored: StoredDetection[], memory, argument) {
    const source = sourceOf(argument);
    const anew = once(() => runCheck(memory, source));
    return stored.map(([finding, place, hasFix], position) => {
      const { rule } = rulesOf(memory).find((each) => each.rule.id === finding.rule) as ActiveRule;
      const fix = hasFix ? () => editsOf((anew()[position] as Detection).problem) : undefined;
      const problem = { ...place, message: finding.message, hint: finding.hint, fix };
      return { rule, level: finding.level, problem, finding: () => finding, source, position };
    });
  },
});

const inFiles = (reads: Reads, isRead: (memory: Memory, path: string) => boolean): FileQuery<Memory, Detection> =>
  fileQuery(reads, (memory: Memory, path) => (isRead(memory, path) ? runCheck(memory, `${reads} ${path}`) : []), {
    codec: codecFor((path) => `${reads} ${path}`),
    reads: isRead,
  });

const IN_FILES = { file: inFiles("file", () => true), links: inFiles("links", (_, path) => isMarkdown(path)) };

const inWhole = oncePerKey((id) => {
  const source = `memory ${id}`;
  return storedQuery(
    `rule:${encodeURIComponent(id)}`,
    (memory: Memory) => runCheck(memory, source),
    codecFor(() => source),
  );
});

/** `checkFile` for many files, by default all. The index may know most of them. */
export const checkFiles = (memory: Memory, reads: Reads, paths?: readonly string[]): Detection[] =>
  (paths ? IN_FILES[reads].ofEach(memory, paths) : [...IN_FILES[reads].everywhere(memory).values()]).flat();

/** Everything that is wrong with a memory, accepted by its baseline or not. With an index, only what has changed is run. */
export const detectAll = (memory: Memory, rules = rulesOf(memory)): Detection[] => [
  ...checkFiles(memory, "file"),
  ...checkFiles(memory, "links"),
  ...rules.flatMap(({ rule }) => (isFileRule(rule) || !rule.check ? [] : inWhole(rule.id)(memory))),
];

/** What is wrong with a change itself, and with neither of its ends. With `topics`, only the rules about those. */
export const runReviews = (review: Review, topics?: readonly (Topic | undefined)[]): Detection[] =>
  rulesOf(review.change.after).flatMap((active) =>
    topics && !topics.includes(active.rule.topic)
      ? []
      : detectionsOf(review.change.after, active, active.rule.review?.(review)),
  );
