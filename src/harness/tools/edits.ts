// What a call of a harness's file tool would leave on the disk.
import { listIn, recordIn, textIn } from "../values.js";

export interface FileWrite {
  /** As the tool was given it. */
  path: string;
  /** For a move, the file whose text it starts from. */
  source?: string | undefined;
  /** The new text, from the old one. `null` deletes the file. */
  apply(text: string): string | null;
}

export type FileTool = (input: Record<string, unknown>) => FileWrite[];

interface Change {
  from: unknown;
  to: unknown;
  everywhere?: unknown;
}

/** Harnesses forgive a model that gets the spacing, the quotes or the dashes of the old text wrong. */
const loosely = (line: string): string =>
  line
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u2018-\u201f"]/g, "'");

/** Where a run of lines starts, at or after `from`, or -1. An exact match comes before a loose one. */
export function findLines(lines: readonly string[], wanted: readonly string[], from = 0): number {
  for (const form of [String, loosely]) {
    const text = (part: readonly string[]): string => `\n${part.map((line) => `${form(line)}\n`).join("")}`;
    const rest = text(lines.slice(from));
    const offset = rest.indexOf(text(wanted));
    if (offset >= 0) return from + rest.slice(0, offset).split("\n").length - 1;
  }
  return -1;
}

/** Models write `\n`, and the tools keep a file's own line ends. */
export function keepingLineEnds(text: string, change: (text: string) => string): string {
  const changed = change(text.replaceAll("\r\n", "\n"));
  return text.includes("\r\n") ? changed.replace(/\r?\n/g, "\r\n") : changed;
}

function replaced(text: string, from: string, to: string, everywhere: boolean): string {
  if (from && text.includes(from)) return everywhere ? text.replaceAll(from, () => to) : text.replace(from, () => to);
  const [lines, old] = [text.split("\n"), from.replace(/\n$/, "").split("\n")];
  const start = from ? findLines(lines, old) : -1;
  // A harness may still find a place that we do not. At the end, the new text is judged and none counts as lost.
  if (start < 0) return text ? `${text}\n${to}` : to;
  return lines.toSpliced(start, old.length, to.replace(/\n$/, "")).join("\n");
}

export function editing(path: string | undefined, changes: readonly Change[]): FileWrite[] {
  const applyOne = (text: string, { from, to, everywhere }: Change): string =>
    typeof from === "string" && typeof to === "string"
      ? replaced(text, from.replaceAll("\r\n", "\n"), to, everywhere === true)
      : text;
  return path ? [{ path, apply: (old) => keepingLineEnds(old, (text) => changes.reduce(applyOne, text)) }] : [];
}

const changeIn = ({ old_string, new_string, replace_all, allow_multiple }: Record<string, unknown>): Change => ({
  from: old_string,
  to: new_string,
  everywhere: replace_all ?? allow_multiple,
});

export const writeTool: FileTool = ({ file_path, path: otherPath, content }) => {
  const path = textIn(file_path ?? otherPath);
  return path && typeof content === "string" ? [{ path, apply: () => content }] : [];
};

export const editTool: FileTool = (input) => editing(textIn(input.file_path), [changeIn(input)]);

export const multiEditTool: FileTool = ({ file_path, edits }) =>
  editing(textIn(file_path), listIn(edits).map(recordIn).map(changeIn));
