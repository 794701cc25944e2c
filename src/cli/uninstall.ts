import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isMemoryFolder, targetsFor } from "../api/targets.js";
import { findRepository, requireRepository } from "../git/repository.js";
import { HARNESSES, type HarnessName } from "../harness/harnesses.js";
import { reminderSetup } from "../harness/reminder.js";
import { uninstallHook } from "../install/git-hook.js";
import { printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, harnessOption, namedDir } from "./command.js";
import { printLines } from "./terminal.js";

/** Unlike `install`, this takes a folder that is gone, and needs none to be found. */
function targetsOf(harness: HarnessName, named: string | undefined): ReturnType<typeof targetsFor> {
  if (named !== undefined && !existsSync(named)) return { entryDir: resolve(named), dirs: [] };
  const isUnknown = harness === "codex" && named === undefined && !isMemoryFolder(".");
  return isUnknown ? { entryDir: undefined, dirs: [] } : targetsFor(harness, named);
}

export default defineCommand({
  name: "uninstall",
  operand: "[dir]",
  describe: "Undo install",
  options: { harness: harnessOption("Also remove the reminder from this harness") },
  examples: [["uninstall --harness claude ~/memory", "Remove the hook and the reminder"]],

  async run([operand], { harness }): Promise<ExitCode> {
    const say = (line: string): void => printLines([printable(line)]);
    const { entryDir, dirs = [] } = harness ? targetsOf(harness, namedDir(operand)) : {};
    if (harness) {
      const { file, remove } = reminderSetup(harness);
      say(remove(entryDir) ? `Removed the reminder from ${file}` : `${HARNESSES[harness].title} has no such reminder.`);
    }
    const repositories = harness
      ? dirs.flatMap((dir) => findRepository(dir) ?? [])
      : [requireRepository(dirFrom(operand), "the hook")];
    for (const repository of repositories) {
      say(
        `${(await uninstallHook(repository)) ? "Removed the pre-commit hook of" : "There is no pre-commit hook of ours in"} ${repository.dir}`,
      );
    }
    return 0;
  },
});
