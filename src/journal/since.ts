// The step from a version of the journal to the memory as it is now.

import { isNameable } from "../engine/mask.js";
import { changeTo } from "../engine/open.js";
import { gitFields } from "../git/git.js";
import { rawChanges } from "../git/raw-diff.js";
import { commitsUpTo } from "../git/trees.js";
import type { Change } from "../memory/change.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { HISTORY, VERSIONED, WORK_TREE } from "../tree/capabilities.js";
import { type Content, type Entry, overlay, type Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { programByPath } from "../util/program.js";
import { commandLine } from "../util/shell.js";
import { shortId } from "../util/text.js";
import { forgiving } from "./history.js";
import { folderOf } from "./scan.js";
import { repositoryAt } from "./store.js";

/** What each file that has changed held before. `undefined` for one that did not exist. */
export type Earlier = ReadonlyMap<string, Content | undefined>;

export function earlierFiles(journal: string, from: string, to: string): Earlier {
  const repository = repositoryAt(journal);
  const changes = [...rawChanges(gitFields(repository, ["diff-tree", "-r", "-z", "--no-renames", from, to, "--"]))];
  const files = new Map(changes.flatMap(({ path, before }): [string, Entry][] => (before ? [[path, before]] : [])));
  const tree = commitsUpTo(repository, from).treeOf(files);
  tree.prefetch?.([...files.keys()]);
  return new Map(changes.map(({ path, before }) => [path, before && tree.read(path)]));
}

/** For more notes than this, the line asks for the change's loss in place of naming each. */
const MAX_NAMED = 2;

/** The line that undoes what a change did to some notes, and leaves its other edits alone. It needs no PATH. */
export function restoreLine(memory: Memory, id: string, paths: readonly string[]): string {
  const { config, layout } = memory;
  // Old text goes back the same way in any layout, so one that is only assumed need not stop the line.
  const named = config.certainty === "assumed" ? ["--layout", layout.name] : [];
  const restore = [...programByPath(), "restore", folderOf(memory), "--from", id, ...named];
  if (paths.length > MAX_NAMED || !paths.every((path) => isNameable(path, memory)))
    return commandLine([...restore, "--lost"]);
  return commandLine(...paths.map((path) => [...restore, "--path", path.replace(/^-/, "./-")]));
}

interface VersionRange {
  journal: string;
  from: string;
  to: string;
  /** Whether `from` is the version right before `to`. */
  isOneStep: boolean;
  earlier: Earlier;
}

export function changeOver(memory: Memory, { journal, from, to, isOneStep, earlier }: VersionRange): Change {
  const dir = folderOf(memory);
  const restoreCommand = (paths: readonly string[]): string =>
    restoreLine(memory, isOneStep ? shortId(to) : `${shortId(from)}..${shortId(to)}`, paths);
  const history = once(() => forgiving(commitsUpTo(repositoryAt(journal), from)));
  const base: Tree = {
    ...overlay(treeOf(memory), new Map(Array.from(earlier, ([path, content]) => [path, content?.bytes]))),
    origin: {
      ...treeOf(memory).origin,
      dir,
      ...WORK_TREE.is(undefined),
      ...VERSIONED.is({ id: () => from, restoreCommand }),
      ...HISTORY.is(history),
    },
  };
  return changeTo(memory, base);
}
