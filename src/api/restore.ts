import { requireKnownLayout } from "../config/config.js";
import { emptyPlan } from "../edit/apply.js";
import { identifier, type Masked, mask, masked } from "../engine/mask.js";
import { latestLoss, lostPaths, wasEverThere } from "../journal/choose.js";
import { journalHistory } from "../journal/history.js";
import { findJournal } from "../journal/place.js";
import { record } from "../journal/record.js";
import { journalStatus } from "../journal/status.js";
import { type Step, shortId } from "../journal/step.js";
import { commitsOf, findStep, UNRECORDED } from "../journal/steps.js";
import { planUndo } from "../journal/undo.js";
import type { Memory } from "../memory/memory.js";
import type { Applied } from "../report/applied.js";
import { DoctorError } from "../util/errors.js";
import { shown } from "../util/text.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { withFolderIndex } from "../workspace/open.js";
import { type EditOptions, previewOrWrite } from "./carry-out.js";
import { pathTest } from "./path-option.js";

export interface RestoreOptions extends EditOptions {
  /** The change to undo, by its id in the log. By default, the latest loss whose text is still missing. */
  from?: string | undefined;
  /** Only this note, or the notes in this subfolder. */
  path?: string | undefined;
  /** Of the change, only the notes that lost most of their text. */
  lost?: boolean | undefined;
  /** Put back the old bytes alone, without what was written since. */
  exact?: boolean | undefined;
}

export interface Restored extends Applied {
  version: 1;
  /** The change that was undone. Absent if no text is missing. */
  from?: Masked | undefined;
  /** The files in which a secret could not come back. */
  masked: Masked[];
  /** The line that undoes this run. */
  undo?: Masked | undefined;
}

interface Choice {
  step: Step;
  paths: string[];
}

function choose(dir: string, memory: Memory, { from, path, lost }: RestoreOptions): Choice | undefined {
  if (from === "") throw new DoctorError("--from needs an id from the log");
  const isWanted = pathTest(dir, path);
  const step = from === undefined ? latestLoss(memory, isWanted) : findStep(memory, from);
  if (!step) {
    requireHistory(dir, memory);
    if (!path || wasEverThere(memory, isWanted)) return undefined;
    throw new DoctorError(
      `this memory never had a note at ${shown(path)}. Give the path from the memory's folder, as it stands in: ${memory.command("log", "--lost")}`,
    );
  }
  const touched = [...step.change.touched].filter(isWanted);
  if (path && touched.length === 0) throw new DoctorError(`the change ${from} did not touch ${shown(path)}`);
  return { step, paths: from && !lost ? touched : lostPaths(step, isWanted) };
}

/** Says why, rather than finding no loss in a history that cannot be read. */
function requireHistory(dir: string, memory: Memory): void {
  const { state, note } = journalStatus(memory);
  if (note && state !== "unwritable") throw new DoctorError(note);
  if (commitsOf(memory) || findJournal(dir)) return;
  throw new DoctorError(
    `${shown(dir)} has no commits and no journal, so there is nothing to restore from. To keep a journal, run: memfs-doctor install --harness NAME`,
  );
}

function restoreIn(dir: string, memory: Memory, options: RestoreOptions): Restored {
  const { dryRun, exact = false } = options;
  if (!dryRun) requireKnownLayout(memory.config);
  const choice = choose(dir, memory, options);
  const undoing = choice
    ? planUndo(memory, choice.step, choice.paths, exact)
    : { plan: emptyPlan(memory), masked: [], blocked: [], removesText: false };

  const before = dryRun || undoing.plan.changes.size === 0 ? undefined : record(memory, {}, options);
  if (before?.failure && undoing.removesText) {
    throw new DoctorError(
      `this would remove text that the journal cannot keep (${before.failure}), so nothing was changed`,
    );
  }
  const applied = previewOrWrite(dir, undoing.plan, "restore", options);
  const latest = before?.id && journalHistory(dir)?.latest;
  const safe = (text: string): Masked => mask(text, [memory, undoing.plan.repaired]);
  const id = (choice?.step.id === UNRECORDED && before?.id) || choice?.step.id;
  const reason = masked`it is read-only, too large, named in bytes that are not UTF-8, or no regular file in the memory's own folder`;
  return {
    version: 1,
    from: id === undefined ? undefined : id.includes("..") ? safe(id) : identifier(shortId(id)),
    ...applied,
    skipped: [...undoing.blocked.map((path) => ({ path: safe(path), reason })), ...applied.skipped],
    masked: undoing.masked.map(safe),
    undo: latest && latest !== before?.id ? safe(memory.command("restore", "--from", shortId(latest))) : undefined,
  };
}

/** Brings lost text back, from a memory's commits or its journal. The folder may be gone. */
export function restore(dir: string, options: RestoreOptions = {}): Restored {
  const { workspace, memory } = openEvenIfGone(dir, { layout: options.layout });
  return withFolderIndex(workspace, memory, () => restoreIn(workspace.dir, memory, options));
}
