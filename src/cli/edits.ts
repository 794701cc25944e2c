// What the commands that edit a memory share.
import type { Applied } from "../report/applied.js";
import { diffLine } from "../report/log.js";
import { inert } from "../report/text.js";
import { digits, printable, shown } from "../util/text.js";
import { layoutOption } from "./command.js";
import { paint, printError, printLines } from "./terminal.js";

const MAX_LISTED = 200;

export const editOptions = {
  "dry-run": { type: "boolean", describe: "Print the diff, and write nothing" },
  layout: layoutOption,
} as const;

export function printList(lines: readonly string[]): void {
  const more = lines.length - MAX_LISTED;
  printLines([...lines.slice(0, MAX_LISTED).map(inert), more > 0 && `... and ${digits(more)} more.`]);
}

export function printDiff({ diff }: Applied): void {
  const colours = paint();
  if (diff.length > 0) printLines([...diff.map((line) => diffLine(inert(line), colours)), ""]);
}

function printSkipped({ skipped }: Applied): 0 | 2 {
  for (const { path, reason } of skipped.slice(0, MAX_LISTED))
    printError(`${shown(path)} was left as it is: ${reason}`);
  return skipped.length > 0
    ? printError("the work is not finished, and no text was lost. Once that is put right, run the command again")
    : 0;
}

/** Prints the diff where there is one, or else a line for each file. */
export function printApplied(applied: Applied): 0 | 2 {
  const lineOf = ({ path, status, from }: Applied["files"][number]): string =>
    `${paint().good(status)} ${printable(from ? `${shown(from)} to ${shown(path)}` : shown(path))}`;
  if (applied.diff.length > 0) printDiff(applied);
  else printList(applied.files.map(lineOf));
  return printSkipped(applied);
}
