import { planRepairs, type Repairs } from "../edit/plan.js";
import { namedList } from "../engine/mask.js";
import { strandedFiles } from "../engine/repairs.js";
import type { Memory } from "../memory/memory.js";
import type { Applied } from "../report/applied.js";
import { DoctorError } from "../util/errors.js";
import { openFolder, withFolderCache } from "../workspace/open.js";
import { openWorkspace } from "../workspace/workspace.js";
import { carryOut, type EditOptions, requireEditable } from "./carry-out.js";
import { check } from "./check.js";

export interface Fixed extends Applied, Repairs {
  inGit: boolean;
}

function requireRightLayout(memory: Memory): void {
  const stranded = strandedFiles(memory);
  if (stranded.length === 0) return;
  const { title, upgrades } = memory.layout;
  throw new DoctorError(
    `this is ${upgrades?.from.title}, and ${title} would not load ${namedList(stranded, memory)}, so nothing was changed. Leave out --layout, or convert the memory with: memfs-doctor migrate`,
  );
}

/** Makes every repair that is certain and keeps every word. It stages and commits nothing. */
export function fix(folder: string, options: EditOptions = {}): Fixed {
  const workspace = openWorkspace(folder);
  const { layout } = options;
  const memory = openFolder(workspace, { layout });
  requireEditable(memory, options);
  requireRightLayout(memory);
  const job = (): Fixed => {
    const plan = planRepairs(memory);
    const { fixed, baselined, followUps, remaining } = plan;
    const applied = carryOut(workspace.dir, plan, "fix", options);
    return { ...applied, inGit: workspace.git !== undefined, fixed, baselined, followUps, remaining };
  };
  const result = withFolderCache(workspace, memory, job, { readOnly: true });
  if (result.skipped.length === 0) return result;
  return { ...result, fixed: [], baselined: [], followUps: [], remaining: check(folder, { layout }) };
}
