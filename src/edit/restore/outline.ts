// A note's body as a row of statements, each with its section and the text between it and the one before.
import { diffFacts } from "../../facts/diff.js";
import { type Fact, type Part, partsOf, statementsOf } from "../../facts/parts.js";
import { wordsOf } from "../../facts/words.js";
import type { Document } from "../../markdown/document.js";
import { groupBy, oncePer, only } from "../../util/collections.js";

export interface OutlineUnit {
  part: Part;
  /** The paragraph that it is a statement of, or else the part itself. */
  whole: Part;
  /** As written, and the blank lines and marks before it. */
  text: string;
  gap: string;
  /** The table header or else the heading that it stands under. */
  under: OutlineUnit | undefined;
  previous: OutlineUnit | undefined;
  next: OutlineUnit | undefined;
}

export const headingLevelOf = ({ part }: OutlineUnit): number => /^ *(#*)/.exec(part.text)?.[1]?.length || 1;

export const isTitle = ({ part: { kind } }: OutlineUnit): boolean => kind === "heading" || kind === "header";

export const unitsOf = oncePer((document: Document): OutlineUnit[] => {
  const units: OutlineUnit[] = [];
  let open: OutlineUnit | undefined;
  for (const whole of partsOf(document).filter(({ kind, field }) => kind !== "mark" && field === undefined)) {
    for (const part of statementsOf(whole, document)) {
      const previous = units.at(-1);
      const gap = document.text.slice(previous?.part.end ?? document.bodyStart, part.start);
      const text = document.text.slice(part.start, part.end);
      const unit: OutlineUnit = { part, whole, text, gap, under: undefined, previous, next: undefined };
      if (open?.part.kind === "header" && part.kind !== "row") open = open.under;
      while (open && part.kind === "heading" && headingLevelOf(open) >= headingLevelOf(unit)) open = open.under;
      unit.under = open;
      if (isTitle(unit)) open = unit;
      if (previous) previous.next = unit;
      units.push(unit);
    }
  }
  return units;
});

const unitsByStart = oncePer((document: Document) => new Map(unitsOf(document).map((unit) => [unit.part.start, unit])));

export function unitsIn(document: Document, { start, end }: Fact): OutlineUnit[] {
  const units: OutlineUnit[] = [];
  for (let unit = unitsByStart(document).get(start); unit && unit.part.start < end; unit = unit.next) units.push(unit);
  return units;
}

const nameOf = ({ part }: OutlineUnit): string => wordsOf(part.text).join(" ");
const trailOf = (unit: OutlineUnit | undefined): string => (unit ? `${trailOf(unit.under)}/${nameOf(unit)}` : "");

/** A title that recurs is told apart by those above it, and then by its turn. */
function titlePairs(before: Document, after: Document): [OutlineUnit, OutlineUnit][] {
  const [olds, news] = [unitsOf(before).filter(isTitle), unitsOf(after).filter(isTitle)];
  const [namesakes, byName, byTrail] = [groupBy(olds, nameOf), groupBy(news, nameOf), groupBy(news, trailOf)];
  return olds.flatMap((old): [OutlineUnit, OutlineUnit][] => {
    const isUnique = only(namesakes.get(nameOf(old))) && old.part.kind === "heading";
    const match = byTrail.get(trailOf(old))?.shift() ?? (isUnique ? only(byName.get(nameOf(old))) : undefined);
    return match ? [[old, match]] : [];
  });
}

/** What each unit of one version has become in another. It is `isSame` if its words are. */
export function follow(before: Document, after: Document): Map<OutlineUnit, { units: OutlineUnit[]; isSame: boolean }> {
  const result = new Map(titlePairs(before, after).map(([old, unit]) => [old, { units: [unit], isSame: true }]));
  for (const [was, is] of diffFacts([[before, after]]).successors) {
    const [olds, news] = [unitsIn(before, was), unitsIn(after, is)];
    const isAlike = olds.length === news.length && olds.every(({ part }, index) => part.key === news[index]?.part.key);
    for (const [index, old] of news.length > 0 ? olds.entries() : [])
      result.set(old, { units: isAlike ? news.slice(index, index + 1) : news, isSame: was.key === is.key });
  }
  return result;
}
