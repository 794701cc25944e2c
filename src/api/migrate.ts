import type { Plan } from "../edit/apply.js";
import { planMigration } from "../edit/migrate/plan.js";
import { type Masked, mask, quote } from "../engine/mask.js";
import { checkWhole } from "../engine/result.js";
import { UPGRADE } from "../layouts/letta-upgrade.js";
import type { Document } from "../markdown/document.js";
import { changeOf } from "../memory/change.js";
import { ownGauge } from "../memory/core.js";
import { isFrozen } from "../memory/fields.js";
import type { Migration } from "../report/migrate.js";
import { INDEX } from "../util/paths.js";
import { clip } from "../util/text.js";
import { openFolder } from "../workspace/open.js";
import { openWorkspace } from "../workspace/workspace.js";
import { carryOut, type EditOptions } from "./carry-out.js";
import { migrationCommits } from "./migration-commits.js";

const MAX_QUOTED = 120;

function mentionsIn({ original, repaired }: Plan): Migration["mentions"] {
  const sources = [original, repaired];
  const documents = repaired.documents(repaired.notes).filter(({ text }) => UPGRADE.mention.test(text));
  return documents.flatMap(({ path, text }) => {
    const safe = quote(text, sources).split(/\r\n?|\n/) as Masked[];
    return text.split(/\r\n?|\n/).flatMap((line, index) => {
      if (!UPGRADE.mention.test(line)) return [];
      return { path: mask(path, sources), line: index + 1, text: clip(safe[index]?.trim() as Masked, MAX_QUOTED) };
    });
  });
}

/** Converts a Letta v1 memory to v2. What was in the prompt stays in it. */
export function migrate(folder: string, options: EditOptions = {}): Migration {
  const workspace = openWorkspace(folder);
  const plan = planMigration(openFolder(workspace, { layout: options.layout }));
  const { original, repaired, changes, moves } = plan;
  const hide = (text: string): Masked => mask(text, [original, repaired]);
  const newPaths = new Map(Array.from(moves, ([to, from]) => [from, to]));
  const changed = original.documents([...changes.keys()]);
  const where = (test: (document: Document) => boolean): Masked[] =>
    changed.filter(test).map(({ path }) => hide(newPaths.get(path) ?? path));
  // All that reads the old files comes before they are gone.
  const found = {
    keptOut: where(({ path }) => newPaths.has(path) && repaired.isCore(path)),
    limitsDropped: where((document) => ownGauge(original, document) !== undefined),
    readOnly: where((document) => isFrozen(original.layout, document)),
    mentions: changes.size > 0 ? mentionsIn(plan) : [],
    remaining: checkWhole(repaired),
  };
  const pending = changeOf(repaired);
  const isUncommitted = pending && !options.dryRun && (changes.size > 0 || !pending.before.has(INDEX));
  const steps = workspace.git && isUncommitted ? migrationCommits(workspace.git.repository, pending) : [];
  const commits = steps.map((step) => ({ ...step, line: hide(step.line) }));
  return { ...carryOut(workspace.dir, plan, "migrate", options), ...found, commits };
}
