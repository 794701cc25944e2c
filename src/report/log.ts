import type { Masked } from "../engine/mask.js";
import { count, digits, printable, shown } from "../util/text.js";
import type { Paint } from "./paint.js";
import { inert } from "./text.js";

export interface LogFile {
  path: Masked;
  status: "added" | "changed" | "moved" | "removed";
  from?: Masked | undefined;
  wordsAdded: number;
  /** Words that moved to another note do not count. */
  wordsLost: number;
  inPrompt: boolean;
  /** Set if it lost most of its text: as a core file, a daily note, one of many deleted, any other note, or one whose loss is routine. */
  loss?: "core" | "log" | "mass" | "note" | "habit" | undefined;
  /** For a loss, the same whether a commit or the journal holds the change. */
  fingerprint?: Masked | undefined;
  /** Set with `loss` if none of its words is left. */
  lostAll?: true | undefined;
  /** The lines of a unified diff. */
  patch?: Masked[] | undefined;
}

export interface LogEntry {
  id: Masked;
  /** In ISO 8601. */
  time: Masked;
  source: "commit" | "journal";
  by: Masked;
  files: LogFile[];
  /** For a change with a loss, the line that undoes it, and whether that text is still missing. */
  restore?: Masked | undefined;
  stillLost?: boolean | undefined;
}

export interface Log {
  version: 1;
  entries: LogEntry[];
  /** Why a part of the list is missing, or may be. */
  note?: Masked | undefined;
}

const MAX_FILES = 20;

/** The local date and time, to the minute. */
function localTime(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

export const diffLine = (line: string, { good, error }: Paint): string =>
  line.startsWith("+") ? good(line) : line.startsWith("-") ? error(line) : line;

function fileLines(
  { path, status, from, wordsAdded, wordsLost, inPrompt, loss, lostAll, patch = [] }: LogFile,
  paint: Paint,
): string[] {
  const name = printable(from ? `${shown(from)} to ${shown(path)}` : shown(path));
  const words = [
    wordsAdded > 0 && `${count(wordsAdded, "word")} added`,
    wordsLost > 0 && `${count(wordsLost, "word")} lost`,
  ];
  const facts = [
    ...words,
    loss && paint.warn(lostAll ? "all of its text" : "most of its text"),
    inPrompt && "in every prompt",
  ].filter(Boolean);
  const line = inert(`  ${status.padEnd(7)} ${name}${facts.length > 0 ? `: ${facts.join(", ")}` : ""}`);
  return [line, ...patch.map((each) => `    ${diffLine(inert(each), paint)}`)];
}

function entryLines({ id, time, source, by, files, restore, stillLost }: LogEntry, paint: Paint): string[] {
  const lossesFirst = files.toSorted((a, b) => Number(!a.loss) - Number(!b.loss));
  const listed = files.some(({ patch }) => patch) ? lossesFirst : lossesFirst.slice(0, MAX_FILES);
  return [
    inert(`${paint.strong(id)} ${localTime(time)} ${paint.faint(source)} by ${printable(by)}`),
    ...listed.flatMap((file) => fileLines(file, paint)),
    ...(files.length > listed.length
      ? [`  and ${digits(files.length - listed.length)} more, which --patch shows`]
      : []),
    ...(restore ? [stillLost ? inert(`  to get the text back: ${printable(restore)}`) : "  the text came back"] : []),
  ];
}

export const logLines = ({ entries }: Log, paint: Paint): string[] =>
  entries.flatMap((entry, index) => [...(index > 0 ? [""] : []), ...entryLines(entry, paint)]);
