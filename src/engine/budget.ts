import { coreOf, PRESSURE } from "../memory/core.js";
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

/**
 * Keeps count of what repairs add, so that together they take no file, nor core memory, over a limit. One that is not
 * essential also adds nothing to what is nearly full.
 */
export function budget(memory: Memory): (edits: readonly Edit[], essential: boolean) => boolean {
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
      bytes: Buffer.byteLength(added) - Buffer.byteLength(removed),
      lines: added.split("\n").length - removed.split("\n").length,
    };
    const cap = memory.limits.characterLimit(edit.path);
    if (cap)
      yield [
        meter(edit.path, () => ({
          used: document ? memory.characters(document) : 0,
          cap,
          warnsAt: isIndex(edit.path) ? cap * PRESSURE : undefined,
        })),
        growth.characters,
      ];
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
    for (const [{ used, cap, warnsAt = Number.POSITIVE_INFINITY }, cost] of costs) {
      if (cost > 0 && used + cost > cap && (used <= cap || !essential)) return false;
      if (!essential && cost > 0 && used + cost >= warnsAt) return false;
    }
    for (const [each, cost] of costs) each.used += cost;
    return true;
  };
}
