import { RULES } from "../../rules/index.js";
import { mask } from "../engine/mask.js";
import { requireCommit, requireRepository } from "../git/repository.js";
import { treeAt } from "../git/trees.js";
import { allRulesOf } from "../memory/rule.js";
import type { RuleSummary } from "../report/checked.js";
import { openTree } from "../workspace/open.js";
import { openWorkspace } from "../workspace/workspace.js";
import type { CheckOptions } from "./check.js";

/** The rules that a check runs besides ours: those of the settings, and those in code. */
export function ownRulesOf(dir: string, { ref, staged, since, history, rules }: CheckOptions): RuleSummary[] {
  const repository = ref || staged || since || history ? requireRepository(dir, "check") : undefined;
  const isCommit = repository && (ref || repository.bare);
  const tree = isCommit ? treeAt(repository, requireCommit(repository, ref ?? "HEAD")) : openWorkspace(dir).tree();
  const own = allRulesOf(openTree(tree, { rules, layout: "plain" })).filter((rule) => !RULES.includes(rule));
  const safe = (text: string): string => mask(text, undefined);
  return own.map(({ id, level, summary, why }) => ({ id, level, summary: safe(summary), why: why && safe(why) }));
}
