import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { folded, inside, isMarkdown } from "../util/paths.js";
import { realPath, wayDown } from "../util/real-path.js";

const within = (dir: string, path: string): string | undefined => wayDown(dir, path) || undefined;

/** The disk's own spelling of a path that exists, which differs where the disk ignores case. */
function asStored(root: string, path: string): string {
  return path.split("/").reduce((folder, name) => {
    const names = readdirSync(join(root, folder));
    return inside(folder, names.includes(name) ? name : (names.find((each) => folded(each) === folded(name)) ?? name));
  }, "");
}

/** The path in the memory that a write would change, or nothing if it lies outside. */
export function writtenPath(dir: string, given: string, { deletes = false } = {}): string | undefined {
  const [root, named] = [realPath(dir), resolve(dir, given)];
  // A delete removes a symlink, and not what it leads to.
  const unfollowed = join(realPath(dirname(named)), basename(named));
  const real = within(root, deletes ? unfollowed : realPath(named));
  if (real !== undefined) return deletes && existsSync(unfollowed) ? asStored(root, real) : real;
  // The harness reads a note through a symlink that leads out of the memory, so it is judged under its name.
  return within(root, unfollowed) ?? (isMarkdown(named) ? (within(dir, named) ?? within(root, named)) : undefined);
}
