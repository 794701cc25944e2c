import { mayEdit } from "../../engine/repairs.js";
import { coreOf, fileGauge, type Gauge, ownGauge, PRESSURE, toneOf } from "../../memory/core.js";
import type { Memory } from "../../memory/memory.js";
import { groupBy } from "../../util/collections.js";
import { excessOver, minus, type Size } from "./size.js";
import { Source } from "./source.js";

/** A file, or without a path all of core memory, that must become smaller. */
export interface Goal {
  path: string | undefined;
  /** Fullest first. */
  gauges: [Gauge, ...Gauge[]];
}

/** Somewhat under the level that warns, so that the next sentence does not bring the warning back. */
const AIM = 0.75;

const excessAt = ({ gauges }: Goal, share: number): Size => excessOver(gauges, (cap) => Math.ceil(cap * share) - 1);

/** How much must go to get under 80%. */
export const needOf = (goal: Goal): Size => excessAt(goal, PRESSURE);

/** How much more goes where text can be taken bit by bit. */
export const spareOf = (goal: Goal): Size => minus(excessAt(goal, AIM), needOf(goal));

export function gaugesOf(memory: Memory, path: string): Gauge[] {
  const document = memory.document(path);
  return document ? [fileGauge(memory, document) ?? [], ownGauge(memory, document) ?? []].flat() : [];
}

/**
 * Core memory is a goal from 80% of a cap. Any other file is one once it is over its limit, and while it is among
 * `begun`, until it is under 80%.
 */
export function goalsOf(memory: Memory, begun: ReadonlySet<string | undefined>, among?: readonly string[]): Goal[] {
  const notes = memory.layout.limits ? (among ?? memory.notes).filter((path) => !memory.settings.isIgnored(path)) : [];
  memory.prefetch(notes);
  const core = coreOf(memory).gauges;
  const all = [...notes.flatMap((path) => gaugesOf(memory, path)), ...core];
  const isPressing = (gauge: Gauge): boolean =>
    core.includes(gauge) || begun.has(gauge.path) ? toneOf(gauge) !== "good" : toneOf(gauge) === "error";
  const fullestFirst = all.sort((a, b) => b.used / b.cap - a.used / a.cap);
  return [...groupBy(fullestFirst, ({ path }) => path)]
    .filter(([, gauges]) => gauges.some(isPressing))
    .map(([path, gauges]) => ({ path, gauges: gauges as Goal["gauges"] }));
}

/** Why no text can leave a file. */
export type Obstacle = "protected" | "unreadable" | "identity" | "no-folder" | "indivisible";

/** `named` is the file that the user asked for. */
export function sourceAt(memory: Memory, path: string, gauges: readonly Gauge[], named?: string): Source | Obstacle {
  const document = memory.document(path);
  if (!document?.lossless || document.markdown.refusal) return "unreadable";
  if (!mayEdit(memory, path)) return "protected";
  if (path !== named && memory.layout.prompt?.identity?.includes(path)) return "identity";
  const source = new Source(memory, document, gauges);
  return source.folder === undefined ? "no-folder" : source;
}
