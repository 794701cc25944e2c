import { join, posix } from "node:path";
import type { Ignore } from "ignore";
import { readFromDisk, statOf } from "../tree/disk.js";
import type { Tree } from "../tree/tree.js";
import { once, oncePerKey } from "../util/collections.js";
import { readIfPresent } from "../util/files.js";
import { ignore } from "../util/lazy.js";
import { ancestorsOf, inside, leavesRoot } from "../util/paths.js";
import type { Repository } from "./repository.js";

/**
 * Tells whether git ignores a path, given from the memory's root. It reads the rules itself: asking git would start a
 * process for each broken link, and would not work for a commit.
 */
export function ignoreTest({ cwd, commonDir, prefix, bare }: Repository, tree: Tree): (path: string) => boolean {
  const compiled = (rules: string | undefined): Ignore | undefined =>
    rules ? ignore()({ ignorecase: false }).add(rules) : undefined;
  const local = once(() => compiled(readIfPresent(join(commonDir, "info", "exclude"))?.replace(/^#.*\n/gm, "")));
  const rulesIn = oncePerKey((folder: string) => {
    const file = inside(folder, ".gitignore");
    const own = file.slice(prefix.length);
    if (file.startsWith(prefix) && tree.files.has(own)) return compiled(tree.read(own).bytes.toString());
    return !bare && statOf(cwd, file)?.isFile() ? compiled(readFromDisk(cwd, file)?.bytes.toString()) : undefined;
  });
  // A path that is not there may be a folder.
  const matches = (rules: Ignore | undefined, path: string): boolean =>
    rules !== undefined && (rules.ignores(path) || (!path.endsWith(".md") && rules.ignores(`${path}/`)));

  return (fromMemory) => {
    const path = posix.join(prefix, fromMemory);
    if (leavesRoot(path) || /^\.?\/|^\.$|\0/.test(path)) return false;
    const nested = ancestorsOf(path).some((folder) => matches(rulesIn(folder), path.slice(folder.length + 1)));
    return nested || matches(rulesIn(""), path) || matches(local(), path);
  };
}
