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

/** A program and its arguments. It becomes text only where it is shown. */
export type Command = readonly string[];

export const powerShellWord = (text: string): string =>
  /^[\w./\\:-]+$/.test(text) ? text : `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`;

function rendered(command: Command): string {
  if (process.platform !== "win32") return command.map(shellWord).join(" ");
  // PowerShell takes a quoted word for text, unless it is told to call it.
  return command.map(powerShellWord).join(" ").replace(/^'/, "& '");
}

/** One line that runs the commands in turn. Not with `&&`, which Codex delivers escaped and PowerShell 5 lacks. */
export const commandLine = (...commands: Command[]): string => commands.map(rendered).join("; ");

/** A pathspec that matches this path and no other. */
export const pathspec = (path: string): string => (/^:|[*?[\\]/.test(path) ? `:(literal)${path}` : path);
