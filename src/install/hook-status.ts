import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { gitAnswer } from "../git/git.js";
import type { Repository } from "../git/repository.js";
import { readIfPresent } from "../util/files.js";
import { RARE_HOOKS } from "./hook-names.js";
import { ABSOLUTE_CONFIG, absoluteConfig, HOME, hasRuntime, homeIn, hooksIn } from "./hook-paths.js";
import { HUSKY_LINE, huskyHookFor } from "./husky.js";
import { type InstallRecord, readRecord } from "./record.js";

export interface Liveness {
  live: boolean;
  /** Why it is not live, or what is amiss although it is. */
  note?: string | undefined;
}

/** Each `core.hooksPath` that some config sets. The last is in force. */
export const hooksPathsOf = (repository: Repository): string[] =>
  gitAnswer(repository, ["config", "--type=path", "--get-all", "core.hooksPath"])?.split("\n") ?? [];

/** Where hooks would run from without us, if not from `.git/hooks`. */
export function userHooksOf(paths: readonly string[], record: InstallRecord | undefined): string | undefined {
  const wasLocal = paths.some(isOurHooksPath) && record?.previousHooksPath !== undefined;
  return wasLocal ? record.userHooks : paths.findLast((path) => !isOurHooksPath(path));
}

export const isOurHooksPath = (path: string | undefined): boolean =>
  path?.replaceAll("\\", "/").endsWith(`/${HOME}/hooks`) ?? false;

const isExecutable = (path: string): boolean => {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && stats.size > 0 && (process.platform === "win32" || (stats.mode & 0o100) !== 0);
};

export function rareHooksOf({ cwd, commonDir }: Repository, { userHooks }: InstallRecord): string[] {
  return RARE_HOOKS.filter((name) => existsSync(resolve(cwd, userHooks ?? join(commonDir, "hooks"), name)));
}

/** Whether a commit made here would really be checked, judged by what git would run. */
export function hookStatus(repository: Repository): Liveness {
  const { cwd, commonDir, prefix } = repository;
  const dead = (note: string): Liveness => ({ live: false, note });
  const record = readRecord(commonDir);
  if (!record?.prefixes.includes(prefix)) return dead("not installed");
  if (!isExecutable(join(hooksIn(commonDir), "pre-commit")) || !hasRuntime(homeIn(commonDir))) {
    return dead("its files are missing or damaged");
  }
  const hooksPaths = hooksPathsOf(repository);
  const hooksPath = hooksPaths.at(-1);
  const husky = huskyHookFor(hooksPath);
  if (hooksPath && husky) {
    if (!isExecutable(resolve(cwd, hooksPath, "pre-commit"))) return dead("husky is not set up in this checkout");
    return readIfPresent(resolve(cwd, husky))?.includes(HUSKY_LINE)
      ? { live: true }
      : dead("husky's hook lacks its line");
  }
  if (resolve(cwd, hooksPath ?? "") !== hooksIn(commonDir)) return dead("core.hooksPath no longer points at it");
  if (readIfPresent(join(homeIn(commonDir), ABSOLUTE_CONFIG)) !== absoluteConfig(commonDir)) {
    return { live: true, note: "but not in linked worktrees, since the repository moved" };
  }
  if (userHooksOf(hooksPaths, record) !== record.userHooks)
    return { live: true, note: "but your global core.hooksPath has changed since" };
  const [unshimmed] = rareHooksOf(repository, record).filter((name) => !existsSync(join(hooksIn(commonDir), name)));
  return { live: true, note: unshimmed && `but your ${unshimmed} hook, added since, does not run` };
}
