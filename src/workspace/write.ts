// A write that has not happened yet, ready to be judged.
import { SETTINGS_FILES } from "../config/config.js";
import { reviewOf, unlessNoMemory } from "../engine/open.js";
import type { Memory } from "../memory/memory.js";
import type { Review } from "../memory/rule.js";
import { overlay, type Tree } from "../tree/tree.js";
import { writtenPath } from "../tree/written-path.js";
import { isVendored } from "../util/paths.js";
import { type Options, withOurRules } from "./open.js";

export interface Write {
  /** Absolute, or from the memory's folder. */
  path: string;
  /** All of the file as it would be. `null` deletes it. */
  content: string | Uint8Array | null;
}

/** By path in the memory. `undefined` stands for a delete. */
export type Changes = ReadonlyMap<string, Buffer | undefined>;

export function changesOf(dir: string, writes: readonly Write[]): Changes {
  const changes = new Map<string, Buffer | undefined>();
  for (const { path: given, content } of writes) {
    const path = writtenPath(dir, given, { deletes: content === null });
    if (path && !isVendored(path)) changes.set(path, content === null ? undefined : Buffer.from(content));
  }
  return changes;
}

/** What git ignores is no part of the memory, unless it is a note that takes effect at once. */
export function withoutIgnored(memory: Memory, changes: Changes): Changes {
  const counts = (path: string): boolean =>
    memory.has(path) ||
    SETTINGS_FILES.includes(path) ||
    !memory.isIgnoredByGit(path) ||
    (memory.layout.takesEffect === "write" && memory.isNote(path));
  return new Map([...changes].filter(([path]) => counts(path)));
}

/** A folder that shows no layout, such as an empty one, is still guarded: as plain notes. */
export const orAsPlain = <T>(options: Options, open: (options: Options) => T): T =>
  unlessNoMemory(() => open(options)) ?? open({ ...options, fallback: "plain" });

export function reviewWrite(tree: Tree, changes: Changes, options: Options): Review {
  const after = overlay(tree, changes);
  const review = (each: Options): Review => reviewOf(after, tree, "refuse", withOurRules(each));
  const detected = orAsPlain(options, review);
  const { layout, certainty } = detected.change.after.config;
  // No harness's frontmatter is demanded on a guess.
  return certainty === "assumed" ? review({ ...options, layout: { ...layout, frontmatter: undefined } }) : detected;
}
