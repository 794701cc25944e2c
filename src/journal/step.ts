// One change to a memory's notes, whether a commit or the journal holds it.

import { type Document, documentsOf } from "../markdown/document.js";
import type { Background, Past } from "../memory/background.js";
import { Change } from "../memory/change.js";
import { type Loss, lossesIn } from "../memory/lost-text.js";
import type { Memory } from "../memory/memory.js";
import type { Version } from "../tree/history.js";
import { EMPTY_TREE, type Entry, isRegular, partlyChanged, type Tree, touchedPaths } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { isWindows } from "../util/system.js";
import { isSameText } from "./masking.js";

export const shortId = (id: string): string => id.slice(0, 12);

export interface Heading {
  id: string;
  time: number;
  source: "commit" | "journal";
  by: string;
}

export interface Step extends Heading {
  /** It holds only the notes that it touched. */
  change: Change;
  /** Every file as it was before. */
  wholeBefore(): Tree;
  background: Background;
  losses(): Loss[];
}

export const documentIn = (tree: Tree, path: string): Document | undefined => documentsOf(tree, [path])[0];

/** A repository can hold a path that leads out of the folder, though git would never check it out. */
const staysInside = (path: string): boolean =>
  path.split(isWindows ? /[/\\:]/ : "/").every((name) => !/^(\.{0,2}|\.git)$/i.test(name));

const notesAmong = (files: Iterable<readonly [string, Entry | undefined]>, memory: Memory): Map<string, Entry> =>
  new Map(
    [...files].filter(
      (file): file is [string, Entry] => isRegular(file[1]) && memory.isNote(file[0]) && staysInside(file[0]),
    ),
  );

function stepOf(
  memory: Memory,
  heading: Heading,
  [before, after]: [Tree, Tree],
  wholeBefore: () => Tree,
  past?: Past,
): Step {
  for (const tree of [before, after]) tree.prefetch?.([...tree.files.keys()]);
  const change = new Change(memory.at({ ...before, origin: undefined }), memory.at({ ...after, origin: undefined }));
  const background: Background = {
    notes: () => [...notesAmong(wholeBefore().files, memory).keys()],
    past,
  };
  return { ...heading, change, wholeBefore, background, losses: once(() => lossesIn(change, { background })) };
}

/** The step that a version of a history made. */
export function stepOfVersion(memory: Memory, source: Heading["source"], version: Version, past: Past): Step {
  const { id, time, by, parent, changes } = version;
  const edits = changes.filter(({ before, after }) => before?.id !== after?.id);
  const side = (name: "before" | "after"): Tree =>
    past.history.treeOf(
      notesAmong(
        edits.map((edit) => [edit.path, edit[name]] as const),
        memory,
      ),
    );
  const wholeBefore = once(() => (parent ? past.history.tree(parent) : EMPTY_TREE));
  return stepOf(memory, { id, time, source, by }, [side("before"), side("after")], wholeBefore, past);
}

/** The step between any two trees, of which one may be masked. */
export function stepBetween(memory: Memory, heading: Heading, before: Tree, after: Tree, past?: Past): Step {
  const notesOf = (tree: Tree): Tree => ({ ...tree, files: notesAmong(tree.files, memory) });
  const [old, updated] = [notesOf(before), notesOf(after)];
  const touched = touchedPaths(old, updated);
  const inBoth = new Set(touched.filter((path) => old.files.has(path) && updated.files.has(path)));
  for (const tree of [old, updated]) tree.prefetch?.([...inBoth]);
  const paths = touched.filter(
    (path) => !inBoth.has(path) || !isSameText(documentIn(old, path), documentIn(updated, path)),
  );
  const part = (tree: Tree): Tree => partlyChanged(EMPTY_TREE, tree, paths);
  return stepOf(memory, heading, [part(old), part(updated)], () => before, past);
}
