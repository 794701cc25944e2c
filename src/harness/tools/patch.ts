// The `apply_patch` format: a section for each file that is added, deleted, or updated and perhaps moved.
import { textIn } from "../values.js";
import { type FileTool, type FileWrite, keepingLineEnds } from "./edits.js";
import { loosely } from "./loose-match.js";

const SECTION = /^[ \t]*\*\*\* (Add|Delete|Update) File: (.+)\n/m;
const MOVE = /^[ \t]*\*\*\* Move to: (.+)\n/;
const AT_END = "*** End of File";

/** The lines of one side of a hunk, without their marks. An empty line is context. */
const side = (lines: readonly string[], mark: string): string[] =>
  lines.filter((line) => !line || line[0] === " " || line[0] === mark).map((line) => line.slice(1));

/** Where a run of lines starts, at or after `from`, or -1. An exact match comes before a loose one. */
function findLines(lines: readonly string[], wanted: readonly string[], from: number): number {
  for (const form of [String, (line: string) => line.trim(), loosely]) {
    const text = (part: readonly string[]): string => `\n${part.map((line) => `${form(line)}\n`).join("")}`;
    const rest = text(lines.slice(from));
    const offset = rest.indexOf(text(wanted));
    if (offset >= 0) return from + rest.slice(0, offset).split("\n").length - 1;
  }
  return -1;
}

function updated(text: string, body: string): string {
  let lines = text ? text.replace(/\n$/, "").split("\n") : [];
  let position = 0;
  for (const hunk of body.split(/^(?=@@)/m)) {
    const marked = hunk.replace(/\n+$/, "").split("\n");
    const landmark = /^@@ (.+)/.exec(hunk)?.[1];
    if (landmark) position = Math.max(position, findLines(lines, [landmark], position) + 1);
    const [old, fresh] = [side(marked, "-"), side(marked, "+")];
    const from = marked.includes(AT_END) ? Math.max(position, lines.length - old.length) : position;
    const start = old.length > 0 ? findLines(lines, old, from) : -1;
    if (start < 0) {
      // With no context, a hunk adds to the end. One whose context we cannot find is judged as if it did.
      lines = lines.concat(marked.filter((line) => line[0] === "+").map((line) => line.slice(1)));
    } else {
      lines = [...lines.slice(0, start), ...fresh, ...lines.slice(start + old.length)];
      position = start + fresh.length;
    }
  }
  return lines.map((line) => `${line}\n`).join("");
}

function writesOf(action: string, path: string, body: string): FileWrite[] {
  const removal = { path, apply: () => null };
  if (action === "Delete") return [removal];
  if (action === "Add") return [{ path, apply: () => updated("", body) }];
  const target = MOVE.exec(body)?.[1]?.trim() ?? path;
  const apply = (old: string): string => keepingLineEnds(old, (text) => updated(text, body.replace(MOVE, "")));
  return target === path
    ? [{ path, quoted: true, apply }]
    : [{ path: target, source: path, quoted: true, apply }, removal];
}

export const patchTool: FileTool = ({ command, input }) => {
  const patch = `${textIn(command ?? input) ?? ""}\n`.replaceAll("\r\n", "\n");
  const [, ...parts] = patch.replace(/^[ \t]*\*\*\* End Patch\s*$[\s\S]*/m, "").split(SECTION);
  const writes: FileWrite[] = [];
  for (let index = 0; index < parts.length; index += 3) {
    const [action = "", path = "", body = ""] = parts.slice(index, index + 3);
    writes.push(...writesOf(action, path.trim(), body));
  }
  return writes;
};
