import { mayEdit } from "../engine/repairs.js";
import { appendEntry, indexEntry, newIndex } from "../links/index-entries.js";
import { candidateLinks } from "../links/links.js";
import { indexFor } from "../links/reach.js";
import type { Memory } from "../memory/memory.js";
import { create, type Edit } from "../memory/rule.js";
import { groupBy, unique } from "../util/collections.js";
import { ancestorsOf, INDEX, inside, parentOf } from "../util/paths.js";
import { applyEdits, type Plan } from "./apply.js";

function entriesFor(memory: Memory, index: string, paths: readonly string[]): Edit[] {
  const document = memory.document(index);
  if (!document) return [];
  const listed = new Set(candidateLinks(memory, document).flatMap(({ targets }) => targets));
  const isListed = (path: string): boolean =>
    listed.has(path) || (path.endsWith(`/${INDEX}`) && listed.has(parentOf(path)));
  const lines = paths
    .filter((path) => path.isWellFormed() && !isListed(path))
    .map((path) => indexEntry(memory, index, path));
  return (lines.length > 0 && appendEntry(document, lines.join(document.eol))) || [];
}

/** Whether the nearest index can take a line for a note. */
export function canList(memory: Memory, path: string): boolean {
  const index = indexFor(memory, path);
  return memory.has(path) && mayEdit(memory, index) && entriesFor(memory, index, [path]).length > 0;
}

/** Gives the folders of these notes the indexes that they need, and lists each note in the nearest one. */
export function withIndexEntries(
  plan: Plan,
  notes: readonly string[],
  mayChange: (memory: Memory, path: string) => boolean,
): Plan {
  const { layout, markdownPaths, isGoverned, has } = plan.repaired;
  if (!layout.index) return plan;
  const folders = layout.index === "chain" ? unique(notes.flatMap(ancestorsOf)) : [];
  const below = (folder: string): string[] =>
    markdownPaths.filter((path) => path.startsWith(`${folder}/`) && isGoverned(path));
  const created = folders
    .filter((folder) => !has(inside(folder, INDEX)))
    .map((folder) => create(inside(folder, INDEX), newIndex(plan.repaired, folder, below(folder))));
  const chained = applyEdits(plan, created);
  const memory = chained.repaired;
  const wanted = [...notes, ...created.map(({ path }) => path)].filter((path) => !memory.isCore(path));
  const byIndex = [...groupBy(wanted.sort(), (path) => indexFor(memory, path))];
  return applyEdits(
    chained,
    byIndex.filter(([index]) => mayChange(memory, index)).flatMap(([index, paths]) => entriesFor(memory, index, paths)),
  );
}
