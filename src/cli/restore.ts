import { firstToRestore, type Restored, type RestoreOptions, restore } from "../api/restore.js";
import { jsonText } from "../report/json.js";
import { count, listed, printable, shown } from "../util/text.js";
import { defineCommand, dirsFrom, type ExitCode, formatOption, suggestion } from "./command.js";
import { editOptions, printApplied, printList } from "./edits.js";
import { print, withProgress } from "./terminal.js";

function closingLines(result: Restored, dir: string | undefined, { path, grep }: RestoreOptions): string[] {
  const { from, files, skipped, masked, secrets, undo, dryRun } = result;
  const place = path ? ` ${grep ? "in" : "from"} ${shown(path)}` : "";
  const nothing = grep
    ? `No change touched a fact with that text${place}`
    : `No lost text is missing${place}, unless it was accepted`;
  if (!from)
    return [`${nothing}, so nothing was changed. To undo another change, take its id from: ${suggestion("log", dir)}`];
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
    ...(secrets.length > 0
      ? [
          `A secret ${dryRun ? "would come" : "came"} back with the text, from a commit, into ${listed(secrets.map(shown), 10)}. To move it out, run: ${suggestion("redact", dir)}`,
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
    from: {
      type: "string",
      describe: "Undo the change with this id in the log (default: the latest accident, or else loss)",
    },
    path: { type: "string", describe: "Restore only this note, or the notes in this subfolder" },
    grep: { type: "string", describe: "Undo only the latest change to the facts that hold this text" },
    lost: { type: "boolean", describe: "Of that change, only bring back the facts that it lost" },
    exact: { type: "boolean", describe: "Put back the old bytes alone, without what was written since" },
    ...editOptions,
    format: formatOption,
  },
  examples: [
    ["restore", "Undo the latest accident or loss, and keep what was added since"],
    ["restore --grep timezone", "Undo the latest change to one fact"],
    ["restore --from 3f2a9c1b07de --path human.md --exact", "One note, exactly as it was before that change"],
  ],

  run([dir], { format, "dry-run": dryRun, ...options }): ExitCode {
    const dirs = dirsFrom(dir, options.layout);
    const chosen = (): string => (dirs.length > 1 ? firstToRestore(dirs, options) : undefined) ?? (dirs[0] as string);
    const result = withProgress("Reading the history", () => restore(chosen(), { ...options, dryRun }));
    if (format === "json") print(jsonText(result));
    else {
      printApplied(result);
      printList(closingLines(result, dir, options).map(printable));
    }
    return result.skipped.length > 0 ? 2 : options.grep && !result.from ? 1 : 0;
  },
});
