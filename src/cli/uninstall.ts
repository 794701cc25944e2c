import { uninstall } from "../api/uninstall.js";
import { printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, harnessOption, namedDir } from "./command.js";
import { printLines } from "./terminal.js";

export default defineCommand({
  name: "uninstall",
  operand: "[dir]",
  describe: "Undo install",
  options: {
    harness: harnessOption("Also remove the guard and the reminder from this harness"),
    purge: { type: "boolean", describe: "Also delete the journal, for good" },
  },
  examples: [
    ["uninstall --harness claude", "Remove all that install set up for Claude Code"],
    ["uninstall --purge ~/memory", "Forget this memory's past versions too"],
  ],

  async run([dir], { harness, purge }): Promise<ExitCode> {
    const { messages } = await uninstall(harness ? namedDir(dir) : dirFrom(dir), { harness, purge });
    printLines(messages.map(printable));
    return 0;
  },
});
