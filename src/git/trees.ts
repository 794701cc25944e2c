import { HISTORY, VERSIONED } from "../tree/capabilities.js";
import type { History } from "../tree/history.js";
import { EMPTY_TREE, type Entry, isRegular, NO_CONTENT, type Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { isMarkdown } from "../util/paths.js";
import { commandLine, pathspec } from "../util/shell.js";
import { shown } from "../util/text.js";
import { blobStore } from "./blobs.js";
import { git, gitFields } from "./git.js";
import { commitHistory } from "./history.js";
import { originIn } from "./origin.js";
import { modeOf, rawChanges } from "./raw-diff.js";
import { findCommit, memoryPathspec, type Repository } from "./repository.js";

// A path marked with `git add -N` is in the index, but will not be in the commit.
const DIFF_INDEX = [
  "diff-index",
  "--cached",
  "--raw",
  "-z",
  "--no-renames",
  "--ita-invisible-in-index",
  "--ignore-submodules=none",
];

/** Each fetch starts git. A reader that needs this many is served faster by one fetch of every note. */
const MAX_SINGLE_FETCHES = 10;

function blobTree(repository: Repository, files: ReadonlyMap<string, Entry>): Tree {
  const store = blobStore(repository);
  const idOf = (path: string): string | undefined => (isRegular(files.get(path)) ? files.get(path)?.id : undefined);
  const prefetch = (paths: readonly string[]): void => store.want(paths.flatMap((path) => idOf(path) ?? []));
  let fetches = 0;
  return {
    files,
    read(path) {
      const id = idOf(path);
      if (!id) return NO_CONTENT;
      if (!store.has(id) && ++fetches === MAX_SINGLE_FETCHES) prefetch([...files.keys()].filter(isMarkdown));
      return store.get(id);
    },
    prefetch,
  };
}

export const commitsUpTo = (repository: Repository, commit: string): History =>
  commitHistory(repository, commit, {
    tree: (id) => treeAt(repository, id),
    treeOf: (files) => blobTree(repository, files),
  });

export function treeAt(repository: Repository, commit: string): Tree {
  const { prefix } = repository;
  const files = new Map<string, Entry>();
  for (const field of gitFields(repository, ["ls-tree", "-rz", commit, ...memoryPathspec(repository)])) {
    const tab = field.indexOf("\t");
    const entry = { mode: modeOf(field.slice(0, 6)), id: field.slice(field.indexOf(" ", 7) + 1, tab) };
    files.set(field.slice(tab + 1 + prefix.length), entry);
  }
  const tree = blobTree(repository, files);
  const id = once(() => (/^[\da-f]{40,}$/.test(commit) ? commit : (findCommit(repository, commit) ?? commit)));
  return {
    ...tree,
    origin: {
      ...originIn(repository, tree, ["ls-tree", "-rz", "--name-only", commit]),
      ...HISTORY.is(once(() => commitsUpTo(repository, id()))),
      ...VERSIONED.is({
        id,
        restoreCommand: (paths) =>
          commandLine(["git", "-C", repository.dir, "checkout", id().slice(0, 12), "--", ...paths.map(pathspec)]),
      }),
    },
  };
}

/** Nothing if there is no such commit, as before the first one or after it was pruned. */
export function findTreeAt(repository: Repository, commit: string): Tree | undefined {
  try {
    return treeAt(repository, commit);
  } catch (error) {
    // Asked only now, to spare the usual case a git call.
    if (findCommit(repository, commit)) throw error;
    return undefined;
  }
}

/** What git would commit now, and the commit that it would follow. */
export function stagedChange(repository: Repository): { tree: Tree; base: Tree } {
  const head = findTreeAt(repository, "HEAD");
  const since = head ? "HEAD" : git(repository, ["hash-object", "-t", "tree", "--stdin"]).toString().trim();
  const diff = gitFields(repository, [...DIFF_INDEX, since, ...memoryPathspec(repository)]);
  const files = new Map(head?.files);
  for (const { path, after: entry, unmerged } of rawChanges(diff)) {
    if (unmerged) throw new DoctorError(`${shown(path)} has an unresolved conflict. Resolve it, then git add it`);
    if (entry) files.set(path.slice(repository.prefix.length), entry);
    else files.delete(path.slice(repository.prefix.length));
  }
  const tree = blobTree(repository, files);
  const origin = { ...originIn(repository, tree, ["ls-files", "-z"]), ...HISTORY.is(HISTORY.of(head)) };
  return { tree: { ...tree, origin }, base: head ?? EMPTY_TREE };
}
