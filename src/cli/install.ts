import { install } from "../api/install.js";
import { printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, harnessesOption, layoutOption, namedDir } from "./command.js";
import { printLines, withProgress } from "./terminal.js";

export default defineCommand({
  name: "install",
  operand: "[dir]",
  describe: "Protect a memory: the git hook and, with --harness, all the rest",
  options: {
    harness: harnessesOption("Also set up the guard, the journal and the reminder in this harness"),
    "auto-commit": { type: "boolean", describe: "Let the reminder commit what the agent keeps leaving uncommitted" },
    "keep-letta-hook": { type: "boolean", describe: "Run Letta's pre-commit check as well" },
    layout: layoutOption,
  },
  examples: [
    ["install --harness claude", "Protect every memory that Claude Code keeps"],
    ["install --harness all", "The same for every harness on this machine"],
    ["install ~/memory", "Check this memory's commits"],
  ],

  async run(
    [dir],
    { harness, "auto-commit": autoCommit, "keep-letta-hook": keepLettaHook, layout },
  ): Promise<ExitCode> {
    const folder = harness === "all" ? dir : harness ? namedDir(dir) : dirFrom(dir, layout);
    const { messages, failed } = await withProgress("Installing…", (onProgress) =>
      install(folder, { harness, autoCommit, keepLettaHook, layout, onProgress }),
    );
    printLines(messages.map(printable));
    return failed ? 1 : 0;
  },
});
