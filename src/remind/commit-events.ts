// What the commits since the last call did, and that no check of a single state can show.

import { existsSync } from "node:fs";
import type { Detection } from "../engine/detection.js";
import { secretsAddedBy } from "../engine/history.js";
import { identifier, masked } from "../engine/mask.js";
import { runReviews } from "../engine/run-rules.js";
import { mergeBase, type Repository } from "../git/repository.js";
import type { Status } from "../git/status.js";
import { findTreeAt } from "../git/trees.js";
import { approvalKey, approvalsIn } from "../install/approvals.js";
import { homeIn } from "../install/hook-paths.js";
import { Change } from "../memory/change.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { readIfPresent } from "../util/files.js";
import { shortId } from "../util/text.js";
import { pastOf } from "../workspace/past.js";
import { findingsItem } from "./finding-items.js";
import type { Committing } from "./git-commands.js";
import { detailsOf, type Item } from "./item.js";
import type { Checkpoint } from "./state.js";

export const branchKey = ({ branch }: Status): string => digest(branch ?? "");

/** Secrets in the messages of these commits, or that one of them added and a later one took out again. */
function buriedSecrets(repository: Repository, { before, after }: Change, range: readonly string[]): Item | undefined {
  const past = pastOf(repository, range);
  const interim = past.changes.filter(({ path, after: entry }) => entry?.id !== treeOf(after).files.get(path)?.id);
  const buried = secretsAddedBy(after, after.config, { ...past, changes: interim }, [treeOf(before)])
    .filter(({ isPresent, isRotated }) => !isPresent && !isRotated)
    .map(({ finding }) => finding);
  if (buried.length === 0) return undefined;
  return {
    kind: "past-hook",
    paths: unique(buried.map(({ path }) => path)),
    keys: [],
    heading: masked`A SECRET WAS COMMITTED, and stays in the history although no note holds it. Tell the person to rotate it.`,
    ...detailsOf(buried, ({ message, commit = "" }) => masked`in commit ${identifier(shortId(commit))}, ${message}`),
  };
}

function bypassed({ commonDir }: Repository, head: Memory, found: readonly Detection[]): Item | undefined {
  // Without our hook, nothing tells a change that the person approved from one that they did not.
  const approved = readIfPresent(approvalsIn(commonDir))?.split("\n") ?? [];
  const isApproved = ({ rule, problem }: Detection): boolean =>
    rule.topic === "settings" &&
    (!existsSync(homeIn(commonDir)) || approved.includes(approvalKey(treeOf(head), problem.path)));
  const changes = found.filter((detection) => !isApproved(detection));
  const heading = masked`MEMORY CHANGED PAST THE HOOK, in files that belong to the person:`;
  return changes.length > 0 ? findingsItem("past-hook", heading, head, changes) : undefined;
}

/** Nothing if another branch was checked out: it has other text, and that is nobody's doing. */
export function commitEvents(
  { repository, status }: Committing,
  head: () => Memory,
  last: Checkpoint,
): Item[] | undefined {
  if (!last.head || !status.head || last.head === status.head) return [];
  const earlier = findTreeAt(repository, last.head);
  if (!earlier) return [];
  if (last.branch !== branchKey(status) && mergeBase(repository, last.head, status.head) !== last.head)
    return undefined;
  const change = new Change(head().at(earlier), head());
  return [
    buriedSecrets(repository, change, [status.head, `^${last.head}`]),
    bypassed(repository, head(), runReviews({ change, settingsChange: "warn" }, ["protected", "settings"])),
  ].filter((item) => item !== undefined);
}
