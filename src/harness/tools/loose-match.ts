// Where a harness may put an edit whose old text is not in the file letter for letter.
import type { Span } from "../../util/text.js";

/** Harnesses forgive look-alike characters, spacing, backslashes and the kind of a quote or a dash. */
export const loosely = (text: string): string =>
  text
    .normalize("NFKC")
    .replace(/[\s\\]+/g, "")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u2018-\u201f"`]/g, "'");

/** A letter with its accents. As a literal, it would be compiled at each start of the guard. */
const WITH_MARKS = "\\P{M}\\p{M}*|\\p{M}+";

/** The loose form of a text, and for each of its units the span that it came from. */
function loosened(text: string): { form: string; origins: Span[] } {
  const origins: Span[] = [];
  const form = text.replace(new RegExp(WITH_MARKS, "gu"), (letter, start: number) => {
    const loose = /^[\w.,]$/.test(letter) ? letter : loosely(letter);
    for (let unit = 0; unit < loose.length; unit++) origins.push({ start, end: start + letter.length });
    return loose;
  });
  return { form, origins };
}

/** The part of a text that the fewest changes turn into the pattern (Sellers' algorithm). */
function nearestPart(text: string, pattern: string, from: number): Span & { changes: number } {
  const costs = Int32Array.from({ length: pattern.length + 1 }, (_, row) => row);
  const starts = new Int32Array(pattern.length + 1).fill(from);
  let best = { start: from, end: from, changes: pattern.length };
  for (let at = from; at < text.length && best.changes > 0; at++) {
    let [diagonal, diagonalStart] = [0, at];
    starts[0] = at + 1;
    for (let row = 1; row <= pattern.length; row++) {
      const swapped = diagonal + Number(pattern.charCodeAt(row - 1) !== text.charCodeAt(at));
      const [skipped, added] = [(costs[row - 1] as number) + 1, (costs[row] as number) + 1];
      const cost = Math.min(swapped, skipped, added);
      const start = cost === swapped ? diagonalStart : starts[cost === skipped ? row - 1 : row];
      diagonal = added - 1;
      diagonalStart = starts[row] as number;
      costs[row] = cost;
      starts[row] = start as number;
    }
    const changes = costs[pattern.length] as number;
    if (changes < best.changes) best = { start: starts[pattern.length] as number, end: at + 1, changes };
  }
  return best;
}

/** A long pattern is found by so much of each end, since the search costs its length times the file's. */
const END_LENGTH = 120;

function resembling(text: string, pattern: string): Span[] {
  const ends = pattern.length > 2 * END_LENGTH ? [pattern.slice(0, END_LENGTH), pattern.slice(-END_LENGTH)] : [pattern];
  const head = nearestPart(text, ends[0] as string, 0);
  const tail = ends[1] ? nearestPart(text, ends[1], head.end) : head;
  const isAlike = [head, tail].every(({ changes }) => changes * 2 <= (ends[0] as string).length);
  return isAlike ? [{ start: head.start, end: tail.end }] : [];
}

export function occurrences(text: string, part: string): Span[] {
  const spans: Span[] = [];
  for (let at = part ? text.indexOf(part) : -1; at >= 0; at = text.indexOf(part, at + part.length))
    spans.push({ start: at, end: at + part.length });
  return spans;
}

/** Every place that differs from the old text only in what harnesses forgive, or else the likeliest guess. */
export function loosePlaces(text: string, old: string): { spans: Span[]; isGuess: boolean } {
  const { form, origins } = loosened(text);
  const unescaped = old.replace(/\\+[nr]/g, "\n").replace(/\\+t/g, "\t");
  const match = [old, unescaped].find((each) => loosely(each) && form.includes(loosely(each)));
  const found = match ? occurrences(form, loosely(match)) : loosely(old) ? resembling(form, loosely(old)) : [];
  // The space at the old text's ends goes with it, which may join the new text to what stands beside it.
  const [before, after] = [/^[ \t]/.test(match ?? old), /\s*$/.exec(match ?? old)?.[0] ?? ""];
  const trailing = after.includes("\n") ? /[ \t]*\n?/y : after ? /[ \t]*/y : /(?:)/y;
  let taken = 0;
  const spans = found.map((span) => {
    let { start } = origins[span.start] as Span;
    while (before && /[ \t]/.test(text[start - 1] ?? "")) start--;
    start = Math.max(start, taken);
    trailing.lastIndex = (origins[span.end - 1] as Span).end;
    trailing.test(text);
    taken = trailing.lastIndex;
    return { start, end: taken };
  });
  return { spans, isGuess: !match };
}
