import type { Document } from "../markdown/document.js";
import { sectionsOf } from "../markdown/sections.js";
import { compareText } from "../util/collections.js";
import { INDEX } from "../util/paths.js";
import { codePoints, count, digits, listed, type Span, shown } from "../util/text.js";
import { type Core, type CoreFile, coreOf } from "./core.js";
import type { Memory } from "./memory.js";

export const largestFirst = ({ files }: Core): CoreFile[] =>
  files.toSorted((a, b) => b.characters - a.characters || compareText(a.path, b.path));

export const largestFiles = (core: Core, name = shown): string =>
  listed(
    largestFirst(core)
      .slice(0, 3)
      .map(({ path, characters }) => `${name(path)} (${digits(characters)})`),
  );

/** The largest sections of a file, each with its size. Empty when it has fewer than two. */
export function largestSections(document: Document): string {
  const sized = sectionsOf(document).map(({ title, start, end }) => ({
    title,
    size: codePoints(document.text.slice(start, end)),
  }));
  const largest = sized.sort((a, b) => b.size - a.size).slice(0, 3);
  return listed(largest.map(({ title, size }) => `${shown(title)} (${digits(size)})`));
}

/** Names what lies in the part of a file that is never loaded: its lines, sections and index entries. */
export function describeDropped(document: Document, { start, end }: Span): string {
  const lines = count(document.text.slice(start, end).split(/\r\n?|\n/).length, "line");
  const sections = sectionsOf(document)
    .filter((section) => section.start < end && start < section.end)
    .map((section) => {
      const isWhole = start <= section.start && document.text.slice(end, section.end).trim() === "";
      return `${isWhole ? "" : "part of "}${shown(section.title)}`;
    });
  const entries = document.sites.filter((site) => site.start >= start && site.end <= end).map(({ url }) => shown(url));
  const contents = [
    sections.length > 0 && `the sections ${listed(sections, 8)}`,
    entries.length > 0 && `the entries for ${listed(entries, 12)}`,
  ].filter(Boolean);
  const where = end < document.text.trimEnd().length ? `${lines} in its middle` : `its last ${lines}`;
  return contents.length > 0 ? `${where}, with ${contents.join(", and ")}` : where;
}

/** How to make room in a core file or, without one, in all of core memory. */
export function makeRoom(memory: Memory, path = largestFirst(coreOf(memory))[0]?.path): string {
  const { index } = memory.layout;
  if (index === "root") return `Shorten ${INDEX} to one brief line for each note, and move details into the notes`;
  const document = path === undefined ? undefined : memory.document(path);
  const sections = document && largestSections(document);
  const what = sections
    ? `the largest sections of ${shown(document.path)}, ${sections},`
    : "details from the largest file";
  return `Move ${what} into a note in a subfolder, and ${index ? `list it in that folder's ${INDEX}` : "link to it"}`;
}
