// Two memories as one. No note of either is overwritten.

import { mayEdit } from "../engine/repairs.js";
import { moveFiles } from "../links/relocate.js";
import { blocksOf } from "../markdown/blocks.js";
import type { Document } from "../markdown/document.js";
import type { Memory } from "../memory/memory.js";
import { ancestorsOf, firstFree, isIndex, withoutExtension } from "../util/paths.js";
import { applyEdits, emptyPlan, type FileEdit, type Plan } from "./apply.js";

interface Joining extends Plan {
  /** The notes that the other memory holds once the plan is written. */
  taken: string[];
  /** Old path to new, for each note whose name another had. */
  renamed: Map<string, string>;
}

const wording = (text: string): string => text.trim().replace(/\s+/g, " ");

/** What to add to a note so that it has all that another says: the blocks that it lacks. */
export function lacking(note: Document, other: Document): string {
  const known = new Set(blocksOf(note).map(({ start, end }) => wording(note.text.slice(start, end))));
  const blocks = blocksOf(other).map((block) => ({ ...block, text: other.text.slice(block.start, block.end) }));
  const wanted = blocks.filter(({ text }) => !known.has(wording(text)));
  let last = blocksOf(note).at(-1)?.kind;
  const parts = wanted.map(({ kind, text }) => {
    const gap = !last || (kind === "item" && last === "item") ? "" : "\n";
    last = kind;
    return `${gap}${text.trimEnd()}\n`;
  });
  const ending = parts.length > 0 && /[^\r\n]$/.test(note.text) ? "\n" : "";
  return (ending + parts.join("")).replace(/\r\n?|\n/g, note.eol);
}

/** An index, a daily log or a file of the prompt is found by its name, so two of them become one. */
const isJoinable = (target: Memory, mine: Document, theirs: Document | undefined): theirs is Document =>
  !!theirs &&
  (isIndex(mine.path) || target.isCore(mine.path) || !!target.layout.isAppendOnly?.(mine.path)) &&
  mayEdit(target, mine.path) &&
  [mine, theirs].every(({ lossless, markdown }) => lossless && !markdown.refusal) &&
  (isIndex(mine.path) || !mine.frontmatter || wording(headOf(mine)) === wording(headOf(theirs)));

const headOf = ({ text, bodyStart }: Document): string => text.slice(0, bodyStart);

const isSame = (note: Document, other: Document | undefined): boolean =>
  !!other && (note.bytes.equals(other.bytes) || (note.lossless && wording(note.text) === wording(other.text)));

/** A name that neither memory has, or else that of the very copy which a killed run left. */
function newName(source: Memory, target: Memory, note: Document, suffix: string): string {
  return firstFree(
    (number) => `${withoutExtension(note.path)}-${suffix}${number}.md`,
    (path) =>
      (target.twinsOf(path).length === 0 || isSame(note, target.document(path))) && source.twinsOf(path).length === 0,
  );
}

function withNames(memory: Memory, renamed: ReadonlyMap<string, string>): Memory {
  const edits = moveFiles(memory, renamed).filter(
    ({ kind, path }) => kind === "move" || memory.document(path)?.lossless,
  );
  return applyEdits(emptyPlan(memory), edits).repaired;
}

/** Plans to add the notes of `source` to `target`. One whose name is taken gets `suffix`, and links to it follow. */
export function planJoining(source: Memory, target: Memory, suffix: string): Joining {
  const notes = source
    .documents(source.markdownPaths)
    .filter(({ path, tooLarge }) => !tooLarge && !ancestorsOf(path).some(target.has));
  const isSettled = (note: Document): boolean => {
    const theirs = target.document(note.path);
    return target.twinsOf(note.path).length === 0 || isSame(note, theirs) || isJoinable(target, note, theirs);
  };
  const renamed = new Map(
    notes.flatMap((note) => (isSettled(note) ? [] : [[note.path, newName(source, target, note, suffix)]])),
  );
  // A killed run may have left a note whose links follow the new names already.
  const trial = withNames(source, renamed);
  for (const [old, path] of renamed)
    if (isSame(trial.document(path) as Document, target.document(old))) renamed.delete(old);
  const relinked = withNames(source, renamed);

  const edits = notes.flatMap((original): FileEdit[] => {
    const path = renamed.get(original.path) ?? original.path;
    const [mine, theirs] = [relinked.document(path) as Document, target.document(path)];
    if (!theirs) return [{ kind: "write", path, bytes: mine.bytes }];
    const text = isJoinable(target, mine, target.document(path)) ? lacking(theirs, mine) : "";
    return text ? [{ kind: "replace", path, start: theirs.text.length, end: theirs.text.length, text }] : [];
  });
  return { ...applyEdits(emptyPlan(target), edits), taken: notes.map(({ path }) => path), renamed };
}
