import { existsSync } from "node:fs";
import { findingOf } from "../engine/findings.js";
import { isNameable, named } from "../engine/mask.js";
import { type Detection, runReviews } from "../engine/run-rules.js";
import { approvalsIn, homeIn } from "../install/hook-paths.js";
import { Change } from "../memory/change.js";
import { lossIn } from "../memory/lost-text.js";
import { Memory } from "../memory/memory.js";
import { digest } from "../state/store.js";
import { findCommitTree } from "../tree/git-trees.js";
import { mergeBase, type Repository } from "../tree/repository.js";
import { unique } from "../util/collections.js";
import { readIfPresent } from "../util/files.js";
import { isMarkdown } from "../util/paths.js";
import { findingsItem } from "./finding-items.js";
import { naming } from "./git-items.js";
import { gitIn, type Item } from "./item.js";

export const isRewrite = ({ rule }: Detection): boolean => rule.id === "rewrite";

/** `erased` are further paths that lost text. */
export function lostTextItem(
  repository: Repository,
  change: Change,
  rewrites: readonly Detection[],
  erased: readonly string[] = [],
): Item | undefined {
  const rewritten = new Set(rewrites.flatMap(({ problem }) => problem.involves ?? [problem.path]));
  const paths = unique([...rewritten, ...erased]);
  const commit = change.before.tree.place?.commit?.();
  if (paths.length === 0 || !commit) return undefined;
  const nameable = paths.filter(isNameable);
  return {
    kind: "lost-text",
    paths,
    // A loss that was told while uncommitted is told again once it is committed.
    keys: paths.map((path) => digest(`lost ${path} ${commit} ${change.after.tree.place?.commit?.()}`)),
    heading:
      "MEMORY TEXT LOST. Unless that was meant, read what is new there, restore the old text with the line below, and add what was new again.",
    details: [
      ...rewrites.map((detection) => findingOf(change.after, detection).message),
      ...erased
        .filter((path) => !rewritten.has(path))
        .map((path) => `a forced update dropped text from ${named(path)}`),
    ],
    command:
      nameable.length > 0
        ? `${gitIn(repository.dir)} checkout ${commit.slice(0, 12)} ${naming(repository, nameable, `restore-${commit.slice(0, 1)}`)}`
        : undefined,
  };
}

/** The notes that a reset or a forced update only took text away from. An amend that rewords a line is no loss. */
function erasedBy(change: Change): string[] {
  const reverse = new Change(change.after, change.before);
  const paths = [...change.removed, ...change.modified].filter((path) => isMarkdown(path) && !change.renames.has(path));
  return paths.filter((path) => lossIn(change, path).lost > 2 * lossIn(reverse, path).lost + 2);
}

/** What the commits since the last turn did that no check of a single state can show. */
export function sinceLastTurn(repository: Repository, head: Memory, now: string, last: string): Item[] {
  const earlier = findCommitTree(repository, last);
  if (!earlier) return [];
  const change = new Change(new Memory(earlier, head), head);
  const found = runReviews({ change, settingsChange: "warn" });

  // Without our hook, nothing tells a change that the person approved from one that they did not.
  const approved = readIfPresent(approvalsIn(repository.commonDir))?.split("\n") ?? [];
  const isApproved = ({ rule, problem }: Detection): boolean =>
    rule.id === "config" &&
    (!existsSync(homeIn(repository.commonDir)) ||
      approved.includes(head.tree.files.get(problem.path)?.id ?? problem.path));
  const bypassed = found.filter((detection) => !isRewrite(detection) && !isApproved(detection));
  const forced = mergeBase(repository, last, now) !== last;
  return [
    ...(bypassed.length > 0
      ? [findingsItem("past-hook", "MEMORY CHANGED PAST THE HOOK, in files that belong to the person:", head, bypassed)]
      : []),
    ...[lostTextItem(repository, change, found.filter(isRewrite), forced ? erasedBy(change) : []) ?? []].flat(),
  ];
}
