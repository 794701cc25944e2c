import { install } from "../api/install.js";
import { move } from "../api/move.js";
import { uninstall } from "../api/uninstall.js";
import { withHome } from "../harness/folders.js";
import { count, printable, shown } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, suggestion } from "./command.js";
import { editOptions, printApplied, printList } from "./edits.js";
import { withProgress } from "./terminal.js";

export default defineCommand({
  name: "move",
  operand: "[dir]",
  describe: "Take a memory and its journal to another project or folder",
  options: {
    to: { type: "string", describe: "The project whose memory it is to be, or a folder for it (required)" },
    ...editOptions,
  },
  examples: [
    ["move ~/code/old-name --to ~/code/new-name", "Keep the memory of a project that was renamed"],
    ["move memory --to ~/agents/memory --dry-run", "See how it would merge with the notes there"],
  ],

  async run([operand], { to: given = "", "dry-run": dryRun, layout }): Promise<ExitCode> {
    const result = withProgress("Moving…", () =>
      move(dirFrom(operand, layout), { to: withHome(given), dryRun, layout }),
    );
    if (printApplied(result) !== 0) return 2;
    const { from, to, notes, merged, renamed, rest, lostTo, unguarded } = result;
    for (const harness of lostTo ? [] : unguarded) {
      await install(to, { harness, layout });
      await uninstall(from, { harness });
    }
    const lines = [
      ...renamed.map((each) => `${shown(each.from)} is another note there, so this one is ${shown(each.to)}`),
      `${dryRun ? "Would move" : "Moved"} ${count(notes, "note")} from ${shown(from)} to ${shown(to)}${merged ? ", beside those that were there" : ""}.`,
      ...(lostTo ? [] : unguarded).map(
        (harness) =>
          `Ran install --harness ${harness} for the new folder. If you had given it options, run it again with them.`,
      ),
      rest && `What could not be merged is kept in ${shown(rest)}`,
      lostTo && `${lostTo} does not look for a memory there, so its agent will start without one.`,
      !dryRun && `To see that it is loaded and protected there, run: ${suggestion("status", to, layout)}`,
    ];
    printList(lines.flatMap((line) => (line ? printable(line) : [])));
    return 0;
  },
});
