import { split } from "../api/split.js";
import { closingLine, fillLines, movedLines, unseenLines } from "../report/split.js";
import { defineCommand, dirFrom, type ExitCode } from "./command.js";
import { editOptions, printApplied, printList } from "./edits.js";
import { withProgress } from "./terminal.js";

export default defineCommand({
  name: "split",
  operand: "[dir]",
  describe: "Get under the size limits, by moving text into linked notes",
  options: {
    path: { type: "string", describe: "Take text from this file only" },
    section: { type: "string", describe: "Move just the section with this heading (needs --path)" },
    ...editOptions,
  },
  examples: [
    ["split --dry-run", "See what would move"],
    ["split --path human.md --section Travel", "Move one section out of the prompt"],
  ],

  run([dir], { "dry-run": dryRun, ...options }): ExitCode {
    const result = withProgress("Working out what to move…", () =>
      split(dirFrom(dir, options.layout), { ...options, dryRun }),
    );
    if (printApplied(result) !== 0) return 2;
    for (const lines of [movedLines(result), unseenLines(result), ...fillLines(result), [closingLine(result)]])
      printList(lines);
    return result.remaining.some(({ used, cap }) => used > cap) ? 1 : 0;
  },
});
