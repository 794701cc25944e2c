// Which text leaves: the least that meets the need, in whole sections where those come close to it.
import type { Block } from "../../markdown/blocks.js";
import { withoutComments } from "../../markdown/parse.js";
import { groupBy, sum } from "../../util/collections.js";
import { isMet, minus, type Size, shareOf, sizeInUnit, total } from "./size.js";
import type { Cut, Source } from "./source.js";

/** Signs of an instruction that works only if the agent has it without having to search for it. Such text leaves last. */
const STANDING_ORDERS =
  /\b(?:(?:hard|core|golden) rules?|never|always|must|mandatory|critical|safety|security|secret|api key|privacy|boundar|constraint|red line|sacred|every session|startup)/i;
const EMPHASIS = /\b(?:NEVER|ALWAYS|MUST|CRITICAL|IMPORTANT|DO NOT|[Mm]andatory)\b/;

/** A section is too small for a note of its own unless it has so many times the size of its pointer. */
export const WORTHWHILE = 3;

/** A whole section may take so many times what is needed. Of a larger one, only a part leaves. */
const MOST_EXCESS = 1.25;

/** The most of a cap that pointers should take. */
const POINTERS_SHARE = 0.25;

interface SplitCandidate extends Cut {
  gain: Size;
  /** Those of a lower rank leave first. */
  rank: number;
}

export type Stays = (source: Source, block: Block) => boolean;

/** What a file loses with a block. A harness that cuts files may not count comments. */
export function gainOf({ textOf, document, memory }: Source, block: Block): Size {
  const gap = /^(?:\r\n?|\n)?/.exec(document.text.slice(block.end, block.end + 2))?.[0];
  return sizeInUnit((memory.limits.caps.lines ? withoutComments(textOf(block)) : textOf(block)) + gap);
}

function candidate(source: Source, blocks: Block[], rank = 0): SplitCandidate {
  const titles = blocks.flatMap(({ heading }) => heading?.title ?? []);
  const notes = Math.max(1, Math.ceil(sum(blocks.map((block) => source.costOf(block))) / source.room));
  const pointers = Array.from({ length: notes }, () => source.pointerSize((titles[0] ?? "").slice(0, 60)));
  const gain = minus(total(blocks.map((block) => gainOf(source, block))), total(pointers));
  const isStressed = blocks.some((block) => EMPHASIS.test(source.textOf(block)));
  const urgency = titles.some((title) => STANDING_ORDERS.test(title)) ? 2 : Number(isStressed);
  return { source, blocks, gain, rank: rank + urgency };
}

/** The blocks before the first heading, and then each section with its subsections. */
function outlineOf(blocks: readonly Block[]): [loose: Block[], ...sections: Block[][]] {
  const parts: [Block[], ...Block[][]] = [[]];
  let depth = 6;
  for (const block of blocks) {
    if (block.heading && block.heading.depth <= depth) {
      depth = block.heading.depth;
      parts.push([]);
    }
    parts.at(-1)?.push(block);
  }
  return parts;
}

/** The runs of blocks between those that stay. */
function runsOf(source: Source, blocks: readonly Block[], stays: Stays): Block[][] {
  const runs: Block[][] = [[]];
  for (const block of blocks) {
    if (stays(source, block)) runs.push([]);
    else runs.at(-1)?.push(block);
  }
  return runs.filter(({ length }) => length > 0);
}

const lengthOf = (blocks: readonly Block[]): number => (blocks.at(-1)?.end ?? 0) - (blocks[0]?.start ?? 0);

/** The length under which sections share a note, which grows with the file, so that the pointers leave room. */
function sharingLength(source: Source): number {
  const pointer = source.pointerSize("A short title");
  const lengths = source.gauges.map(({ unit, used, cap }) => {
    const whole = unit === "lines" ? source.document.body.length : used;
    return (whole * pointer[unit]) / (cap * POINTERS_SHARE);
  });
  return Math.max(WORTHWHILE * pointer.characters, ...lengths);
}

/** What can leave of some blocks. Small sections that follow each other go together. */
export function candidatesIn(source: Source, stays: Stays, blocks: readonly Block[] = source.blocks): SplitCandidate[] {
  const [loose, ...sections] = outlineOf(blocks);
  // The first lines of a file say what it is, unless they are most of it.
  const looseRank = lengthOf(loose) * 2 > source.document.body.length ? 0 : 3;
  const found = runsOf(source, loose, stays).map((each) => candidate(source, each, looseRank));
  const bundles: Block[][] = [];
  const small = sharingLength(source);
  let open: Block[] | undefined;
  for (const section of sections) {
    const own = section.slice(0, section.findLastIndex((block) => !source.isPointer(block)) + 1);
    const isTitle = sections.length === 1 && (section[0] === source.blocks[0] || section[0]?.heading?.depth === 1);
    if (isTitle || own.some((block) => stays(source, block))) {
      for (const each of candidatesIn(source, stays, section.slice(1))) found.push(each);
      open = undefined;
      continue;
    }
    if (open && lengthOf(own) < small) open.push(...own);
    else bundles.push(own);
    const last = bundles.at(-1) as Block[];
    open = lengthOf(own) < small && lengthOf(last) < 2 * small && own.length === section.length ? last : undefined;
  }
  return [...found, ...bundles.map((each) => candidate(source, each))].filter(({ gain }) => gain.characters > 0);
}

/** The shortest end of some blocks that meets a need, with the line or the headings that introduce it. */
function endOf({ source, blocks }: SplitCandidate, need: Size): SplitCandidate {
  let [first, beyond] = [0, blocks.length];
  while (beyond - first > 1) {
    const middle = (first + beyond) >>> 1;
    if (shareOf(candidate(source, blocks.slice(middle)).gain, need) >= 1) first = middle;
    else beyond = middle;
  }
  if (first > 0 && /(?::\**|-->)\s*$/.test(source.textOf(blocks[first - 1] as Block))) first--;
  while (blocks[first - 1]?.heading) first--;
  return candidate(source, blocks.slice(first));
}

export const gainOfAll = (candidates: readonly SplitCandidate[]): Size => total(candidates.map(({ gain }) => gain));

/** A large section that had to go after all can make room for those that were chosen before it. */
function withoutNeedless(chosen: readonly SplitCandidate[], need: Size): SplitCandidate[] {
  let gained = gainOfAll(chosen);
  return chosen.toReversed().filter(({ gain }) => {
    const isNeeded = shareOf(minus(gained, gain), need) < 1;
    if (!isNeeded) gained = minus(gained, gain);
    return isNeeded;
  });
}

/** Of one that is more than enough: some subsections, or else its end, which also gives what is `spare`. */
function partOf(whole: SplitCandidate, need: Size, spare: Size, stays: Stays): SplitCandidate[] {
  const { source, blocks } = whole;
  const end = [endOf(whole, total([need, spare]))];
  const subsections = candidatesIn(source, stays, blocks.slice(1)).filter((each) => each.blocks[0]?.heading);
  if (shareOf(gainOfAll(subsections), need) < 1) return end;
  return leastOf([choose(subsections, need, spare, stays), end], need, spare);
}

/** The first choice that takes little more than is needed, or else the one that takes least. */
function leastOf(choices: SplitCandidate[][], need: Size, spare: Size): SplitCandidate[] {
  const excess = (choice: SplitCandidate[]): number =>
    Math.max(MOST_EXCESS, shareOf(gainOfAll(choice), total([need, spare])));
  return choices.reduce((best, choice) => (excess(choice) < excess(best) ? choice : best));
}

/** The largest, until one would be enough. Then the smallest that is, or several smaller ones, or a part of it. */
function chooseAmong(pool: readonly SplitCandidate[], need: Size, spare: Size, stays: Stays): SplitCandidate[] {
  const chosen: SplitCandidate[] = [];
  let left = need;
  for (const [index, largest] of pool.entries()) {
    const beyond = pool.findIndex(({ gain }, at) => at >= index && shareOf(gain, left) < 1);
    if (beyond === index) {
      chosen.push(largest);
      left = minus(left, largest.gain);
      continue;
    }
    const [last, smaller] = [
      pool.at(beyond < 0 ? -1 : beyond - 1) as SplitCandidate,
      beyond < 0 ? [] : pool.slice(beyond),
    ];
    const choices = [
      ...(last.blocks[0]?.heading ? [[last]] : []),
      ...(shareOf(gainOfAll(smaller), left) >= 1 ? [chooseAmong(smaller, left, spare, stays)] : []),
      partOf(last, left, spare, stays),
    ];
    return [...chosen, ...leastOf(choices, left, spare)];
  }
  return chosen;
}

/** What leaves to meet a need. Nothing of a higher rank does while a lower one has text to give. */
export function choose(
  candidates: readonly SplitCandidate[],
  wanted: Size,
  spare: Size,
  stays: Stays,
): SplitCandidate[] {
  let chosen: SplitCandidate[] = [];
  const pool = candidates.toSorted((a, b) => a.rank - b.rank || shareOf(b.gain, wanted) - shareOf(a.gain, wanted));
  for (const ofOneRank of groupBy(pool, ({ rank }) => rank).values()) {
    const need = minus(wanted, gainOfAll(chosen));
    if (isMet(need)) break;
    chosen = [...chosen, ...chooseAmong(ofOneRank, need, spare, stays)];
  }
  return withoutNeedless(chosen, wanted);
}
