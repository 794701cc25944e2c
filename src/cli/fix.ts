import { fix } from "../api/fix.js";
import type { Finding } from "../engine/finding.js";
import { locationOf, resultText } from "../report/text.js";
import { count, digits } from "../util/text.js";
import { curesFor, fails } from "./check.js";
import { defineCommand, dirFrom, type ExitCode } from "./command.js";
import { editOptions, printApplied, printDiff, printList } from "./edits.js";
import { paint, print, withProgress } from "./terminal.js";

const linesFor = (label: string, findings: readonly Finding[]): string[] =>
  findings.map((each) => `${paint().good(label)} ${each.rule}: ${each.message} (${locationOf(each)})`);

export default defineCommand({
  name: "fix",
  operand: "[dir]",
  describe: "Repair the work tree, losing no word",
  options: {
    index: { type: "boolean", describe: "List every unreachable note, even one that an index had before" },
    ...editOptions,
  },
  examples: [["fix --dry-run", "See what would change"]],

  run([operand], { "dry-run": dryRun, index, layout }): ExitCode {
    const result = withProgress("Working out repairs…", () => fix(dirFrom(operand, layout), { dryRun, index, layout }));
    const { fixed, baselined, followUps, files, skipped, remaining, inGit } = result;
    if (skipped.length > 0) return printApplied(result);
    const further = [
      baselined.length > 0 && `${digits(baselined.length)} more that the baseline had accepted`,
      followUps.length > 0 && count(followUps.length, "follow-up"),
    ].filter(Boolean);
    const extent = `${count(fixed.length, "repair")} in ${count(files.length, "file")}${further.map((each) => `, and ${each}`).join("")}`;
    if (dryRun) {
      printDiff(result);
      print(`Would make ${extent}; nothing was written. That would leave:\n`);
    } else if (files.length > 0) {
      printList([
        ...linesFor("fixed", fixed),
        ...linesFor("baselined", baselined),
        ...linesFor("follow-up", followUps),
      ]);
      print(`\nMade ${extent}.${inGit ? " Nothing was staged or committed." : ""}\n\n`);
    } else print("Nothing to repair.\n\n");
    print(resultText(remaining, paint(), curesFor(remaining, operand, layout)));
    return fails(remaining.summary) ? 1 : 0;
  },
});
