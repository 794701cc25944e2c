import { resolve } from "node:path";
import { isApproved } from "../api/check.js";
import { SETTINGS_FILES } from "../config/config.js";
import { APPROVAL_VARIABLE } from "../config/settings.js";
import { judge } from "../engine/judge.js";
import { type Result, resultOf } from "../engine/result.js";
import { readingEnvironment } from "../git/git.js";
import { stagedChange } from "../git/trees.js";
import { approvalKey, approvalsIn, PASSED, REFUSED, refreshAbsolutePath } from "../install/hook-paths.js";
import { treeOf } from "../memory/memory.js";
import { findingsText } from "../report/text.js";
import { touchedPaths } from "../tree/tree.js";
import { count, printable } from "../util/text.js";
import { withCache } from "../workspace/cache.js";
import { reviewStaged } from "../workspace/open.js";
import { tryWrite } from "../workspace/store.js";
import { errorText, paint, print } from "./terminal.js";

/** A refusal goes into a model's context, where more would only crowd out the first things to fix. */
const MAX_SHOWN = 20;

/** Git starts a hook at the top of the work tree, so nothing needs looking up. */
function judgeStaged(commonDir: string, prefix: string): { prefix: string; result: Result } | undefined {
  const cwd = process.cwd();
  const dir = resolve(cwd, prefix);
  const repository = { cwd, env: readingEnvironment(), dir, prefix, gitDir: commonDir, commonDir, bare: false };
  const staged = stagedChange(repository);
  if (touchedPaths(staged.base, staged.tree).length === 0) return undefined;

  const review = reviewStaged(repository, isApproved(), {}, staged);
  const { after } = review.change;
  if (isApproved())
    tryWrite(approvalsIn(commonDir), SETTINGS_FILES.map((path) => approvalKey(treeOf(after), path)).join("\n"));
  return { prefix, result: withCache(after, { dir, repository, of: "index" }, () => resultOf(after, judge(review))) };
}

function verdictText(prefix: string, result: Result): string {
  const { findings, summary } = result;
  const where = prefix ? ` Paths start in ${printable(prefix)}` : "";
  const verdict =
    summary.block > 0
      ? `memfs-doctor: commit refused, so nothing was saved. Your edits are still there. Fix the ${count(summary.block, "blocking problem")} above, stage the files again with git add, and commit again.`
      : "memfs-doctor: this does not stop the commit. Fix it in your next one.";
  // Only a person at a terminal is told how to approve: to an agent, it would be a way around the check.
  const forPerson = process.stdout.isTTY && findings.some(({ rule }) => rule === "config");
  const approval = forPerson
    ? [`If you own this memory, approve a change to its settings with: ${APPROVAL_VARIABLE}=1 git commit`]
    : [];
  return `${[...findingsText(result, paint(), MAX_SHOWN), verdict + where, ...approval].join("\n\n")}\n`;
}

/** What the installed hook runs. */
export function preCommit(commonDir: string, prefixes: readonly string[]): number {
  try {
    refreshAbsolutePath(commonDir);
    const judged = prefixes.flatMap((prefix) => judgeStaged(commonDir, prefix) ?? []);
    for (const { prefix, result } of judged) if (result.findings.length > 0) print(verdictText(prefix, result));
    return judged.some(({ result }) => result.summary.block > 0) ? REFUSED : PASSED;
  } catch (error) {
    print(`memfs-doctor: commit refused, because the check could not run: ${errorText(error)}\n`);
    return REFUSED;
  }
}
