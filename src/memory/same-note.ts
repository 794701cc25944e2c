import type { Document } from "../markdown/document.js";
import { sum } from "../util/collections.js";
import { looseName, nameOf } from "../util/paths.js";
import { splice } from "../util/text.js";

/** How much of its prose a note may have had rewritten as it moved. */
const MAX_REWRITTEN = 0.15;

/** A heading, a table's row or `Label: value`: what is filled in when a note is made from a template. */
const FILLED_IN = /^(?:#|\||[^.:：]{1,40}[:：])/;

const wordsInName = ({ path }: Document): string[] => looseName(nameOf(path)).split("-");

/** Without what a move changes: where its links lead, and its `name` field. */
function linesOf(document: Document): string[] {
  const links = document.sites.map(({ start, end }) => ({ start, end, text: "" }));
  return splice(document.text, links)
    .split(/[\r\n]+/)
    .filter((line, index) => !(document.frontmatter?.lines[index - 1] && line.startsWith("name:")))
    .map((line) => looseName(line.trim()))
    .filter((line) => /[^-]/.test(line));
}

/**
 * Whether a file that came as another went is certainly that note, and not a sibling from the same template. All that
 * the old one said must still be there, but for a little prose.
 */
export function isSameNote(old: Document, now: Document): boolean {
  if (old.tooLarge || old.size === 0) return false;
  if (old.bytes.equals(now.bytes)) return true;
  const [oldName, newName] = [old, now].map(wordsInName) as [string[], string[]];
  const unnumbered = (words: string[]): string => words.join("").replace(/\d+/g, "");
  if (old.binary || (`${oldName}` !== `${newName}` && unnumbered(oldName) === unnumbered(newName))) return false;

  // From `tea` to `green-tea`, a title that follows the name is no change. From `ana` to `ben`, it is another subject.
  const isRefined = oldName.every((word) => newName.includes(word)) || newName.every((word) => oldName.includes(word));
  const retitled = (line: string): string => (isRefined ? line.replaceAll(oldName.join("-"), newName.join("-")) : line);
  const [lines, kept] = [linesOf(old), new Set(linesOf(now))];
  const lost = lines.filter((line) => !kept.has(line) && !kept.has(retitled(line)));
  const size = (some: string[]): number => sum(some.map(({ length }) => length));
  return lines.length > 0 && !lost.some((line) => FILLED_IN.test(line)) && size(lost) <= size(lines) * MAX_REWRITTEN;
}
