import type { LayoutName } from "../layouts/index.js";
import { fact } from "../memory/facts.js";
import type { Memory } from "../memory/memory.js";
import { type Edit, editsOf, type Severity } from "../memory/rule.js";
import { groupBy } from "../util/collections.js";
import { type Detection, inOrder, withoutAccepted } from "./detection.js";
import type { Finding, FindingEdit } from "./finding.js";
import { identifier, isNameable, type Masked, secretSpans } from "./mask.js";
import { safeRepairs } from "./repairs.js";
import { detectAll } from "./run-rules.js";

export interface Summary extends Record<Severity, number> {
  files: number;
  fixable: number;
  /** Findings that are counted here and not listed. */
  omitted: number;
  /** Findings that the baseline accepts. They are in no other count. */
  baselined: number;
}

export interface Result {
  layout: LayoutName;
  /** Whether there is no evidence for that layout. */
  assumed: boolean;
  /** Most severe first, then by place. */
  findings: Finding[];
  summary: Summary;
  /** How many findings each rule has at each level, listed or not. */
  counts: { rule: Masked; level: Severity; count: number }[];
}

export const MAX_PER_RULE_AND_FILE = 100;

/** A result that lists some findings, and counts all of `counted`. */
export function resultWith(
  memory: Memory,
  findings: Finding[],
  counted: readonly { rule: string | { id: string }; level: Severity }[],
  rest: Partial<Summary> = {},
): Result {
  const at = (level: Severity): number => counted.filter((each) => each.level === level).length;
  const levels = { block: at("block"), error: at("error"), warn: at("warn") };
  const omitted = counted.length - findings.length;
  const idOf = (rule: string | { id: string }): Masked => identifier(typeof rule === "string" ? rule : rule.id);
  const groups = groupBy(counted, ({ rule, level }) => `${level} ${idOf(rule)}`);
  const counts = [...groups.values()].flatMap((all) =>
    all.slice(0, 1).map(({ rule, level }) => ({ rule: idOf(rule), level, count: all.length })),
  );
  return {
    counts,
    layout: memory.layout.name as LayoutName,
    assumed: memory.config.certainty === "assumed",
    findings,
    summary: { files: memory.paths.length, ...levels, fixable: 0, omitted, baselined: 0, ...rest },
  };
}

/** A masked edit would write the mask, so one that holds a secret is not shown at all. */
function shownEdits(memory: Memory, edits: readonly Edit[] = []): FindingEdit[] | undefined {
  const isClean = (edit: Edit): boolean =>
    isNameable(edit.path, memory) &&
    !memory.document(edit.path)?.secrets.length &&
    secretSpans(edit.kind === "move" ? edit.to : edit.text, memory).length === 0;
  return edits.every(isClean) ? (edits as FindingEdit[]) : undefined;
}

export function resultOf(memory: Memory, detections: readonly Detection[], baselined = 0): Result {
  const sorted = inOrder(detections);
  const fixable = new Set(safeRepairs(memory, sorted));
  const groups = groupBy(sorted, ({ rule, problem }) => `${rule.id} ${problem.path}`);
  const listed = inOrder([...groups.values()].flatMap((group) => group.slice(0, MAX_PER_RULE_AND_FILE)));
  const findings = listed.map((each) =>
    fixable.has(each)
      ? { ...each.finding(), fixable: true, edits: shownEdits(memory, editsOf(each.problem)) }
      : each.finding(),
  );
  return resultWith(memory, findings, sorted, { fixable: fixable.size, baselined });
}

/** The result of checking a whole memory. */
export const checkWhole = fact(
  (memory): Result => {
    memory.dependOnAllFiles();
    const all = detectAll(memory);
    const kept = withoutAccepted(memory, all);
    return resultOf(memory, kept, all.length - kept.length);
  },
  { name: "result" },
);
