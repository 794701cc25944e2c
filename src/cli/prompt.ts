import { prompt } from "../api/prompt.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption } from "./command.js";
import { print } from "./terminal.js";

export default defineCommand({
  name: "prompt",
  operand: "[dir]",
  describe: "Print the rules and limits that the hook enforces, for a system prompt",
  options: { layout: layoutOption },
  examples: [["prompt >> system-prompt.md", "Tell the agent the rules"]],

  run([dir], { layout }): ExitCode {
    print(prompt(dirFrom(dir, layout), { layout }));
    return 0;
  },
});
