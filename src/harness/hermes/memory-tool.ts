// Hermes's own `memory` tool, which adds, replaces and removes whole entries.
import { join } from "node:path";
import { type FileWrite, keepingLineEnds } from "../tools/edits.js";
import { listIn, recordIn, textIn } from "../values.js";

const SEPARATOR = "\n§\n";

function applied(entries: string[], operation: Record<string, unknown>): string[] {
  const [old, fresh] = [operation.old_text, operation.content ?? operation.new_text].map((each) =>
    textIn(each)?.trim(),
  );
  const at = old && operation.action !== "add" ? entries.findIndex((entry) => entry.includes(old)) : -1;
  const added = fresh && operation.action !== "remove" ? [fresh] : [];
  // New text whose place we cannot find is judged as an entry of its own.
  if (at < 0) return [...entries, ...added];
  const patched = entries[at]?.replace(old as string, () => fresh ?? "") as string;
  return entries.toSpliced(at, 1, ...(operation.action === "patch" ? [patched] : added));
}

export function memoryTool(input: Record<string, unknown>, home: string): FileWrite[] {
  const operations = listIn(input.operations).length > 0 ? listIn(input.operations).map(recordIn) : [input];
  const change = (text: string): string => {
    const entries = text.split(SEPARATOR).map((entry) => entry.trim());
    return operations.reduce(applied, entries.filter(Boolean)).join(SEPARATOR);
  };
  const path = join(home, "memories", input.target === "user" ? "USER.md" : "MEMORY.md");
  // An entry is one fact, and the call names it.
  return [{ path, quoted: true, apply: (text) => keepingLineEnds(text, change) }];
}
