import { judge } from "../engine/judge.js";
import { reviewOf } from "../engine/open.js";
import { checkWhole, type Result, resultOf } from "../engine/result.js";
import type { UserRule } from "../engine/user-rules.js";
import { requireCommit, requireRepository } from "../git/repository.js";
import { stagedChange, treeAt } from "../git/trees.js";
import type { LayoutName } from "../layouts/index.js";
import type { Layout } from "../layouts/layout.js";
import type { Tree } from "../tree/tree.js";
import { openTree, withOurRules } from "../workspace/open.js";
import { located, openWorkspace } from "../workspace/workspace.js";

export interface LintOptions {
  /** By default, the layout is told from the settings, the folder and the files. */
  layout?: LayoutName | Layout | undefined;
  /** Your own layouts, to detect besides ours. */
  layouts?: readonly Layout[] | undefined;
  /** Your own rules, to run besides ours. */
  rules?: readonly UserRule[] | undefined;
  /** Judge the change as the hook judges a commit: by the base's settings, and refusing a change to them. */
  asCommit?: boolean;
  /** With `asCommit`: the person has approved a change to the settings, so the new ones apply. */
  approved?: boolean;
}

/** Checks a memory. Given the tree before a change, it keeps what that change answers for. */
export function lint(
  tree: Tree,
  base?: Tree,
  { layout, layouts, rules, asCommit, approved }: LintOptions = {},
): Result {
  const options = { layout, layouts, rules };
  if (!base) return checkWhole(openTree(tree, options));
  const review = reviewOf(tree, base, asCommit ? (approved ? "allow" : "refuse") : "warn", withOurRules(options));
  return resultOf(review.change.after, judge(review));
}

/** The files on disk, without those that git ignores. */
export const workTree = (dir: string): Tree => openWorkspace(dir).tree();

/** What git would commit now. */
export function indexTree(dir: string): Tree {
  const repository = requireRepository(dir, "indexTree");
  return located(stagedChange(repository).tree, repository.dir, repository);
}

export function commitTree(dir: string, revision = "HEAD"): Tree {
  const repository = requireRepository(dir, "commitTree");
  return located(treeAt(repository, requireCommit(repository, revision)), repository.dir, repository);
}
