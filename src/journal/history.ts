import { commitsUpTo } from "../git/trees.js";
import type { History } from "../tree/history.js";
import { EMPTY_TREE, NO_CONTENT } from "../tree/tree.js";
import { orNothing } from "../util/errors.js";
import { findJournal, readLabel } from "./place.js";
import { repositoryAt, tipOf } from "./store.js";

/** Throws if the journal is in a newer format. */
export function historyIn(journal: string, tip = tipOf(journal)): History | undefined {
  readLabel(journal);
  return tip === undefined ? undefined : commitsUpTo(repositoryAt(journal), tip);
}

/** A history that tells nothing where it cannot be read, for the rules, whose verdict must not depend on the journal's health. */
export function forgiving(history: History): History {
  const treeOf: History["treeOf"] = (files) => {
    const tree = history.treeOf(files);
    return { ...tree, read: (path) => orNothing(() => tree.read(path)) ?? NO_CONTENT };
  };
  return {
    latest: history.latest,
    versions: (selection) => orNothing(() => history.versions(selection)) ?? [],
    tree: (id) => orNothing(() => history.tree(id)) ?? EMPTY_TREE,
    treeOf,
  };
}

/** The versions in a folder's journal. It never throws. */
export const journalHistory = (dir: string): History | undefined =>
  orNothing(() => {
    const journal = findJournal(dir);
    const history = journal && historyIn(journal);
    return history ? forgiving(history) : undefined;
  });
