// One change to a memory's notes, whether a commit or the journal holds it.

import type { AccidentSign } from "../facts/accident.js";
import type { Fact } from "../facts/parts.js";
import { isOurCommand } from "../journal/author.js";
import { isSameText } from "../journal/masking.js";
import { folderOf } from "../journal/scan.js";
import { type Document, documentIn } from "../markdown/document.js";
import { Change } from "../memory/change.js";
import { type Background, type Loss, lossesIn } from "../memory/losses.js";
import type { Memory } from "../memory/memory.js";
import type { Past } from "../memory/past.js";
import type { Version } from "../tree/history.js";
import { EMPTY_TREE, type Entry, isRegular, partlyChanged, type Tree, touchedPaths } from "../tree/tree.js";
import { once, oncePer } from "../util/collections.js";
import { isWindows } from "../util/system.js";
import { excusesIn, FORGOTTEN, MEANT } from "./excuses.js";

export interface StepHeader {
  id: string;
  time: number;
  source: "commit" | "journal";
  by: string;
  /** The background writer of a harness that made all of it. */
  writer?: string | undefined;
  /** For a version of the journal, the memory's own last commit at the time. */
  lastCommit?: string | undefined;
  /** What was there when the journal began is no change. */
  isBeginning?: boolean;
}

export interface Step extends StepHeader {
  change: Change;
  background: Background;
  losses(): Loss[];
  /** The background writer of a harness that removed these facts. */
  writerOf(loss: Loss): string | undefined;
  isForgotten(fact: Fact): boolean;
  /** Set for an accident, which nothing that a harness or one of our commands does is. */
  signOf(loss: Loss): AccidentSign | "mass" | undefined;
}

/** A repository can hold a path that leads out of the folder, though git would never check it out. */
const staysInside = (path: string): boolean =>
  path.split(isWindows ? /[/\\:]/ : "/").every((name) => !/^(\.{0,2}|\.git)$/i.test(name));

const notesAmong = (files: Iterable<readonly [string, Entry | undefined]>, memory: Memory): Map<string, Entry> =>
  new Map(
    [...files].filter(
      (file): file is [string, Entry] => isRegular(file[1]) && memory.isNote(file[0]) && staysInside(file[0]),
    ),
  );

const excusesOf = oncePer((memory: Memory) => excusesIn(folderOf(memory)));

/** Judges a change to a memory, with all that is known of who removed what. */
export function stepOf(memory: Memory, header: StepHeader, change: Change, around: Background): Step {
  const excuseFor = excusesOf(memory);
  const background: Background = { ...around, isExcused: (fact, note) => excuseFor(fact, note) !== undefined };
  function writerOf({ path, facts }: Loss): string | undefined {
    const excuses = facts.map((fact) => excuseFor(fact, change.before.document(path) as Document));
    const known = excuses.find((reason) => reason && reason !== MEANT && reason !== FORGOTTEN);
    return header.writer ?? known ?? (excuses.includes(undefined) ? memory.layout.writerOf?.(path) : undefined);
  }
  const isHarnesses = ({ path }: Loss): boolean => !!(header.writer ?? memory.layout.writerOf?.(path));
  return {
    ...header,
    change,
    background,
    losses: once(() => lossesIn(change, background)),
    writerOf,
    isForgotten: (fact) => excuseFor(fact, change.before.document(fact.path) as Document) === FORGOTTEN,
    signOf: (loss) => (isOurCommand(header.by) || isHarnesses(loss) ? undefined : loss.sign()),
  };
}

/** The trees hold only the notes that differ. */
export function partialStep(
  memory: Memory,
  header: StepHeader,
  trees: [Tree, Tree],
  whole: () => Tree,
  past?: Past,
): Step {
  for (const tree of trees) tree.prefetch?.([...tree.files.keys()]);
  const open = (tree: Tree): Memory => memory.at({ ...tree, origin: undefined });
  const change = new Change(open(trees[0]), open(trees[1]));
  return stepOf(memory, header, change, { whole: once(() => open(whole())), past: () => past });
}

/** The step that a version of a history made. */
export function stepOfVersion(memory: Memory, source: StepHeader["source"], version: Version, past: Past): Step {
  const { id, time, by, subject, parent, changes } = version;
  const writer = source === "commit" ? memory.layout.writerOfCommit?.({ author: by, subject }) : undefined;
  const edits = changes.filter(({ before, after }) => before?.id !== after?.id);
  const side = (name: "before" | "after"): Tree =>
    past.history.treeOf(
      notesAmong(
        edits.map((edit) => [edit.path, edit[name]] as const),
        memory,
      ),
    );
  const wholeBefore = (): Tree => (parent ? past.history.tree(parent) : EMPTY_TREE);
  return partialStep(memory, { id, time, source, by, writer }, [side("before"), side("after")], wholeBefore, past);
}

/** The step between any two trees, of which one may be masked. */
export function stepBetween(memory: Memory, header: StepHeader, before: Tree, after: Tree, past?: Past): Step {
  const differing = touchedPaths(before, after);
  const notesOf = (tree: Tree): Tree => ({
    ...tree,
    files: notesAmong(
      differing.map((path) => [path, tree.files.get(path)] as const),
      memory,
    ),
  });
  const [old, updated] = [notesOf(before), notesOf(after)];
  const touched = differing.filter((path) => old.files.has(path) || updated.files.has(path));
  const inBoth = new Set(touched.filter((path) => old.files.has(path) && updated.files.has(path)));
  for (const tree of [old, updated]) tree.prefetch?.([...inBoth]);
  const paths = touched.filter(
    (path) => !inBoth.has(path) || !isSameText(documentIn(old, path), documentIn(updated, path)),
  );
  const part = (tree: Tree): Tree => partlyChanged(EMPTY_TREE, tree, paths);
  return partialStep(memory, header, [part(old), part(updated)], () => before, past);
}
