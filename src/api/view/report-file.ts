import { existsSync, lstatSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isReport } from "../../report/html/page.js";
import { DoctorError } from "../../util/errors.js";
import { writeAtomically } from "../../util/files.js";
import { shown } from "../../util/text.js";

/** No report is larger, and a larger file is not worth reading to find that out. */
const MAX_BYTES = 256 * 1024 * 1024;

/** Throws unless writing to `out` can lose nothing, and adds nothing that an agent would read as memory. */
export function requireReportFile(out: string): void {
  const refuse = (reason: string): never => {
    throw new DoctorError(`${shown(out)} ${reason}, so no report was written. Name an .html file that is new`);
  };
  if (/\.(md|json)$/i.test(out)) refuse("would pose as a note or as settings");
  if (!existsSync(dirname(resolve(out)))) refuse("is in a folder that does not exist");
  const stats = lstatSync(out, { throwIfNoEntry: false });
  if (!stats) return;
  if (stats.isSymbolicLink()) refuse("is a symlink");
  if (!stats.isFile()) refuse("is not a file");
  const isOurs = stats.size === 0 || (stats.size < MAX_BYTES && isReport(readFileSync(out, "utf8")));
  if (!isOurs) refuse("is not one of our reports");
}

export function writeReportFile(out: string, page: string): void {
  const mode = lstatSync(out, { throwIfNoEntry: false })?.mode;
  writeAtomically(out, page, { mode, flush: false, confirm: () => requireReportFile(out) });
}
