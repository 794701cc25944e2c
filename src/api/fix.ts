import { canList, withIndexEntries } from "../edit/indexing.js";
import { planRepairs, type RepairPlan, type Repairs, repairFurther } from "../edit/plan.js";
import { namedList } from "../engine/mask.js";
import { mayEdit, strandedFiles } from "../engine/repairs.js";
import type { Memory } from "../memory/memory.js";
import type { Applied } from "../report/applied.js";
import { DoctorError } from "../util/errors.js";
import { withFolderIndex } from "../workspace/open.js";
import { carryOut, type EditOptions, openToEdit } from "./carry-out.js";
import { check } from "./check.js";
import { ruleOf } from "./view/findings.js";

export interface FixOptions extends EditOptions {
  /** Also list each unreachable note that an index had before, or for which it is nearly full. */
  index?: boolean | undefined;
}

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

function withAllListed(plan: RepairPlan): RepairPlan {
  const { repaired, remaining } = plan;
  const unlisted = remaining.findings.filter(
    (each) => ruleOf(repaired, each)?.topic === "unindexed" && canList(repaired, each.path),
  );
  const next = repairFurther(
    withIndexEntries(
      plan,
      unlisted.map(({ path }) => path),
      mayEdit,
    ),
  );
  return {
    ...next,
    baselined: plan.baselined,
    fixed: [...plan.fixed, ...unlisted],
    followUps: [...plan.followUps, ...next.fixed],
  };
}

/** Makes every repair that is certain and keeps every word. It stages and commits nothing. */
export function fix(folder: string, options: FixOptions = {}): Fixed {
  const { workspace, memory } = openToEdit(folder, options);
  requireRightLayout(memory);
  const job = (): Fixed => {
    const plan = options.index ? withAllListed(planRepairs(memory)) : planRepairs(memory);
    const { fixed, baselined, followUps, remaining } = plan;
    const applied = carryOut(workspace.dir, plan, "fix", options);
    return { ...applied, inGit: workspace.git !== undefined, fixed, baselined, followUps, remaining };
  };
  const result = withFolderIndex(workspace, memory, job);
  if (result.skipped.length === 0) return result;
  return { ...result, fixed: [], baselined: [], followUps: [], remaining: check(folder, { layout: options.layout }) };
}
