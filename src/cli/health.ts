import { foldersBeside, isProject, projectMemory } from "../api/find-memory.js";
import { health } from "../api/health.js";
import { memories } from "../api/memories.js";
import { isMemoryFolder } from "../api/targets.js";
import { statusWithoutMemory } from "../api/view/safeguards.js";
import { healthLines, memoriesLines } from "../report/health.js";
import { orNothing } from "../util/errors.js";
import { fails } from "./check.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption, namedDir } from "./command.js";
import { errorText, paint, printLines, withProgress } from "./terminal.js";

function listMemories(): ExitCode {
  const found = withProgress("Looking for memories…", (update) =>
    memories({ onProgress: (done, total) => update(`Checking memory ${done + 1} of ${total}…`) }),
  );
  const lines = statusWithoutMemory(process.cwd()).map(([label, text]) => label.padEnd(10) + errorText(text));
  const status = lines.length > 0 ? ["", ...lines] : [];
  if (found.length > 0) {
    printLines([
      "This folder is no memory, and no harness keeps one for it yet. These are the memories on this machine:",
      ...memoriesLines(found, paint()),
      ...status,
      "",
      "For one of them, run: memfs-doctor status DIR",
    ]);
  } else if (lines.length > 0) {
    printLines(["No memory exists yet. Your agent starts one when it first saves a note.", ...status]);
  } else {
    printLines([
      "This folder is no memory, and no harness keeps one on this machine.",
      "To protect the one that your agent will start, run: memfs-doctor install --harness NAME",
      "Or name a folder, or its --layout; or start a memory with: memfs-doctor init DIR",
    ]);
    return 2;
  }
  return 0;
}

/** A project that has no memory may still have instruction files, which get the whole view if they need it. */
const unhealthyBeside = (): string | undefined =>
  (isProject(".") ? foldersBeside(".") : []).find((dir) => orNothing(() => health(dir))?.verdict === "unhealthy");

export default defineCommand({
  name: "status",
  operand: "[dir]",
  describe: "Show a memory's health, or list this machine's memories",
  options: { layout: layoutOption },
  examples: [
    ["status", "In a project: the health of its memory. Elsewhere: every memory on this machine"],
    ["~/memory", "The same for one folder. The word status can be left out"],
  ],

  run([operand], { layout }): ExitCode {
    const hasMemory = namedDir(operand) || layout || isMemoryFolder(".") || projectMemory(".");
    const dir = hasMemory ? dirFrom(operand, layout) : unhealthyBeside();
    if (dir === undefined) return listMemories();
    const forPerson = process.stdout.isTTY;
    const view = withProgress("Checking…", (onProgress) => health(dir, { layout, forPerson, onProgress }));
    printLines(healthLines(view, paint()));
    return view.verdict === "unhealthy" || fails(view.summary) ? 1 : 0;
  },
});
