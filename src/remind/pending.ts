// The git work that is pending in a memory. Nothing here writes.

import { SETTINGS_FILES } from "../config/config.js";
import { type Masked, mask } from "../engine/mask.js";
import { checkFiles } from "../engine/run-rules.js";
import type { Repository } from "../git/repository.js";
import { hasDiverged, type Operation, pathsOf, unfinishedOperation } from "../git/status.js";
import { hookStatus } from "../install/hook-status.js";
import type { Liveness } from "../install/runtime.js";
import { isFrozen } from "../memory/fields.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { headOf } from "../tree/capabilities.js";
import { TEMPORARY_FILE } from "../util/files.js";
import { nameOf } from "../util/paths.js";
import { commandLine } from "../util/shell.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Committing, commitCommands, finishCommands, inFull, mergeUpstreamCommand } from "./git-commands.js";
import { maskedPaths } from "./item.js";

/** What file managers and editors leave in any folder that they open. */
const LITTER =
  /^(?:\.DS_Store|\._.*|\.localized|Icon\r|Thumbs\.db|ehthumbs\.db|desktop\.ini|\.directory|\..+\.sw[a-p]|\.#.+|#.+#|.+~|\.~lock\..+#|\.nfs[\da-f]{8,}|\.fuse_hidden[\da-f]+)$/i;

export const isLitter = (path: string): boolean => LITTER.test(nameOf(path)) || TEMPORARY_FILE.test(path);

function isKeptByCommits(repository: Repository, memory: Memory): boolean {
  const { ownedByHarness, takesEffect } = memory.layout;
  const committed = [...(headOf(treeOf(memory))?.files.keys() ?? [])];
  if (ownedByHarness) return false;
  // A harness may have made a repository that nobody uses.
  if (takesEffect === "write") return committed.some(memory.isNote);
  if (takesEffect === "commit" && memory.config.certainty !== "assumed") return true;
  // A repository that merely lies above the folder, such as one of dotfiles, is not where this memory is kept.
  return !repository.prefix || committed.length > 0 || hookStatus(repository).live;
}

/** Nothing for a memory of which no commit is asked. */
export function committingOf({ git }: Workspace, memory: Memory): Committing | undefined {
  if (!git || !isKeptByCommits(git.repository, memory)) return undefined;
  const { uncommitted } = git.status;
  const conflicted = pathsOf(uncommitted.filter(({ unmerged }) => unmerged));
  return {
    ...git,
    files: uncommitted.filter(({ path }) => !isLitter(path)),
    conflicted,
    unfinished: unfinishedOperation(git.repository) ?? (conflicted.length > 0 ? "merge" : undefined),
  };
}

export interface PendingWork {
  /** Whether this memory is kept by commits at all. */
  commits: boolean;
  /** What was started and not finished. */
  operation?: Operation | undefined;
  conflicted: Masked[];
  /** What a commit is wanted for. */
  uncommitted: Masked[];
  /** Changed settings, which the hook refuses without the person's approval. They are not in `uncommitted`. */
  unapproved: Masked[];
  /** Changed read-only files, which the hook refuses from anyone. They are not in `uncommitted` either. */
  readOnly: Masked[];
  diverged?: { ahead: number; behind: number } | undefined;
  /** The line that finishes the operation, or else commits, or else merges the remote. */
  command?: Masked | undefined;
}

function isProtected(memory: Memory, path: string): boolean {
  return memory.limits.isReadOnly(path) || isFrozen(memory.layout, memory.document(path));
}

function nextCommands(
  committing: Committing,
  memory: Memory,
  refused: readonly string[],
): ReturnType<typeof commitCommands> {
  const { repository, status, files, unfinished } = committing;
  if (unfinished) return finishCommands(committing, memory, inFull);
  if (pathsOf(files).length === refused.length) return hasDiverged(status) ? [mergeUpstreamCommand(repository)] : [];
  const leaks = checkFiles(memory, "file", pathsOf(files)).filter(({ rule }) => rule.topic === "secret");
  return commitCommands(committing, memory, new Set([...refused, ...leaks.map(({ problem }) => problem.path)]), inFull);
}

/** A hook of another version still refuses commits. */
const runs = ({ live, reason }: Liveness): boolean => live || reason === "outdated";

export function pendingWork(workspace: Workspace, memory: Memory): PendingWork {
  const committing = committingOf(workspace, memory);
  if (!committing) return { commits: false, conflicted: [], uncommitted: [], unapproved: [], readOnly: [] };
  const { repository, status, files, conflicted, unfinished } = committing;
  const settings = pathsOf(files).filter((path) => SETTINGS_FILES.includes(path));
  const locked = pathsOf(files).filter((path) => !settings.includes(path) && isProtected(memory, path));
  const isChecked = settings.length + locked.length > 0 && runs(hookStatus(repository));
  const [unapproved, readOnly] = isChecked ? [settings, locked] : [[], []];
  const refused = [...unapproved, ...readOnly];
  const commands = nextCommands(committing, memory, refused);
  return {
    commits: true,
    operation: unfinished,
    conflicted: maskedPaths(conflicted, memory),
    uncommitted: maskedPaths(
      pathsOf(files).filter((path) => !refused.includes(path)),
      memory,
    ),
    unapproved: maskedPaths(unapproved, memory),
    readOnly: maskedPaths(readOnly, memory),
    diverged: hasDiverged(status) ? { ahead: status.ahead, behind: status.behind } : undefined,
    command: commands.length > 0 ? mask(commandLine(...commands), memory) : undefined,
  };
}
