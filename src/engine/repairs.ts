import { isCore } from "../layouts/layout.js";
import { Signs } from "../layouts/signs.js";
import { isInCodeBlock } from "../markdown/code.js";
import type { Document } from "../markdown/document.js";
import { question } from "../memory/facts.js";
import { isFrozen } from "../memory/fields.js";
import { Memory, treeOf } from "../memory/memory.js";
import { type Edit, editsOf } from "../memory/rule.js";
import { ancestorsOf, isVendored } from "../util/paths.js";
import { budget } from "./budget.js";
import type { Detection } from "./detection.js";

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

const isUpgraded = question("upgraded", (memory) =>
  memory.layout.upgrades?.isDone(new Signs(treeOf(memory), Memory.baseOf(memory))),
);

/** The files of an older layout's prompt that the one named with `--layout` would never load. Only `migrate` keeps them. */
export function strandedFiles(memory: Memory): string[] {
  const { layout, config } = memory;
  const older = config.certainty === "chosen" ? layout.upgrades?.from : undefined;
  return older && !isUpgraded(memory) ? memory.paths.filter((path) => isCore(older, path) && !memory.isCore(path)) : [];
}

function isPermitted(memory: Memory, edit: Edit, fix: readonly Edit[]): boolean {
  if (edit.kind === "create") return mayCreate(memory, edit.path);
  const document = memory.document(edit.path);
  if (!document || !mayEdit(memory, edit.path) || !isReadable(document, fix)) return false;
  if (edit.kind !== "move" || mayCreate(memory, edit.to)) return true;
  // A move that was cut short left its very result there.
  const own = fix.filter((each) => each.kind === "replace").filter(({ path }) => path === edit.path);
  return mayWrite(memory, edit.to) && memory.document(edit.to)?.bytes.equals(document.edited(own)) === true;
}

/** The detections whose repair may be applied. It decides both `fixable` and what `fix` does. */
export function safeRepairs(memory: Memory, detections: readonly Detection[]): Detection[] {
  if (strandedFiles(memory).length > 0) return [];
  const afford = budget(memory);
  // Several problems in one file can share one repair.
  const verdicts = new Map<readonly Edit[], boolean>();
  return detections.filter(({ level, problem }) => {
    const fix = editsOf(problem);
    if (!fix || (level !== "block" && fix.some(({ path }) => mayBeVendored(path)))) return false;
    if (!verdicts.has(fix))
      verdicts.set(fix, fix.every((edit) => isPermitted(memory, edit, fix)) && afford(fix, level !== "warn"));
    return verdicts.get(fix);
  });
}
