import { join } from "node:path";
import type { Enclosing } from "../tree/capabilities.js";
import { IN_REPOSITORY, type InRepository } from "../tree/capabilities.js";
import type { Origin, Tree } from "../tree/tree.js";
import { once, oncePerKey } from "../util/collections.js";
import { readIfPresent } from "../util/files.js";
import { ancestorsOf } from "../util/paths.js";
import { gitFields, tryGit } from "./git.js";
import { ignoreRulesOf } from "./ignored.js";
import { type Repository, shallowCommits } from "./repository.js";

function enclosingOf(repository: Repository, listAll: readonly string[]): Enclosing {
  const paths = once(() => {
    const all = new Set(gitFields(repository, listAll));
    for (const path of [...all]) for (const ancestor of ancestorsOf(path)) all.add(ancestor);
    return all;
  });
  return { prefix: repository.prefix, paths };
}

/** What every tree of a repository can do. `listAll` is the git command that names every file around it. */
export function inRepository(repository: Repository, tree: Tree, listAll: readonly string[]): InRepository {
  const { prefix, commonDir } = repository;
  return {
    gitFile: oncePerKey((name: string) => (prefix ? undefined : readIfPresent(join(commonDir, name))?.trim())),
    enclosing: prefix ? enclosingOf(repository, listAll) : undefined,
    shallowCommits: () => shallowCommits(repository),
    mergeBase(path) {
      const { status, stdout } = tryGit(repository, ["cat-file", "blob", `:1:${prefix}${path}`]);
      return status === 0 ? stdout.toString() : undefined;
    },
    ...ignoreRulesOf(repository, tree),
  };
}

export const originIn = (repository: Repository, tree: Tree, listAll: readonly string[]): Origin => ({
  dir: repository.dir,
  ...IN_REPOSITORY.is(inRepository(repository, tree, listAll)),
});
