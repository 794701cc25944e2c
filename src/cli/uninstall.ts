import { uninstall } from "../api/uninstall.js";
import { printable } from "../util/text.js";
import { defineCommand, type ExitCode, harnessOption, namedDir } from "./command.js";
import { printLines } from "./terminal.js";

export default defineCommand({
  name: "uninstall",
  operand: "[dir]",
  describe: "Undo install",
  options: { harness: harnessOption("Also remove the guard and the reminder from this harness") },
  examples: [["uninstall --harness claude", "Remove all that install set up for Claude Code"]],

  async run([dir], { harness }): Promise<ExitCode> {
    printLines((await uninstall(namedDir(dir), { harness })).messages.map(printable));
    return 0;
  },
});
