// The file that `redact` moves secrets to. A POSIX shell and dotenv must both read each value back as it was.
import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { DoctorError, unlessMissing } from "../util/errors.js";
import { makeFolder, readIfPresent, writeAtomically } from "../util/files.js";
import { dotenv } from "../util/lazy.js";
import { shown } from "../util/text.js";
import { removeLeftovers } from "./write.js";

const END = "END_OF_DOTENV_FORM";

interface EnvFile {
  path: string;
  /** Absent if there is no such file yet. */
  text: string | undefined;
  values: ReadonlyMap<string, string>;
}

const valuesIn = (text: string): Map<string, string> => new Map(Object.entries(dotenv().parse(text)));

export function readEnvFile(path: string): EnvFile {
  const stats = unlessMissing(() => statSync(path));
  if (stats && !stats.isFile()) throw new DoctorError(`${shown(path)} is not a file. Name a file with --to`);
  const bytes = stats && readFileSync(path);
  if (bytes && (!isUtf8(bytes) || bytes.includes(0))) throw new DoctorError(`${shown(path)} is not UTF-8 text`);
  const text = bytes?.toString();
  return { path, text, values: valuesIn(text ?? "") };
}

/** The lines that give a name its value. Nothing if no quoting will do. */
export function assignment(name: string, value: string): string | undefined {
  // After a backslash, dotenv reads on to the next quote, so a comment gives it one that cannot be the end.
  const quoted = (mark: string): string =>
    `${name}=${mark}${value}${mark}${value.endsWith("\\") ? ` # ${mark}.` : ""}\n`;
  const isRead = (lines: string): boolean => valuesIn(`${lines}NEXT='\n"\n\`\n`).get(name) === value;
  // Dotenv knows no escapes, so for some values each reader gets its own form: the shell skips the second, and dotenv
  // keeps the last. No line of the first starts with a name, so dotenv passes over it.
  const forShell = `: ; ${name}='${value.replaceAll("'", "'\\''").replaceAll("\n", "\n''")}'\n`;
  const twice = ['"', "`", "'"].map((mark) => `${forShell}: <<'${END}'\n${quoted(mark)}${END}\n`);
  const forms = [
    ...(value.includes("'") ? [] : [quoted("'")]),
    ...(/[$`"\\!]/.test(value) ? [] : [quoted('"')]),
    ...(value.includes(END) ? [] : twice),
  ];
  return value.includes("\0") ? undefined : forms.find((lines) => isRead(lines) && valuesIn(lines).size === 1);
}

/** The file's text with more names. It throws unless the old values and the new are all read back. */
export function withValues({ path, text = "", values }: EnvFile, added: ReadonlyMap<string, string>): string {
  const lines = Array.from(added, ([name, value]) => assignment(name, value)).join("");
  const whole = text + (lines && /[^\n]$/.test(text) ? "\n" : "") + lines;
  const read = valuesIn(whole);
  if ([...values, ...added].every(([name, value]) => read.get(name) === value)) return whole;
  throw new DoctorError(`${shown(path)} has a quote that is never closed, so nothing was changed`);
}

/** Returns once the text is on the disk, where only the file's owner can read it. */
export function writeEnvFile({ path, text: old }: EnvFile, text: string): void {
  const folderOwner = makeFolder(dirname(path));
  removeLeftovers(dirname(path), readdirSync(dirname(path)));
  writeAtomically(path, text, {
    mode: 0o600,
    owner: old === undefined ? folderOwner : statSync(path),
    exclusive: old === undefined,
    confirm() {
      if (readIfPresent(path) !== old) throw new DoctorError(`${shown(path)} changed meanwhile. Run the command again`);
    },
  });
}
