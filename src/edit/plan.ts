import { type Detection, inOrder, withoutAccepted } from "../engine/detection.js";
import type { Finding } from "../engine/finding.js";
import { safeRepairs } from "../engine/repairs.js";
import { type Result, resultOf } from "../engine/result.js";
import { detectAll } from "../engine/run-rules.js";
import type { Memory } from "../memory/memory.js";
import { type Edit, editsOf } from "../memory/rule.js";
import type { Replacement } from "../util/text.js";
import { applyEdits, emptyPlan, type Plan } from "./apply.js";

const MAX_PASSES = 20;

export interface RepairPlan extends Plan {
  fixed: Finding[];
  remaining: Result;
}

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
function draftPass(repairs: readonly Detection[]): { drafts: Map<string, Draft>; taken: Detection[] } {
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
  return { drafts, taken };
}

/** Repairs, checks again, and repeats until nothing changes. `only` limits it to some files' findings. */
export function repairFurther(start: Plan, only?: ReadonlySet<string>): RepairPlan {
  let plan = start;
  const fixed: Finding[] = [];
  const wanted = ({ problem: { path, involves = [] } }: Detection): boolean =>
    !only || [path, ...involves].some((each) => only.has(each) || (plan.changes.has(each) && !plan.original.has(each)));

  let detections = detectAll(plan.repaired);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const repairs = safeRepairs(plan.repaired, inOrder(detections).filter(wanted));
    const early = repairs.filter(({ rule }) => !rule.repairsLast);
    const { drafts, taken } = draftPass(early.length > 0 ? early : repairs);
    if (taken.length === 0) break;
    for (const detection of taken) fixed.push({ ...detection.finding(), fixable: true });
    plan = applyEdits(
      plan,
      [...drafts.values()].flatMap(({ replacements, whole }) => [...replacements, ...(whole ? [whole] : [])]),
    );
    detections = detectAll(plan.repaired);
  }
  return { ...plan, fixed, remaining: resultOf(plan.repaired, withoutAccepted(plan.repaired, detections)) };
}

export const planRepairs = (memory: Memory, only?: ReadonlySet<string>): RepairPlan =>
  repairFurther(emptyPlan(memory), only);
