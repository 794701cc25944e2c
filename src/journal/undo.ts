// Plans the edits that undo a step.

import { applyEdits, emptyPlan, type FileEdit, type Plan } from "../edit/apply.js";
import type { Document } from "../markdown/document.js";
import { editsIn, RECENT_VERSIONS } from "../memory/background.js";
import { isFrozen } from "../memory/fields.js";
import { listedName } from "../memory/listed-name.js";
import { isMostlyLost, MIN_LOST_WORDS } from "../memory/lost-text.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { wordCountOf } from "../memory/word-counts.js";
import { EMPTY_TREE } from "../tree/tree.js";
import { once, only } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { isOurCommand } from "./author.js";
import { withIndexLines } from "./index-lines.js";
import { maskedPath, STAND_IN } from "./masking.js";
import { merged } from "./merge.js";
import { documentIn, type Step } from "./step.js";
import { commitsOf } from "./steps.js";
import { unmasked } from "./unmask.js";

export interface Undoing {
  plan: Plan;
  /** The files in which a secret stays masked. */
  masked: string[];
  /** The files that would have to change, and cannot be written. */
  blocked: string[];
  /** Whether words that are there now may go. */
  removesText: boolean;
}

/** Where a file is, or goes: its name may have held a secret, or have changed in a way that the disk ignores. */
function placeOf(memory: Memory, { change }: Step, path: string): string {
  if (!path.includes(STAND_IN)) return listedName(memory, path);
  const named = change.after.has(path) ? memory.notes.filter((note) => maskedPath(note, memory) === path) : [];
  return only(named) ?? path.replaceAll(STAND_IN, "masked");
}

/** The copies of a file that are not masked: on disk, and in its last commits. */
function copiesOf(memory: Memory, path: string): Document[] {
  const history = commitsOf(memory);
  const edits =
    history &&
    orNothing(() => editsIn({ history, versions: () => history.versions({ path, limit: RECENT_VERSIONS }) }, path));
  const committed = documentIn(treeOf(memory).origin?.head ?? EMPTY_TREE, path);
  return [memory.document(path), committed, ...(edits ?? []).flatMap(([before, after]) => [after, before])].filter(
    (copy) => copy !== undefined,
  );
}

/**
 * A step that destroyed text usually wrote something worth keeping too, so its own words stay. Any other step is
 * taken back, and so is what one of our commands did.
 */
function keepsOwnWords({ by, change }: Step, paths: readonly string[]): boolean {
  const destroyed = (path: string): boolean =>
    isMostlyLost(change, path) || wordCountOf(change, path).lost >= MIN_LOST_WORDS;
  return !isOurCommand(by) && paths.some(destroyed);
}

function editFor(memory: Memory, step: Step, stored: string, how: "exact" | "take back" | "add"): FileEdit[] {
  const { change } = step;
  const path = placeOf(memory, step, stored);
  const copies = once(() => copiesOf(memory, path));
  const [old, made] = [change.before, change.after].map((side) => {
    const document = side.document(side.twinsOf(stored).find((twin) => listedName(memory, twin) === path) ?? stored);
    return document && unmasked(document, copies, memory);
  });
  const current = memory.document(path);
  const isProtected = memory.limits.isReadOnly(path) || isFrozen(memory.layout, old);
  const takesBack = how !== "add" || isProtected;
  if (old?.tooLarge) return [];
  if (!old) return takesBack && made && current?.bytes.equals(made.bytes) ? [{ kind: "remove", path }] : [];
  // Text that only moved stays where it is now.
  const hasMoved =
    !isMostlyLost(change, stored) &&
    (change.renames.has(stored) || (wordCountOf(change, stored).lost === 0 && (!!made || !!old.body.trim())));
  if (!takesBack && hasMoved) return [];
  return [{ kind: "write", path, bytes: how === "exact" ? old.bytes : merged(old, made, current, { takesBack }) }];
}

/** Undoes what a step did to some paths. Unless `exact`, every line that was written since stays. */
export function planUndo(memory: Memory, step: Step, paths: readonly string[], exact: boolean): Undoing {
  const how = exact ? "exact" : keepsOwnWords(step, paths) ? "add" : "take back";
  const wanted = applyEdits(
    emptyPlan(memory),
    paths.flatMap((path) => editFor(memory, step, path, how)),
  );
  const blocked = [...wanted.changes.keys()].filter(
    (path) => !memory.isWritable(path) || memory.document(path)?.tooLarge,
  );
  const edits = [...wanted.changes]
    // A file that moved must stay where it is if it cannot go back.
    .filter(([path, bytes]) => (bytes ? !blocked.includes(path) : blocked.length === 0))
    .map(([path, bytes]): FileEdit => (bytes ? { kind: "write", path, bytes } : { kind: "remove", path }));
  const restored = applyEdits(emptyPlan(memory), edits);
  const isRestored = (path: string): boolean => step.change.before.has(path) && restored.repaired.isRegular(path);
  // What was put back exactly is left at that.
  const isSettled = exact && paths.length === step.change.touched.size;
  const plan = isSettled ? restored : withIndexLines(restored, step, paths.filter(isRestored), exact ? paths : []);

  const standIns = (side: Memory, path: string): number => side.document(path)?.text.split(STAND_IN).length ?? 1;
  const renamed = new Set(paths.filter((path) => path.includes(STAND_IN)).map((path) => placeOf(memory, step, path)));
  const masked = [...plan.changes.keys()].filter(
    (path) => standIns(plan.repaired, path) > standIns(memory, path) || (renamed.has(path) && !memory.has(path)),
  );
  return { plan, masked, blocked, removesText: how !== "add" };
}
