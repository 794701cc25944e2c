import { join } from "node:path";
import type { Enclosing, Place } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { readIfPresent } from "../util/files.js";
import { ancestorsOf } from "../util/paths.js";
import { gitFields, tryGit } from "./git.js";
import { changesIn } from "./history.js";
import type { Repository } from "./repository.js";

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

/** Each question starts git, so after this many names the rest are taken as not ignored. */
const MAX_IGNORE_QUESTIONS = 50;

function enclosingOf(repository: Repository, listAll: readonly string[]): Enclosing {
  const answers = new Map<string, boolean>();
  return {
    prefix: repository.prefix,
    paths: once(() => {
      const paths = new Set(gitFields(repository, listAll));
      for (const path of [...paths]) for (const ancestor of ancestorsOf(path)) paths.add(ancestor);
      return paths;
    }),
    ignores(name) {
      if (!answers.has(name) && answers.size < MAX_IGNORE_QUESTIONS && !name.includes("\0")) {
        answers.set(name, tryGit(repository, ["check-ignore", "--quiet", "--", `./${name}/`]).status === 0);
      }
      return answers.get(name) ?? false;
    },
  };
}

export const layoutFileOf = ({ commonDir, prefix }: Repository): string =>
  join(commonDir, "memfs-doctor", "layouts", prefix, ".layout");

/** `listAll` is the git command that names every file of the enclosing repository. */
export function placeIn(repository: Repository, commit: string | undefined, listAll: readonly string[]): Place {
  const { dir, prefix, commonDir } = repository;
  return {
    dir,
    policy: prefix ? undefined : readIfPresent(join(commonDir, "letta-memory-layout-policy"))?.trim(),
    installedLayout: readIfPresent(layoutFileOf(repository)),
    enclosing: prefix ? enclosingOf(repository, listAll) : undefined,
    renames: once(() => (commit ? committedRenames(repository, commit) : new Map())),
  };
}
