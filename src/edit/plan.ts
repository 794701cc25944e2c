import { type Detection, inOrder, withoutAccepted } from "../engine/detection.js";
import type { Finding } from "../engine/finding.js";
import { safeRepairs } from "../engine/repairs.js";
import { type Result, resultOf } from "../engine/result.js";
import { checkAsWhole, detectAll } from "../engine/run-rules.js";
import { indexOf } from "../index/memory-index.js";
import type { Memory } from "../memory/memory.js";
import { isFileRule, rulesOf } from "../memory/rule.js";
import { groupBy } from "../util/collections.js";
import { applyEdits, emptyPlan, type Plan } from "./apply.js";
import { draftPass } from "./draft.js";

const MAX_PASSES = 20;

export interface Repairs {
  /** The findings that `check` calls fixable. */
  fixed: Finding[];
  /** Those that the baseline accepts, which `check` does not list. */
  baselined: Finding[];
  /** Those that other repairs brought to light, or made repairable. */
  followUps: Finding[];
  /** What `check` finds afterwards. */
  remaining: Result;
}

export interface RepairPlan extends Plan, Repairs {}

/** Takes a detection off a list, by its rule and file: its place and its text can change with each pass. */
function tally(detections: readonly Detection[]): (detection: Detection) => boolean {
  const keyOf = ({ rule, problem }: Detection): string => `${rule.id} ${problem.path}`;
  const groups = groupBy(detections, keyOf);
  return (detection) => groups.get(keyOf(detection))?.pop() !== undefined;
}

const asFixed = (detection: Detection): Finding => ({ ...detection.finding(), fixable: true });

/** Repairs, checks again, and repeats until nothing changes. `only` limits it to some files' findings. */
export function repairFurther(start: Plan, only?: ReadonlySet<string>): RepairPlan {
  let plan = start;
  // With an index, each pass checks only what its edits bear on.
  indexOf(plan.repaired);
  const wanted = ({ problem: { path, involves = [] } }: Detection): boolean =>
    !only || [path, ...involves].some((each) => only.has(each) || (plan.changes.has(each) && !plan.original.has(each)));
  // What `check` lists comes first, so that it gets the room that it was promised.
  const repairsAmong = (listed: Detection[], accepted: Detection[]): Detection[] =>
    safeRepairs(plan.repaired, [...inOrder(listed), ...inOrder(accepted)].filter(wanted));
  const sorted = (all: Detection[]): [listed: Detection[], accepted: Detection[]] => {
    const listed = new Set(withoutAccepted(plan.repaired, all));
    return [[...listed], all.filter((each) => !listed.has(each))];
  };
  const slow = rulesOf(start.repaired).filter(({ rule }) => !isFileRule(rule) && rule.slow && !rule.repair);
  const quick = rulesOf(start.repaired).filter((each) => !slow.includes(each));

  let [listed, accepted] = sorted(detectAll(plan.repaired, quick));
  const promised = repairsAmong(listed, []);
  const [isPromised, isAccepted] = [tally(promised), tally(accepted)];
  const [baselined, followUps]: [Finding[], Finding[]] = [[], []];
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const repairs = pass === 0 && accepted.length === 0 ? promised : repairsAmong(listed, accepted);
    const early = repairs.filter(({ rule }) => !rule.repairsLast);
    const { edits, taken } = draftPass(early.length > 0 ? early : repairs);
    if (taken.length === 0) break;
    for (const each of taken) if (!isPromised(each)) (isAccepted(each) ? baselined : followUps).push(asFixed(each));
    plan = applyEdits(plan, edits);
    [listed, accepted] = sorted(detectAll(plan.repaired, quick));
  }
  [listed, accepted] = sorted([...listed, ...accepted, ...checkAsWhole(plan.repaired, slow)]);
  // A finding that was never taken up is fixed all the same if another repair mended it.
  const standing = new Set(listed.map((each) => each.finding().fingerprint));
  const fixed = promised.filter((each) => !(standing.has(each.finding().fingerprint) && isPromised(each))).map(asFixed);
  return { ...plan, fixed, baselined, followUps, remaining: resultOf(plan.repaired, listed, accepted.length) };
}

export const planRepairs = (memory: Memory, only?: ReadonlySet<string>): RepairPlan =>
  repairFurther(emptyPlan(memory), only);
