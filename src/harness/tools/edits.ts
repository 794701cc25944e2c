// What a call of a harness's file tool would leave on the disk.
import { type Replacement, splice } from "../../util/text.js";
import { listIn, recordIn, textIn } from "../values.js";
import { loosePlaces, occurrences } from "./loose-match.js";

export interface FileWrite {
  /** As the tool was given it. */
  path: string;
  /** For a move, the file whose text it starts from. */
  source?: string | undefined;
  /** Whether the call quotes all that it removes. */
  quoted?: boolean | undefined;
  /** The new text, from the old one. `null` deletes the file. */
  apply(text: string): string | null;
}

/** `writer` is set if the call comes from one of the harness's background writers. */
export type FileTool = (input: Record<string, unknown>, writer?: string) => FileWrite[];

/** Models write `\n`, and the tools keep a file's own line ends. */
export function keepingLineEnds(text: string, change: (text: string) => string): string {
  const changed = change(text.replaceAll("\r\n", "\n"));
  return text.includes("\r\n") ? changed.replace(/\r?\n/g, "\r\n") : changed;
}

/** Under any harness's names for its parts. */
function replacementsOf(text: string, edit: Record<string, unknown>): Replacement[] {
  const [from, to] = [edit.old_string ?? edit.oldText, edit.new_string ?? edit.newText];
  if (typeof from !== "string" || typeof to !== "string") return [];
  const old = from.replaceAll("\r\n", "\n");
  const everywhere =
    edit.replace_all === true || edit.allow_multiple === true || Number(edit.expected_replacements) > 1;
  const exact = occurrences(text, old).slice(0, everywhere ? undefined : 1);
  const { spans, isGuess } = exact.length > 0 ? { spans: exact, isGuess: false } : loosePlaces(text, old);
  // The harness may choose another place than we would, so the new text is also judged by itself, at the end.
  const alone = isGuess ? [{ start: text.length, end: text.length, text: text ? `\n${to}` : to }] : [];
  return [...spans.map((span) => ({ ...span, text: to })), ...alone];
}

/** Edits that are all looked up in the same text. Of two that overlap, the later one's new text follows the other's. */
export function editedAtOnce(text: string, edits: readonly unknown[]): string {
  let taken = 0;
  const all = edits.flatMap((edit) => replacementsOf(text, recordIn(edit))).sort((a, b) => a.start - b.start);
  const apart = all.map((each) => {
    const start = Math.max(each.start, taken);
    taken = Math.max(each.end, taken);
    return { start, end: taken, text: each.text };
  });
  return splice(text, apart);
}

export const appending =
  (added: string) =>
  (text: string): string =>
    `${text}${/[^\n]$/.test(text) ? "\n" : ""}${added}`;

const pathIn = ({ file_path, path }: Record<string, unknown>): string | undefined => textIn(file_path ?? path);

export function editing(input: Record<string, unknown>, change: (text: string) => string): FileWrite[] {
  const path = pathIn(input);
  return path ? [{ path, quoted: true, apply: (old) => keepingLineEnds(old, change) }] : [];
}

export const writeTool: FileTool = (input) => {
  const [path, { content }] = [pathIn(input), input];
  return path && typeof content === "string" ? [{ path, apply: () => content }] : [];
};

export const editTool: FileTool = (input) => editing(input, (text) => editedAtOnce(text, [input]));

export const multiEditTool: FileTool = (input) =>
  editing(input, (text) => listIn(input.edits).reduce<string>((sofar, edit) => editedAtOnce(sofar, [edit]), text));
