import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { configuredPaths } from "../git/config.js";
import type { Repository } from "../git/repository.js";
import { readIfPresent } from "../util/files.js";
import { isWindows } from "../util/system.js";
import { shown } from "../util/text.js";
import { CHECKING_HOOKS, RARE_HOOKS } from "./hook-names.js";
import { ABSOLUTE_CONFIG, absoluteConfig, adoptedIn, HOME, homeIn, hooksIn } from "./hook-paths.js";
import { readScript } from "./hook-scripts.js";
import { hasHuskyLines, huskyFolderOf } from "./husky.js";
import { type InstallRecord, readRecord } from "./record.js";
import { broken, hasNode, type Liveness, runtimeIn } from "./runtime.js";

export const HOOKS_PATH = "core.hooksPath";

/** Each `core.hooksPath` that some config file sets. The last is in force. */
export const hooksPathsOf = (repository: Repository): string[] => configuredPaths(repository, HOOKS_PATH);

/** Where hooks would run from without us, if not from `.git/hooks`. */
export function userHooksOf(paths: readonly string[], record: InstallRecord | undefined): string | undefined {
  const wasLocal = paths.some(isOurHooksPath) && record?.previousHooksPath !== undefined;
  return wasLocal ? record.userHooks : paths.findLast((path) => !isOurHooksPath(path));
}

export const userHooksFolder = ({ cwd, commonDir }: Repository, userHooks: string | undefined): string =>
  resolve(cwd, userHooks ?? join(commonDir, "hooks"));

export const isOurHooksPath = (path: string | undefined): boolean =>
  path?.replaceAll("\\", "/").endsWith(`/${HOME}/hooks`) ?? false;

const isExecutable = (path: string): boolean => {
  const stats = statSync(path, { throwIfNoEntry: false });
  return !!stats?.isFile() && stats.size > 0 && (isWindows || (stats.mode & 0o100) !== 0);
};

export function rareHooksOf(repository: Repository, { userHooks }: InstallRecord): string[] {
  const folders = [userHooksFolder(repository, userHooks), adoptedIn(repository.commonDir)];
  return RARE_HOOKS.filter((name) => folders.some((folder) => existsSync(join(folder, name))));
}

const partly = (note: string): Liveness => ({ live: true, reason: "outdated", note });

function faultOfFiles(commonDir: string, { nodes }: InstallRecord): Liveness | undefined {
  const runtime = runtimeIn(homeIn(commonDir));
  if (runtime === "other") {
    return { live: false, reason: "outdated", note: "it runs an older copy of the program, or another build" };
  }
  const scripts = CHECKING_HOOKS.map((name) => ({ name, file: join(hooksIn(commonDir), name) }));
  if (runtime !== "current" || !scripts.every(({ file }) => isExecutable(file))) {
    return broken("its files are missing or damaged");
  }
  const changed = scripts.find(({ file }) => readScript(readIfPresent(file) ?? "").ours !== "intact");
  if (changed) return broken(`its ${changed.name} script was overwritten`);
  return nodes && hasNode(nodes) ? undefined : broken("the Node that it was installed with is gone");
}

function underHusky({ cwd }: Repository, hooksPath: string, husky: string): Liveness {
  if (!isExecutable(resolve(cwd, hooksPath, "pre-commit"))) return broken("husky is not set up in this checkout");
  const lacking = CHECKING_HOOKS.find((name) => !hasHuskyLines(resolve(cwd, husky, name), name));
  return lacking ? broken(`husky's ${lacking} hook lacks its line`) : { live: true };
}

/** Whether a commit made here would really be checked, judged by what git would run. */
export function hookStatus(repository: Repository): Liveness {
  const { cwd, commonDir, prefix } = repository;
  const record = readRecord(commonDir);
  if (!record?.prefixes.includes(prefix)) {
    const gone = record?.prefixes.find((each) => !existsSync(resolve(cwd, each)));
    const note = gone ? `it guards ${shown(gone)}, which is no longer there` : "not installed";
    return { live: false, reason: gone ? "broken" : "not-installed", note };
  }
  const fault = faultOfFiles(commonDir, record);
  if (fault) return fault;
  const hooksPaths = hooksPathsOf(repository);
  const hooksPath = hooksPaths.at(-1) ?? "";
  const husky = huskyFolderOf(hooksPath);
  if (husky) return underHusky(repository, hooksPath, husky);
  if (resolve(cwd, hooksPath) !== hooksIn(commonDir)) return broken("core.hooksPath no longer points at it");
  if (readIfPresent(join(homeIn(commonDir), ABSOLUTE_CONFIG)) !== absoluteConfig(commonDir)) {
    return partly("but not in linked worktrees, since the repository moved");
  }
  if (userHooksOf(hooksPaths, record) !== record.userHooks)
    return partly("but your global core.hooksPath has changed since");
  const unshimmed = rareHooksOf(repository, record).find((name) => !existsSync(join(hooksIn(commonDir), name)));
  return unshimmed ? partly(`but your ${unshimmed} hook, added since, does not run`) : { live: true };
}
