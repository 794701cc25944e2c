import { type Restored, restore } from "../api/restore.js";
import { jsonText } from "../report/json.js";
import { count, listed, printable, shown } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, suggestion } from "./command.js";
import { editOptions, printApplied, printList } from "./edits.js";
import { print, withProgress } from "./terminal.js";

function closingLines({ from, files, skipped, masked, undo, dryRun }: Restored, dir?: string, path?: string): string[] {
  if (!from)
    return [
      `No lost text is missing${path ? ` from ${shown(path)}` : ""}, so nothing was changed. To undo another change, take its id from: ${suggestion("log", dir)}`,
    ];
  if (files.length === 0)
    return skipped.length > 0 ? [] : ["That change left nothing to restore, so nothing was changed."];
  const names = listed(masked.map(shown), 10);
  return [
    dryRun
      ? `Would restore ${count(files.length, "file")}.`
      : `Restored ${count(files.length, "file")} from before the change ${from}.`,
    ...(masked.length > 0
      ? [
          `A secret in ${names} ${dryRun ? "cannot" : "could not"} come back, because the journal keeps none. It is masked there.`,
        ]
      : []),
    ...(undo ? [`To undo this, run: ${undo}`] : []),
  ];
}

export default defineCommand({
  name: "restore",
  operand: "[dir]",
  describe: "Bring back text that was overwritten or deleted",
  options: {
    from: { type: "string", describe: "Undo the change with this id in the log (default: the latest loss)" },
    path: { type: "string", describe: "Restore only this note, or the notes in this subfolder" },
    lost: { type: "boolean", describe: "Of that change, restore only the notes that lost most of their text" },
    exact: { type: "boolean", describe: "Put back the old bytes alone, without what was written since" },
    ...editOptions,
    format: { type: "string", choices: ["text", "json"], describe: "Output format (default: text)" },
  },
  examples: [
    ["restore", "Undo the latest loss, and keep what was added since"],
    ["restore --from 3f2a9c1b07de --path human.md --exact", "One note, exactly as it was before that change"],
  ],

  run([dir], { format, "dry-run": dryRun, ...options }): ExitCode {
    const result = withProgress("Reading the history", () =>
      restore(dirFrom(dir, options.layout), { ...options, dryRun }),
    );
    if (format === "json") {
      print(jsonText(result));
      return result.skipped.length > 0 ? 2 : 0;
    }
    const code = printApplied(result);
    printList(closingLines(result, dir, options.path).map(printable));
    return code;
  },
});
