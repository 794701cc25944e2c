import { check } from "../api/check.js";
import { requireKnownLayout } from "../config/config.js";
import { diffOf } from "../edit/diff.js";
import { type Plan, planRepairs } from "../edit/plan.js";
import { removeLeftovers, writePlan } from "../edit/write.js";
import { named } from "../engine/mask.js";
import type { Result } from "../engine/result.js";
import { inert, placeOf, resultText } from "../report/text.js";
import { count, digits } from "../util/text.js";
import { openFolder } from "../workspace/open.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";
import { fails } from "./check.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption } from "./command.js";
import { paint, print, printError, printLines, withProgress } from "./terminal.js";

const MAX_LISTED = 200;

const extent = ({ fixed, changes, moves }: Plan): string =>
  `${count(fixed.length, "repair")} in ${count(changes.size - moves.size, "file")}`;

function conclude(remaining: Result): ExitCode {
  print(resultText(remaining, paint()));
  return fails(remaining.summary) ? 1 : 0;
}

function preview(plan: Plan): ExitCode {
  const { good, error } = paint();
  const coloured = (line: string): string =>
    line.startsWith("+") ? good(line) : line.startsWith("-") ? error(line) : line;
  const diff = diffOf(plan).map(inert).map(coloured);
  printLines([
    ...diff,
    ...(diff.length > 0 ? [""] : []),
    `Would make ${extent(plan)}; nothing was written. That would leave:`,
  ]);
  return conclude(plan.remaining);
}

function apply({ dir, git }: Workspace, plan: Plan): ExitCode {
  removeLeftovers(dir, plan.original.paths);
  const { skipped } = writePlan(dir, plan);
  const failed = new Set(skipped.map(({ path }) => path));
  const done = plan.fixed.filter(({ path }) => !failed.has(path));
  const label = paint().good("fixed");
  printLines(
    done.slice(0, MAX_LISTED).map((each) => inert(`${label} ${each.rule}: ${each.message} (${placeOf(each)})`)),
  );
  if (done.length > MAX_LISTED) print(`... and ${digits(done.length - MAX_LISTED)} more.\n`);
  if (skipped.length === 0) {
    print(
      done.length > 0
        ? `\nMade ${extent(plan)}.${git ? " Nothing was staged or committed." : ""}\n\n`
        : "Nothing to repair.\n\n",
    );
    return conclude(plan.remaining);
  }
  for (const { path, reason } of skipped.slice(0, MAX_LISTED))
    printError(`${named(path, plan.original)} was left as it is: ${reason}`);
  conclude(check(dir, { layout: plan.remaining.layout }));
  return 2;
}

export default defineCommand({
  name: "fix",
  operand: "[dir]",
  describe: "Repair the work tree, losing no word",
  options: { "dry-run": { type: "boolean", describe: "Print the diff, and write nothing" }, layout: layoutOption },
  examples: [["fix --dry-run", "See what would change"]],

  run([operand], { "dry-run": dryRun, layout }): ExitCode {
    const workspace = openWorkspace(dirFrom(operand));
    const memory = openFolder(workspace, { layout });
    if (!dryRun) requireKnownLayout(memory.config);
    const plan = withProgress("Working out repairs…", () => planRepairs(memory));
    return dryRun ? preview(plan) : apply(workspace, plan);
  },
});
