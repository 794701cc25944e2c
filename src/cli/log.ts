import { log } from "../api/log.js";
import { jsonText } from "../report/json.js";
import { logLines } from "../report/log.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption } from "./command.js";
import { paint, print, printError, printLines, withProgress } from "./terminal.js";

export default defineCommand({
  name: "log",
  operand: "[dir]",
  describe: "List what changed in the memory, newest first",
  options: {
    since: { type: "string", describe: "Keep only what came after this commit, date or time ago, such as 7d" },
    path: { type: "string", describe: "Keep only the changes to this note, or to the notes in this subfolder" },
    lost: { type: "boolean", describe: "Keep only the changes in which a note lost most of its text" },
    patch: { type: "boolean", describe: "Show the lines that changed" },
    layout: layoutOption,
    format: { type: "string", choices: ["text", "json"], describe: "Output format (default: text)" },
  },
  examples: [
    ["log --since 7d", "What the agent changed this week"],
    ["log --lost --patch", "The text that was overwritten or deleted"],
  ],

  run([dir], { format, ...options }): ExitCode {
    const result = withProgress("Reading the history", () => log(dirFrom(dir, options.layout), options));
    if (format === "json") print(jsonText(result));
    else if (result.entries.length > 0) printLines(logLines(result, paint()));
    else if (!result.note)
      printLines([
        `${options.lost ? "No change lost text" : "No note changed"}${options.path ? " at that path" : ""}.`,
      ]);
    if (result.note && format !== "json") printError(result.note);
    return 0;
  },
});
