import { join, posix } from "node:path";
import type { Ignore } from "ignore";
import type { IgnoreRules } from "../tree/capabilities.js";
import { readFromDisk, statOf } from "../tree/disk.js";
import type { Tree } from "../tree/tree.js";
import { once, oncePerKey } from "../util/collections.js";
import { readIfPresent } from "../util/files.js";
import { ignore } from "../util/lazy.js";
import { encodeName } from "../util/names.js";
import { ancestorsOf, inside, leavesRoot, parentOf } from "../util/paths.js";
import { fieldsOf, gitFailure, tryGit } from "./git.js";
import type { Repository } from "./repository.js";

/**
 * Tells whether git ignores a path, given from the memory's root. It reads the rules itself: asking git would start a
 * process for each broken link, and would not work for a commit.
 */
export function ignoreRulesOf({ cwd, commonDir, prefix, bare }: Repository, tree: Tree): IgnoreRules {
  const local = once(() => readIfPresent(join(commonDir, "info", "exclude"))?.replace(/^#.*\n/gm, ""));
  const textIn = oncePerKey((folder: string): string | undefined => {
    const file = inside(folder, ".gitignore");
    const own = file.slice(prefix.length);
    if (file.startsWith(prefix)) return tree.files.has(own) ? tree.read(own).bytes.toString() : undefined;
    return !bare && statOf(cwd, file)?.isFile() ? readFromDisk(cwd, file)?.bytes.toString() : undefined;
  });
  const compiled = oncePerKey((rules: string): Ignore => ignore()({ ignorecase: false }).add(rules));
  // A path that is not there may be a folder.
  const matches = (rules: string | undefined, path: string): boolean =>
    !!rules && (compiled(rules).ignores(path) || (!path.endsWith(".md") && compiled(rules).ignores(`${path}/`)));

  return {
    isIgnored(fromMemory) {
      const path = leavesRoot(fromMemory) ? posix.join(prefix, fromMemory) : prefix + fromMemory;
      if (leavesRoot(path) || /^\.?\/|^\.$|\0/.test(path)) return false;
      const nested = ancestorsOf(path).some((folder) => matches(textIn(folder), path.slice(folder.length + 1)));
      return nested || matches(textIn(""), path) || matches(local(), path);
    },
    ignoreRules() {
      const own = [...tree.files.keys()]
        .filter((path) => path.endsWith(".gitignore"))
        .map((path) => parentOf(prefix + path));
      return [local(), own, ["", ...ancestorsOf(prefix), ...own].map(textIn)];
    },
  };
}

/** The paths of the memory that git itself ignores, by the user's own rules too. */
export function ignoredAmong(repository: Repository, paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  const start = `./${repository.prefix}`;
  const args = ["check-ignore", "-z", "--stdin"];
  const result = tryGit(repository, args, { input: encodeName(paths.map((path) => `${start}${path}\0`).join("")) });
  if (result.status !== 0 && result.status !== 1) throw gitFailure(args, result);
  return fieldsOf(result.stdout).map((path) => path.slice(start.length));
}
