import { checkWorkspace } from "../check.js";
import { named } from "../engine/mask.js";
import { openMemory } from "../engine/open.js";
import { diffOf } from "../fix/diff.js";
import { planRepairs } from "../fix/plan.js";
import { removeLeftovers, writePlan } from "../fix/write.js";
import { inert, placeOf, resultText } from "../report/text.js";
import { openWorkspace } from "../tree/work-tree.js";
import { count, digits } from "../util/text.js";
import { fails } from "./check.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption } from "./command.js";
import { paint, print, printError, printLines, withProgress } from "./terminal.js";

const MAX_LISTED = 200;

export default defineCommand({
  name: "fix",
  operand: "[dir]",
  describe: "Repair the work tree, losing no word",
  options: { "dry-run": { type: "boolean", describe: "Print the diff, and write nothing" }, layout: layoutOption },
  examples: [["fix --dry-run", "See what would change"]],

  run([operand], { "dry-run": dryRun, layout }): ExitCode {
    const workspace = openWorkspace(dirFrom(operand));
    const plan = withProgress("Working out repairs…", () => planRepairs(openMemory(workspace.tree(), { layout })));
    const { fixed, changes } = plan;
    const repairs = `${count(fixed.length, "repair")} in ${count(changes.size - plan.moves.size, "file")}`;
    const colours = paint();
    if (dryRun) {
      const coloured = (line: string): string =>
        line.startsWith("+") ? colours.good(line) : line.startsWith("-") ? colours.error(line) : line;
      printLines(diffOf(plan).map(inert).map(coloured));
      print(
        `${changes.size > 0 ? "\n" : ""}Would make ${repairs}; nothing was written. That would leave:\n${resultText(plan.remaining, colours)}`,
      );
      return fails(plan.remaining.summary) ? 1 : 0;
    }

    removeLeftovers(workspace.dir, plan.original.paths);
    const { skipped } = writePlan(workspace.dir, plan);
    const failed = new Set(skipped.map(({ path }) => path));
    const done = fixed.filter(({ path }) => !failed.has(path));
    printLines(
      done
        .slice(0, MAX_LISTED)
        .map((each) => inert(`${colours.good("fixed")} ${each.rule}: ${each.message} (${placeOf(each)})`)),
    );
    if (done.length > MAX_LISTED) print(`... and ${digits(done.length - MAX_LISTED)} more.\n`);
    for (const { path, reason } of skipped.slice(0, MAX_LISTED))
      printError(`${named(path)} was left as it is: ${reason}`);
    if (fixed.length === 0) print("Nothing to repair.\n\n");
    else if (skipped.length === 0)
      print(`\nMade ${repairs}.${workspace.git ? " Nothing was staged or committed." : ""}\n\n`);

    const remaining = skipped.length > 0 ? checkWorkspace(openWorkspace(workspace.dir), { layout }) : plan.remaining;
    print(resultText(remaining, colours));
    return skipped.length > 0 ? 2 : fails(remaining.summary) ? 1 : 0;
  },
});
