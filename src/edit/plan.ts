import { type Detection, inOrder, withoutAccepted } from "../engine/detection.js";
import type { Finding } from "../engine/finding.js";
import { safeRepairs } from "../engine/repairs.js";
import { type Result, resultOf } from "../engine/result.js";
import { detectAll } from "../engine/run-rules.js";
import type { Document } from "../markdown/document.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { type Edit, editsOf } from "../memory/rule.js";
import { overlay } from "../tree/tree.js";
import type { Replacement } from "../util/text.js";

const MAX_PASSES = 20;

/** What repairs would make of a memory. Nothing is written yet. */
export interface Plan {
  original: Memory;
  repaired: Memory;
  /** The new bytes of each file; `undefined` for one that moved away. */
  changes: Map<string, Buffer | undefined>;
  /** New path to old path. */
  moves: Map<string, string>;
  fixed: Finding[];
  remaining: Result;
}

/** The edits of one pass to one file. */
interface Draft {
  replacements: Replacement[];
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

/** The one applier: it repairs, checks again, and repeats until nothing changes. `only` limits it to some files' findings. */
export function planRepairs(original: Memory, only?: ReadonlySet<string>): Plan {
  const changes: Plan["changes"] = new Map();
  const moves: Plan["moves"] = new Map();
  const fixed: Finding[] = [];
  const wanted = ({ problem: { path, involves = [] } }: Detection): boolean =>
    !only || [path, ...involves].some((each) => only.has(each) || (changes.has(each) && !original.has(each)));

  let memory = original;
  let detections = detectAll(memory);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const repairs = safeRepairs(memory, inOrder(detections).filter(wanted));
    const early = repairs.filter(({ rule }) => !rule.repairsLast);
    const { drafts, taken } = draftPass(early.length > 0 ? early : repairs);
    if (taken.length === 0) break;
    for (const detection of taken) fixed.push({ ...detection.finding(), fixable: true });

    const step: Plan["changes"] = new Map();
    for (const [path, { replacements, whole }] of drafts) {
      const bytes =
        whole && whole.kind !== "move"
          ? Buffer.from(whole.text)
          : (memory.document(path) as Document).edited(replacements);
      step.set(path, whole?.kind === "move" ? undefined : bytes);
      if (whole?.kind === "move") {
        step.set(whole.to, bytes);
        moves.set(whole.to, path);
      }
    }
    for (const [path, bytes] of step) changes.set(path, bytes);
    memory = memory.at(overlay(treeOf(memory), step));
    detections = detectAll(memory);
  }
  return {
    original,
    repaired: memory,
    changes,
    moves,
    fixed,
    remaining: resultOf(memory, withoutAccepted(memory, detections)),
  };
}
