// Undoes a change to one note, fact by fact, and leaves what was written since as it is.

import { diffFacts, type FactChange } from "../../facts/diff.js";
import { type Fact, factsOf, isFence, partsOf } from "../../facts/parts.js";
import { sizeOf } from "../../facts/words.js";
import { type Document, documentFrom } from "../../markdown/document.js";
import { compareText, countWhile, groupBy } from "../../util/collections.js";
import { mergedFields, type Undo } from "./fields.js";
import { follow, headingLevelOf, isTitle, type OutlineUnit, unitsIn, unitsOf } from "./outline.js";

const indentOf = ({ part }: OutlineUnit): number => part.text.search(/\S/);
const isIn = (unit: OutlineUnit, title: OutlineUnit): boolean =>
  !!unit.under && (unit.under === title || isIn(unit.under, title));

/** A test that passes for a fact as often as the note now has it less often than it had. */
function missingTest(old: Document, current: Document): (fact: Fact) => boolean {
  const keysIn = (document: Document) => {
    const keys = unitsOf(document).flatMap(({ part, whole }) =>
      part !== whole && part.start === whole.start ? [part.key, whole.key] : [part.key],
    );
    return groupBy(keys, (key) => key);
  };
  const [had, has] = [keysIn(old), keysIn(current)];
  return ({ key }) => {
    const present = has.get(key) ?? [];
    has.set(key, [...present, key]);
    return present.length < (had.get(key)?.length ?? 1);
  };
}

/** The old units that come back, the current ones that go, and the old ones that take the place of a current one. */
function decide(old: Document, made: Document, current: Document, { isWanted, takesBack, edits }: Undo) {
  const changes = diffFacts([[old, made]]).changes.filter(
    ({ before, after }) => !(before ?? after).field && [before, after].some((fact) => fact && isWanted(fact)),
  );
  const [since, isMissing] = [follow(made, current), missingTest(old, current)];
  const untouched = (fact: Fact): OutlineUnit[] =>
    unitsIn(made, fact).flatMap((unit) => (since.get(unit)?.isSame ? (since.get(unit)?.units ?? []) : []));
  const [back, going, places] = [new Set<OutlineUnit>(), new Set<OutlineUnit>(), new Map<OutlineUnit, OutlineUnit>()];
  const lost = changes.flatMap(({ before }) => before ?? []).sort((a, b) => compareText(a.key, b.key));
  const isCutFrom = (fact: Fact, { key }: Fact): boolean =>
    (sizeOf(fact) > 2 || fact === factsOf(made).at(-1)) && key.startsWith(fact.key);

  function undo({ status, before, after }: FactChange): void {
    const now = after ? untouched(after) : [];
    if (!before) {
      const longer = lost[countWhile(lost, ({ key }) => key < after.key)];
      if (takesBack || (longer && isCutFrom(after, longer))) for (const unit of now) going.add(unit);
      return;
    }
    const replaces = !!after && (edits === "undo" || isCutFrom(after, before));
    if (status === "edited" && (replaces ? now.length === 0 : edits === "keep")) return;
    for (const unit of replaces ? now : []) going.add(unit);
    if (!isMissing(before)) return;
    for (const unit of unitsIn(old, before)) {
      if (unit.part.key !== before.key && !isMissing(unit.part)) continue;
      back.add(unit);
      if (replaces) places.set(unit, now[0] as OutlineUnit);
    }
  }
  changes.forEach(undo);

  // A heading that the change added goes with the last of its facts.
  const known = new Set([...follow(old, made).values()].flatMap(({ units }) => units));
  const fresh = unitsOf(made).filter((unit) => takesBack && isTitle(unit) && !known.has(unit));
  for (const title of fresh.reverse().flatMap((unit) => since.get(unit)?.units ?? [])) {
    const below: OutlineUnit[] = [];
    for (let unit = title.next; unit && isIn(unit, title); unit = unit.next) below.push(unit);
    const isRefilled = [...places.values()].some((unit) => isIn(unit, title));
    if (below.length > 0 && !isRefilled && below.every((unit) => going.has(unit))) going.add(title);
  }
  return { back, going, places };
}

/** The current unit after which an old one can go without cutting a list item, a table or a section in two. */
function endOf(anchor: OutlineUnit, unit: OutlineUnit): OutlineUnit {
  const { kind } = unit.part;
  const belongsBefore = (last: OutlineUnit, next: OutlineUnit): boolean => {
    if (kind === "heading") return next.part.kind !== "heading" || headingLevelOf(next) > headingLevelOf(unit);
    if (next.part.kind === "row") return kind !== "row";
    if (next.whole === last.whole) return unit.whole.start === unit.part.start;
    return next.part.kind === "item" && indentOf(next) > indentOf(unit) && indentOf(anchor) >= indentOf(unit);
  };
  let last = anchor;
  while (last.next && belongsBefore(last, last.next)) last = last.next;
  return last;
}

/** For each unit that comes back, with the titles that it needs, the current one that it follows. None at the top. */
function placed(
  old: Document,
  current: Document,
  back: ReadonlySet<OutlineUnit>,
  given: ReadonlyMap<OutlineUnit, OutlineUnit>,
) {
  const now = follow(old, current);
  for (const unit of back) now.delete(unit);
  const stayers = groupBy(
    unitsOf(old).filter((unit) => now.has(unit) || given.has(unit)),
    ({ under }) => under,
  );
  const wanted = new Set(back);
  for (const unit of back) {
    // A title whose facts are still there was only reworded.
    for (let title = unit.under; title && !now.has(title) && !stayers.has(title); title = title.under)
      wanted.add(title);
  }
  const places = new Map<OutlineUnit, OutlineUnit | undefined>();
  let [anchor, last]: (OutlineUnit | undefined)[] = [];
  for (const unit of unitsOf(old)) {
    const stayer = stayers.get(unit)?.[0];
    const title = unit.under && now.get(unit.under)?.units[0];
    const own = given.get(unit) ?? now.get(unit)?.units.at(-1);
    // A fact that has gone to another section since leads nothing after it.
    if (own && (!title || isIn(own, title) || given.has(unit))) [anchor, last] = [own, undefined];
    else if (stayer) [anchor, last] = [(given.get(stayer) ?? now.get(stayer)?.units[0])?.previous, undefined];
    if (!wanted.has(unit)) continue;
    if (!given.has(unit) && anchor && !(last && unit.under && wanted.has(unit.under))) anchor = endOf(anchor, unit);
    places.set(unit, anchor);
    last = unit;
  }
  return { places, now };
}

function mergedBody(old: Document, made: Document, current: Document, undo: Undo): string {
  const { back, going, places: given } = decide(old, made, current, undo);
  if (back.size + going.size === 0) return current.body;
  const { places, now } = placed(old, current, back, given);
  const inserted = groupBy(places.keys(), (unit) => places.get(unit));
  const units = [undefined, ...unitsOf(current)].flatMap((unit) => [
    ...(unit && !going.has(unit) ? [unit] : []),
    ...(inserted.get(unit) ?? []),
  ]);

  const formerly = new Map([...now].flatMap(([unit, { units: own }]) => own.map((each) => [each, unit] as const)));
  const asOld = (unit: OutlineUnit): OutlineUnit | undefined => (places.has(unit) ? unit : formerly.get(unit));
  const hasEntries = [old, current].some((each) => partsOf(each).some(({ kind }) => kind === "entry"));
  // A fence that nothing closes would take in all that follows it.
  const strays = [old, current].flatMap((each) => partsOf(each).filter(isFence));
  const closed = (gap: string): string => (strays.length > 0 ? gap.replace(/^[ \t]*(?:```|~~~).*\n?/gm, "") : gap);
  function gapBetween(a: OutlineUnit, b: OutlineUnit): string {
    if (a.next === b) return closed(b.gap);
    if (a.whole === b.whole) return "";
    const [x, y] = [asOld(a), asOld(b)];
    if (x && y && (x.next === y || x.whole === y.whole) && a.part.kind === x.part.kind && b.part.kind === y.part.kind)
      return closed(x.next === y ? y.gap : "");
    if (hasEntries) return "§\n";
    if (b.part.kind === "heading" && /\S/.test(b.gap) && b.previous) return closed(b.gap);
    return /^(?:item item|(?:row|header) row)$/.test(`${a.part.kind} ${b.part.kind}`) ? "" : "\n";
  }
  const [first, end] = [unitsOf(current)[0], unitsOf(current).at(-1)];
  const pieces = units.map((unit, index) => {
    const before = units[index - 1];
    const gap = before ? gapBetween(before, unit) : closed((first ?? unitsOf(old)[0])?.gap ?? "");
    return gap + unit.text + (unit.text.endsWith("\n") || index === units.length - 1 ? "" : "\n");
  });
  return pieces.join("") + (end && units.length > 0 ? closed(current.text.slice(end.part.end)) : "");
}

/** `made` is what the change made of `old`. The result has the old file's encoding and line ends. */
export function merged(old: Document, made: Document | undefined, current: Document | undefined, undo: Undo): Buffer {
  const isAsMade = made && current ? made.bytes.equals(current.bytes) : made === current;
  const isCutShort = !current || old.text.startsWith(current.text.trimEnd());
  const isWhole = [old, made].flatMap(factsOf).every(undo.isWanted);
  if (isWhole && isAsMade && (isCutShort || undo.takesBack)) return old.bytes;

  // Bytes that are not UTF-8 pass through unharmed only as Latin-1.
  const sides = [old, made, current];
  const isRaw =
    sides.every((side) => (side?.encoding ?? "utf-8") === "utf-8") && sides.some((side) => side?.lossless === false);
  const [a, b, c] = sides.map((side) => {
    const text = (isRaw ? side?.bytes.toString("latin1", side.bom ? 3 : 0) : side?.text) ?? "";
    return documentFrom(old.path, text.replace(/\r\n?/g, "\n"));
  }) as [Document, Document, Document];
  const [head, body] = [mergedFields(a, b, current && c, undo), mergedBody(a, b, c, undo)];
  const lines = head + (head && body && !head.endsWith("\n") ? "\n" : "") + body;
  if (current && lines === c.text) return current.bytes;
  const text = lines.replaceAll("\n", old.eol);
  if (isRaw) return Buffer.concat([old.bytes.subarray(0, old.bom ? 3 : 0), Buffer.from(text, "latin1")]);
  return old.edited([{ start: 0, end: old.text.length, text }]);
}
