// What fix, split, migrate, redact and restore share.

import { requireKnownLayout } from "../config/config.js";
import { type Plan, touchedFiles } from "../edit/apply.js";
import { diffOf } from "../edit/diff.js";
import { removeLeftovers, writePlan } from "../edit/write.js";
import { type Masked, mask } from "../engine/mask.js";
import { excuseAll, MEANT } from "../history/excuses.js";
import { inheritIndex } from "../index/memory-index.js";
import { recordAround } from "../journal/record.js";
import { Change } from "../memory/change.js";
import { type Memory, treeOf } from "../memory/memory.js";
import type { Applied } from "../report/applied.js";
import { partlyChanged, stampOf } from "../tree/tree.js";
import { DoctorError } from "../util/errors.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { openFolder } from "../workspace/open.js";
import { type LayoutChoice, openWorkspace, type Workspace } from "../workspace/workspace.js";

export interface EditOptions {
  /** Give the diff, and write nothing. */
  dryRun?: boolean | undefined;
  layout?: LayoutChoice;
  /** Set to false to record nothing in the journal. */
  journal?: boolean | undefined;
}

/** Opens a memory that a command may change. */
export function openToEdit(
  folder: string,
  { layout, dryRun }: EditOptions = {},
): { workspace: Workspace; memory: Memory } {
  const workspace = openWorkspace(folder);
  const memory = openFolder(workspace, { layout });
  if (memory.layout.ownedByHarness)
    throw new DoctorError(
      `${memory.layout.title} is kept in its harness's own format, so it is checked but never changed`,
    );
  if (!dryRun) requireKnownLayout(memory.config);
  return { workspace, memory };
}

function reopened(dir: string, { original, repaired }: Plan, { layout }: EditOptions): Memory {
  const { memory } = openEvenIfGone(dir, { layout, fallback: repaired.layout });
  if (memory.layout !== original.layout) return memory;
  // What was worked out about the files that are the same on disk still holds.
  const [old, now] = [treeOf(original), treeOf(memory)];
  const differs = (path: string): boolean => !stampOf(now, path) || stampOf(now, path) !== stampOf(old, path);
  return inheritIndex(
    memory.at(partlyChanged(old, now, [...original.paths, ...memory.paths].filter(differs))),
    original,
  );
}

/** Previews a plan, or writes it. */
export function carryOut(dir: string, plan: Plan, command: string, options: EditOptions): Applied {
  const { dryRun = false } = options;
  if (!dryRun) removeLeftovers(dir, plan.original.paths);
  const { written, skipped } =
    dryRun || plan.changes.size === 0
      ? { written: [...plan.changes.keys()], skipped: [] }
      : recordAround(
          plan.original,
          command,
          () => writePlan(dir, plan),
          () => reopened(dir, plan, options),
          options,
        );
  if (!dryRun && written.length > 0) excuseAll(dir, new Change(plan.original, plan.repaired), MEANT);
  const done = new Set(written);
  const hide = (text: string): Masked => mask(text, [plan.original, plan.repaired]);
  return {
    dryRun,
    files: touchedFiles(plan)
      .filter(({ path, from = path }) => done.has(from))
      .map(({ path, status, from }) => ({ path: hide(path), status, ...(from && { from: hide(from) }) })),
    diff: dryRun ? diffOf(plan) : [],
    skipped: skipped.map(({ path, reason }) => ({ path: hide(path), reason: hide(reason) })),
  };
}
