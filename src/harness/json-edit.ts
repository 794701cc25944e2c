// Edits to a JSON text that leave every other byte as it is, so that removing an entry exactly undoes adding it.
// jsonc-parser's own `modify` reformats the neighbours of an edit.
import type { JSONPath, Node } from "jsonc-parser";
import { jsonc } from "../util/lazy.js";
import { splice } from "../util/text.js";

export function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = jsonc().parseTree(text);
  return root && jsonc().findNodeAtLocation(root, path);
}

const endOf = ({ offset, length }: Node): number => offset + length;

/** How a text starts a new line at a depth. */
function lineBreak(text: string, depth: number): string {
  return (text.includes("\r\n") ? "\r\n" : "\n") + indentOf(text).repeat(depth);
}

const indentOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

/** Adds a value at the end of the list at `path`, making that list and the objects around it if need be. */
export function appendTo(text: string, path: readonly string[], item: unknown): string {
  let [depth, value] = [path.length, item];
  for (; !nodeAt(text, path.slice(0, depth)); depth--)
    value = depth === path.length ? [value] : { [path[depth] as string]: value };
  const container = nodeAt(text, path.slice(0, depth)) as Node;
  const key = depth < path.length ? `${JSON.stringify(path[depth])}: ` : "";
  const entry = `\n${key}${JSON.stringify(value, undefined, indentOf(text))}`.replaceAll(
    "\n",
    lineBreak(text, depth + 1),
  );
  const last = container.children?.at(-1);
  const at = last ? endOf(last) : container.offset + 1;
  return splice(text, [{ start: at, end: at, text: last ? `,${entry}` : entry + lineBreak(text, depth) }]);
}

export function replaceAt(text: string, path: JSONPath, value: string): string {
  const node = nodeAt(text, path) as Node;
  return splice(text, [{ start: node.offset, end: endOf(node), text: JSON.stringify(value) }]);
}

export function removeAt(text: string, path: JSONPath): string {
  const value = nodeAt(text, path) as Node;
  const node = value.parent?.type === "property" ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const entry = { start: text.slice(0, node.offset).trimEnd().length, end: endOf(node), text: "" };
  // A comment before the entry must keep the line end that closes it.
  if (text.slice(previous ? endOf(previous) : node.parent?.offset, entry.start).includes("//"))
    entry.start = node.offset;
  if (siblings.length === 1) {
    const closing = /^\r?\n[ \t]*/.exec(text.slice(entry.end))?.[0] ?? "";
    return splice(text, [{ ...entry, end: entry.end + closing.length }]);
  }
  const scanner = jsonc().createScanner(text, true);
  scanner.setPosition(endOf(previous ?? node));
  scanner.scan();
  const comma = scanner.getTokenOffset();
  return splice(text, [entry, { start: comma, end: comma + 1, text: "" }]);
}
