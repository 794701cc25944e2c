// What the installed git hooks do. src/install/hook-scripts.ts says how each is called.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { MESSAGE_PATH } from "../engine/commit-message.js";
import { type Masked, mask } from "../engine/mask.js";
import { resultOf } from "../engine/result.js";
import { cleanedMessage } from "../git/messages.js";
import type { Repository } from "../git/repository.js";
import { knownRepository } from "../git/repository.js";
import { stagedChange } from "../git/trees.js";
import { withoutExcused } from "../history/excuses.js";
import { approvalOf, approvalsIn } from "../install/approvals.js";
import { refreshAbsolutePath } from "../install/hook-paths.js";
import type { HookResult } from "../report/hook.js";
import { type Tree, touchedPaths } from "../tree/tree.js";
import { tryWrite } from "../util/state.js";
import { judgeCommit, mergedCommits } from "../workspace/commit.js";
import { isApproved } from "./check.js";
import { judgePush } from "./pre-push.js";

interface HookOutcome {
  results: HookResult[];
  /** The guarded folders, if none of them is there. */
  gone: Masked[];
}

/** Git starts a hook at the top of the work tree, so nothing needs looking up. */
const repositoryOf = (commonDir: string, prefix: string): Repository =>
  knownRepository(process.cwd(), prefix, commonDir, resolve(process.env.GIT_DIR ?? commonDir));

/** The notes of a folder that was renamed are not lost. */
function wasMovedAway(repository: Repository, { tree, base }: { tree: Tree; base: Tree }): boolean {
  if (!repository.prefix || tree.files.size > 0) return false;
  const staged = new Set(Array.from(stagedChange({ ...repository, prefix: "" }).tree.files.values(), ({ id }) => id));
  return [...base.files.values()].every(({ id }) => staged.has(id));
}

function judgeStaged(repository: Repository, withFiles: boolean, message?: string): HookResult | undefined {
  const staged = stagedChange(repository);
  const isTouched = touchedPaths(staged.base, staged.tree).length > 0;
  // In a larger repository, a commit that leaves the memory alone is none of our business.
  if (!isTouched && (repository.prefix || !message)) return undefined;
  if (wasMovedAway(repository, staged)) return undefined;
  const approved = isApproved();
  if (approved && isTouched) tryWrite(approvalsIn(repository.commonDir), approvalOf(staged.tree));
  const onlyMessage = !withFiles || !isTouched;
  const options = { approved, staged, message, fallback: onlyMessage ? ("plain" as const) : undefined };
  return judgeCommit(repository, options, (memory, all) => {
    const detections = onlyMessage
      ? all.filter(({ problem }) => problem.path === MESSAGE_PATH)
      : withoutExcused(repository.dir, memory, all);
    if (detections.length === 0) return undefined;
    const needsApproval = detections.some(({ rule }) => rule.topic === "settings");
    const unapproved = detections
      .filter(({ rule, level, problem }) => rule.topic === "settings" && level === "block" && !problem.alwaysNew)
      .map(({ finding }) => finding().fingerprint);
    return { prefix: mask(repository.prefix, memory), result: resultOf(memory, detections), needsApproval, unapproved };
  });
}

function judgeCommits(
  commonDir: string,
  prefixes: readonly string[],
  judge: (repository: Repository) => HookResult | undefined,
): HookOutcome {
  refreshAbsolutePath(commonDir);
  const results = prefixes.flatMap((prefix) => judge(repositoryOf(commonDir, prefix)) ?? []);
  const isGone = results.length === 0 && !prefixes.some((prefix) => existsSync(prefix || "."));
  return { results, gone: isGone ? prefixes.map((prefix) => mask(prefix, undefined)) : [] };
}

const preCommit = (commonDir: string, prefixes: readonly string[]): HookOutcome =>
  judgeCommits(commonDir, prefixes, (repository) => judgeStaged(repository, true));

/** `scope` is `all` if pre-commit has left the files to this hook. For a merge without conflicts it never ran. */
function commitMessage(commonDir: string, [file = "", scope, ...prefixes]: readonly string[]): HookOutcome {
  const top = repositoryOf(commonDir, "");
  const text = readFileSync(file, "utf8");
  const message = process.env.GIT_EDITOR === ":" ? text : cleanedMessage(top, text);
  const withFiles = scope === "all" || mergedCommits(top).length > 0;
  const outcome = judgeCommits(commonDir, prefixes, (repository) => judgeStaged(repository, withFiles, message));
  return withFiles ? outcome : { ...outcome, gone: [] };
}

function prePush(commonDir: string, [remote = "", ...prefixes]: readonly string[]): HookOutcome {
  const input = readFileSync(0, "utf8");
  return {
    results: prefixes.flatMap((each) => judgePush(repositoryOf(commonDir, each), remote, input) ?? []),
    gone: [],
  };
}

export const HOOKS = { "pre-commit": preCommit, "commit-msg": commitMessage, "pre-push": prePush };
