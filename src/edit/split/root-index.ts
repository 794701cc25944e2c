// An index that is loaded with every prompt loses its blank lines first, then its prose, and only then entries.
import type { Block } from "../../markdown/blocks.js";
import { withoutComments } from "../../markdown/parse.js";
import { changeOf } from "../../memory/change.js";
import { type Memory, treeOf } from "../../memory/memory.js";
import { type Edit, replace } from "../../memory/rule.js";
import { statOf } from "../../tree/disk.js";
import { oncePer } from "../../util/collections.js";
import { isMarkdown } from "../../util/paths.js";
import { candidatesIn, choose, gainOf, WORTHWHILE } from "./choose.js";
import { type Goal, needOf, spareOf } from "./goals.js";
import { holdsSecret, plain } from "./names.js";
import { isMet, minus, type Size, sizeInUnit, total } from "./size.js";
import type { Cut, Source } from "./source.js";

const PROSE = { title: "Remarks", description: "The facts that stood between the entries of the index" };
const ENTRIES = { title: "Older entries", description: "The index of the notes that changed least recently" };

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
    return sizeInUnit(document.text.slice(start, end)).lines > sizeInUnit(text).lines
      ? [replace(document.path, { start, end, text })]
      : [];
  });
}

/** The notes that a block links to, or names in plain text. */
function notesIn(source: Source, block: Block): string[] {
  const linked = source
    .linksIn(block)
    .flatMap(({ targets, written, missing }) => (missing ? [written] : written ? targets : []));
  const mentioned = source
    .textOf(block)
    .split(/[\s`*:,()]+/)
    .filter((word) => isMarkdown(word) && source.memory.has(word));
  return [...linked.filter(isMarkdown), ...mentioned];
}

const isEntry = (source: Source, block: Block): boolean =>
  !block.heading && block.kind !== "definition" && notesIn(source, block).length > 0;

/** The titles of the index entries in a cut: the words of each one's link, or else its note's path. */
export function entryTitles({ source, blocks, about }: Cut): string[] | undefined {
  if (about !== ENTRIES) return undefined;
  return blocks
    .filter((block) => isEntry(source, block))
    .map((block) => {
      const label = /\[([^[\]]+)\]\(/.exec(source.textOf(block))?.[1];
      const isShown = label && !holdsSecret(source.memory, source.document, block);
      return (isShown && plain(label)) || (notesIn(source, block)[0] as string);
    });
}

/** Of blocks from all over the index, the first that meet the need, and the headings that they leave bare. */
function gathered(source: Source, inOrder: readonly Block[], wanted: Size): Block[] {
  const leaving = new Set<Block>();
  let need = total([wanted, source.pointerSize(ENTRIES.description)]);
  for (const block of inOrder) {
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
  return source.blocks.filter((block) => leaving.has(block));
}

/** A note that none of so many versions changed counts as the oldest. */
const MAX_VERSIONS = 2000;

type ChangedAt = [byHistory: number, onDisk: number];

const byTime = (a: ChangedAt, b: ChangedAt): number => a[0] - b[0] || a[1] - b[1];

const lastVersions = oncePer((memory: Memory): Map<string, number> => {
  const oldestFirst = memory.history()?.versions({ limit: MAX_VERSIONS }).toReversed() ?? [];
  return new Map(oldestFirst.flatMap(({ time, changes }) => changes.map(({ path }) => [path, time] as const)));
});

/** When a note last changed. A checkout gives every file the same time, so the history comes first. */
function changedAt(memory: Memory, path: string): ChangedAt {
  const dir = treeOf(memory).origin?.dir;
  const onDisk = (dir && memory.has(path) && statOf(dir, path)?.mtimeMs) || 0;
  const isRecorded = changeOf(memory)?.touched.has(path) === false;
  return [isRecorded ? (lastVersions(memory).get(path) ?? 0) : onDisk, onDisk];
}

function oldestFirst(source: Source, entries: readonly Block[], original: Memory): Block[] {
  const dated = entries.map((block) => {
    const times = notesIn(source, block).map((path) => changedAt(original, path));
    return { block, time: times.sort(byTime).at(-1) as ChangedAt };
  });
  return dated.sort((a, b) => byTime(a.time, b.time)).map(({ block }) => block);
}

/** The next text to leave: whole sections of prose, else the prose between the entries, else entries. */
export function indexCuts(source: Source, goal: Goal, original: Memory): Cut[] | undefined {
  const [need, spare] = [needOf(goal), spareOf(goal)];
  const pointer = source.pointerSize(ENTRIES.description);
  const isWorthwhile = (gain: Size): boolean =>
    (["lines", "characters"] as const).some((unit) => need[unit] > 0 && gain[unit] >= WORTHWHILE * pointer[unit]);
  const stays = (_: Source, block: Block): boolean => source.isPointer(block) || isEntry(source, block);
  const sections = candidatesIn(source, stays).filter(({ blocks, gain }) => blocks[0]?.heading && isWorthwhile(gain));
  if (sections.length > 0) return choose(sections, need, spare, stays);

  const free = source.blocks.filter(
    (block) => !block.heading && block.kind !== "definition" && !source.isPointer(block),
  );
  const prose = free.filter((block) => !isEntry(source, block) && withoutComments(source.textOf(block)).trim());
  const cutOf = (blocks: readonly Block[], about: Cut["about"]): Cut[] | undefined =>
    isWorthwhile(total(blocks.map((block) => gainOf(source, block))))
      ? [{ source, blocks: gathered(source, blocks, total([need, spare])), about }]
      : undefined;
  const entries = free.filter((block) => isEntry(source, block));
  return cutOf(prose.toReversed(), PROSE) ?? cutOf(oldestFirst(source, entries, original), ENTRIES);
}
