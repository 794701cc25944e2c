import type { Dropped } from "../layouts/layout.js";
import type { Document } from "../markdown/document.js";
import { lineStarts } from "../markdown/lines.js";
import { sectionsOf } from "../markdown/sections.js";
import { compareText } from "../util/collections.js";
import { codePoints, count, digits, listed, shown, splice } from "../util/text.js";
import { type Core, type CoreFile, coreOf } from "./core.js";
import { isFrozen } from "./fields.js";
import type { Memory } from "./memory.js";

const MAX_TITLE = 100;

const largestFirst = ({ files }: Core): CoreFile[] =>
  files.toSorted((a, b) => b.characters - a.characters || compareText(a.path, b.path));

export const largestFiles = (core: Core): string =>
  listed(
    largestFirst(core)
      .slice(0, 3)
      .map(({ path, characters }) => `${shown(path)} (${digits(characters)})`),
  );

/** The largest sections of a file, each with its size. Empty when it has fewer than two. */
function largestSections(document: Document): string {
  const sized = sectionsOf(document).map(({ title, start, end }) => ({
    // A long title would push the command out of the hint, and one that was cut could show half a secret.
    name:
      title.length > MAX_TITLE ? `the one on line ${lineStarts(document.text.slice(0, start)).length}` : shown(title),
    size: codePoints(document.text.slice(start, end)),
  }));
  const largest = sized.sort((a, b) => b.size - a.size).slice(0, 3);
  return listed(largest.map(({ name, size }) => `${name} (${digits(size)})`));
}

/** Names what lies in the part of a file that is never loaded: its lines, sections and index entries. */
export function describeDropped(document: Document, { start, end, except = [] }: Dropped): string {
  const { text } = document;
  const blanks = except.map((span) => ({ ...span, text: " ".repeat(span.end - span.start) }));
  const unsent = splice(text, blanks);
  const filledLines = (whole: string): number => whole.slice(start, end).match(/\S.*/g)?.length ?? 0;
  const sentLines = except.length > 0 ? filledLines(text) - filledLines(unsent) : 0;
  const lines = count(lineStarts(text.slice(start, end)).length - sentLines, "line");
  const sections = sectionsOf(document)
    .filter((section) => unsent.slice(Math.max(start, section.start), Math.min(end, section.end)).trim())
    .map((section) => {
      // A heading that is sent without its text tells the model nothing.
      const isQuoted = except.some((span) => section.start < span.start && span.start < section.end);
      const isWhole = start <= section.start && text.slice(end, section.end).trim() === "" && !isQuoted;
      return `${isWhole ? "" : "part of "}${shown(section.title)}`;
    });
  const entries = document.sites
    .filter((site) => site.start >= start && site.end <= end && unsent.slice(site.start, site.end).trim())
    .map(({ url }) => shown(url));
  const contents = [
    sections.length > 0 && `the sections ${listed(sections, 8)}`,
    entries.length > 0 && `the entries for ${listed(entries, 12)}`,
  ].filter(Boolean);
  const where = end < text.trimEnd().length ? `${lines} in its middle` : `its last ${lines}`;
  return contents.length > 0 ? `${where}, with ${contents.join(", and ")}` : where;
}

/** The next step for a file that is too large or, without a path, for all of core memory. It ends in the command. */
export function makeRoom(memory: Memory, path?: string): string {
  const { layout, limits } = memory;
  const isOpen = (each: string): boolean =>
    !limits.isReadOnly(each) && !isFrozen(layout, memory.document(each)) && memory.isWritable(each);
  const core = path ? [] : largestFirst(coreOf(memory)).map((file) => file.path);
  const subject = path ?? core.find((each) => isOpen(each) && !layout.prompt?.identity?.includes(each));
  const document = subject === undefined ? undefined : memory.document(subject);
  const sections = document && largestSections(document);
  const largest = sections ? `The largest sections of ${shown(document.path)} are ${sections}. ` : "";
  if (layout.ownedByHarness) return `${largest}Make it shorter: merge what repeats, and drop what is out of date`;
  if (path && !isOpen(path)) return `${largest}It is protected, so ask the person to make room in it`;

  const what = layout.index === "root" ? "prose and old entries" : "part of it";
  const option = !path ? [] : path.startsWith("-") ? [`--path=${path}`] : ["--path", path];
  return `${largest}Delete nothing. To move ${what} into linked notes, run: ${memory.command("split", ...option)}`;
}
