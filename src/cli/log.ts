import { type LogOptions, log } from "../api/log.js";
import { NotAMemory } from "../config/config.js";
import type { LayoutName } from "../layouts/index.js";
import { jsonText } from "../report/json.js";
import { type Log, logLines } from "../report/log.js";
import { DoctorError } from "../util/errors.js";
import { parseMoment } from "../util/moment.js";
import { defineCommand, dirsFrom, type ExitCode, formatOption, layoutOption, namedDir } from "./command.js";
import { paint, print, printError, printLines, withProgress } from "./terminal.js";

const hasAny = ({ entries, older }: Log): boolean => entries.length > 0 || !!older?.length;

/** Outside any memory or project, it covers them all. */
function logFor(dir: string | undefined, options: LogOptions & { layout?: LayoutName }): Log {
  if (options.all && dir) throw new DoctorError("--all covers every memory, so it takes no folder");
  if (options.all) return log(undefined, options);
  try {
    const [main = ".", ...beside] = dirsFrom(dir, options.layout);
    // A commit or an id belongs to one history, and most instruction files have nothing to add.
    const isComparable = options.since === undefined || parseMoment(options.since) !== undefined;
    const others = beside.filter((each) => isComparable && hasAny(log(each, options)));
    return log(others.length > 0 ? [main, ...others] : main, options);
  } catch (error) {
    if (error instanceof NotAMemory && namedDir(dir) === undefined) return log(undefined, options);
    throw error;
  }
}

export default defineCommand({
  name: "log",
  operand: "[dir]",
  describe: "List the facts that were added, edited and removed, newest first",
  options: {
    since: { type: "string", describe: "Keep only what came after this commit, date or time ago, such as 7d" },
    path: { type: "string", describe: "Keep only the changes to this note, or to the notes in this subfolder" },
    grep: { type: "string", describe: "Keep only the facts that hold this text, in any case" },
    lost: { type: "boolean", describe: "Keep only the facts that were removed" },
    all: { type: "boolean", describe: "Cover every memory on this machine" },
    patch: { type: "boolean", describe: "Show the lines that changed" },
    layout: layoutOption,
    format: formatOption,
  },
  examples: [
    ["log --since 7d", "What the agent changed this week"],
    ["log --all --grep Dana", "What any memory says of Dana, since when, and from whom"],
    ["log --lost", "The facts that were overwritten or deleted"],
  ],

  run([dir], { format, ...options }): ExitCode {
    const { path, grep, lost, patch } = options;
    const result = withProgress("Reading the history", () => logFor(dir, options));
    const style = { paint: paint(), isFull: !!(path || grep || lost || patch), offersAll: lost, grep };
    const nothing = grep ? "No fact holds that text" : lost ? "No change lost text" : "No note changed";
    if (format === "json") print(jsonText(result));
    else if (hasAny(result)) printLines(logLines(result, style));
    else if (!result.note) printLines([`${nothing}${path ? " at that path" : ""}.`]);
    if (result.note && format !== "json") printError(result.note);
    return 0;
  },
});
