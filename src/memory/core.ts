import { cappedIndex } from "../layouts/first-lines.js";
import type { Document } from "../markdown/document.js";
import { compareText, oncePer, sum } from "../util/collections.js";
import { INDEX } from "../util/paths.js";
import { codePoints, digits, listed, shown } from "../util/text.js";
import type { Memory } from "./memory.js";

/** The share of its cap from which core memory counts as nearly full. */
export const PRESSURE = 0.8;

/** Letta's estimate. */
export const tokensIn = (bytes: number): number => Math.ceil(bytes / 4);

export interface Gauge {
  unit: "characters" | "lines";
  used: number;
  cap: number;
}

export const percentOf = ({ used, cap }: Gauge): number => Math.floor((100 * used) / cap);

export const toneOf = ({ used, cap }: Gauge): "error" | "warn" | "good" =>
  used > cap ? "error" : used >= cap * PRESSURE ? "warn" : "good";

/** What goes into every prompt. */
export interface Core {
  /** Largest first. */
  files: { path: string; characters: number }[];
  characters: number;
  tokens: number;
  /** Each cap that applies, fullest first. */
  gauges: Gauge[];
}

export const coreOf = oncePer((memory: Memory): Core => {
  const { indexCap, isCore } = memory.layout;
  const documents = memory.documents(memory.paths.filter(isCore));
  const tokens = tokensIn(sum(documents.map(({ size }) => size)));
  if (indexCap) {
    const { lines = 0, characters = 0 } = documents.map(cappedIndex)[0] ?? {};
    const gauges: Gauge[] = [
      { unit: "characters", used: characters, cap: indexCap.characters },
      { unit: "lines", used: lines, cap: indexCap.lines },
    ];
    gauges.sort((a, b) => b.used / b.cap - a.used / a.cap);
    return { files: documents.map(() => ({ path: INDEX, characters })), characters, tokens, gauges };
  }
  const files = documents
    .map((document) => ({ path: document.path, characters: memory.characters(document) }))
    .sort((a, b) => b.characters - a.characters || compareText(a.path, b.path));
  const characters = sum(files.map((file) => file.characters));
  const cap = memory.limits.maxCoreMemoryCharacters;
  return { files, characters, tokens, gauges: cap ? [{ unit: "characters", used: characters, cap }] : [] };
});

export const largestFiles = ({ files }: Core, name = shown): string =>
  listed(files.slice(0, 3).map(({ path, characters }) => `${name(path)} (${digits(characters)})`));

/** The largest sections of a file, each with its size. Empty when it has fewer than two. */
export function largestSections(document: Document): string {
  const { headings } = document.markdown;
  // A lone title spans the whole file, so the sections are at the first depth that has several.
  const depth = [1, 2, 3, 4, 5, 6].find((each) => headings.filter((heading) => heading.depth === each).length > 1) ?? 0;
  const tops = headings.filter((heading) => heading.depth <= depth);
  const sections = tops.map(({ title, start }, index) => ({
    title,
    size: codePoints(document.text.slice(start, tops[index + 1]?.start)),
  }));
  const largest = sections.sort((a, b) => b.size - a.size).slice(0, 3);
  return listed(largest.map(({ title, size }) => `${shown(title)} (${digits(size)})`));
}

/** How to make room in core memory. */
export function makeRoom(memory: Memory): string {
  if (memory.layout.indexCap)
    return `Shorten ${INDEX} to one brief line for each note, and move details into the notes`;
  const [largest] = memory.documents(
    coreOf(memory)
      .files.slice(0, 1)
      .map(({ path }) => path),
  );
  const sections = largest && largestSections(largest);
  const what = sections
    ? `the largest sections of ${shown(largest.path)}, ${sections},`
    : "details from the largest file";
  return `Move ${what} into a note in a subfolder, and list it in that folder's ${INDEX}`;
}
