// Traces that a wrong encoding leaves in a text.
import { isUtf8 } from "node:buffer";
import type { Replacement } from "../util/text.js";

/** What cp1252 has at 0x80 to 0x9f. Its other bytes are the code points of the same number. */
const CP1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

const MORE = `[\\x80-\\xbf${CP1252}]`;
const SEQUENCES = new RegExp(`(?:[\\xc2-\\xdf]${MORE}|[\\xe0-\\xef]${MORE}{2}|\\xf0${MORE}{3}){1,100}`, "g");

const byteOf = (character: string): number =>
  CP1252.includes(character) ? 0x80 + CP1252.indexOf(character) : character.charCodeAt(0);

/** Real words end this way too: `AMANHÃ…`, `Fuß“`, `café…”`. */
function isTelling(text: string, start: number, found: string, meant: string): boolean {
  if ([...meant].length > 1 || /^[Ââïð]/.test(found)) return true;
  const around = text.charAt(start - 1) + text.charAt(start + found.length);
  return /^[ÃÄÅ]/.test(found) && /^[a-z]|[a-z]$/.test(around);
}

/** UTF-8 that was read as cp1252 and saved so, with the text that was meant. */
export function* mojibakeIn(text: string): Generator<Replacement> {
  for (const { index: start, 0: found } of text.matchAll(SEQUENCES)) {
    const bytes = Buffer.from(Array.from(found, byteOf));
    const meant = bytes.toString();
    if (isUtf8(bytes) && isTelling(text, start, found, meant)) yield { start, end: start + found.length, text: meant };
  }
}

/** Whether ASCII in UTF-16, as Windows PowerShell appends it, stands in a text that was read as UTF-8. */
export const holdsUtf16 = (text: string): boolean => /(?:[\t\n\r -~]\0){4}/.test(text);

/** The text without the NULs of such lines, if that is certainly all that it takes. */
export function withoutUtf16(text: string): string | undefined {
  const start = text.indexOf("\0") - 1;
  const tail = text.slice(start);
  const end = tail.lastIndexOf("\0") + 1;
  const isAscii = (character: string, index: number): boolean =>
    index % 2 === 1 ? character === "\0" : /[\t\n\r -~]/.test(character);
  const areWholeLines = /^$|[\r\n]$/.test(text.slice(0, start)) && /^$|^\n\0/.test(tail.slice(end - 2));
  return start >= 0 && areWholeLines && tail.slice(0, end).split("").every(isAscii)
    ? text.replaceAll("\0", "")
    : undefined;
}
