import { openPending } from "../engine/open.js";
import { pathsOf } from "../git/status.js";
import { openWorkspace } from "../git/work-tree.js";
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
    const workspace = openWorkspace(dirFrom(dir));
    const { before, after } = openPending(workspace.tree(), layout);
    const status = workspace.git?.status;
    const fromHead = status && after.layout.letta;
    const source = fromHead
      ? status.head
        ? `HEAD ${status.head.slice(0, 7)}`
        : "HEAD, which has no commit yet"
      : "the files on disk";
    printLines(contextLines(fromHead ? before : after, source, pathsOf(status?.uncommitted), paint()));
    return 0;
  },
});
