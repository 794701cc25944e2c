// What the journal stores in the place of a secret, and how the secret is found again where another copy has it.
import { knownSpans, MASK, type Sources, secretSpans } from "../engine/mask.js";
import { Document } from "../markdown/document.js";
import { contentOf } from "../tree/tree.js";
import { mergeSpans, type Replacement, type Span, splice } from "../util/text.js";

/** The brackets tell it from a rule of asterisks that a note really had. */
export const STAND_IN = `[${MASK}]`;

const standIns = (spans: readonly Span[]): Replacement[] =>
  mergeSpans(spans).map(({ start, end }) => ({ start, end, text: STAND_IN }));

export const documentFrom = (path: string, bytes: Buffer): Document => new Document(path, contentOf(bytes));

/** A file's bytes, with every secret replaced and all else as it is. */
export function maskedBytes(document: Document, sources: Sources, notSecrets: readonly string[]): Buffer {
  const own = document.secrets.filter(({ start, end }) => !notSecrets.includes(document.text.slice(start, end)));
  const spans = [...own, ...knownSpans(document.text, sources)];
  return spans.length > 0 ? document.edited(standIns(spans)) : document.bytes;
}

/** A secret never takes a note's extension with it. */
export function maskedPath(path: string, sources: Sources): string {
  const stem = path.replace(/\.md$/, "");
  return splice(stem, standIns(secretSpans(stem, sources))) + path.slice(stem.length);
}

export const holdsStandIn = ({ text, path }: Document): boolean => text.includes(STAND_IN) || path.includes(STAND_IN);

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
