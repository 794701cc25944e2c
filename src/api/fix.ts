import { planRepairs } from "../edit/plan.js";
import type { Finding } from "../engine/finding.js";
import type { Result } from "../engine/result.js";
import type { Applied } from "../report/applied.js";
import { openFolder } from "../workspace/open.js";
import { openWorkspace } from "../workspace/workspace.js";
import { carryOut, type EditOptions, requireEditable } from "./carry-out.js";
import { check } from "./check.js";

export interface Fixed extends Applied {
  fixed: Finding[];
  /** What `check` finds afterwards. */
  remaining: Result;
  inGit: boolean;
}

/** Makes every repair that is certain and keeps every word. It stages and commits nothing. */
export function fix(folder: string, options: EditOptions = {}): Fixed {
  const workspace = openWorkspace(folder);
  const { layout } = options;
  const memory = openFolder(workspace, { layout });
  requireEditable(memory, options);
  const plan = planRepairs(memory);
  const applied = carryOut(workspace.dir, plan, "fix", options);
  const inGit = workspace.git !== undefined;
  return applied.skipped.length > 0
    ? { ...applied, inGit, fixed: [], remaining: check(folder, { layout }) }
    : { ...applied, inGit, fixed: plan.fixed, remaining: plan.remaining };
}
