import { EMPTY_TREE, type Entry, isRegular, NO_CONTENT, type Place, type Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { isMarkdown } from "../util/paths.js";
import { shown } from "../util/text.js";
import { blobStore } from "./blobs.js";
import { git, gitFields } from "./git.js";
import { placeIn } from "./origin.js";
import { modeOf, rawChanges } from "./raw-diff.js";
import { findCommit, memoryPathspec, type Repository } from "./repository.js";

const LIST_TREE = ["ls-tree", "-rz"];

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

/** What `stagedChange` asks git about a memory at the top of its repository. */
export const STAGED_QUESTIONS = [LIST_TREE, DIFF_INDEX].map((command) => [...command, "HEAD", "--"].join(" "));

/** Each fetch starts git. A reader that needs this many is served faster by one fetch of every note. */
const MAX_SINGLE_FETCHES = 10;

export function blobTree(repository: Repository, files: ReadonlyMap<string, Entry>, place?: Place): Tree {
  const store = blobStore(repository);
  const idOf = (path: string): string | undefined => (isRegular(files.get(path)) ? files.get(path)?.id : undefined);
  const prefetch = (paths: readonly string[]): void => store.want(paths.flatMap((path) => idOf(path) ?? []));
  let fetches = 0;
  return {
    files,
    place,
    read(path) {
      const id = idOf(path);
      if (!id) return NO_CONTENT;
      if (!store.has(id) && ++fetches === MAX_SINGLE_FETCHES) prefetch([...files.keys()].filter(isMarkdown));
      return store.get(id);
    },
    prefetch,
  };
}

export function commitTree(repository: Repository, commit: string): Tree {
  const { prefix } = repository;
  const files = new Map<string, Entry>();
  for (const field of gitFields(repository, [...LIST_TREE, commit, ...memoryPathspec(repository)])) {
    const tab = field.indexOf("\t");
    const entry = { mode: modeOf(field.slice(0, 6)), id: field.slice(field.indexOf(" ", 7) + 1, tab) };
    files.set(field.slice(tab + 1 + prefix.length), entry);
  }
  const place = placeIn(repository, commit, ["ls-tree", "-rz", "--name-only", commit]);
  return blobTree(repository, files, { ...place, commit: once(() => findCommit(repository, commit)) });
}

/** Nothing if there is no such commit, as before the first one or after it was pruned. */
export function findCommitTree(repository: Repository, commit: string): Tree | undefined {
  try {
    return commitTree(repository, commit);
  } catch (error) {
    // Asked only now, to spare the usual case a git call.
    if (findCommit(repository, commit)) throw error;
    return undefined;
  }
}

/** What git would commit now, and the commit that it would follow. */
export function stagedChange(repository: Repository): { tree: Tree; base: Tree } {
  const head = findCommitTree(repository, "HEAD");
  const since = head ? "HEAD" : git(repository, ["hash-object", "-t", "tree", "--stdin"]).toString().trim();
  const diff = gitFields(repository, [...DIFF_INDEX, since, ...memoryPathspec(repository)]);
  const files = new Map(head?.files);
  for (const { path, entry, unmerged } of rawChanges(diff)) {
    if (unmerged) throw new DoctorError(`${shown(path)} has an unresolved conflict. Resolve it, then git add it`);
    if (entry) files.set(path.slice(repository.prefix.length), entry);
    else files.delete(path.slice(repository.prefix.length));
  }
  const place = placeIn(repository, head && "HEAD", ["ls-files", "-z"]);
  return { tree: blobTree(repository, files, place), base: head ?? EMPTY_TREE };
}
