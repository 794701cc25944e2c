// Finds the steps of a memory: in its commits, in its journal, and on disk.

import { findCommit, findRepository } from "../git/repository.js";
import { commitsUpTo, findTreeAt } from "../git/trees.js";
import { nameOfAuthor } from "../journal/author.js";
import { currentId } from "../journal/erase.js";
import { historyIn } from "../journal/history.js";
import { findJournal } from "../journal/place.js";
import { folderOf } from "../journal/scan.js";
import { AFTER, repositoryAt } from "../journal/store.js";
import { FIRST_PASS, unrecorded } from "../journal/write.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { pastUpTo, RECENT_VERSIONS } from "../memory/past.js";
import { storedQuery } from "../memory/query.js";
import { headOf, historyOf } from "../tree/capabilities.js";
import type { FileChange, History, Selection, Version } from "../tree/history.js";
import { EMPTY_TREE, type Entry, overlay, type Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { shown } from "../util/text.js";
import { partialStep, type Step, type StepHeader, stepBetween, stepOfVersion } from "./step.js";

/** The id of what differs on disk from the newest version. */
export const UNRECORDED = "unrecorded";

export const commitsOf = (memory: Memory): History | undefined => historyOf(headOf(treeOf(memory)));

/** How the journal's first version differs from the commit that it followed. It lists every note, and never changes. */
const firstChanges = storedQuery("first-version", (memory: Memory, ids): FileChange[] | null => {
  const [id = "", commit = ""] = ids.split(" ");
  const repository = findRepository(folderOf(memory));
  const [before, after] = [
    repository && findTreeAt(repository, commit),
    historyIn(findJournal(folderOf(memory)) ?? "")?.tree(id),
  ];
  if (!before || !after) return null;
  const { touched } = stepBetween(memory, happeningNow(id), before, after).change;
  return Array.from(touched, (path) => ({ path, before: before.files.get(path), after: after.files.get(path) }));
});

/** A journal that begins in a repository takes up from the commit of that time. */
function firstStep(memory: Memory, history: History, { id, time, by }: Version, commit: string | undefined): Step {
  const commits = commitsOf(memory);
  const changes = commit && commits ? firstChanges(memory, `${id} ${commit}`) : null;
  const heading = { id, time, by, source: "journal", isBeginning: !changes } as const;
  if (!changes || !commits) return stepBetween(memory, heading, EMPTY_TREE, history.tree(id));
  const side = (name: "before" | "after"): Map<string, Entry> =>
    new Map(changes.flatMap((change) => (change[name] ? [[change.path, change[name]]] : [])));
  const whole = once(() => commits.tree(commit as string));
  const past = { history: commits, versions: () => pastUpTo(historyOf(whole()) as History).versions() };
  return partialStep(memory, heading, [commits.treeOf(side("before")), history.treeOf(side("after"))], whole, past);
}

/** The steps of a history, newest first. `journal` is where it lies, unless it is the memory's commits. */
export function stepsIn(memory: Memory, history: History, selection: Selection, journal?: string): Step[] {
  // A journal's first version holds every note, and matters only beside commits.
  const needsFirst = !selection.withoutFirst || (journal && commitsOf(memory));
  const versions = history.versions(selection).filter(({ parent }) => parent || needsFirst);
  const isAll = (!selection.since && !selection.limit) || !versions.at(-1)?.parent;
  // The oldest of them have a past too, which only a loss has need of.
  const further = once(() =>
    isAll ? versions : history.versions({ limit: versions.length + RECENT_VERSIONS, withoutFirst: true }),
  );
  return versions.map((version, index) => {
    const follows = journal && version.subject.startsWith(AFTER) ? version.subject.slice(AFTER.length) : undefined;
    if (journal && !version.parent) return { ...firstStep(memory, history, version, follows), lastCommit: follows };
    const past = { history, versions: () => further().slice(index + 1, index + 1 + RECENT_VERSIONS) };
    return {
      ...stepOfVersion(memory, journal ? "journal" : "commit", version, past),
      lastCommit: follows,
      isBeginning: !!journal && version.by === FIRST_PASS,
    };
  });
}

export const happeningNow = (id: string): StepHeader => ({
  id,
  time: Date.now(),
  source: "journal",
  by: nameOfAuthor({}),
});

/** What differs on disk from the journal or, without one, from the last commit. */
export function unrecordedStep(memory: Memory, journal: string | undefined): (Step & { follows: string }) | undefined {
  const history = journal ? historyIn(journal) : commitsOf(memory);
  if (!history) return undefined;
  const changes = journal ? unrecorded(journal, memory) : undefined;
  if (changes?.size === 0) return undefined;
  const before = changes ? history.tree(history.latest) : (headOf(treeOf(memory)) ?? EMPTY_TREE);
  const after = changes ? overlay(before, changes) : treeOf(memory);
  return {
    ...stepBetween(memory, happeningNow(UNRECORDED), before, after, pastUpTo(history)),
    follows: history.latest,
  };
}

/** The history that ends in a version of the journal or a commit. */
function historyUpTo(memory: Memory, id: string, advice?: string): { history: History; journal?: string } {
  const journal = findJournal(folderOf(memory));
  const version =
    journal &&
    /^[\da-f]{4,}$/.test(id) &&
    historyIn(journal) &&
    findCommit(repositoryAt(journal), currentId(journal, id));
  const history = version && historyIn(journal, version);
  if (history) return { history, journal };
  const repository = findRepository(folderOf(memory));
  const commit = repository && findCommit(repository, id);
  if (commit) return { history: commitsUpTo(repository, commit) };
  const next = advice ?? `Take an id from: ${memory.command("log")}`;
  throw new DoctorError(`${shown(id)} is no change to this memory. ${next}`);
}

/** The last step up to a version, which is that version's own unless it touched no file of the memory. */
export function lastStepUpTo(memory: Memory, id: string, advice?: string): { step: Step | undefined; isOwn: boolean } {
  const { history, journal } = historyUpTo(memory, id, advice);
  const [step] = stepsIn(memory, history, { limit: 1 }, journal);
  return { step, isOwn: step?.id === history.latest };
}

/** An id from the list of changes, `A..B` for all that came after A up to B, or `A..` for all that came after A. */
export function findStep(memory: Memory, id: string): Step {
  const [from = "", to] = id.split("..");
  if (to !== undefined) {
    const { history } = historyUpTo(memory, from);
    const treeAt = ({ tree, latest }: History): Tree => tree(latest);
    const after = to ? treeAt(historyUpTo(memory, to).history) : treeOf(memory);
    return stepBetween(memory, happeningNow(id), treeAt(history), after, pastUpTo(history));
  }
  const found =
    id === UNRECORDED
      ? { step: unrecordedStep(memory, findJournal(folderOf(memory))), isOwn: true }
      : lastStepUpTo(memory, id);
  if (found.step && found.isOwn) return found.step;
  throw new DoctorError(`${shown(id)} changed no note. Take an id from: ${memory.command("log")}`);
}
