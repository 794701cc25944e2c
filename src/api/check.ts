import { RULES } from "../../rules/index.js";
import { APPROVAL_VARIABLE, LETTA_APPROVAL_VARIABLE } from "../config/settings.js";
import { mask } from "../engine/mask.js";
import { checkWhole, type Result, resultOf } from "../engine/result.js";
import type { UserRule } from "../engine/user-rules.js";
import { findCommit, findRepository, type Repository, requireCommit, requireRepository } from "../git/repository.js";
import { commitBefore } from "../git/since.js";
import { stagedChange, treeAt } from "../git/trees.js";
import { withoutExcused } from "../history/excuses.js";
import { allRulesOf } from "../memory/rule.js";
import type { RuleSummary } from "../report/checked.js";
import { EMPTY_TREE, type Tree } from "../tree/tree.js";
import { DoctorError } from "../util/errors.js";
import { judgeCommit } from "../workspace/commit.js";
import { openFolder, openTree, withFolderIndex } from "../workspace/open.js";
import { type LayoutChoice, located, openWorkspace } from "../workspace/workspace.js";
import { checkHistory } from "./check-history.js";
import { lint } from "./lint.js";

export interface CheckOptions {
  /** Judge the git index, as the hook would. */
  staged?: boolean | undefined;
  /** Check this commit instead of the work tree. */
  ref?: string | undefined;
  /** Keep only what the change since then answers for: a commit, a date, or a time ago such as `7d`. */
  since?: string | undefined;
  /** Search every past commit for secrets. */
  history?: boolean | undefined;
  layout?: LayoutChoice;
  /** Your own rules, to run besides ours. */
  rules?: readonly UserRule[] | undefined;
  /** Set to false to check every file anew. */
  cache?: boolean | undefined;
  /** Called as a search of the history goes on. */
  onProgress?(done: number, total: number): void;
}

export const isApproved = (): boolean =>
  [APPROVAL_VARIABLE, LETTA_APPROVAL_VARIABLE].some((name) => process.env[name] === "1");

/** Nothing tells the cache when a rule in code changes. */
const usesCache = ({ cache = true, rules = [] }: CheckOptions): boolean => cache && rules.length === 0;

function checkFolder(dir: string, options: CheckOptions): Result {
  const workspace = openWorkspace(dir, options.layout);
  const memory = openFolder(workspace, { layout: options.layout, rules: options.rules });
  return usesCache(options) ? withFolderIndex(workspace, memory, () => checkWhole(memory)) : checkWhole(memory);
}

/** The hook's verdict. */
function checkStaged(repository: Repository, options: CheckOptions): Result {
  const { layout, rules } = options;
  return judgeCommit(repository, { approved: isApproved(), layout, rules, cache: usesCache(options) }, (memory, all) =>
    resultOf(memory, withoutExcused(repository.dir, memory, all)),
  );
}

function checkRange(repository: Repository, { staged, ref, since, layout, rules }: CheckOptions): Result {
  const tip = ref || repository.bare ? requireCommit(repository, ref ?? "HEAD") : undefined;
  const inGit = (tree: Tree): Tree => located(tree, repository.dir, repository);
  const tree = staged
    ? inGit(stagedChange(repository).tree)
    : tip
      ? inGit(treeAt(repository, tip))
      : openWorkspace(repository.dir).tree();
  if (!since) return lint(tree, undefined, { layout, rules });
  const start = commitBefore(repository, since, tip ?? findCommit(repository, "HEAD"));
  return lint(tree, start ? treeAt(repository, start) : EMPTY_TREE, { layout, rules });
}

/** Checks the memory in a folder: its work tree, unless the options name something else. */
export function check(dir: string, options: CheckOptions = {}): Result {
  const { staged, ref, since, history } = options;
  if (staged && (ref !== undefined || history)) throw new DoctorError("--staged goes with neither --ref nor --history");
  if (ref === "" || since === "") throw new DoctorError(`--${ref === "" ? "ref" : "since"} needs a commit`);
  const needsGit = (["history", "staged", "ref", "since"] as const).find((option) => options[option]);
  if (!needsGit) return checkFolder(dir, options);

  const repository = requireRepository(dir, `--${needsGit}`);
  if (history) return checkHistory(repository, options);
  if (staged && repository.bare) throw new DoctorError("--staged needs a work tree");
  return staged && !since ? checkStaged(repository, options) : checkRange(repository, options);
}

/** The way from the top of the enclosing repository to a memory, for outputs whose paths start there. */
export const repositoryPrefix = (dir: string): string | undefined => findRepository(dir)?.prefix;

/** The rules that a check runs besides ours: those of the settings, and those in code. */
export function ownRulesOf(dir: string, { ref, staged, since, history, rules }: CheckOptions): RuleSummary[] {
  const repository = ref || staged || since || history ? requireRepository(dir, "check") : undefined;
  const isCommit = repository && (ref || repository.bare);
  const tree = isCommit ? treeAt(repository, requireCommit(repository, ref ?? "HEAD")) : openWorkspace(dir).tree();
  const own = allRulesOf(openTree(tree, { rules, layout: "plain" })).filter((rule) => !RULES.includes(rule));
  const safe = (text: string): string => mask(text, undefined);
  return own.map(({ id, level, summary, why }) => ({ id, level, summary: safe(summary), why: why && safe(why) }));
}
