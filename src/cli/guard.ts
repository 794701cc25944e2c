import { answerToolCall } from "../api/guard-tool-call.js";
import { DoctorError } from "../util/errors.js";
import { defineCommand, type ExitCode, harnessOption, layoutOption, namedDir } from "./command.js";
import { answerHook } from "./hook-call.js";

export default defineCommand({
  name: "guard",
  operand: "[dir]",
  describe: "Answer a harness's hook before a write: refuse it, or print nothing",
  options: { harness: harnessOption("The harness whose tool call is on stdin"), layout: layoutOption },
  examples: [["guard --harness claude", "What install --harness claude makes Claude Code run"]],

  run([dir], { harness: name, layout }): ExitCode {
    if (!name) throw new DoctorError("guard needs --harness. To set it up, run: memfs-doctor install --harness NAME");
    return answerHook(name, (harness, event) => answerToolCall(harness, event, namedDir(dir), layout));
  },
});
