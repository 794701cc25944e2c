// Brings back the entries of an index that led to restored notes.

import { mayEdit } from "../../engine/repairs.js";
import { entryTarget, type Fact, factsOf } from "../../facts/parts.js";
import { candidateLinks } from "../../links/links.js";
import type { Document } from "../../markdown/document.js";
import { linesOf } from "../../markdown/lines.js";
import type { Change } from "../../memory/change.js";
import type { Background, Loss } from "../../memory/losses.js";
import { type Memory, treeOf } from "../../memory/memory.js";
import { earlierIn } from "../../memory/past.js";
import { replace } from "../../memory/rule.js";
import { overlay } from "../../tree/tree.js";
import { unique } from "../../util/collections.js";
import { ancestorsOf, depthOf, INDEX, inside } from "../../util/paths.js";
import { applyEdits, type Plan } from "../apply.js";
import { merged } from "./merge.js";

export interface Undoable {
  change: Change;
  background: Background;
  losses(): Loss[];
}

/** The lines of a version of an index that link to some notes. Those notes then leave `unlisted`. */
function takeLinesFor(unlisted: Set<string>, index: Document, memory: Memory): Set<string> {
  const withIndex = memory.at(overlay(treeOf(memory), new Map([[index.path, index.bytes]])));
  const links = candidateLinks(withIndex, index).filter(({ targets }) => targets.some((path) => unlisted.has(path)));
  for (const path of links.flatMap(({ targets }) => targets)) unlisted.delete(path);
  const lineAt = (offset: number): string =>
    linesOf(index.text, index.text.lastIndexOf("\n", offset) + 1).next().value?.text ?? "";
  return new Set(links.map(({ site }) => lineAt(site.start).trimEnd()));
}

/** An entry can have left the index with its note, after it or, for a deleted note, shortly before. */
function restoreEntries(plan: Plan, step: Undoable, index: string, notes: readonly string[]): Plan {
  // A note that was never gone may have left the index on purpose since.
  const wasGone = (path: string): boolean => !plan.original.has(path);
  const unlisted = new Set(notes.filter((path) => path !== index && (wasGone(path) || step.change.touched.has(index))));
  const current = plan.repaired.document(index);
  if (current) takeLinesFor(unlisted, current, plan.repaired);
  let result = plan;
  const takeFrom = (old: Document | undefined): void => {
    const only = old && takeLinesFor(unlisted, old, result.repaired);
    if (!only?.size) return;
    const isWanted = ({ text }: Fact): boolean => text.split("\n").some((line) => only.has(line.trimEnd()));
    const undo = { isWanted, takesBack: false, edits: "keep" } as const;
    const bytes = merged(old as Document, undefined, result.repaired.document(index), undo);
    result = applyEdits(result, [{ kind: "write", path: index, bytes }]);
  };
  if (unlisted.size > 0) takeFrom(step.background.whole().document(index));
  for (const path of unlisted) if (!wasGone(path)) unlisted.delete(path);
  if (unlisted.size > 0) for (const old of earlierIn(step.background.past(), index)) takeFrom(old);
  return result;
}

export function withIndexLines(plan: Plan, step: Undoable, notes: readonly string[], settled: readonly string[]): Plan {
  const { original } = plan;
  const indexes = unique(notes.flatMap((path) => [...ancestorsOf(path), ""]).map((folder) => inside(folder, INDEX)));
  const isOurs = (index: string): boolean =>
    !settled.includes(index) &&
    original.isWritable(index) &&
    !original.limits.isReadOnly(index) &&
    !original.document(index)?.tooLarge;
  // The deepest first, since an index that comes back needs its own line in the one above.
  return indexes
    .filter(isOurs)
    .sort((a, b) => depthOf(b) - depthOf(a))
    .reduce((result, index) => {
      const returned = indexes.filter((each) => !original.has(each) && result.repaired.has(each));
      return restoreEntries(result, step, index, [...notes, ...returned]);
    }, plan);
}

/** A note that loses its only fact goes, and so must the entries that lead to it alone. */
export function withoutDeadEntries(plan: Plan): Plan {
  const { original, repaired, changes } = plan;
  const gone = [...changes.keys()].filter((path) => !repaired.has(path));
  const indexes = unique(gone.flatMap((path) => [...ancestorsOf(path), ""]).map((folder) => inside(folder, INDEX)));
  const isDead = (fact: Fact): boolean => gone.includes(entryTarget(fact) ?? "") && fact.text.split("](").length === 2;
  const entries = indexes
    .filter((index) => mayEdit(repaired, index) && original.has(index))
    .flatMap((index) => factsOf(repaired.document(index)).filter(isDead));
  return applyEdits(
    plan,
    entries.map(({ path, start, end }) => replace(path, { start, end, text: "" })),
  );
}
