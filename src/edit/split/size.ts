import type { Gauge } from "../../memory/core.js";
import { sum } from "../../util/collections.js";
import { codePoints } from "../../util/text.js";

export type Size = Record<Gauge["unit"], number>;

const UNITS = ["characters", "bytes", "lines"] as const;

const sizeBy = (measure: (unit: Gauge["unit"]) => number): Size => ({
  characters: measure("characters"),
  bytes: measure("bytes"),
  lines: measure("lines"),
});

export const sizeInUnit = (text: string): Size => ({
  characters: codePoints(text),
  bytes: Buffer.byteLength(text),
  lines: text.split(/\r\n?|\n/).length - 1,
});

export const total = (sizes: readonly Size[]): Size => sizeBy((unit) => sum(sizes.map((size) => size[unit])));

export const minus = (a: Size, b: Size): Size => sizeBy((unit) => a[unit] - b[unit]);

/** How much must go for each gauge to be at most at `level`. */
export const excessOver = (gauges: readonly Gauge[], level: (cap: number) => number): Size =>
  sizeBy((unit) =>
    Math.max(0, ...gauges.filter((each) => each.unit === unit).map(({ used, cap }) => used - level(cap))),
  );

export const isMet = (need: Size): boolean => UNITS.every((unit) => need[unit] <= 0);

/** The share of a need that a gain meets, in the unit where it meets the least. */
export const shareOf = (gain: Size, need: Size): number =>
  Math.min(...UNITS.filter((unit) => need[unit] > 0).map((unit) => gain[unit] / need[unit]));

export const NOTHING: Size = sizeInUnit("");
