// Commits and the journal as one list, in which each edit stands once.
import { MissingObject } from "../git/blobs.js";
import { historyIn } from "../journal/history.js";
import { isSameText } from "../journal/masking.js";
import { findJournal } from "../journal/place.js";
import { folderOf } from "../journal/scan.js";
import type { Document } from "../markdown/document.js";
import type { Memory } from "../memory/memory.js";
import type { Selection } from "../tree/history.js";
import { groupBy } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import type { Step } from "./step.js";
import { commitsOf, stepsIn, UNRECORDED, unrecordedStep } from "./steps.js";

export interface Listed extends Step {
  /** The paths that it touched, without those whose edit another step shows. */
  paths: Set<string>;
  /** For what is not recorded yet, the version that it follows. */
  follows?: string;
}

export interface TimelineOptions extends Selection {
  /** Only the steps after this one. */
  after?: string | undefined;
  /** If given, a step that needs an object which the repository lacks is left out, and this is told why. */
  onUnreadable?: ((error: MissingObject) => void) | undefined;
}

function readWhole({ change }: Step): void {
  for (const side of [change.before, change.after]) side.documents(side.paths);
}

function isReadable(step: Step, onUnreadable: TimelineOptions["onUnreadable"]): boolean {
  if (!onUnreadable) return true;
  try {
    readWhole(step);
    return true;
  } catch (error) {
    if (!(error instanceof MissingObject)) throw error;
    onUnreadable(error);
    return false;
  }
}

function journaled(memory: Memory, selection: Selection): Step[] | undefined {
  const journal = findJournal(folderOf(memory));
  const history = journal && historyIn(journal);
  if (!history) return undefined;
  const versions = stepsIn(memory, history, { ...selection, withoutFirst: true }, journal);
  const steps = [unrecordedStep(memory, journal) ?? [], versions].flat();
  // Read now, so that damage shows here and the commits are still listed.
  for (const step of steps) readWhole(step);
  return steps;
}

/** Newest first. Times are whole seconds, and within one the journal knows which commit it came after. */
function interleaved(commits: readonly Step[], steps: readonly Step[]): Step[] {
  const positions = new Map(commits.map(({ id }, index) => [id, index]));
  const all: Step[] = [];
  let next = 0;
  for (const step of steps) {
    const known = positions.get(step.lastCommit ?? "");
    const isNewer = (index: number): boolean =>
      step.id !== UNRECORDED && (known === undefined ? (commits[index]?.time ?? 0) > step.time : index < known);
    while (isNewer(next)) all.push(commits[next++] as Step);
    all.push(step);
  }
  return all.concat(commits.slice(next));
}

/** Where a commit and the journal hold the same edit to a file, the one that shows it in more steps keeps it, or else the commit. */
function dropRepeats(path: string, oldestFirst: readonly Listed[]): void {
  const side = (step: Listed, name: "before" | "after"): Document | undefined => step.change[name].document(path);
  const areAlike = (a: Listed, b: Listed, name: "before" | "after"): boolean =>
    isSameText(side(a, name), side(b, name));
  let unmatched: Record<Step["source"], Listed[]> = { commit: [], journal: [] };
  for (const step of oldestFirst) {
    unmatched[step.source].push(step);
    const [commit, entry] = [unmatched.commit.at(-1), unmatched.journal.at(-1)];
    if (commit && entry && areAlike(commit, entry, "after")) {
      if (unmatched.commit.findLast((each) => areAlike(each, entry, "before"))) entry.paths.delete(path);
      else if (unmatched.journal.some((each) => areAlike(each, commit, "before"))) commit.paths.delete(path);
      unmatched = { commit: [], journal: [] };
    } else if (step.source === "journal") unmatched.commit = [];
  }
}

/** The steps that changed a note, newest first. It writes nothing, and leaves out a journal that it cannot read. */
export function timelineOf(memory: Memory, options: TimelineOptions = {}): Listed[] {
  const { after, onUnreadable, ...selection } = options;
  const history = commitsOf(memory);
  const commits = history ? stepsIn(memory, history, selection) : [];
  const journal = orNothing(() => journaled(memory, selection)) ?? [unrecordedStep(memory, undefined) ?? []].flat();
  const steps = interleaved(commits, journal).map((step) => ({
    ...step,
    paths: new Set(isReadable(step, onUnreadable) ? step.change.touched : []),
  }));
  const edits = steps.toReversed().flatMap((step) => Array.from(step.paths, (path) => ({ path, step })));
  for (const [path, own] of groupBy(edits, (edit) => edit.path))
    dropRepeats(
      path,
      own.map(({ step }) => step),
    );
  const end = steps.findIndex(({ id }) => id === after);
  return steps
    .slice(0, end < 0 ? undefined : end)
    .filter(({ paths, isBeginning }) => paths.size > 0 && !isBeginning)
    .slice(0, selection.limit);
}
