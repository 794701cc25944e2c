import { healthOf, memoriesOnThisMachine } from "../api/health.js";
import { isMemoryFolder } from "../api/targets.js";
import { healthLines, healthSummary, nextStep } from "../report/health.js";
import { printable } from "../util/text.js";
import { fails } from "./check.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption, namedDir, suggestion } from "./command.js";
import { errorText, paint, printLines, withProgress } from "./terminal.js";

function listMemories(): ExitCode {
  const dirs = memoriesOnThisMachine();
  const lines = withProgress("Looking for memories…", (update) =>
    dirs.map((dir) => {
      update(`Checking ${dir}`);
      try {
        return `${printable(dir)}  ${healthSummary(healthOf(dir), paint())}`;
      } catch (error) {
        return `${printable(dir)}  could not be checked: ${errorText(error)}`;
      }
    }),
  );
  printLines(
    dirs.length > 0
      ? [
          "This folder is no memory. These are the Letta and Claude Code memories on this machine:",
          "",
          ...lines,
          "",
          "For one of them, run: memfs-doctor DIR",
        ]
      : [
          "This folder is no memory, and there is no Letta or Claude Code memory on this machine.",
          "Name a folder, or its --layout; or start a memory with: memfs-doctor init DIR",
        ],
  );
  return dirs.length > 0 ? 0 : 2;
}

export default defineCommand({
  name: "$0",
  operand: "[dir]",
  describe: "Show a memory's health, or list this machine's memories",
  options: { layout: layoutOption },
  examples: [
    ["~/memory", "Its health, on one screen"],
    ["check --staged", "Would this commit pass?"],
    ["install --harness letta", "Guard and remind your Letta agents"],
  ],

  run([operand], { layout }): ExitCode {
    if (!namedDir(operand) && !layout && !isMemoryFolder(".")) return listMemories();
    const health = withProgress("Checking…", () => healthOf(dirFrom(operand), layout));
    const step = nextStep(health);
    printLines(healthLines(health, step && suggestion(step, operand, layout), paint()));
    return fails(health.result.summary) ? 1 : 0;
  },
});
