import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import type { Tree } from "../tree/tree.js";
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

/** The settings files, by object id, whose change the hook last let through with the person's approval. */
export const approvalsIn = (commonDir: string): string => join(commonDir, HOME, "approved");

/** A deleted file has no id, and goes by its path. */
export const approvalKey = (tree: Tree, path: string): string => tree.files.get(path)?.id ?? path;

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
