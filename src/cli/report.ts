import { report } from "../api/report.js";
import { DoctorError } from "../util/errors.js";
import { printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption } from "./command.js";
import { printLines, withProgress } from "./terminal.js";

export default defineCommand({
  name: "report",
  operand: "[dir]",
  describe: "Write one offline HTML page about a memory",
  options: {
    out: { type: "string", describe: "The file to write (required): a new one, or an earlier report" },
    since: { type: "string", describe: "List every change since a commit, a date, or a time ago such as 7d" },
    layout: layoutOption,
  },
  examples: [
    ["report --out memory.html", "Its health, its recent changes, and what the model sees"],
    ["report --since 7d --out week.html", "A weekly review"],
  ],

  async run([dir], { out, since, layout }): Promise<ExitCode> {
    if (!out) throw new DoctorError("report needs a file to write: memfs-doctor report --out FILE");
    const folder = dirFrom(dir, layout);
    await withProgress("Checking…", (onProgress) =>
      report(folder, { out, since, layout, onProgress, forPerson: process.stdout.isTTY }),
    );
    printLines([printable(`Wrote ${out}`)]);
    return 0;
  },
});
