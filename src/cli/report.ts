import { writeFileSync } from "node:fs";
import { coreHistory } from "../api/core-history.js";
import { healthOf } from "../api/health.js";
import { reportPage } from "../report/html/page.js";
import { DoctorError } from "../util/errors.js";
import { printable, shown } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption } from "./command.js";
import { printLines, withProgress } from "./terminal.js";

export default defineCommand({
  name: "report",
  operand: "[dir]",
  describe: "Write one offline HTML page about a memory",
  options: { out: { type: "string", describe: "The file to write (required)" }, layout: layoutOption },
  examples: [["report --out memory.html", "The index tree, the core budget and its history, and the findings"]],

  async run([dir], { out, layout }): Promise<ExitCode> {
    if (!out) throw new DoctorError("report needs a file to write: memfs-doctor report --out FILE");
    if (/\.(md|json)$/i.test(out))
      throw new DoctorError(`the report is HTML, and would overwrite or pose as ${shown(out)}. Name an .html file`);
    const health = withProgress("Checking…", () => healthOf(dirFrom(dir), layout));
    const { git } = health.workspace;
    writeFileSync(out, reportPage(health, git?.status.head ? await coreHistory(git.repository, health.memory) : []));
    printLines([printable(`Wrote ${out}`)]);
    return 0;
  },
});
