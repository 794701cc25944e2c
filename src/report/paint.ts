import type { Severity } from "../engine/finding.js";
import { chalk } from "../util/lazy.js";

/** Colour adds emphasis and no information. */
export type Paint = Record<Severity | "good" | "strong" | "faint", (text: string) => string>;

const same = (text: string): string => text;

export const NO_PAINT: Paint = { block: same, error: same, warn: same, good: same, strong: same, faint: same };

export function paintFor(isTerminal: boolean): Paint {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? !["0", "false"].includes(FORCE_COLOR) : isTerminal && TERM !== "dumb";
  if (NO_COLOR || !wanted) return NO_PAINT;
  const { red, yellow, green, bold, dim } = new (chalk().Chalk)({ level: 1 });
  return { block: red.bold, error: red, warn: yellow, good: green, strong: bold, faint: dim };
}
