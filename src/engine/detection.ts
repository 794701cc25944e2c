import { LEVELS } from "../layouts/layout.js";
import type { Memory } from "../memory/memory.js";
import { type ActiveRule, MAX_PROBLEMS, type Problem } from "../memory/rule.js";
import { compareText, groupBy, once } from "../util/collections.js";
import { type Finding, findingOf, fingerprintsOf } from "./finding.js";
import type { Masked } from "./mask.js";

/** A problem, with its rule and its level. The problem's text is not masked, and only its finding is for showing. */
export interface Detection extends ActiveRule {
  problem: Problem;
  finding(): Finding;
  /** For one that the index may hold: the check that found it, and its place among what that found. */
  source?: string;
  position?: number;
}

function inOneFile(memory: Memory, { rule, level }: ActiveRule, all: readonly Problem[]): Detection[] {
  const problems = all.slice(0, MAX_PROBLEMS);
  // A new problem could be among those that are not kept.
  if (problems.length === MAX_PROBLEMS) problems.push({ ...(problems.pop() as Problem), alwaysNew: true });
  const fingerprints = once(() => fingerprintsOf(memory, rule.id, problems));
  return problems.map((problem, index) => {
    const active = { rule, level: problem.mild ? "warn" : level } as const;
    return {
      ...active,
      problem,
      finding: once(() => findingOf(memory, active, problem, fingerprints()[index] as Masked)),
    };
  });
}

/** What one rule found, without what the settings ignore. */
export function detectionsOf(memory: Memory, active: ActiveRule, problems: Iterable<Problem> = []): Detection[] {
  const kept = [...problems].filter(({ path, global }) => global || !memory.settings.isIgnored(path));
  return [...groupBy(kept, ({ path }) => path).values()].flatMap((group) => inOneFile(memory, active, group));
}

const bySeverityAndPlace = (a: Detection, b: Detection): number =>
  LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) ||
  compareText(a.problem.path, b.problem.path) ||
  (a.problem.start ?? 0) - (b.problem.start ?? 0) ||
  compareText(a.rule.id, b.rule.id);

export const inOrder = (detections: readonly Detection[]): Detection[] => detections.toSorted(bySeverityAndPlace);

/** A secret that is still in the files, or a fault in the settings, is never accepted. */
export const canBeAccepted = ({ rule: { topic } }: ActiveRule): boolean => topic !== "secret" && topic !== "settings";

/** The detections that the baseline does not accept. */
export function withoutAccepted({ baseline }: Memory, detections: Detection[]): Detection[] {
  if (baseline.findings.length === 0) return detections;
  const accepted = new Set(baseline.findings.map(({ fingerprint }) => fingerprint));
  return detections.filter((each) => !canBeAccepted(each) || !accepted.has(each.finding().fingerprint));
}
