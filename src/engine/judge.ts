import { settingsFilesOf } from "../config/settings.js";
import type { LayoutName } from "../layouts/index.js";
import { Change } from "../memory/change.js";
import { Memory } from "../memory/memory.js";
import type { Review } from "../memory/rule.js";
import { type Tree, touchedPaths } from "../tree/tree.js";
import { INDEX } from "../util/paths.js";
import { type Result, resultOf } from "./findings.js";
import { answerable } from "./new-problems.js";
import { openMemory } from "./open.js";
import { type Detection, runChecks, runReviews } from "./run-rules.js";
import { Scope } from "./scope.js";

export interface LintOptions {
  /** By default, the layout is told from the settings, Letta's policy file and the files. */
  layout?: LayoutName | undefined;
  /** Judge the change as the hook judges a commit: by the base's settings, and refusing a change to them. */
  asCommit?: boolean;
  /** With `asCommit`: the person has approved a change to the settings, so the new ones apply. */
  approved?: boolean;
}

/** Whether all files now fall under terms that they were not judged by before. */
export function changesTerms({ before, after, touched }: Change): boolean {
  const becomesV2 = after.layout.name === "letta" && !before.has(INDEX) && after.has(INDEX);
  return becomesV2 || settingsFilesOf(after.layout).some((path) => touched.has(path));
}

/** What a change answers for. */
export function judge(review: Review): Detection[] {
  const { change, settingsChange } = review;
  const { before, after } = change;
  // A refused change to the settings alters nothing, so it does not make old problems the commit's own.
  const whole =
    before.paths.length === 0 || (changesTerms(change) && (settingsChange !== "refuse" || !before.has(INDEX)));
  const found = runChecks(after, whole ? new Scope(after) : new Scope(after, [], change), change);
  return [...runReviews(review), ...(whole ? found : answerable(change, found))];
}

export function reviewOf(tree: Tree, base: Tree, { layout, asCommit, approved }: LintOptions): Review {
  const settingsChange = asCommit ? (approved ? "allow" : "refuse") : "warn";
  // One fetch for nearly all that a small change reads.
  const likely = [...touchedPaths(base, tree).slice(0, 1000), INDEX];
  for (const each of [base, tree]) each.prefetch?.(likely);
  const after = openMemory(tree, { layout, base, settingsFrom: settingsChange === "refuse" ? base : tree });
  if (likely.slice(0, -1).some(after.layout.isCore)) tree.prefetch?.(after.paths.filter(after.layout.isCore));
  return { change: new Change(new Memory(base, after), after), settingsChange };
}

export const lintWhole = (memory: Memory): Result => resultOf(memory, runChecks(memory, new Scope(memory)));

/** Checks a memory. Given the tree before a change, it keeps what that change answers for. */
export function lint(tree: Tree, base?: Tree, options: LintOptions = {}): Result {
  if (!base) return lintWhole(openMemory(tree, { layout: options.layout }));
  const review = reviewOf(tree, base, options);
  return resultOf(review.change.after, judge(review));
}
