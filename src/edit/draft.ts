import type { Detection } from "../engine/detection.js";
import { type Edit, editsOf } from "../memory/rule.js";
import type { Replacement } from "../util/text.js";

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
export function draftPass(repairs: readonly Detection[]): { edits: Edit[]; taken: Detection[] } {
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
