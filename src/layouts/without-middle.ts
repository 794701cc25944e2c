import type { Document } from "../markdown/document.js";
import type { Loaded } from "./layout.js";

/** How many characters are kept at each end, and how many the harness puts between them. */
export interface Cut {
  head: number;
  tail: number;
  between?: number;
}

/** A file as a harness loads it that drops the middle of a long one, with no regard for lines. */
export function withoutMiddle(document: Document, room: number, cut: (length: number) => Cut): Loaded {
  const text = document.text.trimEnd();
  const characters = text.length;
  if (characters <= room) return { characters, text };
  const { head, tail, between = 0 } = cut(characters);
  const dropped = { start: head, end: characters - tail };
  return { characters, text: text.slice(0, head) + text.slice(dropped.end), used: head + between + tail, dropped };
}
