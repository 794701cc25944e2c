import { context } from "../api/context.js";
import { contextLines } from "../report/context.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption } from "./command.js";
import { paint, printLines } from "./terminal.js";

export default defineCommand({
  name: "context",
  operand: "[dir]",
  describe: "Show what the model is given now, and what it can only look up",
  options: { layout: layoutOption },
  examples: [["context | less", "Read the memory as the agent does"]],

  run([dir], { layout }): ExitCode {
    printLines(contextLines(context(dirFrom(dir, layout), { layout }), paint()));
    return 0;
  },
});
