import { type Detection, inOrder, withoutAccepted } from "../engine/detection.js";
import type { Finding } from "../engine/finding.js";
import { safeRepairs } from "../engine/repairs.js";
import { type Result, resultOf } from "../engine/result.js";
import { checkAsWhole, detectAll } from "../engine/run-rules.js";
import { indexOf } from "../index/memory-index.js";
import type { Memory } from "../memory/memory.js";
import { type Edit, editsOf, isFileRule, rulesOf } from "../memory/rule.js";
import { groupBy } from "../util/collections.js";
import type { Replacement } from "../util/text.js";
import { applyEdits, emptyPlan, type Plan } from "./apply.js";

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

/** The edits of one pass to one file. */
interface Draft {
  replacements: Extract<Edit, { kind: "replace" }>[];
  seen: Set<string>;
  whole?: Exclude<Edit, { kind: "replace" }>;
}

const signature = ({ start, end, text }: Replacement): string => `${start} ${end} ${text}`;

function conflicts(draft: Draft | undefined, edit: Edit): boolean {
  if (!draft) return false;
  if (edit.kind !== "replace") return draft.whole !== undefined || edit.kind !== "move";
  if (draft.whole && draft.whole.kind !== "move") return true;
  const overlaps = ({ start, end }: Replacement): boolean =>
    (start < edit.end && edit.start < end) || (start === edit.start && (start === 0 || end !== edit.end));
  return !draft.seen.has(signature(edit)) && draft.replacements.some(overlaps);
}

/** Takes each repair that does not clash with an earlier one. The rest come up again in the next pass. */
function draftPass(repairs: readonly Detection[]): { edits: Edit[]; taken: Detection[] } {
  const drafts = new Map<string, Draft>();
  const accepted = new Set<readonly Edit[]>();
  const taken = repairs.filter(({ problem }) => {
    const fix = editsOf(problem) ?? [];
    if (accepted.has(fix)) return true;
    if (fix.some((edit) => conflicts(drafts.get(edit.path), edit))) return false;
    for (const edit of fix) {
      const draft: Draft = drafts.get(edit.path) ?? { replacements: [], seen: new Set() };
      drafts.set(edit.path, draft);
      if (edit.kind !== "replace") draft.whole = edit;
      else if (!draft.seen.has(signature(edit))) {
        draft.seen.add(signature(edit));
        draft.replacements.push(edit);
      }
    }
    return accepted.add(fix);
  });
  const edits = [...drafts.values()].flatMap(({ replacements, whole }) => [...replacements, ...(whole ? [whole] : [])]);
  return { edits, taken };
}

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
