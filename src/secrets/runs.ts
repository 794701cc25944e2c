/** Finds the unbroken runs of characters that could hold a token. Every note passes through here, so no patterns. */
import { once } from "../util/collections.js";

export const SHORTEST_TOKEN = 16;

const OUTSIDE = 0;
const SIGN = 1;
const DIGIT = 2;
const UPPER = 3;
const LOWER = 4;

const characterClasses = once(() => {
  const classes = new Uint8Array(128).fill(DIGIT, 48, 58).fill(UPPER, 65, 91).fill(LOWER, 97, 123);
  for (const sign of "_-+/=.:~%$") classes[sign.charCodeAt(0)] = SIGN;
  return classes;
});

function classAt(classes: Uint8Array, text: string, at: number): number {
  const code = text.charCodeAt(at);
  return code < 128 ? (classes[code] ?? OUTSIDE) : OUTSIDE;
}

/** Most runs are paths, URLs and names. A token has a long stretch without signs, or keeps changing class. */
function mayHoldToken(classes: Uint8Array, text: string, start: number, end: number): boolean {
  let previous = SIGN;
  let stretch = 0;
  let changes = 0;
  let humps = 0;
  for (let at = start; at < end; at++) {
    const current = classAt(classes, text, at);
    stretch = current === SIGN ? 0 : stretch + 1;
    if (stretch > 1 && current !== previous && !(previous === UPPER && current === LOWER)) {
      changes++;
      if (current === UPPER) humps++;
    }
    if (stretch >= 20 || (stretch >= 12 && changes >= 2) || (humps >= 2 && changes >= 4)) return true;
    previous = current;
  }
  return false;
}

export function visitRuns(text: string, visitor: (start: number, end: number) => void): void {
  const classes = characterClasses();
  let start = 0;
  while (start + SHORTEST_TOKEN <= text.length) {
    // Probing backwards from where the shortest run would end steps over most of ordinary prose.
    let probe = start + SHORTEST_TOKEN - 1;
    while (probe >= start && classAt(classes, text, probe) !== OUTSIDE) probe--;
    if (probe >= start) {
      start = probe + 1;
      continue;
    }
    let end = start + SHORTEST_TOKEN;
    while (end < text.length && classAt(classes, text, end) !== OUTSIDE) end++;
    if (mayHoldToken(classes, text, start, end)) visitor(start, end);
    start = end + 1;
  }
}
