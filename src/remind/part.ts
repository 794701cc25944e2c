// A harness ends a hook that takes long, so of a very large change a hook compares only a part.
import { changeTo } from "../engine/open.js";
import type { Change } from "../memory/change.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { partlyChanged } from "../tree/tree.js";
import { oncePerKey, sum } from "../util/collections.js";

/** Both versions together. To compare so much takes about a second. */
const MAX_BYTES = 2 * 2 ** 20;

/** A line that is in both versions is matched this many times as fast. */
const SAME_LINE_SPEEDUP = 8;

export interface ComparedPart {
  change: Change;
  /** How many notes are left out that may have lost text. */
  unread: number;
}

const textIn = (memory: Memory, path: string): string => memory.document(path)?.text ?? "";
const sizeIn = (memory: Memory, path: string): number => memory.document(path)?.size ?? 0;

/**
 * Text may have moved to any note that was written, so those are compared all or not at all. Of the notes that were
 * deleted or emptied, as many follow as fit, core files first.
 */
export function partOf(change: Change): ComparedPart {
  const { before, after, added, removed } = change;
  const notes = [...change.touched].filter((path) => before.isNote(path) || after.isNote(path));
  for (const memory of [before, after]) memory.prefetch(notes);
  const sizeOf = (path: string): number => sizeIn(before, path) + sizeIn(after, path);
  if (sum(notes.map(sizeOf)) <= MAX_BYTES) return { change, unread: 0 };

  const costOf = oncePerKey((path) => {
    const old = new Set(after.has(path) ? textIn(before, path).split("\n") : []);
    const same = textIn(after, path)
      .split("\n")
      .filter((line) => old.delete(line));
    return sizeOf(path) - 2 * Buffer.byteLength(same.join("\n")) * (1 - 1 / SAME_LINE_SPEEDUP);
  });
  const gone = new Set(removed.map((path) => textIn(before, path)));
  const fresh = new Set(added.map((path) => textIn(after, path)));
  const isRenamed = (path: string): boolean =>
    after.has(path) ? !before.has(path) && gone.has(textIn(after, path)) : fresh.has(textIn(before, path));
  const isEmptied = (path: string): boolean => sizeIn(after, path) * 10 < sizeIn(before, path);
  const changed = notes.filter((path) => !isRenamed(path));
  const written = changed.filter((path) => !isEmptied(path));
  const emptied = changed.filter(isEmptied).sort((a, b) => Number(after.isCore(b)) - Number(after.isCore(a)));
  let room = MAX_BYTES - sum(written.map(costOf));
  function fits(path: string): boolean {
    if (costOf(path) > room) return false;
    room -= costOf(path);
    return true;
  }
  const taken = new Set(room < 0 ? [] : [...written, ...emptied.filter(fits)]);
  return {
    change: changeTo(after, partlyChanged(treeOf(after), treeOf(before), [...taken])),
    unread: changed.filter((path) => !taken.has(path) && !textIn(after, path).startsWith(textIn(before, path))).length,
  };
}
