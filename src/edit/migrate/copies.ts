// Tells the copy that a killed run made from another file of that name. Its links can differ from those that would be
// written now, since they depend on which files had moved.
import type { Document } from "../../markdown/document.js";
import { isIndex } from "../../util/paths.js";

const withoutLinks = (text: string): string =>
  text.replace(/\[\[[^[\]]*\]\]|\[[^[\]]*\]\([^:()]*\)(?: \/ (?=\[))?|^\[[^[\]]*\]: *[^:\s]*|\s+/gm, "");

const wordsOf = (text: string): string[] =>
  text.replace(/\[\[[^[\]|]*|\]\([^()]*\)|\]: *\S*/g, " ").match(/[\p{L}\p{N}]+/gu) ?? [];

function hasWordsOf(copy: Document, text: string): boolean {
  const words = new Set(wordsOf(copy.text));
  return wordsOf(text).every((word) => words.has(word));
}

export const holdsBodyOf = (copy: Document, { body }: Document): boolean =>
  withoutLinks(copy.text).endsWith(withoutLinks(body)) && hasWordsOf(copy, body);

/** An index may have been given its entries too. */
export function isCopyOf(found: Document, planned: Document): boolean {
  if (found.bytes.equals(planned.bytes)) return true;
  const [actual, wanted] = [withoutLinks(found.text), withoutLinks(planned.text)];
  const isAlike = isIndex(found.path) ? actual.startsWith(wanted) : actual === wanted;
  return found.lossless && isAlike && hasWordsOf(found, planned.text);
}
