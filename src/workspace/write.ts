// A write that has not happened yet, ready to be judged.
import { reviewOf, unlessNoMemory } from "../engine/open.js";
import type { Review } from "../memory/rule.js";
import { MAX_FILE_BYTES, overlay, type Tree } from "../tree/tree.js";
import { writtenPath } from "../tree/written-path.js";
import { isVendored } from "../util/paths.js";
import { type Options, withOurRules } from "./open.js";

/** Text that is already in hand is scanned past the limit for files. A write of more than this is refused unread. */
const MAX_WRITE_BYTES = 2 * MAX_FILE_BYTES;

export interface Write {
  /** Absolute, or from the memory's folder. */
  path: string;
  /** All of the file as it would be. `null` deletes it. */
  content: string | Uint8Array | null;
  /** Set for an edit or a patch, which quotes the text that it removes. */
  quoted?: boolean | undefined;
}

/** The writes that would change the memory, by their paths in it. */
export function writesByPath(dir: string, writes: readonly Write[]): Map<string, Write> {
  const byPath = new Map<string, Write>();
  for (const write of writes) {
    const path = writtenPath(dir, write.path, { deletes: write.content === null });
    if (path && !isVendored(path)) byPath.set(path, write);
  }
  return byPath;
}

/** A folder that shows no layout, such as an empty one, is still guarded: as plain notes. */
export const orAsPlain = <T>(options: Options, open: (options: Options) => T): T =>
  unlessNoMemory(() => open(options)) ?? open({ ...options, fallback: "plain" });

export function reviewWrite(tree: Tree, writes: ReadonlyMap<string, Write>, options: Options): Review {
  const bytesOf = ({ content }: Write): Buffer | undefined => (content === null ? undefined : Buffer.from(content));
  const after = overlay(tree, new Map(Array.from(writes, ([path, write]) => [path, bytesOf(write)])), MAX_WRITE_BYTES);
  const review = (each: Options): Review => reviewOf(after, tree, "refuse", withOurRules(each));
  const detected = orAsPlain(options, review);
  const { layout, certainty } = detected.change.after.config;
  // No harness's frontmatter is demanded on a guess.
  return certainty === "assumed" ? review({ ...options, layout: { ...layout, frontmatter: undefined } }) : detected;
}
