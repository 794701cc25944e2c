import { UnconfirmedPurge, uninstall } from "../api/uninstall.js";
import { printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, harnessesOption, namedDir } from "./command.js";
import { confirm, errorText, isInteractive, printLines } from "./terminal.js";

/** Lists the journals, and says whether the person wants them deleted. Off a terminal, nobody can say so. */
async function isAgreed(refusal: UnconfirmedPurge): Promise<boolean> {
  printLines(["--purge deletes the journal of:", ...refusal.dirs.map((dir) => `  ${errorText(dir)}`)]);
  if (!isInteractive()) throw refusal;
  return confirm("Their earlier versions can then never be restored. Delete them?");
}

export default defineCommand({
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
