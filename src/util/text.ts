import { levenshtein } from "./lazy.js";

/** A range of a text, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

export interface Replacement extends Span {
  text: string;
}

/** Applies replacements that do not overlap. */
export function splice(text: string, replacements: readonly Replacement[]): string {
  let [result, position] = ["", 0];
  for (const replacement of replacements.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(position, replacement.start) + replacement.text;
    position = replacement.end;
  }
  return result + text.slice(position);
}

/** Joins the spans that overlap, so that no part of either is left out. The earliest, then longest, stands for them. */
export function mergeSpans<T extends Span>(spans: readonly T[]): T[] {
  const merged: T[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

// Not toLocaleString: loading its locale data would take a tenth of the hook's time.
export const digits = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${digits(number)} ${number === 1 ? noun : plural}`;

export const overLimit = (characters: number, limit: number): string =>
  `${count(characters, "character")}, ${digits(characters - limit)} over the limit of ${digits(limit)}`;

export function listed(items: readonly string[], most = 3): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${digits(items.length - most)} more` : shown;
}

export const clip = <Text extends string>(text: Text, length: number): Text =>
  text.length > length ? (`${text.slice(0, length - 1).toWellFormed()}…` as Text) : text;

/** As much of a commit's or a version's id as is shown. */
export const shortId = (id: string): string => id.slice(0, 12);

export function codePoints(text: string): number {
  const pairs = /[\ud800-\udbff][\udc00-\udfff]/g;
  let length = text.length;
  while (pairs.test(text)) length--;
  return length;
}

/** What a terminal would act on or a person could not see: controls, bidi and tag characters, lone surrogates. */
export const UNPRINTABLE = /[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff\u{e0000}-\u{e007f}]/gu;

/** One line that shows as what it is, wherever it is printed. */
export const printable = <Text extends string>(text: Text): Text =>
  text.replace(UNPRINTABLE, (character) =>
    character === "\t" ? " " : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  ) as Text;

/** A name from the memory, for a sentence. Anything but a plain path is quoted, so that it cannot read as our words. */
export const shown = (name: string): string =>
  /^[\w./#%+@\u00c0-\u1fff\u3040-\ud7a3-]+$/.test(name) ? name : `"${name.replaceAll('"', '\\"')}"`;

/** The candidate that a word is probably a typing mistake for. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  if (candidates.length === 0 || word.length > 100) return undefined;
  const { closest, distance } = levenshtein();
  const best = closest(word, candidates);
  return distance(word, best) <= Math.max(2, word.length / 3) ? best : undefined;
}

export function didYouMean(word: string, candidates: readonly string[]): string {
  const best = nearest(word, candidates) ?? candidates.find((each) => word.startsWith(each));
  return best ? ` (did you mean ${best}?)` : "";
}
