import { inheritIndex } from "../index/memory-index.js";
import { type Memory, treeOf } from "../memory/memory.js";
import type { Edit } from "../memory/rule.js";
import { overlay } from "../tree/tree.js";
import { groupBy } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { type Replacement, shown } from "../util/text.js";

/** What a rule's repair may do, and what only a command may. */
export type FileEdit = Edit | { kind: "write"; path: string; bytes: Buffer } | { kind: "remove"; path: string };

/** What edits would make of a memory. Nothing is written yet. */
export interface Plan {
  original: Memory;
  repaired: Memory;
  /** The new bytes of each file; `undefined` for one that is removed or moves away. */
  changes: ReadonlyMap<string, Buffer | undefined>;
  /** New path to old path. */
  moves: ReadonlyMap<string, string>;
}

export const emptyPlan = (memory: Memory): Plan => ({
  original: memory,
  repaired: memory,
  changes: new Map(),
  moves: new Map(),
});

function holds(memory: Memory, path: string, bytes: Buffer | undefined): boolean {
  if (!bytes) return !memory.has(path);
  const document = memory.document(path);
  return !!document && !document.tooLarge && document.bytes.equals(bytes);
}

const overlap = (replacements: readonly Replacement[]): boolean =>
  replacements
    .toSorted((a, b) => a.start - b.start)
    .some(({ end }, index, all) => end > (all[index + 1]?.start ?? end));

/** One file's bytes after its edits. */
function bytesAfter(memory: Memory, path: string, edits: readonly FileEdit[]): Buffer | undefined {
  for (const edit of edits) {
    if (edit.kind === "remove") return undefined;
    if (edit.kind === "write") return edit.bytes;
    if (edit.kind === "create" || edit.kind === "convert") return Buffer.from(edit.text);
  }
  const document = memory.document(path);
  const replacements = edits.filter((edit) => edit.kind === "replace");
  if (document && !document.tooLarge && replacements.length === 0) return document.bytes;
  if (document?.lossless && !overlap(replacements)) return document.edited(replacements);
  throw new DoctorError(`${shown(path)} cannot be edited without loss, so nothing was changed`);
}

/** The one applier. The edits are a single step: their paths and offsets refer to the memory as the plan leaves it. */
export function applyEdits(plan: Plan, edits: readonly FileEdit[]): Plan {
  const { original, repaired: memory } = plan;
  const step = new Map<string, Buffer | undefined>();
  const moves = new Map(plan.moves);
  for (const [path, own] of groupBy(edits, (edit) => edit.path)) {
    const bytes = bytesAfter(memory, path, own);
    const to = own.find((edit) => edit.kind === "move")?.to ?? path;
    const isNew = to !== path || own.some(({ kind }) => kind === "create");
    // A run that was killed leaves its very result there.
    if (step.has(to) || (isNew && memory.has(to) && !holds(memory, to, bytes))) {
      throw new DoctorError(`${shown(to)} would be overwritten, so nothing was changed`);
    }
    step.set(path, undefined).set(to, bytes);
    const source = plan.moves.get(path) ?? path;
    if (to !== path || !bytes) moves.delete(path);
    if (bytes && to !== source && original.has(source)) moves.set(to, source);
  }
  const changes = new Map([...plan.changes, ...step]);
  for (const [path, bytes] of step) if (holds(original, path, bytes)) changes.delete(path);
  const repaired = inheritIndex(memory.at(overlay(treeOf(memory), step)), memory);
  return { original, repaired, changes, moves };
}

interface TouchedFile {
  path: string;
  status: "added" | "changed" | "moved" | "removed";
  from?: string;
}

/** What a plan does to each file, by path. A move is listed once. */
export function touchedFiles({ original, changes, moves }: Plan): TouchedFile[] {
  const movedAway = new Set(moves.values());
  return [...new Set([...changes.keys(), ...moves.keys()])].sort().flatMap((path): TouchedFile[] => {
    const from = moves.get(path);
    if (from) return [{ path, status: "moved", from }];
    if (changes.get(path)) return [{ path, status: original.has(path) ? "changed" : "added" }];
    return movedAway.has(path) ? [] : [{ path, status: "removed" }];
  });
}
