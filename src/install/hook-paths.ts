import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { orNothing } from "../util/errors.js";
import { ensureFile } from "../util/files.js";

/** Our folder in a git directory, and the files in it. */
export const HOME = "memfs-doctor";
export const ADOPTED = "adopted";
export const ABSOLUTE_CONFIG = "absolute-path.config";

export const homeIn = (commonDir: string): string => join(commonDir, HOME);
export const hooksIn = (commonDir: string): string => join(commonDir, HOME, "hooks");
export const adoptedIn = (commonDir: string): string => join(commonDir, HOME, ADOPTED);

/** A path as git writes it, on Windows too. */
export const gitPath = (path: string): string => path.replaceAll(sep, "/");

/** The hook reports by these, so that a program that exits 0 without checking anything cannot pass a commit. */
export const PASSED = 10;
export const REFUSED = 11;

export const absoluteConfig = (commonDir: string): string =>
  `[core]\n\thooksPath = "${gitPath(hooksIn(commonDir)).replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`;

/** Linked worktrees find the hooks by an absolute path, which a move of the repository leaves stale. */
export function refreshAbsolutePath(commonDir: string): void {
  const file = join(homeIn(commonDir), ABSOLUTE_CONFIG);
  // On a read-only disk it stays stale, and the health view says so.
  if (existsSync(file)) orNothing(() => ensureFile(file, absoluteConfig(commonDir)));
}
