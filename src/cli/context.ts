import { context, instructionsIn } from "../api/context.js";
import { NotAMemory } from "../config/config.js";
import { contextLines, instructionLines } from "../report/context.js";
import { realPath } from "../util/real-path.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption } from "./command.js";
import { paint, printLines } from "./terminal.js";

export default defineCommand({
  name: "context",
  operand: "[dir]",
  describe: "Show what the model is given now, and what it can only look up",
  options: { layout: layoutOption },
  examples: [["context | less", "Read the memory as the agent does"]],

  run([dir], { layout }): ExitCode {
    const folder = dirFrom(dir, layout);
    try {
      printLines(contextLines(context(folder, { layout }), paint()));
    } catch (error) {
      const files = error instanceof NotAMemory ? instructionsIn(realPath(folder)) : [];
      if (files.length === 0) throw error;
      printLines(["This project has no memory yet.", ...instructionLines(files, paint())]);
    }
    return 0;
  },
});
