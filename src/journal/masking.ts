// What the journal stores in the place of a secret.
import { KnownSecrets } from "../engine/known-secrets.js";
import { knownSpans, MASK, type Sources, secretSpans } from "../engine/mask.js";
import type { Document } from "../markdown/document.js";
import { linesOf } from "../markdown/lines.js";
import { only, sum } from "../util/collections.js";
import { mergeSpans, type Replacement, type Span, splice } from "../util/text.js";

/** The brackets tell it from a rule of asterisks that a note really had. */
export const STAND_IN = `[${MASK}]`;

const standIns = (spans: readonly Span[]): Replacement[] =>
  mergeSpans(spans).map(({ start, end }) => ({ start, end, text: STAND_IN }));

/** What to replace in a file: its own secrets, the values that the sources know, and any `others`. */
export function standInsFor(
  { text, secrets }: Document,
  sources: Sources,
  notSecrets: readonly string[],
  others: readonly Span[] = [],
): Replacement[] {
  const own = [...secrets, ...others].filter(({ start, end }) => !notSecrets.includes(text.slice(start, end)));
  return standIns([...own, ...knownSpans(text, sources)]);
}

/** A file's bytes, with the secrets replaced and all else as it is. */
export function maskedBytes(document: Document, secrets: readonly Replacement[]): Buffer {
  if (secrets.length === 0) return document.bytes;
  if (document.lossless || document.encoding !== "utf-8") return document.edited(secrets);
  // Decoding would replace the bytes that are not UTF-8, so the values are looked for among the bytes.
  const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
  const values = secrets.map(({ start, end }) => document.text.slice(start, end));
  const raw = document.bytes.toString("latin1");
  const bytes = Buffer.from(splice(raw, standIns(new KnownSecrets(values.map(asBytes)).spansIn(raw))), "latin1");
  return values.some((value) => bytes.toString().includes(value)) ? document.edited(secrets) : bytes;
}

/** Where a file has a value in the very place in which its stored version has a mask. */
export function stillMasked(stored: Document, { text }: Document): Span[] {
  const lines = [...linesOf(text)];
  return [...linesOf(stored.text)].flatMap((line) => {
    const [head = "", tail, more] = line.text.split(STAND_IN);
    if (tail === undefined || more !== undefined) return [];
    const match = only(lines.filter((each) => standsFor(line.text, each.text)));
    const value = match?.text.slice(head.length, match.text.length - tail.length) ?? "";
    // A variable or a placeholder has taken its place.
    return match && /^[^\s$<[]\S{3,}$/.test(value)
      ? { start: match.start + head.length, end: match.end - tail.length }
      : [];
  });
}

/** A secret never takes a note's extension with it. */
export function maskedPath(path: string, sources: Sources): string {
  const stem = path.replace(/\.md$/, "");
  return splice(stem, standIns(secretSpans(stem, sources))) + path.slice(stem.length);
}

/** Whether a stored text can be this one with its secrets replaced. Git may have changed the line ends. */
function standsFor(stored: string, real: string): boolean {
  const [first = "", ...rest] = stored.replaceAll("\r\n", "\n").split(STAND_IN);
  const text = real.replaceAll("\r\n", "\n");
  const last = rest.pop();
  if (last === undefined) return first === text;
  let position = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, position + 1);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && position < text.length - last.length;
}

/** A mask hides a value, and no lines after it, unless the secret itself has several. */
export function isMaskedCopy(stored: Document, real: Document): boolean {
  if (!standsFor(stored.text, real.text)) return false;
  const breaksIn = (text: string): number => text.split("\n").length - 1;
  const hidden = breaksIn(real.text) - breaksIn(stored.text);
  return hidden === 0 || hidden === sum(real.secrets.map(({ start, end }) => breaksIn(real.text.slice(start, end))));
}

/** Whether two versions of a file are the same, but for what the journal or git has replaced in one of them. */
export const isSameText = (a: Document | undefined, b: Document | undefined): boolean =>
  a && b ? a.bytes.equals(b.bytes) || (!a.tooLarge && (isMaskedCopy(a, b) || isMaskedCopy(b, a))) : a === b;
