import { hasIndex } from "../index/memory-index.js";
import { isCore } from "../layouts/layout.js";
import { Signs } from "../layouts/signs.js";
import { isInCodeBlock } from "../markdown/code.js";
import type { Document } from "../markdown/document.js";
import { isFrozen } from "../memory/fields.js";
import { Memory, treeOf } from "../memory/memory.js";
import { input, storedQuery } from "../memory/query.js";
import { type Edit, editsOf } from "../memory/rule.js";
import { oncePer } from "../util/collections.js";
import { ancestorsOf, isVendored } from "../util/paths.js";
import { budget, type EditSize, sizeOfEdit } from "./budget.js";
import type { Detection } from "./detection.js";
import type { FindingEdit } from "./finding.js";
import { isNameable, secretSpans } from "./mask.js";
import { runCheck } from "./run-rules.js";

function mayWrite(memory: Memory, path: string): boolean {
  const { limits, settings, layout } = memory;
  const isOthers = layout.ownedByHarness || isVendored(path) || limits.isReadOnly(path) || settings.isIgnored(path);
  return !isOthers && memory.isWritable(path);
}

/** Whether a command may change a file, and can do so without loss. */
export function mayEdit(memory: Memory, path: string): boolean {
  const document = memory.document(path);
  return !!document?.lossless && !isFrozen(memory.layout, document) && mayWrite(memory, path);
}

/** Whether a command may make a file, under a name that is free on every system. */
export function mayCreate(memory: Memory, path: string): boolean {
  const clashes = (folder: string): boolean =>
    memory.has(folder) || memory.twinsOf(folder).some((twin) => twin !== folder);
  return mayWrite(memory, path) && memory.twinsOf(path).length === 0 && !ancestorsOf(path).some(clashes);
}

const CONFLICT_START = /^<{7}(?: |$)/m;

/** Text with NULs or an open merge is not what it seems, so only a repair of just that may touch it. */
function isReadable(document: Document, fix: readonly Edit[]): boolean {
  const { path, text } = document;
  const mends = (edit: Edit): boolean =>
    edit.path === path &&
    (edit.kind === "convert" ||
      (edit.kind === "replace" && text.startsWith("<<<<<<<", edit.start) && edit.end > edit.start));
  const conflict = text.includes("<<<<<<<") ? text.search(CONFLICT_START) : -1;
  return !(text.includes("\0") || (conflict >= 0 && !isInCodeBlock(document, conflict))) || fix.some(mends);
}

/** Other people's packages. A memory may also keep notes on its vendors, so a finding that blocks is still repaired. */
const mayBeVendored = (path: string): boolean => /(?:^|\/)(?:vendor|third[_-]party)\/[^/]+\//.test(path);

const isUpgraded = input("upgraded", (memory: Memory) =>
  memory.layout.upgrades?.isDone(new Signs(treeOf(memory), Memory.baseOf(memory))),
);

/** The files of an older layout's prompt that the one named with `--layout` would never load. Only `migrate` keeps them. */
export function strandedFiles(memory: Memory): string[] {
  const { layout, config } = memory;
  const older = config.certainty === "chosen" ? layout.upgrades?.from : undefined;
  return older && !isUpgraded(memory) ? memory.paths.filter((path) => isCore(older, path) && !memory.isCore(path)) : [];
}

function isPermitted(memory: Memory, edit: Edit, fix: readonly Edit[]): boolean {
  // A name that is not UTF-8 cannot be written into a link.
  if (edit.kind !== "move" && !edit.text.isWellFormed()) return false;
  if (edit.kind === "create") return mayCreate(memory, edit.path);
  const document = memory.document(edit.path);
  if (!document || !mayEdit(memory, edit.path) || !isReadable(document, fix)) return false;
  if (edit.kind !== "move" || mayCreate(memory, edit.to)) return true;
  // A move that was cut short left its very result there.
  const own = fix.filter((each) => each.kind === "replace").filter(({ path }) => path === edit.path);
  return mayWrite(memory, edit.to) && memory.document(edit.to)?.bytes.equals(document.edited(own)) === true;
}

/** A masked edit would write the mask, so one that holds a secret is not shown at all. */
function shownEdits(memory: Memory, edits: readonly Edit[]): FindingEdit[] | undefined {
  const isClean = (edit: Edit): boolean =>
    isNameable(edit.path, memory) &&
    !memory.document(edit.path)?.secrets.length &&
    secretSpans(edit.kind === "move" ? edit.to : edit.text, memory).length === 0;
  return edits.every(isClean) ? (edits as FindingEdit[]) : undefined;
}

/** A repair that may be applied if there is room for it. */
interface Repair {
  /** The position of the first problem of its check that has this very repair. */
  first?: number | undefined;
  growths: EditSize[];
  edits: FindingEdit[] | undefined;
}

const repairsIn = oncePer((_memory: Memory) => new Map<readonly Edit[], Repair | undefined>());

/** Problems that share their edits get the very same repair. */
function repairOf(
  memory: Memory,
  { level, problem, position }: Detection,
  known = repairsIn(memory),
): Repair | undefined {
  const fix = editsOf(problem);
  if (!fix || (level !== "block" && fix.some(({ path }) => mayBeVendored(path)))) return undefined;
  if (known.has(fix)) return known.get(fix);
  const repair = fix.every((edit) => isPermitted(memory, edit, fix))
    ? { first: position, growths: fix.flatMap((edit) => sizeOfEdit(memory, edit)), edits: shownEdits(memory, fix) }
    : undefined;
  known.set(fix, repair);
  return repair;
}

/** The check is run anew, so that all that its repairs read is noted. */
const storedRepairs = storedQuery("repairs", (memory: Memory, source) => {
  const known = new Map<readonly Edit[], Repair | undefined>();
  return runCheck(memory, source).map((detection) => repairOf(memory, detection, known) ?? null);
});

function storedRepairOf(memory: Memory, detection: Detection): Repair | undefined {
  const { source, position = 0, problem } = detection;
  if (!source || !problem.fix || !hasIndex(memory)) return repairOf(memory, detection);
  const repairs = storedRepairs(memory, source);
  return repairs[repairs[position]?.first ?? position] ?? undefined;
}

function withRoom(
  memory: Memory,
  detections: readonly Detection[],
  plan: typeof storedRepairOf,
): Map<Detection, Repair> {
  const repairs = new Map<Detection, Repair>();
  if (strandedFiles(memory).length > 0) return repairs;
  const afford = budget(memory);
  const verdicts = new Map<Repair, boolean>();
  for (const detection of detections) {
    const repair = plan(memory, detection);
    if (repair && !verdicts.has(repair)) verdicts.set(repair, afford(repair.growths, detection.level !== "warn"));
    if (repair && verdicts.get(repair)) repairs.set(detection, repair);
  }
  return repairs;
}

/** The detections whose repair may be applied. */
export const safeRepairs = (memory: Memory, detections: readonly Detection[]): Detection[] => [
  ...withRoom(memory, detections, repairOf).keys(),
];

/** The same ones with their edits to show, planning only what the index does not know. */
export const shownRepairs = (memory: Memory, detections: readonly Detection[]): Map<Detection, Pick<Repair, "edits">> =>
  withRoom(memory, detections, storedRepairOf);
