import type { LayoutName } from "../layouts/index.js";
import type { Memory } from "../memory/memory.js";
import type { Severity } from "../memory/rule.js";
import { groupBy } from "../util/collections.js";
import { type Detection, inOrder, withoutAccepted } from "./detection.js";
import type { Finding } from "./finding.js";
import { identifier, type Masked } from "./mask.js";
import { shownRepairs } from "./repairs.js";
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

const MAX_PER_RULE_AND_FILE = 100;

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

export function resultOf(memory: Memory, detections: readonly Detection[], baselined = 0): Result {
  const sorted = inOrder(detections);
  const fixable = shownRepairs(memory, sorted);
  const groups = groupBy(sorted, ({ rule, problem }) => `${rule.id} ${problem.path}`);
  const listed = inOrder([...groups.values()].flatMap((group) => group.slice(0, MAX_PER_RULE_AND_FILE)));
  const findings = listed.map((each) =>
    fixable.has(each) ? { ...each.finding(), fixable: true, edits: fixable.get(each)?.edits } : each.finding(),
  );
  return resultWith(memory, findings, sorted, { fixable: fixable.size, baselined });
}

/** The result of checking a whole memory. */
export function checkWhole(memory: Memory): Result {
  const all = detectAll(memory);
  const kept = withoutAccepted(memory, all);
  return resultOf(memory, kept, all.length - kept.length);
}
