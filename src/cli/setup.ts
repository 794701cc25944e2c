// The commands that set up the protection, and take it away.

import { init } from "../api/init.js";
import { install } from "../api/install.js";
import { UnconfirmedPurge, uninstall } from "../api/uninstall.js";
import { findingsText } from "../report/text.js";
import { printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, harnessesOption, layoutOption, namedDir } from "./command.js";
import { confirm, errorText, isInteractive, paint, print, printLines, withProgress } from "./terminal.js";

export const installCommand = defineCommand({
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

/** Lists the journals, and says whether the person wants them deleted. Off a terminal, nobody can say so. */
async function isAgreed(refusal: UnconfirmedPurge): Promise<boolean> {
  printLines(["--purge deletes the journal of:", ...refusal.dirs.map((dir) => `  ${errorText(dir)}`)]);
  if (!isInteractive()) throw refusal;
  return confirm("Their earlier versions can then never be restored. Delete them?");
}

export const uninstallCommand = defineCommand({
  name: "uninstall",
  operand: "[dir]",
  describe: "Undo install",
  options: {
    harness: harnessesOption("Also remove the guard and the reminder from this harness"),
    purge: { type: "boolean", describe: "Also delete the journal, for good" },
    yes: { type: "boolean", describe: "With --purge and no folder, delete the journals without asking" },
  },
  examples: [
    ["uninstall --harness claude", "Remove all that install set up for Claude Code"],
    ["uninstall --purge ~/memory", "Forget this memory's past versions too"],
  ],

  async run([dir], { harness, purge, yes }): Promise<ExitCode> {
    const found = harness ? namedDir(dir) : dirFrom(dir);
    const attempt = (options: { yes: boolean | undefined }) => uninstall(dir, { harness, purge, found, ...options });
    const result = await attempt({ yes }).catch(async (error) => {
      if (!(error instanceof UnconfirmedPurge)) throw error;
      return (await isAgreed(error)) ? attempt({ yes: true }) : undefined;
    });
    printLines(result?.messages.map(printable) ?? ["Nothing was changed."]);
    return result && !result.failed ? 0 : 1;
  },
});

export const initCommand = defineCommand({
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
