import type { Document } from "../markdown/document.js";
import { findSecrets } from "../secrets/scan.js";
import { countWhile, oncePer, unique } from "../util/collections.js";
import { withoutExtension } from "../util/paths.js";
import { clip, listed, printable, type Span, shown, splice } from "../util/text.js";

const MASK = "********";
/** Of more secrets in one file than this, the rest are masked only where they are recognised. */
const MAX_VALUES = 200;
const MAX_SOUGHT = 200;
const EXCERPT_LENGTH = 140;
const EXCERPT_LEAD = 50;

/** A line of a file, or a piece of a long one, and the part of it to underline. */
export interface Excerpt extends Span {
  text: string;
}

/** A text with its secrets hidden. `secrets` may come from a longer text, in which it starts at `offset`. */
export function mask(text: string, secrets: readonly Span[] = findSecrets(text), offset = 0): string {
  const first = countWhile(secrets, ({ end }) => end <= offset);
  const last = countWhile(secrets, ({ start }) => start < offset + text.length);
  const hidden = secrets.slice(first, last).map(({ start, end }) => ({
    start: Math.max(0, start - offset),
    end: end - offset,
    text: MASK,
  }));
  return splice(text, hidden);
}

/** A file's secrets, and each line of those that have several. Longest first, since one may hold another. */
const valuesIn = oncePer(({ text, secrets }: Document): string[] =>
  unique(secrets.flatMap(({ start, end }) => text.slice(start, end).split(/[\r\n]+/)))
    .map((value) => value.trim())
    .filter((value) => value.length > 2)
    .slice(0, MAX_VALUES)
    .sort((a, b) => b.length - a.length),
);

/** Hides what is a secret in `sources`. Out of its context, such a value may not look like one. */
export function maskValues(text: string, sources: readonly Document[]): string {
  let safe = text;
  for (const source of sources) {
    for (const value of valuesIn(source)) if (safe.includes(value)) safe = safe.replaceAll(value, MASK);
  }
  return safe;
}

/** Makes a sentence that quotes from `sources` safe to show. It is shortened last, so that no secret is cut in two. */
export const safeSentence = (sentence: string, sources: readonly Document[], length: number): string =>
  clip(printable(clip(mask(maskValues(sentence, sources)), length)), length);

/** A file's secrets, and every other place where one of their values stands. */
export const hiddenIn = oncePer((document: Document): Span[] => {
  const { text, secrets } = document;
  if (secrets.length === 0) return [];
  const values = valuesIn(document).map((value) => value.slice(0, MAX_SOUGHT).replace(/[^\w]/g, "\\$&"));
  const repeats = values.length > 0 ? text.matchAll(new RegExp(values.join("|"), "g")) : [];
  const spans = [
    ...secrets,
    ...Array.from(repeats, ({ index, 0: found }) => ({ start: index, end: index + found.length })),
  ];
  const merged: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
});

export function excerptOf(document: Document, span: Span, lineStart: number): Excerpt {
  const [{ text }, secrets] = [document, hiddenIn(document)];
  const from = Math.max(lineStart, span.start - EXCERPT_LEAD);
  const window = text.slice(from, from + EXCERPT_LENGTH);
  const lineEnd = window.search(/[\r\n]/);
  const to = from + (lineEnd < 0 ? window.length : lineEnd);
  const upTo = (end: number): string =>
    (from > lineStart ? "…" : "") + printable(mask(text.slice(from, Math.min(end, to)).toWellFormed(), secrets, from));
  const cutShort = lineEnd < 0 && to < text.length;
  return { text: upTo(to) + (cutShort ? "…" : ""), start: upTo(span.start).length, end: upTo(span.end).length };
}

/** An extension would make a password in a name look like a file's name, so the name is also read without it. */
export function maskPath(path: string): string {
  const bare = withoutExtension(path);
  return mask(mask(bare) + path.slice(bare.length)).toWellFormed();
}

const MAX_NAME = 120;

/** A file name as inert text: masked, short, and in quotes unless it is a plain path. */
export const named = (path: string): string => printable(shown(clip(maskPath(path), MAX_NAME)));

/** A command cannot name a file whose name is a secret. */
export const isNameable = (path: string): boolean => maskPath(path) === path.toWellFormed();

export const namedList = (paths: readonly string[], most = 3): string =>
  listed(
    paths.map((path, index) => (index < most ? named(path) : path)),
    most,
  );
