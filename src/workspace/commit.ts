// The judgement of a commit that is about to be made, for the hook, `check --staged` and the guard alike.
import { join } from "node:path";
import { SETTINGS_FILES } from "../config/config.js";
import { secretsInMessage } from "../engine/commit-message.js";
import type { Detection } from "../engine/detection.js";
import { judge, judgeMerge } from "../engine/judge.js";
import { knownSecrets } from "../engine/known-secrets.js";
import type { Repository } from "../git/repository.js";
import { stagedChange, treeAt } from "../git/trees.js";
import type { Change } from "../memory/change.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { EMPTY_TREE, partlyChanged, type Tree, touchedPaths } from "../tree/tree.js";
import { readIfPresent } from "../util/files.js";
import { withIndex } from "./indexed.js";
import { type Options, reviewStaged } from "./open.js";

interface CommitOptions extends Options {
  /** Whether the person has approved a change to the settings. */
  approved?: boolean | undefined;
  /** What would be committed, and the last commit. By default, the index and HEAD. */
  staged?: { tree: Tree; base: Tree };
  message?: string | undefined;
  cache?: boolean | undefined;
}

/** The commits that are being merged into HEAD. */
export const mergedCommits = ({ gitDir }: Repository): string[] =>
  readIfPresent(join(gitDir, "MERGE_HEAD"))?.match(/^[\da-f]{40,}/gm) ?? [];

/** Settings that a parent brings along were that parent's to approve. */
function hasSettingsOfParents(tree: Tree, parents: readonly Tree[]): boolean {
  const changed = parents.map((parent) => touchedPaths(parent, tree));
  return SETTINGS_FILES.every((path) => changed.some((paths) => !paths.includes(path)));
}

/** A message often names the very value that its commit removes. */
function inMessage(change: Change, message: string): Detection[] {
  const { before, after } = change;
  const shortened = change.shortened().map(({ path }) => path);
  const earlier = before.at(partlyChanged(EMPTY_TREE, treeOf(before), shortened));
  return secretsInMessage(after, message, knownSecrets(earlier));
}

/** Hands `conclude` what the commit answers for, while the cache is open. */
export function judgeCommit<T>(
  repository: Repository,
  { approved = false, staged = stagedChange(repository), message, cache = true, ...options }: CommitOptions,
  conclude: (memory: Memory, detections: Detection[]) => T,
): T {
  const review = reviewStaged(repository, approved, options, staged);
  const { after } = review.change;
  const merged = mergedCommits(repository).map((commit) => treeAt(repository, commit));

  function inFiles(): Detection[] {
    if (merged.length === 0) return judge(review);
    const { tree, base } = staged;
    const parents = [base, ...merged];
    const isAllowed = approved || hasSettingsOfParents(tree, parents);
    const alike = { ...options, layout: after.layout };
    return judgeMerge(
      review,
      parents.map((parent) => reviewStaged(repository, isAllowed, alike, { tree, base: parent })),
    );
  }

  const job = (): T => conclude(after, [...inFiles(), ...(message ? inMessage(review.change, message) : [])]);
  return cache ? withIndex(after, { dir: repository.dir, repository, of: "index" }, job) : job();
}
