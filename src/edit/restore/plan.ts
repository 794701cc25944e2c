// Plans the edits that undo a change.

import { type Fact, factsOf } from "../../facts/parts.js";
import type { Document } from "../../markdown/document.js";
import { documentFrom } from "../../markdown/document.js";
import { isFrozen } from "../../memory/fields.js";
import { factsChangedBy } from "../../memory/losses.js";
import type { Memory } from "../../memory/memory.js";
import { groupBy } from "../../util/collections.js";
import { applyEdits, emptyPlan, type FileEdit, type Plan } from "../apply.js";
import type { Undo } from "./fields.js";
import { type Undoable, withIndexLines, withoutDeadEntries } from "./index-lines.js";
import { merged } from "./merge.js";

export interface Request {
  paths: readonly string[];
  /**
   * `lost` only brings removed facts back. `change` also undoes edits and, where nothing was removed, additions: a write
   * that destroyed text usually wrote something worth keeping too. `all` takes back everything. `exact` gives the old bytes.
   */
  what: "lost" | "change" | "all" | "exact";
  /** Only these facts. */
  isWanted?: ((fact: Fact) => boolean) | undefined;
  isBlocked(path: string): boolean;
  /** Where a note of the change is now, and its two versions with what the history hides of them put back. */
  resolve(path: string): { path: string; old: Document | undefined; made: Document | undefined };
}

export interface Undoing {
  plan: Plan;
  /** The files that would have to change, and cannot be written. */
  blocked: string[];
  /** Whether facts that are there now may go. */
  removesText: boolean;
}

function editsFor(memory: Memory, { change, losses }: Undoable, request: Request, takesBack: boolean): FileEdit[] {
  const { paths, what, isWanted = () => true } = request;
  const [chosen, lossOf] = [new Set(paths), new Map(losses().map((loss) => [loss.path, loss]))];
  const moves = factsChangedBy(change).changes.flatMap((each) =>
    each.status === "moved" ? [[each.before, each.after]] : [],
  );
  // A fact that moved stays where it is now, unless both of its notes are taken back.
  const settled = moves.filter((ends) => !(takesBack && ends.every(({ path }) => chosen.has(path))));
  const staying = groupBy(settled.flat(), ({ path }) => path);

  return paths.flatMap((stored): FileEdit[] => {
    const { path, old, made } = request.resolve(stored);
    const [current, loss] = [memory.document(path), lossOf.get(stored)];
    if (old?.tooLarge) return [];
    if (old && what === "exact") return [{ kind: "write", path, bytes: old.bytes }];
    const isProtected = memory.limits.isReadOnly(path) || isFrozen(memory.layout, old);
    // A note that lost most of its text comes back whole, even if some of it also stands elsewhere now.
    const stays = new Set(
      loss?.dropsMost || isProtected || what === "exact" ? [] : staying.get(stored)?.map(({ key }) => key),
    );
    const undo: Undo = {
      isWanted: (fact) => !stays.has(fact.key) && isWanted(fact),
      takesBack: takesBack || isProtected,
      edits: takesBack || isProtected ? "undo" : loss?.dropsMost ? "both" : what === "lost" ? "keep" : "undo",
    };
    const isAsMade = !!made && !!current?.bytes.equals(made.bytes);
    if (!old && isAsMade && undo.takesBack && factsOf(made).every(undo.isWanted)) return [{ kind: "remove", path }];
    if (!old && (!made || !current || !undo.takesBack || what === "exact")) return [];
    const hasOnlyMoved = factsOf(old).length > 0 && !factsOf(old).some(undo.isWanted);
    if (!current && (hasOnlyMoved || (made && !loss))) return [];
    const bytes = merged(old ?? documentFrom(path, ""), made, current, undo);
    const isLeftEmpty = !old && !documentFrom(path, bytes).body.trim();
    return [isLeftEmpty ? { kind: "remove", path } : { kind: "write", path, bytes }];
  });
}

/** Unless `exact`, every fact that was written since stays. */
export function planUndo(memory: Memory, step: Undoable, request: Request): Undoing {
  const { paths, what } = request;
  const chosen = new Set(paths);
  const removes = step.losses().some(({ path }) => chosen.has(path));
  const takesBack = what === "all" || what === "exact" || (what === "change" && !removes);
  const wanted = applyEdits(emptyPlan(memory), editsFor(memory, step, request, takesBack));
  const blocked = [...wanted.changes.keys()].filter(
    (path) => !memory.isWritable(path) || request.isBlocked(path) || memory.document(path)?.tooLarge,
  );
  const edits = [...wanted.changes]
    // A file that moved must stay where it is if it cannot go back.
    .filter(([path, bytes]) => (bytes ? !blocked.includes(path) : blocked.length === 0))
    .map(([path, bytes]): FileEdit => (bytes ? { kind: "write", path, bytes } : { kind: "remove", path }));
  const restored = applyEdits(emptyPlan(memory), edits);
  const isRestored = (path: string): boolean => step.change.before.has(path) && restored.repaired.isRegular(path);
  // What was put back exactly is left at that.
  const isSettled = what === "exact" && paths.length === step.change.touched.size;
  const plan = isSettled
    ? restored
    : withIndexLines(restored, step, paths.filter(isRestored), what === "exact" ? paths : []);
  return {
    plan: what === "all" && request.isWanted ? withoutDeadEntries(plan) : plan,
    blocked,
    removesText: takesBack || what === "change",
  };
}
