import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unlessMissing } from "./errors.js";

/** An absolute path with every symlink resolved, also one that leads to a file that does not exist yet. */
export function realPath(given: string): string {
  const path = resolve(given);
  const existing = unlessMissing(() => realpathSync.native(path));
  if (existing || dirname(path) === path) return existing ?? path;
  const folder = realPath(dirname(path));
  const file = join(folder, basename(path));
  return unlessMissing(() => lstatSync(file))?.isSymbolicLink() ? realPath(resolve(folder, readlinkSync(file))) : file;
}
