import { lstatSync, statSync } from "node:fs";
import { join } from "node:path";
import { requireKnownLayout } from "../config/config.js";
import { emptyPlan, type Plan } from "../edit/apply.js";
import { diffOf } from "../edit/diff.js";
import { planUndo, type Request, type Undoing } from "../edit/restore/plan.js";
import { identifier, type Masked, mask, masked } from "../engine/mask.js";
import { holds } from "../facts/parts.js";
import { type Choice, factsHolding, latestLosses, lostIn } from "../history/choose.js";
import { withdrawStanding } from "../history/excuses.js";
import { commitsOf, findStep, UNRECORDED } from "../history/steps.js";
import { timelineOf } from "../history/timeline.js";
import { maskedPlaceOf, resolverFor } from "../history/unmask.js";
import { isOurCommand } from "../journal/author.js";
import { journalHistory } from "../journal/history.js";
import { STAND_IN } from "../journal/masking.js";
import { findJournal } from "../journal/place.js";
import { record } from "../journal/record.js";
import { journalStatus } from "../journal/status.js";
import { coreOf } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import type { Applied } from "../report/applied.js";
import { unique } from "../util/collections.js";
import { DoctorError, orNothing } from "../util/errors.js";
import { ancestorsOf } from "../util/paths.js";
import { shortId, shown } from "../util/text.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { withFolderIndex } from "../workspace/open.js";
import { carryOut, type EditOptions } from "./carry-out.js";
import { pathTest } from "./path-option.js";

export interface RestoreOptions extends EditOptions {
  /** The change to undo, by its id in the log. By default, the latest accident that stands, or else the latest loss. */
  from?: string | undefined;
  /** Only this note, or the notes in this subfolder. */
  path?: string | undefined;
  /** Only the latest change to the facts that hold this text, in any case. */
  grep?: string | undefined;
  /** Of the change, only the facts that it lost: by accident, or else in any way. */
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
  /** The files into which a secret came back. */
  secrets: Masked[];
  /** The line that undoes this run. */
  undo?: Masked | undefined;
}

/** The changes that the options may mean, likeliest first. */
function* choices(dir: string, memory: Memory, { from, path, lost, grep }: RestoreOptions): Generator<Choice> {
  const isWanted = pathTest(dir, path);
  if (from !== undefined) {
    const step = findStep(memory, from);
    const paths = [...step.change.touched].filter(isWanted);
    if (path && paths.length === 0) throw new DoctorError(`the change ${from} did not touch ${shown(path)}`);
    yield grep ? factsHolding(step, holds(grep), isWanted) : lost ? lostIn(memory, step, isWanted) : { step, paths };
    return;
  }
  if (!grep) yield* latestLosses(memory, isWanted);
  for (const step of grep ? timelineOf(memory) : []) {
    const choice = factsHolding(step, holds(grep as string), (each) => step.paths.has(each) && isWanted(each));
    if (choice.paths.length > 0) yield choice;
  }
  requireHistory(dir, memory);
  if (!path || memory.notes.some(isWanted) || timelineOf(memory).some(({ paths }) => [...paths].some(isWanted))) return;
  throw new DoctorError(
    `this memory never had a note at ${shown(path)}. Give the path from the memory's folder, as it stands in: ${memory.command("log", "--lost")}`,
  );
}

function scopeOf({ step }: Choice, { exact, grep, from, lost }: RestoreOptions): Request["what"] {
  if (exact) return "exact";
  if (grep || isOurCommand(step.by)) return "all";
  return from && !lost ? "change" : "lost";
}

/** A symlink that is newer than all that it leads to has taken a note's place. What it leads to never was that note. */
function isBehindNewLink(dir: string, path: string): boolean {
  const writtenAt = (each: string): number => orNothing(() => statSync(join(dir, each)).mtimeMs) ?? 0;
  return [path, ...ancestorsOf(path)].some((each) => {
    const link = orNothing(() => lstatSync(join(dir, each)));
    return (
      !!link?.isSymbolicLink() &&
      link.mtimeMs >= Math.max(...[path, ...ancestorsOf(path)].filter((below) => below.startsWith(each)).map(writtenAt))
    );
  });
}

/** Unasked, a loss of which nothing can be put back is passed over, so that it does not hide those before it. */
function choose(dir: string, memory: Memory, options: RestoreOptions): (Choice & Undoing) | undefined {
  const { from, grep, exact } = options;
  if (from === "") throw new DoctorError("--from needs an id from the log");
  if (grep?.trim() === "") throw new DoctorError("--grep needs some text");
  if (grep && exact) throw new DoctorError("--exact puts back whole notes, so it does not go with --grep");
  for (const choice of choices(dir, memory, options)) {
    const request = {
      ...choice,
      what: scopeOf(choice, options),
      resolve: resolverFor(memory, choice.step),
      isBlocked: (path: string) => isBehindNewLink(dir, path),
    };
    const undoing = planUndo(memory, choice.step, request);
    if (from || grep || undoing.plan.changes.size + undoing.blocked.length > 0) return { ...choice, ...undoing };
  }
  return undefined;
}

/** The notes of a plan that have more of something than they had. */
const gaining = ({ changes, original, repaired }: Plan, amount: (memory: Memory, path: string) => number): string[] =>
  [...changes.keys()].filter((path) => amount(repaired, path) > amount(original, path));

const masksIn = (memory: Memory, path: string): number => memory.document(path)?.text.split(STAND_IN).length ?? 1;
const secretsIn = (memory: Memory, path: string): number => memory.document(path)?.secrets.length ?? 0;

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
  const { dryRun } = options;
  if (!dryRun) requireKnownLayout(memory.config);
  const choice = choose(dir, memory, options);
  const undoing = choice ?? { plan: emptyPlan(memory), blocked: [], removesText: false };

  const before = dryRun || undoing.plan.changes.size === 0 ? undefined : record(memory, {}, options);
  if (before?.failure && undoing.removesText) {
    throw new DoctorError(
      `this would remove text that the journal cannot keep (${before.failure}), so nothing was changed`,
    );
  }
  // Whoever names a fact by a word has not seen what takes its place.
  const diff = options.grep && !dryRun ? diffOf(undoing.plan) : undefined;
  const applied = carryOut(dir, undoing.plan, "restore", options);
  if (before)
    withdrawStanding(
      dir,
      undoing.plan.repaired,
      applied.files.map(({ path }) => path),
    );
  const renamed = (choice?.paths ?? []).filter((path) => path.includes(STAND_IN));
  const newNames = renamed
    .map((path) => maskedPlaceOf(memory, (choice as Choice).step, path))
    .filter((path) => !memory.has(path));
  const latest = before?.id && journalHistory(dir)?.latest;
  const safe = (text: string): Masked => mask(text, [memory, undoing.plan.repaired]);
  const id = (choice?.step.id === UNRECORDED && before?.id) || choice?.step.id;
  const reason = masked`it is read-only, too large, named in bytes that are not UTF-8, or no regular file in the memory's own folder`;
  return {
    version: 1,
    from: id === undefined ? undefined : id.includes("..") ? safe(id) : identifier(shortId(id)),
    ...applied,
    diff: diff && applied.skipped.length === 0 ? diff : applied.diff,
    skipped: [...undoing.blocked.map((path) => ({ path: safe(path), reason })), ...applied.skipped],
    masked: unique([...gaining(undoing.plan, masksIn), ...newNames]).map(safe),
    secrets: gaining(undoing.plan, secretsIn).map(safe),
    undo: latest && latest !== before?.id ? safe(memory.command("restore", "--from", shortId(latest))) : undefined,
  };
}

/** Brings lost text back, from a memory's commits or its journal. The folder may be gone. */
export function restore(dir: string, options: RestoreOptions = {}): Restored {
  const { workspace, memory } = openEvenIfGone(dir, { layout: options.layout });
  return withFolderIndex(workspace, memory, () => restoreIn(workspace.dir, memory, options));
}

/** Whether any of the text that a change lost can be put back, and then be loaded: `split` makes no room in a harness's own format. */
export function canRestore(dir: string, memory: Memory, from: string): boolean {
  const plan = choose(dir, memory, { from, lost: true })?.plan;
  const overflows = (each: Memory): boolean =>
    coreOf(each).gauges.some(({ path, used, cap }) => used > cap && plan?.changes.has(path ?? ""));
  return !!plan?.changes.size && !(memory.layout.ownedByHarness && !memory.layout.only && overflows(plan.repaired));
}

/** Of several memories, the one in which `restore` has the most pressing thing to undo. */
export function firstToRestore(dirs: readonly string[], options: RestoreOptions): string | undefined {
  const found = dirs.flatMap((dir) => {
    const choice = orNothing(() => {
      const { workspace, memory } = openEvenIfGone(dir);
      return withFolderIndex(workspace, memory, () => choose(workspace.dir, memory, options));
    });
    return choice ? { dir, ...choice } : [];
  });
  return found.sort((a, b) => Number(!a.isAccident) - Number(!b.isAccident) || b.step.time - a.step.time)[0]?.dir;
}
