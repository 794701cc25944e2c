import type { Span } from "../util/text.js";
import type { Loaded } from "./layout.js";

/** How many characters are kept at each end, and what the harness puts between them. */
export interface MiddleCut {
  head: number;
  tail: number;
  between: string;
  /** The parts of the text that `between` quotes. */
  quoted?: readonly Span[];
}

/** A text as a harness loads it that drops the middle of a long one, with no regard for lines. */
export function withoutMiddle(text: string, characters: number, { head, tail, between, quoted }: MiddleCut): Loaded {
  // No harness sends half of a surrogate pair.
  const isSplit = (offset: number): number => Number((text.codePointAt(offset - 1) ?? 0) > 0xffff);
  const dropped = { start: head - isSplit(head), end: text.length - tail + isSplit(text.length - tail) };
  const kept = text.slice(0, dropped.start) + between + text.slice(dropped.end);
  return { characters, text: kept, used: kept.length, dropped: { ...dropped, except: quoted } };
}
