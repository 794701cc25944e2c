import { LEVELS } from "../config/settings.js";
import type { LayoutName } from "../layouts/index.js";
import type { Document } from "../markdown/document.js";
import { lineStarts } from "../markdown/lines.js";
import type { Memory } from "../memory/memory.js";
import type { Severity } from "../memory/rule.js";
import { compareText, countWhile, groupBy, oncePer } from "../util/collections.js";
import { type Excerpt, excerptOf, maskPath, safeSentence } from "./mask.js";
import { safeRepairs } from "./repairs.js";
import type { Detection } from "./run-rules.js";

/** Safe to print anywhere: secrets are masked, and `message`, `hint` and `excerpt` hold no control characters. */
export interface Finding {
  rule: string;
  level: Severity;
  path: string;
  /** From 1. A column counts UTF-16 code units. */
  line: number;
  column: number;
  message: string;
  hint: string;
  fixable: boolean;
  excerpt?: Excerpt | undefined;
  /** In a search of the history, the commit that added the secret. */
  commit?: string;
}

export interface Summary extends Record<Severity, number> {
  files: number;
  fixable: number;
  /** Findings that are counted here and not listed. */
  omitted: number;
}

export interface Result {
  layout: LayoutName;
  /** Most severe first, then by place. */
  findings: Finding[];
  summary: Summary;
}

export const MAX_PER_RULE_AND_FILE = 100;
const MAX_SENTENCE = 500;

const lineStartsOf = oncePer(({ text }: Document) => lineStarts(text));

export function findingOf(memory: Memory, { rule, level, problem }: Detection, fixable = false): Finding {
  const { path, start, end, involves = [] } = problem;
  const document = memory.document(path);
  const sources = memory.documents([path, ...involves.slice(0, 1)]);
  const safePath = maskPath(path);
  const safe = (sentence: string): string =>
    safeSentence(
      safePath === path.toWellFormed() ? sentence : sentence.replaceAll(path, () => safePath),
      sources,
      MAX_SENTENCE,
    );
  const placed = document && start !== undefined;
  const starts = placed ? lineStartsOf(document) : [0];
  const line = countWhile(starts, (offset) => offset <= (start ?? 0));
  const lineStart = starts[line - 1] ?? 0;
  return {
    rule: rule.id,
    level,
    path: safePath,
    line,
    column: placed ? start - lineStart + 1 : 1,
    message: safe(problem.message),
    hint: safe(problem.hint),
    fixable,
    excerpt: placed && end !== undefined && end > start ? excerptOf(document, { start, end }, lineStart) : undefined,
  };
}

const bySeverityAndPlace = (a: Detection, b: Detection): number =>
  LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) ||
  compareText(a.problem.path, b.problem.path) ||
  (a.problem.start ?? 0) - (b.problem.start ?? 0) ||
  compareText(a.rule.id, b.rule.id);

export const inOrder = (detections: readonly Detection[]): Detection[] => detections.toSorted(bySeverityAndPlace);

export function summarize(all: readonly { level: Severity }[], files: number, fixable = 0, omitted = 0): Summary {
  const at = (level: Severity): number => all.filter((each) => each.level === level).length;
  return { files, block: at("block"), error: at("error"), warn: at("warn"), fixable, omitted };
}

/** The one way from what rules detect to what any output shows. */
export function resultOf(memory: Memory, detections: readonly Detection[]): Result {
  const sorted = inOrder(detections);
  const fixable = new Set(safeRepairs(memory, sorted));
  const groups = groupBy(sorted, ({ rule, problem }) => `${rule.id} ${problem.path}`);
  const listed = inOrder([...groups.values()].flatMap((group) => group.slice(0, MAX_PER_RULE_AND_FILE)));
  return {
    layout: memory.layout.name,
    findings: listed.map((detection) => findingOf(memory, detection, fixable.has(detection))),
    summary: summarize(sorted, memory.paths.length, fixable.size, sorted.length - listed.length),
  };
}
