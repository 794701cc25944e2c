import { coreOf, PRESSURE, type Unit } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import type { Edit } from "../memory/rule.js";
import { isIndex } from "../util/paths.js";
import { codePoints } from "../util/text.js";

interface Meter {
  used: number;
  cap: number;
  /** The level from which it counts as nearly full. */
  warnsAt?: number | undefined;
}

/** What an edit adds to a file, and how much room the file has under its own limit. */
export interface EditSize extends Record<Unit, number> {
  path: string;
  limit?: Meter;
}

export function sizeOfEdit(memory: Memory, edit: Edit): EditSize[] {
  if (edit.kind === "move" || edit.kind === "convert") return [];
  const { path, text: added } = edit;
  const document = memory.document(path);
  const removed = edit.kind === "replace" ? (document?.text.slice(edit.start, edit.end) ?? "") : "";
  const cap = memory.limits.characterLimit(path);
  const growth: EditSize = {
    path,
    characters: codePoints(added) - codePoints(removed),
    bytes: Buffer.byteLength(added) - Buffer.byteLength(removed),
    lines: added.split("\n").length - removed.split("\n").length,
  };
  if (cap)
    growth.limit = {
      used: document ? memory.characters(document) : 0,
      cap,
      warnsAt: isIndex(path) ? cap * PRESSURE : undefined,
    };
  return [growth];
}

/**
 * Keeps count of what repairs add, so that together they take no file, nor core memory, over a limit. One that is not
 * essential also adds nothing to what is nearly full.
 */
export function budget(memory: Memory): (growths: readonly EditSize[], essential: boolean) => boolean {
  const meters = new Map<string, Meter>();
  const meter = (name: string, start: () => Meter): Meter =>
    meters.get(name) ?? (meters.set(name, start()).get(name) as Meter);

  function* costsOf(growth: EditSize): Generator<[Meter, number]> {
    const { path, limit } = growth;
    if (limit) yield [meter(path, () => ({ ...limit })), growth.characters];
    for (const gauge of memory.isCore(path) ? coreOf(memory).gauges : []) {
      if (gauge.path !== undefined && gauge.path !== path) continue;
      yield [
        meter(`/${gauge.unit} ${gauge.path}`, () => ({ ...gauge, warnsAt: gauge.cap * PRESSURE })),
        growth[gauge.unit],
      ];
    }
  }

  return (growths, essential) => {
    const costs = new Map<Meter, number>();
    for (const [each, cost] of growths.flatMap((growth) => [...costsOf(growth)]))
      costs.set(each, (costs.get(each) ?? 0) + cost);
    for (const [{ used, cap, warnsAt = Number.POSITIVE_INFINITY }, cost] of costs) {
      if (cost > 0 && used + cost > cap && (used <= cap || !essential)) return false;
      if (!essential && cost > 0 && used + cost >= warnsAt) return false;
    }
    for (const [each, cost] of costs) each.used += cost;
    return true;
  };
}
