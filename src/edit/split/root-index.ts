// An index that is loaded with every prompt loses its blank lines first, then its prose, and only then entries.
import type { Block } from "../../markdown/blocks.js";
import { type Memory, treeOf } from "../../memory/memory.js";
import { type Edit, replace } from "../../memory/rule.js";
import { statOf } from "../../tree/disk.js";
import { oncePer } from "../../util/collections.js";
import { isMarkdown } from "../../util/paths.js";
import { gainOf } from "./choose.js";
import { isMet, minus, type Size, sizeOf, total } from "./size.js";
import type { Cut, Source } from "./source.js";

/** A note that none of so many versions changed counts as the oldest. */
const MAX_VERSIONS = 2000;

/** Whether two blocks mean the same with no blank line between them. */
function canTouch({ textOf }: Source, first: Block, second: Block): boolean {
  if (first.heading) return true;
  const interrupts = /^(?:#{1,6}|[-*+]) +\S/.test(textOf(second)) && second.kind !== "other";
  return interrupts && (first.kind === "item" || first.kind === "paragraph");
}

export function blankLineEdits(source: Source): Edit[] {
  const { blocks, document } = source;
  return blocks.flatMap((block, index) => {
    const [start, end] = [block.end, blocks[index + 1]?.start ?? block.end];
    const text = start < end && !canTouch(source, block, blocks[index + 1] as Block) ? document.eol : "";
    return sizeOf(document.text.slice(start, end)).lines > sizeOf(text).lines
      ? [replace(document.path, { start, end, text })]
      : [];
  });
}

const notesIn = (source: Source, block: Block): string[] =>
  source
    .linksIn(block)
    .flatMap(({ targets, written, missing }) => (missing ? [written] : written ? targets : []))
    .filter(isMarkdown);

export const isEntry = (source: Source, block: Block): boolean =>
  !block.heading && block.kind !== "definition" && notesIn(source, block).length > 0;

const lastVersions = oncePer((memory: Memory): Map<string, number> => {
  const versions = memory.history()?.versions({ limit: MAX_VERSIONS }) ?? [];
  return new Map(
    versions.toReversed().flatMap(({ time, changes }) => changes.map(({ path }) => [path, time] as const)),
  );
});

/** When a note last changed. A checkout gives every file the same time, so the history comes first. */
function changedAt(original: Memory, path: string): [byHistory: number, onDisk: number] {
  const dir = treeOf(original).origin?.dir;
  const onDisk = (dir && original.has(path) && statOf(dir, path)?.mtimeMs) || 0;
  const isRecorded = original.past()?.touched.has(path) === false;
  return [isRecorded ? (lastVersions(original).get(path) ?? 0) : onDisk, onDisk];
}

/** The entries whose notes changed least recently, as many as meet the need, and the headings that they leave bare. */
export function oldestEntries(source: Source, original: Memory, wanted: Size): Cut[] {
  const byTime = (a: number[], b: number[]): number => (a[0] ?? 0) - (b[0] ?? 0) || (a[1] ?? 0) - (b[1] ?? 0);
  const entries = source.blocks
    .filter((block) => isEntry(source, block) && !source.isPointer(block))
    .map((block) => {
      const times = notesIn(source, block).map((path) => changedAt(original, path));
      return { block, time: times.sort(byTime).at(-1) ?? [] };
    });
  const leaving = new Set<Block>();
  let need = total([wanted, source.pointerSize(OLDER_ENTRIES.repeat(3))]);
  for (const { block } of entries.sort((a, b) => byTime(a.time, b.time))) {
    if (isMet(need)) break;
    leaving.add(block);
    need = minus(need, gainOf(source, block));
  }
  // From the end, so that a subsection that is bare counts for its parent.
  let next: Block | undefined;
  let isEmptied = false;
  for (const block of source.blocks.toReversed()) {
    const isBare = block.heading && isEmptied && (!next || (next.heading?.depth ?? 7) <= block.heading.depth);
    if (isBare && block !== source.blocks[0]) leaving.add(block);
    isEmptied = leaving.has(block);
    if (!isEmptied) next = block;
  }
  return leaving.size > 0
    ? [{ source, blocks: source.blocks.filter((block) => leaving.has(block)), isIndex: true }]
    : [];
}

export const OLDER_ENTRIES = "Older entries";
