import { isInCodeBlock } from "../markdown/code.js";
import type { Document } from "../markdown/document.js";
import { scanLinkSites } from "../markdown/link-sites.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { input } from "../memory/query.js";
import { type Edit, replace } from "../memory/rule.js";
import { IN_REPOSITORY } from "../tree/capabilities.js";
import { only } from "../util/collections.js";
import { isIndex } from "../util/paths.js";
import { resolveLink } from "./resolve.js";

const LINES = String.raw`((?:(?![<|=>]{7}).*\r?\n){0,500})`;

/** Our side, perhaps the common ancestor's, and theirs. */
const CONFLICT = new RegExp(
  String.raw`^<{7}(?: .*)?\r?\n${LINES}(?:\|{7}.*\r?\n${LINES})?={7}\r?\n${LINES}>{7} .*(?:\r?\n|$)`,
  "gm",
);

const MAX_CONFLICTS = 20;
const MARKER = /^(?:<{7}|>{7})(?: |$)/gm;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)]) /;

/** The text that both sides of an unfinished merge started from. `null` if git does not have it. */
const mergeBaseOf = input(
  "merge-base",
  (memory: Memory, path) => IN_REPOSITORY.of(treeOf(memory))?.mergeBase(path) ?? null,
);

const linesIn = (text: string): string[] => text.split(/\r?\n/).filter((line) => line.trim());

/** Both sides of one conflict, ours first, if each only added entries, and for different notes. */
function bothSides(memory: Memory, index: Document, [, ours = "", base, theirs = ""]: string[]): string | undefined {
  const linkIn = (line: string) => {
    const [site] = LIST_ITEM.test(line) ? scanLinkSites(line, 0) : [];
    return site && resolveLink(memory, index.path, site);
  };
  const noteOf = (line: string): string | undefined => {
    const link = linkIn(line);
    return link && `${only(link.targets) ?? link.written}#${link.fragment}`;
  };
  const [ourLines, theirLines] = [linesIn(ours), linesIn(theirs)];
  const common = new Set(ourLines.filter((line) => theirLines.includes(line)));
  const [ourOwn, theirOwn] = [ourLines, theirLines].map((lines) => lines.filter((line) => !common.has(line)));
  const added = [...(ourOwn ?? []), ...(theirOwn ?? [])];
  const ancestor = base ?? mergeBaseOf(memory, index.path) ?? undefined;
  const old = linesIn(ancestor ?? "");
  const oldNotes = new Set(old.map(noteOf));
  const notes = added.map(noteOf);
  if (notes.some((note) => note === undefined || oldNotes.has(note)) || new Set(notes).size < notes.length)
    return undefined;

  // Without the ancestor, a side that adds nothing may have deleted the other's lines.
  if (ancestor === undefined && !(ourOwn?.length && theirOwn?.length)) return undefined;
  const kept = new Set(base === undefined ? linesIn(index.text) : common);
  const deletesNothing = ancestor !== undefined && old.every((line) => kept.has(line));
  // Where the ancestor does not settle it, an entry for a note that is gone shows that one side deleted that note.
  if (!deletesNothing && (base !== undefined || added.some((line) => linkIn(line)?.missing))) return undefined;
  return ours + (theirOwn ?? []).map((line) => line + index.eol).join("");
}

/** The edits that resolve an index's merge conflicts, if in each of them both sides only added entries. */
export function resolveIndexConflicts(memory: Memory, index: Document): Edit[] | undefined {
  const { path, text } = index;
  if (!isIndex(path) || !memory.layout.index) return undefined;
  const isReal = ({ index: start }: RegExpExecArray): boolean => !isInCodeBlock(index, start);
  const markers = [...text.matchAll(MARKER)].filter(isReal).length;
  if (markers === 0 || markers > 2 * MAX_CONFLICTS) return undefined;
  const edits = [...text.matchAll(CONFLICT)].filter(isReal).flatMap((conflict) => {
    const merged = bothSides(memory, index, conflict);
    const span = { start: conflict.index, end: conflict.index + conflict[0].length };
    return merged === undefined ? [] : replace(path, { ...span, text: merged });
  });
  return edits.length * 2 === markers ? edits : undefined;
}

/** Whether `fix` would resolve a file that git lists as unmerged. */
export function isResolvable(memory: Memory, path: string): boolean {
  const document = memory.document(path);
  return !!document && resolveIndexConflicts(memory, document) !== undefined;
}
