import { fix } from "../api/fix.js";
import { placeOf, resultText } from "../report/text.js";
import { count } from "../util/text.js";
import { fails } from "./check.js";
import { defineCommand, dirFrom, type ExitCode } from "./command.js";
import { editOptions, printApplied, printDiff, printList } from "./edits.js";
import { paint, print, withProgress } from "./terminal.js";

export default defineCommand({
  name: "fix",
  operand: "[dir]",
  describe: "Repair the work tree, losing no word",
  options: editOptions,
  examples: [["fix --dry-run", "See what would change"]],

  run([operand], { "dry-run": dryRun, layout }): ExitCode {
    const result = withProgress("Working out repairs…", () => fix(dirFrom(operand), { dryRun, layout }));
    const { fixed, files, skipped, remaining, inGit } = result;
    if (skipped.length > 0) return printApplied(result);
    const extent = `${count(fixed.length, "repair")} in ${count(files.length, "file")}`;
    if (dryRun) {
      printDiff(result);
      print(`Would make ${extent}; nothing was written. That would leave:\n`);
    } else if (fixed.length > 0) {
      printList(fixed.map((each) => `${paint().good("fixed")} ${each.rule}: ${each.message} (${placeOf(each)})`));
      print(`\nMade ${extent}.${inGit ? " Nothing was staged or committed." : ""}\n\n`);
    } else print("Nothing to repair.\n\n");
    print(resultText(remaining, paint()));
    return fails(remaining.summary) ? 1 : 0;
  },
});
