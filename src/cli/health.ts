import { projectMemory } from "../api/find-memory.js";
import { health } from "../api/health.js";
import { memories } from "../api/memories.js";
import { isMemoryFolder } from "../api/targets.js";
import { APPROVAL_VARIABLE } from "../config/settings.js";
import { healthLines } from "../report/health.js";
import { memoriesLines } from "../report/memories.js";
import { fails } from "./check.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption, namedDir } from "./command.js";
import { paint, printLines, withProgress } from "./terminal.js";

function listMemories(): ExitCode {
  const found = withProgress("Looking for memories…", (update) =>
    memories({ onProgress: (done, total) => update(`Checking memory ${done + 1} of ${total}…`) }),
  );
  if (found.length === 0) {
    printLines([
      "This folder is no memory, and no harness keeps one on this machine.",
      "Name a folder, or its --layout; or start a memory with: memfs-doctor init DIR",
    ]);
    return 2;
  }
  printLines([
    "This folder is no memory. These are the memories on this machine:",
    ...memoriesLines(found, paint()),
    "",
    "For one of them, run: memfs-doctor DIR",
  ]);
  return 0;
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
    if (!namedDir(operand) && !layout && !isMemoryFolder(".") && !projectMemory(".")) return listMemories();
    const dir = dirFrom(operand, layout);
    const view = withProgress("Checking…", (onProgress) => health(dir, { layout, onProgress }));
    printLines(healthLines(view, paint()));
    if (process.stdout.isTTY && view.concerns.some(({ kind }) => kind === "unapproved"))
      printLines(["", `To approve a change to the settings, commit it with: ${APPROVAL_VARIABLE}=1 git commit`]);
    return view.verdict === "unhealthy" || fails(view.summary) ? 1 : 0;
  },
});
