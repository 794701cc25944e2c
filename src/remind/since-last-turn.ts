import { existsSync } from "node:fs";
import type { Detection } from "../engine/detection.js";
import { secretsInHistory } from "../engine/history.js";
import { isNameable, named } from "../engine/mask.js";
import { runReviews } from "../engine/run-rules.js";
import { readBlobs } from "../git/blobs.js";
import { changesIn, EVERY_VERSION } from "../git/history.js";
import { mergeBase, type Repository } from "../git/repository.js";
import { findTreeAt, treeAt } from "../git/trees.js";
import { approvalKey, approvalsIn, homeIn } from "../install/hook-paths.js";
import { Change } from "../memory/change.js";
import { lossIn } from "../memory/lost-text.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { EMPTY_TREE } from "../tree/tree.js";
import { unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { readIfPresent } from "../util/files.js";
import { isMarkdown } from "../util/paths.js";
import { gitIn } from "../util/shell.js";
import { findingsItem } from "./finding-items.js";
import { naming } from "./git-items.js";
import type { Item } from "./item.js";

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
  const commit = treeOf(change.before).origin?.version?.();
  if (paths.length === 0 || !commit) return undefined;
  const nameable = paths.filter((path) => isNameable(path, change.after));
  return {
    kind: "lost-text",
    paths,
    // A loss that was told while uncommitted is told again once it is committed.
    keys: paths.map((path) => digest(`lost ${path} ${commit} ${treeOf(change.after).origin?.version?.()}`)),
    heading:
      "MEMORY TEXT LOST. Unless that was meant, read what is new there, restore the old text with the line below, and add what was new again.",
    details: [
      ...rewrites.map((detection) => detection.finding().message),
      ...erased
        .filter((path) => !rewritten.has(path))
        .map((path) => `a forced update dropped text from ${named(path, change.after)}`),
    ],
    command:
      nameable.length > 0
        ? `${gitIn(repository.dir)} checkout ${commit.slice(0, 12)} ${naming(repository, nameable, `restore-${commit[0]}`)}`
        : undefined,
  };
}

/** The notes that lost what the commits dropped by a forced update had added. An amend that rewords a line is no loss. */
function erasedBy(change: Change, fork: Memory): string[] {
  const { before, after } = change;
  const reverse = new Change(after, before);
  const linesIn = (memory: Memory, path: string): string[] => memory.document(path)?.text.split("\n") ?? [];
  return [...change.removed, ...change.modified].filter(isMarkdown).filter((path) => {
    if (treeOf(fork).files.get(path)?.id === treeOf(before).files.get(path)?.id) return false;
    const elsewhere = new Set([...linesIn(fork, path), ...linesIn(after, path)]);
    return (
      linesIn(before, path).some((line) => !elsewhere.has(line)) &&
      lossIn(change, path).lost > 2 * lossIn(reverse, path).lost + 2
    );
  });
}

/** Secrets that one of these commits added, and a later one took out again. */
function buriedSecrets(repository: Repository, { before, after }: Change, range: readonly string[]): Item | undefined {
  const interim = changesIn(repository, [...EVERY_VERSION, ...range]).filter(
    ({ path, after: entry }) => entry?.id !== treeOf(after).files.get(path)?.id,
  );
  const { findings } = secretsInHistory(after, interim, (ids) => readBlobs(repository, ids), treeOf(before));
  const buried = findings.filter(({ path }) => !after.document(path)?.secrets.length);
  if (buried.length === 0) return undefined;
  return {
    kind: "past-hook",
    paths: unique(buried.map(({ path }) => path)),
    keys: buried.map(({ path, commit }) => digest(`buried ${path} ${commit}`)),
    heading: "A SECRET WAS COMMITTED, and stays in the history although it was removed. Tell the person to rotate it.",
    details: buried.slice(0, 10).map(({ message, commit }) => `in commit ${commit?.slice(0, 12)}, ${message}`),
    total: buried.length,
  };
}

export interface LastTurn {
  commit: string;
  onSameBranch: boolean;
}

/** What the commits since the last turn did that no check of a single state can show. */
export function sinceLastTurn(repository: Repository, head: Memory, now: string, last: LastTurn): Item[] {
  const earlier = findTreeAt(repository, last.commit);
  const fork = earlier && mergeBase(repository, last.commit, now);
  const forced = fork !== last.commit;
  // Another branch has other text, and that is no loss.
  if (!earlier || (forced && !last.onSameBranch)) return [];
  const change = new Change(head.at(earlier), head);
  const found = runReviews({ change, settingsChange: "warn" });

  // Without our hook, nothing tells a change that the person approved from one that they did not.
  const approved = readIfPresent(approvalsIn(repository.commonDir))?.split("\n") ?? [];
  const isApproved = ({ rule, problem }: Detection): boolean =>
    rule.id === "config" &&
    (!existsSync(homeIn(repository.commonDir)) || approved.includes(approvalKey(treeOf(head), problem.path)));
  const bypassed = found.filter((detection) => !isRewrite(detection) && !isApproved(detection));
  const erased = forced ? erasedBy(change, head.at(fork ? treeAt(repository, fork) : EMPTY_TREE)) : [];
  const heading = "MEMORY CHANGED PAST THE HOOK, in files that belong to the person:";
  return [
    buriedSecrets(repository, change, [now, `^${last.commit}`]),
    bypassed.length > 0 ? findingsItem("past-hook", heading, head, bypassed) : undefined,
    lostTextItem(repository, change, found.filter(isRewrite), erased),
  ].filter((item) => item !== undefined);
}
