import { join } from "node:path";
import type { Enclosing, Origin } from "../tree/origin.js";
import type { Tree } from "../tree/tree.js";
import { once, oncePerKey } from "../util/collections.js";
import { readIfPresent } from "../util/files.js";
import { ancestorsOf } from "../util/paths.js";
import { gitFields } from "./git.js";
import { ignoreRulesOf } from "./ignored.js";
import type { Repository } from "./repository.js";

function enclosingOf(repository: Repository, listAll: readonly string[]): Enclosing {
  const paths = once(() => {
    const all = new Set(gitFields(repository, listAll));
    for (const path of [...all]) for (const ancestor of ancestorsOf(path)) all.add(ancestor);
    return all;
  });
  return { prefix: repository.prefix, paths };
}

/** What every tree of a repository has in common. `listAll` is the git command that names every file around it. */
export function originIn(repository: Repository, tree: Tree, listAll: readonly string[]): Origin {
  const { dir, prefix, commonDir } = repository;
  return {
    dir,
    gitFile: oncePerKey((name: string) => (prefix ? undefined : readIfPresent(join(commonDir, name))?.trim())),
    enclosing: prefix ? enclosingOf(repository, listAll) : undefined,
    ...ignoreRulesOf(repository, tree),
  };
}
