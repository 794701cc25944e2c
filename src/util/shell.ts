import { encodeName } from "./names.js";
import { isWindows } from "./system.js";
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

/** PowerShell takes the curly ones for quotes too. */
const APOSTROPHE = /['\u2018-\u201b]/;
const PLAIN = /^(?!-.*[.:])[\w./:-]*$/;

const quotedInParts = (name: string): string =>
  name.replace(/['\u2018-\u201b]+|[^'\u2018-\u201b]+/g, (part) => (APOSTROPHE.test(part) ? `"${part}"` : `'${part}'`));

/**
 * One word that PowerShell and Git Bash read alike, since either may be given the line. PowerShell runs a program, and
 * joins quoted parts, only if the word starts without a quote: `C:/'Program Files'/nodejs/node.exe`.
 */
function windowsWord(given: string, index: number): string {
  const text = given.replaceAll("\\", "/");
  if (text && PLAIN.test(text)) return text;
  if (index > 0 && !APOSTROPHE.test(text)) return `'${text}'`;
  if (index > 0 && !/[$`!"\u201c-\u201e]/.test(text)) return `"${text}"`;
  const start = /^(--[\w-]+=)?([A-Za-z]?:|\/)/.exec(text)?.[0] ?? "";
  const rest = text.slice(start.length).replace(/[^/]+/g, (name) => (PLAIN.test(name) ? name : quotedInParts(name)));
  return (start || "./") + rest;
}

const rendered = (command: Command): string => command.map(isWindows ? windowsWord : shellWord).join(" ");

/** One line that runs the commands in turn. Not with `&&`, which Codex delivers escaped and PowerShell 5 lacks. */
export const commandLine = (...commands: Command[]): string => commands.map(rendered).join("; ");

/** A line for one command with a variable set to 1. No form suits both shells of Windows; Git Bash sets `MSYSTEM`. */
export const withVariable = (
  name: string,
  command: Command,
  inPowerShell = isWindows && !process.env.MSYSTEM,
): string =>
  inPowerShell ? `$env:${name}=1; ${rendered(command)}; $env:${name}=$null` : `${name}=1 ${rendered(command)}`;

/** The same where the shell cannot be told, as in a hook: Git for Windows always sets `MSYSTEM` there. */
export const withVariableInAnyShell = (name: string, command: Command): string =>
  withVariable(name, command, false) + (isWindows ? `\nOr, in PowerShell: ${withVariable(name, command, true)}` : "");

/** A pathspec that matches this path and no other. */
export const pathspec = (path: string): string => (/^:|[*?[\\]/.test(path) ? `:(literal)${path}` : path);
