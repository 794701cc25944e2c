// What the journal stores in the place of a secret.
import { KnownSecrets } from "../engine/known-secrets.js";
import { knownSpans, MASK, type Sources, secretSpans } from "../engine/mask.js";
import { Document } from "../markdown/document.js";
import { contentOf } from "../tree/tree.js";
import { mergeSpans, type Replacement, type Span, splice } from "../util/text.js";

/** The brackets tell it from a rule of asterisks that a note really had. */
export const STAND_IN = `[${MASK}]`;

const standIns = (spans: readonly Span[]): Replacement[] =>
  mergeSpans(spans).map(({ start, end }) => ({ start, end, text: STAND_IN }));

export const documentFrom = (path: string, bytes: Buffer): Document => new Document(path, contentOf(bytes));

export function secretsIn({ text, secrets }: Document, sources: Sources, notSecrets: readonly string[]): Replacement[] {
  const own = secrets.filter(({ start, end }) => !notSecrets.includes(text.slice(start, end)));
  return standIns([...own, ...knownSpans(text, sources)]);
}

/** A file's bytes, with every secret replaced and all else as it is. */
export function maskedBytes(document: Document, sources: Sources, notSecrets: readonly string[]): Buffer {
  const secrets = secretsIn(document, sources, notSecrets);
  if (secrets.length === 0) return document.bytes;
  if (document.lossless || document.encoding !== "utf-8") return document.edited(secrets);
  // Decoding would replace the bytes that are not UTF-8, so the values are looked for among the bytes.
  const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
  const values = new KnownSecrets(secrets.map(({ start, end }) => asBytes(document.text.slice(start, end))));
  const raw = document.bytes.toString("latin1");
  const bytes = Buffer.from(splice(raw, standIns(values.spansIn(raw))), "latin1");
  const isClean = secretsIn(documentFrom(document.path, bytes), sources, notSecrets).length === 0;
  return isClean ? bytes : document.edited(secrets);
}

/** A secret never takes a note's extension with it. */
export function maskedPath(path: string, sources: Sources): string {
  const stem = path.replace(/\.md$/, "");
  return splice(stem, standIns(secretSpans(stem, sources))) + path.slice(stem.length);
}

/** Whether a stored text can be this one with its secrets replaced. Git may have changed the line ends. */
export function standsFor(stored: string, real: string): boolean {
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

/** Whether two versions of a file are the same, but for what the journal or git has replaced in one of them. */
export const isSameText = (a: Document | undefined, b: Document | undefined): boolean =>
  a && b
    ? (a.size === b.size && a.bytes.equals(b.bytes)) ||
      (!a.tooLarge && (standsFor(a.text, b.text) || standsFor(b.text, a.text)))
    : a === b;
