import { compareText, oncePer, sum } from "../util/collections.js";
import { INDEX } from "../util/paths.js";
import { codePoints, digits, listed, shown } from "../util/text.js";
import type { Document } from "./document.js";
import { type Line, linesOf } from "./lines.js";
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

/** What goes into every prompt. */
export interface Core {
  /** Largest first. */
  files: { path: string; characters: number }[];
  characters: number;
  tokens: number;
  /** Each cap that applies, fullest first. */
  gauges: Gauge[];
}

/** The lines of an index as Claude Code counts them: without frontmatter, comments and surrounding blank lines. */
const countedLines = oncePer(({ text, bodyStart }: Document): Line[] => {
  const lines: Line[] = [];
  let [inComment, inFence] = [false, false];
  for (const line of linesOf(text, bodyStart)) {
    if (!inComment && /^\s*(```|~~~)/.test(line.text)) inFence = !inFence;
    let visible = line.text;
    if (inComment || (!inFence && visible.includes("<!--"))) {
      visible = `${inComment ? "<!--" : ""}${visible}`.replace(/<!--.*?(-->|$)/g, (_, end: string) => {
        inComment = !end;
        return "";
      });
      if (!visible.trim()) continue;
    }
    if (lines.length > 0 || visible.trim()) lines.push(visible === line.text ? line : { ...line, text: visible });
  }
  return lines.slice(0, lines.findLastIndex((line) => line.text.trim()) + 1);
});

/** Splits a capped index into the lines that reach the model and those that never do. */
export function loadIndex({ layout }: Memory, index: Document): { loaded: Line[]; dropped: Line[] } {
  const lines = countedLines(index);
  const cap = layout.indexCap;
  let length = -1;
  const cut = lines.findIndex((line, number) => {
    length += line.text.length + 1;
    return cap && (number >= cap.lines || length > cap.characters);
  });
  return cut < 0 ? { loaded: lines, dropped: [] } : { loaded: lines.slice(0, cut), dropped: lines.slice(cut) };
}

export const coreOf = oncePer((memory: Memory): Core => {
  const { indexCap, isCore } = memory.layout;
  const documents = memory.documents(memory.paths.filter(isCore));
  const tokens = tokensIn(sum(documents.map(({ size }) => size)));
  if (indexCap) {
    const lines = documents.flatMap(countedLines);
    const characters = lines.map((line) => line.text).join("\n").length;
    const gauges: Gauge[] = [
      { unit: "characters", used: characters, cap: indexCap.characters },
      { unit: "lines", used: lines.length, cap: indexCap.lines },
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

export const largestFiles = ({ files }: Core): string =>
  listed(files.slice(0, 3).map(({ path, characters }) => `${shown(path)} (${digits(characters)})`));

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
