// Which text leaves: as few whole sections as will do, and loose blocks only where there are no sections.
import type { Block } from "../../markdown/blocks.js";
import { withoutComments } from "../../markdown/parse.js";
import { sum } from "../../util/collections.js";
import { isMet, minus, type Size, shareOf, sizeOf, total } from "./size.js";
import type { Cut, Source } from "./source.js";

/** Signs of an instruction that works only if the agent has it before it thinks of looking. Such text leaves last. */
const STANDING_ORDERS =
  /\b(?:(?:hard|core|golden) rules?|never|always|must|mandatory|critical|safety|security|secret|api key|privacy|boundar|constraint|red line|sacred|every session|startup)/i;
const EMPHASIS = /\b(?:NEVER|ALWAYS|MUST|CRITICAL|IMPORTANT|DO NOT|[Mm]andatory)\b/;

/** A section is too small for a note of its own unless it has so many times the size of its pointer. */
export const WORTHWHILE = 3;

/** The most of a cap that pointers should take. */
const POINTERS_SHARE = 0.25;

export interface Candidate extends Cut {
  gain: Size;
  /** Those of a lower rank leave first. */
  rank: number;
}

export type Stays = (source: Source, block: Block) => boolean;

/** What a file loses with a block. A harness that cuts files may not count comments. */
export function gainOf({ textOf, document, memory }: Source, block: Block): Size {
  const gap = /^(?:\r\n?|\n)?/.exec(document.text.slice(block.end, block.end + 2))?.[0];
  return sizeOf((memory.limits.caps.lines ? withoutComments(textOf(block)) : textOf(block)) + gap);
}

function candidate(source: Source, blocks: Block[], rank = 0): Candidate {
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

/** The stretches of blocks between those that stay. */
function stretchesOf(source: Source, blocks: readonly Block[], stays: Stays): Block[][] {
  const stretches: Block[][] = [[]];
  for (const block of blocks) {
    if (stays(source, block)) stretches.push([]);
    else stretches.at(-1)?.push(block);
  }
  return stretches.filter(({ length }) => length > 0);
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
export function candidatesIn(source: Source, stays: Stays, blocks: readonly Block[] = source.blocks): Candidate[] {
  const [loose, ...sections] = outlineOf(blocks);
  // The first lines of a file say what it is, unless they are most of it.
  const looseRank = lengthOf(loose) * 2 > source.document.body.length ? 0 : 3;
  const found = stretchesOf(source, loose, stays).map((each) => candidate(source, each, looseRank));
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

/** The shortest end of some loose blocks that meets a need, with the line that introduces it. */
function endOf({ source, blocks }: Candidate, need: Size): Candidate {
  let [first, beyond] = [0, blocks.length];
  while (beyond - first > 1) {
    const middle = (first + beyond) >>> 1;
    if (shareOf(candidate(source, blocks.slice(middle)).gain, need) >= 1) first = middle;
    else beyond = middle;
  }
  const isLeadIn = (block: Block | undefined): boolean => !!block && /(?::\**|-->)\s*$/.test(source.textOf(block));
  return candidate(source, blocks.slice(isLeadIn(blocks[first - 1]) ? first - 1 : first));
}

export const gainOfAll = (candidates: readonly Candidate[]): Size => total(candidates.map(({ gain }) => gain));

/** A large section that had to go after all can make room for those that were chosen before it. */
function withoutNeedless(chosen: readonly Candidate[], need: Size): Candidate[] {
  let gained = gainOfAll(chosen);
  return chosen.toReversed().filter(({ gain }) => {
    const isNeeded = shareOf(minus(gained, gain), need) < 1;
    if (!isNeeded) gained = minus(gained, gain);
    return isNeeded;
  });
}

/** The largest, until one is enough, and then the smallest that is. Loose blocks also give what is `spare`. */
export function choose(candidates: readonly Candidate[], wanted: Size, spare: Size, stays: Stays): Candidate[] {
  const chosen: Candidate[] = [];
  const pool = candidates.toSorted((a, b) => a.rank - b.rank || shareOf(b.gain, wanted) - shareOf(a.gain, wanted));
  let need = wanted;
  for (const [index, largest] of pool.entries()) {
    if (isMet(need)) break;
    if (shareOf(largest.gain, need) < 1) {
      chosen.push(largest);
      need = minus(need, largest.gain);
      continue;
    }
    const isEnough = ({ rank, gain }: Candidate): boolean => rank === largest.rank && shareOf(gain, need) >= 1;
    const last = pool.slice(index).findLast(isEnough) ?? largest;
    if (!last.blocks[0]?.heading) return [...chosen, endOf(last, total([need, spare]))];
    const subsections = candidatesIn(last.source, stays, last.blocks.slice(1)).filter(
      ({ blocks }) => blocks[0]?.heading,
    );
    const partWillDo = shareOf(last.gain, need) > 1.5 && shareOf(gainOfAll(subsections), need) >= 1;
    return withoutNeedless([...chosen, ...(partWillDo ? choose(subsections, need, spare, stays) : [last])], wanted);
  }
  return chosen;
}
