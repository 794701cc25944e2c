import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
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

/** The way down from a folder to a path, with `/`. It is "" for the folder itself, and nothing for a path outside. */
export function wayDown(folder: string, path: string): string | undefined {
  const way = relative(folder, path).replaceAll(sep, "/");
  return isAbsolute(way) || way === ".." || way.startsWith("../") ? undefined : way;
}

/** Whether a path is a folder, or lies below it. */
export const isWithin = (folder: string, path: string): boolean => wayDown(folder, path) !== undefined;
