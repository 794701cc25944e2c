/** Long runs of a token's characters, which is where a token can be. */
import { countWhile, oncePer } from "../util/collections.js";
import type { Span } from "../util/text.js";
import type { Note } from "./note.js";
import { looksRandom, randomness } from "./randomness.js";

export const SHORTEST_TOKEN = 16;
/** Most runs are paths and names, which have no long stretch and never change class twice. */
export const MAY_HOLD_TOKEN =
  /\d(?:(?<=[A-Za-z].)\d{0,8}[A-Za-z]|[A-Za-z]{1,9}\d)|[a-z][A-Z][a-z]?[A-Z\d]|(?<![A-Za-z\d])[A-Za-z\d]{20}/;

const IS_IN_RUN = new Uint8Array(128);
for (const sign of "abcdefghijklmnopqrstuvwxyz0123456789_+/=.:~%$-") IS_IN_RUN[sign.charCodeAt(0)] = 1;
const isInRun = (code = 0): boolean => code < 128 && IS_IN_RUN[code] === 1;

/** Looking from the far end of where a run would be skips most of a text. */
export const runsIn = oncePer(({ text, codes }: Note): Span[] => {
  const runs: Span[] = [];
  for (let start = 0; start + SHORTEST_TOKEN < codes.length; start++) {
    let at = start + SHORTEST_TOKEN - 1;
    while (at >= start && isInRun(codes[at])) at--;
    if (at < start) {
      for (at = start + SHORTEST_TOKEN; isInRun(codes[at]); ) at++;
      if (MAY_HOLD_TOKEN.test(text.slice(start, at))) runs.push({ start, end: at });
    }
    start = at;
  }
  return runs;
});

/** Signs that a labelled token lacks, and parts of an address or a path. */
const BETWEEN_TOKENS = /[=:$]|\.[a-z]{2,5}\/|\/[a-z]{4,}\//;

/** The name of a variable may be joined to the token's start. */
const mayBeToken = (part: string): boolean =>
  part.length >= SHORTEST_TOKEN && (randomness(part) >= 0.3 || looksRandom(part.slice(-20)));

export function mayHoldToken(note: Note, from: number, to: number): boolean {
  const runs = runsIn(note);
  for (let at = countWhile(runs, ({ end }) => end <= from), run = runs[at]; run && run.start < to; run = runs[++at]) {
    const stretch = note.text.slice(Math.max(from, run.start), Math.min(run.end, to + 40));
    if (stretch.split(BETWEEN_TOKENS).some(mayBeToken)) return true;
  }
  return false;
}
