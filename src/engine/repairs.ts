import { coreOf, PRESSURE } from "../memory/core.js";
import { isFrozen } from "../memory/fields.js";
import type { Memory } from "../memory/memory.js";
import { type Edit, editsOf } from "../memory/rule.js";
import { ancestorsOf, isVendored } from "../util/paths.js";
import { codePoints } from "../util/text.js";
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

function isPermitted(memory: Memory, edit: Edit, fix: readonly Edit[]): boolean {
  if (edit.kind === "create") return mayCreate(memory, edit.path);
  const document = memory.document(edit.path);
  if (!document || !mayEdit(memory, edit.path)) return false;
  if (edit.kind !== "move" || mayCreate(memory, edit.to)) return true;
  // A move that was cut short left its very result there.
  const own = fix.filter((each) => each.kind === "replace").filter(({ path }) => path === edit.path);
  return mayWrite(memory, edit.to) && memory.document(edit.to)?.bytes.equals(document.edited(own)) === true;
}

interface Meter {
  used: number;
  cap: number;
  /** A level at which a warning would start. */
  warnsAt?: number;
}

/** Keeps count of what repairs add, so that together they take no file, nor core memory, over a limit. */
function budget(memory: Memory): (edits: readonly Edit[], essential: boolean) => boolean {
  const meters = new Map<string, Meter>();
  const meter = (name: string, start: () => Meter): Meter =>
    meters.get(name) ?? (meters.set(name, start()).get(name) as Meter);

  function* costsOf(edit: Edit): Generator<[Meter, number]> {
    if (edit.kind === "move" || edit.kind === "convert") return;
    const document = memory.document(edit.path);
    const [added, removed] =
      edit.kind === "replace" ? [edit.text, document?.text.slice(edit.start, edit.end) ?? ""] : [edit.text, ""];
    const growth = {
      characters: codePoints(added) - codePoints(removed),
      lines: added.split("\n").length - removed.split("\n").length,
    };
    const cap = memory.limits.characterLimit(edit.path);
    if (cap)
      yield [meter(edit.path, () => ({ used: document ? memory.characters(document) : 0, cap })), growth.characters];
    for (const gauge of memory.isCore(edit.path) ? coreOf(memory).gauges : []) {
      if (gauge.path !== undefined && gauge.path !== edit.path) continue;
      yield [
        meter(`/${gauge.unit} ${gauge.path}`, () => ({ ...gauge, warnsAt: gauge.cap * PRESSURE })),
        growth[gauge.unit],
      ];
    }
  }

  return (edits, essential) => {
    const costs = new Map<Meter, number>();
    for (const [each, cost] of edits.flatMap((edit) => [...costsOf(edit)]))
      costs.set(each, (costs.get(each) ?? 0) + cost);
    for (const [{ used, cap, warnsAt = 0 }, cost] of costs) {
      if (cost > 0 && used + cost > cap && (used <= cap || !essential)) return false;
      if (!essential && used < warnsAt && used + cost >= warnsAt) return false;
    }
    for (const [each, cost] of costs) each.used += cost;
    return true;
  };
}

/** The detections whose repair may be applied. It decides both `fixable` and what `fix` does. */
export function safeRepairs(memory: Memory, detections: readonly Detection[]): Detection[] {
  const afford = budget(memory);
  // Several problems in one file can share one repair.
  const verdicts = new Map<readonly Edit[], boolean>();
  return detections.filter(({ level, problem }) => {
    const fix = editsOf(problem);
    if (!fix) return false;
    if (!verdicts.has(fix))
      verdicts.set(fix, fix.every((edit) => isPermitted(memory, edit, fix)) && afford(fix, level !== "warn"));
    return verdicts.get(fix);
  });
}
