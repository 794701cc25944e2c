import { openPending } from "../engine/open.js";
import { openWorkspace } from "../git/work-tree.js";
import { promptSection } from "../report/explain.js";
import { DoctorError } from "../util/errors.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption } from "./command.js";
import { printLines } from "./terminal.js";

export default defineCommand({
  name: "prompt",
  operand: "[dir]",
  describe: "Print the rules and limits that the hook enforces, for a system prompt",
  options: { layout: layoutOption },
  examples: [["prompt >> system-prompt.md", "Tell the agent the rules"]],

  run([dir], { layout }): ExitCode {
    const workspace = openWorkspace(dirFrom(dir));
    const memory = openPending(workspace.tree(), layout).after;
    const [problem] = [...memory.limits.problems, ...memory.settings.problems];
    if (problem) throw new DoctorError(`the real limits are unknown, because ${problem.path} ${problem.message}`);
    printLines(promptSection(memory, memory.layout.letta || workspace.git !== undefined));
    return 0;
  },
});
