import { encodeName } from "./names.js";
import { UNPRINTABLE } from "./text.js";

/** One word for a POSIX shell, on one line. It has no `<`, `>` or `&`, which some harnesses rewrite. */
export function shellWord(text: string): string {
  if (/^[\w./@%+,-]+$/.test(text)) return text;
  if (!/[<>&]/.test(text) && text.search(UNPRINTABLE) < 0) return `'${text.replaceAll("'", "'\\''")}'`;
  const octal = (byte: number): string => `\\${byte.toString(8).padStart(3, "0")}`;
  const format = Array.from(encodeName(text), (byte) =>
    /[\w./ ]/.test(String.fromCharCode(byte)) ? String.fromCharCode(byte) : octal(byte),
  );
  return `"$(printf '${format.join("")}')"`;
}

/** A pathspec that matches this path and no other. */
export const pathspec = (path: string): string => (/^:|[*?[\\]/.test(path) ? `:(literal)${path}` : path);

export const pathWord = (path: string): string => shellWord(pathspec(path));
