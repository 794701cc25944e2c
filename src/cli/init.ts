import { init } from "../api/init.js";
import { findingsText } from "../report/text.js";
import { printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption } from "./command.js";
import { paint, print, printLines } from "./terminal.js";

export default defineCommand({
  name: "init",
  operand: "[dir]",
  describe: "Start a memory, or put one under git, guarded by the hook",
  options: { layout: layoutOption },
  examples: [
    ["init ~/memory", "In an empty folder, start a Letta MemFS v2 memory"],
    ["init", "In a project, put its agent's memory under git"],
    ["init ~/.openclaw/workspace", "Commit the memory that is there, to sync it with git"],
  ],

  async run([operand], { layout }): Promise<ExitCode> {
    const { messages, secrets, next } = await init(dirFrom(operand, layout), { layout });
    if (secrets) print(`${findingsText(secrets, paint()).join("\n\n")}\n\n`);
    printLines([...messages, ...(next ? [`Next: ${next}`] : [])].map(printable));
    return secrets ? 1 : 0;
  },
});
