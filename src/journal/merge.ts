// Puts the lines that a change took from a file back among those that the file has now.
import type { Document } from "../markdown/document.js";
import { readFrontmatter } from "../markdown/frontmatter.js";
import { diff } from "../util/lazy.js";

export interface MergeOptions {
  /** Also remove the lines that the change added. */
  takesBack?: boolean;
  /** Put back only these lines, and the headings among them. */
  only?: ReadonlySet<string>;
}

/** With their line ends. */
type Lines = string[];

const MAX_EDIT_LENGTH = 2000;

const keyOf = (line: string): string => line.replace(/[ \t\r\n]+$/, "");
const keysOf = (lines: Lines): Set<string> => new Set(lines.map(keyOf));
const isBlank = (line: string | undefined): boolean => !keyOf(line ?? "");
const isListItem = (line = ""): boolean => /^\s*([-*+|]|\d+[.)])/.test(line);

/** Blank lines, rules and fences recur, so two equal ones need not be the same one. */
const isText = (line: string): boolean => !/^\s*(```|~~~|[-*_|:\s]*$)/.test(line);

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
  const [oldKeys, madeKeys, currentKeys] = [keysOf(old), keysOf(made), keysOf(current)];
  const isLost = (line: string): boolean => isText(line) && !madeKeys.has(keyOf(line)) && !currentKeys.has(keyOf(line));
  const isWanted = (line: string): boolean => isLost(line) && (only?.has(keyOf(line)) ?? true);
  const isTakenBack = (line: string): boolean =>
    !!takesBack && isText(line) && madeKeys.has(keyOf(line)) && !oldKeys.has(keyOf(line));

  /** What stands between two lines that both versions have. */
  function gap(oldLines: Lines, currentLines: Lines): Lines {
    const newer = currentLines.filter((line) => !isTakenBack(line));
    const isEmptied = newer.length < currentLines.length && !newer.some(isText);
    if (!oldLines.some(isWanted) && !isEmptied) return newer;
    const back = oldLines.filter((line) => !isText(line) || isWanted(line) || (isLost(line) && line.startsWith("#")));
    return isEmptied ? back : joined(back, newer, eol);
  }

  let [inOld, inCurrent] = [0, 0];
  return [...anchorsOf(old, current), [old.length, current.length] as const].flatMap(([oldIndex, currentIndex]) => {
    const lines = gap(old.slice(inOld, oldIndex), current.slice(inCurrent, currentIndex));
    [inOld, inCurrent] = [oldIndex + 1, currentIndex + 1];
    return lines.concat(old[oldIndex] ?? []);
  });
}

/** A field has one value, so the newer stays. Fields that are gone come back. */
function mergedHead([old, made, current]: [Lines, Lines, Lines], { takesBack, only }: MergeOptions): Lines {
  if (only) return current;
  if (current.length === 0) return made.length === 0 ? old : [];
  if (takesBack && made.map(keyOf).join() === current.map(keyOf).join()) return old;
  const nameOf = (field: string): string => field.split(":")[0] ?? "";
  const present = new Set([...made, ...current].map(nameOf));
  const fields = old.join("").match(/^[^\s#-].*:.*[\r\n]+(?:[ \t-](?!--).*[\r\n]+)*/gm) ?? [];
  return current.toSpliced(-1, 0, ...fields.filter((field) => !present.has(nameOf(field))));
}

function partsOf(text: string): { head: Lines; body: Lines } {
  const frontmatter = readFrontmatter(text);
  const end = frontmatter?.closing && frontmatter.hasFields ? frontmatter.end : 0;
  const linesIn = (part: string): Lines => part.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+$/g) ?? [];
  return { head: linesIn(text.slice(0, end)), body: linesIn(text.slice(end)) };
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
  const lines = [
    ...mergedHead([a.head, b.head, c.head], options),
    ...mergedBody([a.body, b.body, c.body], eol, options),
  ];
  const text = lines
    .map((line, index) => (index < lines.length - 1 && !/[\r\n]$/.test(line) ? line + eol : line))
    .join("");
  if (text === textOf(current).replace(/\r\n?|\n/g, eol) && current) return current.bytes;
  if (isRaw) return Buffer.concat([old.bytes.subarray(0, old.bom ? 3 : 0), Buffer.from(text, "latin1")]);
  return old.edited([{ start: 0, end: old.text.length, text }]);
}
