import { init } from "../api/init.js";
import { findingsText } from "../report/text.js";
import { printable } from "../util/text.js";
import { defineCommand, type ExitCode, layoutOption, suggestion } from "./command.js";
import { paint, print, printLines } from "./terminal.js";

export default defineCommand({
  name: "init",
  operand: "<dir>",
  describe: "Start a memory, or put one under git, guarded by the hook",
  options: { layout: layoutOption },
  examples: [
    ["init ~/memory", "In an empty folder, start a Letta MemFS v2 memory"],
    ["init ~/.openclaw/workspace", "Commit the memory that is there, to sync it with git"],
  ],

  async run([folder = ""], { layout }): Promise<ExitCode> {
    const { messages, secrets } = await init(folder, { layout });
    if (secrets) print(`${findingsText(secrets, paint()).join("\n\n")}\n\n`);
    printLines([...messages.map(printable), ...(secrets ? [] : [`Next: ${suggestion("prompt", folder)}`])]);
    return secrets ? 1 : 0;
  },
});
