import { realpathSync, rmSync, statSync } from "node:fs";
import { ensureFile, readIfPresent } from "../util/files.js";
import { HOME } from "./hook-paths.js";

/** Husky's hook is shared through the repository, so this line names nothing of one machine. */
export const HUSKY_LINE = `sh "$(git rev-parse --git-common-dir)/${HOME}/hooks/pre-commit" || exit 1 # set up by: memfs-doctor install`;

/** Husky's pre-commit file, if `core.hooksPath` is husky's: `.husky/_`, or `.husky` before version 9. */
export const huskyHookFor = (hooksPath: string | undefined): string | undefined =>
  /^(.*(?:^|\/)\.husky)(?:\/_)?\/?$/.exec(hooksPath ?? "")?.[1]?.concat("/pre-commit");

const rewrite = (file: string, text: string): boolean =>
  ensureFile(realpathSync(file), text, statSync(file).mode & 0o777);

export function addHuskyLine(file: string): boolean {
  const text = readIfPresent(file);
  if (text === undefined) return ensureFile(file, `${HUSKY_LINE}\n`, 0o755);
  if (text.includes(HUSKY_LINE)) return false;
  // Last, to see what earlier lines stage; but first if the script may end before its last line.
  if (/\b(exit|exec)\b/.test(text))
    return rewrite(
      file,
      text.replace(/^(#!.*\n)?/, (shebang) => `${shebang}${HUSKY_LINE}\n`),
    );
  return rewrite(file, text === "" || text.endsWith("\n") ? `${text}${HUSKY_LINE}\n` : `${text}\n${HUSKY_LINE}`);
}

export function removeHuskyLine(file: string, created: boolean): void {
  const rest = readIfPresent(file)?.replace(`${HUSKY_LINE}\n`, "").replace(`\n${HUSKY_LINE}`, "");
  if (rest === "" && created) rmSync(file);
  else if (rest !== undefined) rewrite(file, rest);
}
