import { encodeName } from "./names.js";
import { UNPRINTABLE } from "./text.js";

/** One word for a POSIX shell, on one line. It has no `<`, `>` or `&`, which some harnesses rewrite. */
export function shellWord(text: string): string {
  if (/^[\w./@%+,-]+$/.test(text)) return text;
  if (!/[<>&]/.test(text) && text.search(UNPRINTABLE) < 0) return `'${text.replaceAll("'", "'\\''")}'`;
  const octal = (character: string): string =>
    Array.from(encodeName(character), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return `"$(printf '${text.replace(/^-|[<>&'%\\]/g, octal).replace(UNPRINTABLE, octal)}')"`;
}

/** A pathspec that matches this path and no other. */
export const pathspec = (path: string): string => (/^:|[*?[\\]/.test(path) ? `:(literal)${path}` : path);

export const gitIn = (dir: string): string => `git -C ${shellWord(dir)}`;

export const pathWords = (paths: readonly string[]): string => paths.map(pathspec).map(shellWord).join(" ");
