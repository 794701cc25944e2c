import { readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { statOf } from "../tree/disk.js";
import { unlessMissing } from "../util/errors.js";
import { isMarkdown, leavesRoot } from "../util/paths.js";

/** Where a write to this absolute path would land, though the file and its folders may not exist yet. */
export function realPath(path: string): string {
  const existing = unlessMissing(() => realpathSync.native(path));
  if (existing || dirname(path) === path) return existing ?? path;
  const [folder, name] = [realPath(dirname(path)), basename(path)];
  const isDangling = statOf(folder, name)?.isSymbolicLink();
  return isDangling ? realPath(resolve(folder, readlinkSync(join(folder, name)))) : join(folder, name);
}

function within(dir: string, path: string): string | undefined {
  const way = relative(dir, path).replaceAll(sep, "/");
  return way === "" || leavesRoot(way) || isAbsolute(way) ? undefined : way;
}

/** The path in the memory that a write would change, or nothing if it lies outside. */
export function writtenPath(dir: string, given: string, { deletes = false } = {}): string | undefined {
  const [root, named] = [realPath(resolve(dir)), resolve(dir, given)];
  // A delete removes a symlink, and not what it leads to.
  const unfollowed = join(realPath(dirname(named)), basename(named));
  const real = within(root, deletes ? unfollowed : realPath(named));
  if (real !== undefined) return real;
  // The harness reads a note through a symlink that leads out of the memory, so it is judged under its name.
  return within(root, unfollowed) ?? (isMarkdown(named) ? (within(dir, named) ?? within(root, named)) : undefined);
}
