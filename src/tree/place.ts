import { join } from "node:path";
import { once } from "../util/collections.js";
import { readIfPresent } from "../util/files.js";
import { ancestorsOf } from "../util/paths.js";
import { fieldsOf, git } from "./git.js";
import { changesIn } from "./history.js";
import type { Repository } from "./repository.js";
import type { Place } from "./tree.js";

const RENAME_HISTORY = 200;

function committedRenames(repository: Repository, commit: string): Map<string, string> {
  const oldestFirst = changesIn(repository, ["--find-renames", `-${RENAME_HISTORY}`, commit]).reverse();
  const renames = new Map<string, string>();
  for (const { from, path } of oldestFirst) {
    // A path that was used again is no longer the old name of anything.
    renames.delete(path);
    if (from) renames.set(from, path);
  }
  return renames;
}

/** `listAll` is the git command that names every file of the enclosing repository. */
export function placeIn(repository: Repository, commit: string | undefined, listAll: readonly string[]): Place {
  const { dir, prefix, commonDir } = repository;
  const everything = once(() => {
    const paths = new Set(fieldsOf(git(repository, listAll)));
    for (const path of [...paths]) for (const ancestor of ancestorsOf(path)) paths.add(ancestor);
    return paths;
  });
  return {
    dir,
    policy: prefix ? undefined : readIfPresent(join(commonDir, "letta-memory-layout-policy"))?.trim(),
    enclosing: prefix ? { prefix, has: (path) => everything().has(path) } : undefined,
    renames: once(() => (commit ? committedRenames(repository, commit) : new Map())),
  };
}
