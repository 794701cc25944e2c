// Puts the lines that a change took from a file back among those that the file has now.
import type { Document } from "../markdown/document.js";
import { readFrontmatter } from "../markdown/frontmatter.js";
import { linesOf } from "../markdown/lines.js";
import { supplyOf } from "../memory/word-counts.js";
import { groupBy } from "../util/collections.js";
import { diff } from "../util/lazy.js";
import { mergedFields } from "./merge-fields.js";

export interface MergeOptions {
  /** Also remove the lines that the change added. */
  takesBack?: boolean;
  /** Put back only these lines, and the headings among them. */
  only?: ReadonlySet<string>;
}

/** With their line ends. */
type Lines = string[];

const MAX_EDIT_LENGTH = 2000;

const keyOf = (line: string): string => line.trimEnd();
const keysOf = (lines: Lines): Set<string> => new Set(lines.map(keyOf));
const isBlank = (line: string | undefined): boolean => !keyOf(line ?? "");
const isListItem = (line = ""): boolean => /^\s*([-*+|]|\d+[.)])/.test(line);

/** Blank lines, rules and fences recur, so two equal ones need not be the same one. */
const isText = (line: string): boolean => !/^(```|~~~|[-*_|:\s]*$)/.test(line.trim());

/** The positions of the lines of text that two versions share, in order. */
function anchorsOf(old: Lines, current: Lines): [number, number][] {
  const shared = (lines: Lines, others: Set<string>): { key: string; index: number }[] =>
    lines.map((line, index) => ({ key: keyOf(line), index })).filter(({ key }) => isText(key) && others.has(key));
  const [left, right] = [shared(old, keysOf(current)), shared(current, keysOf(old))];
  const parts = diff().diffArrays(
    left.map(({ key }) => key),
    right.map(({ key }) => key),
    { maxEditLength: MAX_EDIT_LENGTH },
  );
  const anchors: [number, number][] = [];
  let [inLeft, inRight] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    for (let step = 0; step < count && !added && !removed; step++)
      anchors.push([left[inLeft + step]?.index ?? 0, right[inRight + step]?.index ?? 0]);
    if (!added) inLeft += count;
    if (!removed) inRight += count;
  }
  return anchors;
}

/** Old lines and then newer ones, as paragraphs of their own unless they make one list. */
function joined(old: Lines, newer: Lines, eol: string): Lines {
  const known = keysOf(old);
  if (newer.every((line) => isBlank(line) || (!isText(line) && known.has(keyOf(line))))) return old;
  const rest = newer.slice(newer.findIndex((line) => !isBlank(line)));
  const needsNoGap = isBlank(old.at(-1)) || (isListItem(old.at(-1)) && isListItem(rest[0]));
  return [...old, ...(needsNoGap ? [] : [eol]), ...rest];
}

function mergedBody(
  [old, made, current]: [Lines, Lines, Lines],
  eol: string,
  { takesBack, only }: MergeOptions,
): Lines {
  const [oldKeys, madeKeys] = [keysOf(old), keysOf(made)];
  const [timesOld, timesMade, timesNow] = [old, made, current].map((lines) => groupBy(lines, keyOf));
  // A line that stood several times comes back until it does again.
  const surplus = [...(timesOld ?? [])].flatMap(([key, lines]) =>
    lines.slice(Math.max(timesMade?.get(key)?.length ?? 0, timesNow?.get(key)?.length ?? 0)).map(keyOf),
  );
  const takeLost = supplyOf(surplus.filter(isText));
  const isWanted = (line: string): boolean => only?.has(keyOf(line)) ?? true;
  const isTakenBack = (line: string): boolean =>
    !!takesBack && isText(line) && madeKeys.has(keyOf(line)) && !oldKeys.has(keyOf(line));

  /** What stands between two lines that both versions have. */
  function gap(oldLines: Lines, currentLines: Lines): Lines {
    const newer = currentLines.filter((line) => !isTakenBack(line));
    const isEmptied = newer.length < currentLines.length && !newer.some(isText);
    const lost = oldLines.map((line) => takeLost(keyOf(line)));
    if (!oldLines.some((line, index) => lost[index] && isWanted(line)) && !isEmptied) return newer;
    const back = oldLines.filter(
      (line, index) => !isText(line) || (lost[index] && (isWanted(line) || line.startsWith("#"))),
    );
    return isEmptied ? back : joined(back, newer, eol);
  }

  let [inOld, inCurrent] = [0, 0];
  return [...anchorsOf(old, current), [old.length, current.length] as const].flatMap(([oldIndex, currentIndex]) => {
    const lines = gap(old.slice(inOld, oldIndex), current.slice(inCurrent, currentIndex));
    [inOld, inCurrent] = [oldIndex + 1, currentIndex + 1];
    return lines.concat(old[oldIndex] ?? []);
  });
}

function partsOf(text: string): { head: string; body: Lines } {
  const frontmatter = readFrontmatter(text);
  const end = frontmatter?.closing && frontmatter.hasFields ? frontmatter.end : 0;
  return {
    head: text.slice(0, end),
    body: Array.from(linesOf(text, end), ({ start, next }) => text.slice(start, next)),
  };
}

/** `made` is what the change made of `old`. The result has the old file's encoding and line ends. */
export function merged(
  old: Document,
  made: Document | undefined,
  current: Document | undefined,
  options: MergeOptions,
): Buffer {
  const { takesBack, only } = options;
  const isAsMade = !!made && !!current && made.bytes.equals(current.bytes);
  // A file that was only cut short, or emptied, has nothing to keep.
  const hasNothingNew = !current || (isAsMade && old.text.startsWith(current.text.trimEnd()));
  if (!only && (hasNothingNew || (isAsMade && takesBack))) return old.bytes;

  // Bytes that are not UTF-8 pass through unharmed only as Latin-1.
  const sides = [old, made, current];
  const isRaw =
    sides.every((side) => side?.encoding !== "utf-16le" && side?.encoding !== "utf-16be") &&
    sides.some((side) => side?.lossless === false);
  const textOf = (side: Document | undefined): string =>
    (isRaw ? side?.bytes.toString("latin1", side.bom ? 3 : 0) : side?.text) ?? "";
  const { eol } = old;
  const [a, b, c] = [partsOf(textOf(old)), partsOf(textOf(made)), partsOf(textOf(current).replace(/\r\n?|\n/g, eol))];
  const head = only ? c.head : mergedFields(a.head, b.head, c.head, takesBack);
  const lines = [head, ...mergedBody([a.body, b.body, c.body], eol, options)].filter(Boolean);
  const text = lines
    .map((line, index) => (index < lines.length - 1 && !/[\r\n]$/.test(line) ? line + eol : line))
    .join("");
  if (text === textOf(current).replace(/\r\n?|\n/g, eol) && current) return current.bytes;
  if (isRaw) return Buffer.concat([old.bytes.subarray(0, old.bom ? 3 : 0), Buffer.from(text, "latin1")]);
  return old.edited([{ start: 0, end: old.text.length, text }]);
}
