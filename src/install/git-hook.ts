import { existsSync, rmSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { localKeysOf, localValue, setLocal } from "../git/config.js";
import { git } from "../git/git.js";
import { memoryPathspec, type Repository } from "../git/repository.js";
import { unique } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { ensureFile } from "../util/files.js";
import { shown } from "../util/text.js";
import { adoptedHooks, adoptHooks, returnHooks } from "./adopt.js";
import { CHECKING_HOOKS, COMMON_HOOKS, RECEIVE_HOOKS } from "./hook-names.js";
import { ABSOLUTE_CONFIG, absoluteConfig, gitPath, HOME, homeIn, hooksIn } from "./hook-paths.js";
import { hookScript } from "./hook-scripts.js";
import {
  HOOKS_PATH,
  hookStatus,
  hooksPathsOf,
  isOurHooksPath,
  rareHooksOf,
  userHooksFolder,
  userHooksOf,
} from "./hook-status.js";
import { huskyRecord, joinHusky, leaveHusky } from "./husky.js";
import { pinFile, pinLayout } from "./pin.js";
import { type InstallRecord, readRecord, recordPath } from "./record.js";
import { copyRuntime, nodes } from "./runtime.js";

const INCLUDED = `${HOME}/${ABSOLUTE_CONFIG}`;

const isMainCheckout = ({ gitDir, commonDir }: Repository): boolean => resolve(gitDir) === commonDir;

/** From the top of the main checkout, so that it survives a move. */
function relativeHooksPath(repository: Repository): string {
  const { cwd, commonDir } = repository;
  const top = isMainCheckout(repository) ? cwd : basename(commonDir) === ".git" ? dirname(commonDir) : undefined;
  return gitPath(top ? relative(top, hooksIn(commonDir)) : hooksIn(commonDir));
}

/** `notes` say what was found in our hooks folder. */
function writeFiles(repository: Repository, given: InstallRecord): { changed: boolean; notes: string[] } {
  const { commonDir } = repository;
  const record = { ...given, nodes: nodes() };
  const notes = adoptHooks(commonDir, userHooksFolder(repository, record.userHooks));
  const adopted = adoptedHooks(commonDir);
  const shims = record.husky ? [] : [...COMMON_HOOKS, ...rareHooksOf(repository, record)];
  const script = (name: string): boolean =>
    ensureFile(join(hooksIn(commonDir), name), hookScript(record, name, adopted.includes(name)), 0o755);
  const changed = [
    ensureFile(recordPath(commonDir), `${JSON.stringify(record, undefined, 2)}\n`),
    copyRuntime(homeIn(commonDir)),
    ensureFile(join(homeIn(commonDir), ABSOLUTE_CONFIG), absoluteConfig(commonDir)),
    // Last comes pre-commit, which may leave its work to commit-msg.
    ...unique([...shims, ...CHECKING_HOOKS.toReversed()]).map(script),
  ].includes(true);
  return { changed, notes };
}

/** A relative path fails in linked worktrees, on a push, and when a submodule moves away from its git directory. */
function pointGitAtHooks(repository: Repository, record: InstallRecord): boolean {
  const { cwd, commonDir } = repository;
  const receives = rareHooksOf(repository, record).some((name) => RECEIVE_HOOKS.includes(name));
  const isApart = isMainCheckout(repository) && dirname(commonDir) !== cwd;
  const places = ["./worktrees/", ...(receives || isApart ? [gitPath(commonDir).replace(/[*?[\\]/g, "\\$&")] : [])];
  let changed = setLocal(repository, HOOKS_PATH, relativeHooksPath(repository));
  for (const place of places) changed = setLocal(repository, `includeIf.gitdir:${place}.path`, INCLUDED) || changed;
  return changed;
}

function removeIncludes(repository: Repository): void {
  for (const key of localKeysOf(repository, INCLUDED)) setLocal(repository, key, undefined);
}

/** The guarded folders that a new one may have been renamed from: they are neither on disk nor in the index. */
function formerPrefixes(repository: Repository, guarded: readonly string[]): string[] {
  const isGone = (prefix: string): boolean =>
    !existsSync(resolve(repository.cwd, prefix)) &&
    git(repository, ["ls-files", ...memoryPathspec({ ...repository, prefix })]).length === 0;
  return guarded.includes(repository.prefix) ? [] : guarded.filter(isGone);
}

interface HookOptions {
  /** The layout to pin. */
  layout?: string | undefined;
  keepLettaHook?: boolean | undefined;
}

/** Git is pointed at the hooks last, so an install that is cut short leaves the old hooks running. */
export function installHook(
  repository: Repository,
  { layout, keepLettaHook }: HookOptions = {},
): { changed: boolean; record: InstallRecord; notes: string[] } {
  const { cwd, commonDir, prefix, dir } = repository;
  if (repository.bare)
    throw new DoctorError("a bare repository has no commits to guard. See the pre-receive hook in docs/ci.md");
  const earlier = readRecord(commonDir);
  const own = localValue(repository, HOOKS_PATH);
  const isOurs = isOurHooksPath(own);
  const userHooks = userHooksOf(hooksPathsOf(repository), isOurs ? earlier : undefined);
  const former = formerPrefixes(repository, earlier?.prefixes ?? []);
  const record: InstallRecord = {
    version: 1,
    prefixes: unique([...(earlier?.prefixes ?? []), prefix].filter((each) => !former.includes(each))).sort(),
    keepLettaHook: keepLettaHook ?? earlier?.keepLettaHook ?? false,
    previousHooksPath: isOurs ? earlier?.previousHooksPath : own,
    userHooks,
    husky: isOurs ? undefined : huskyRecord(cwd, userHooks, earlier?.husky),
  };

  const pinned = layout !== undefined && pinLayout(dir, repository, layout);
  const { changed, notes } = writeFiles(repository, record);
  if (record.husky) removeIncludes(repository);
  const linked = record.husky ? joinHusky(cwd, record.husky) : pointGitAtHooks(repository, record);
  const { live, note } = hookStatus(repository);
  if (!live) throw new DoctorError(`the hook is in place, but git would not run it: ${note}`);
  const dropped = former.map((each) => `It no longer guards ${shown(each)}, which is not there.`);
  return { changed: pinned || changed || linked, record, notes: [...notes, ...dropped] };
}

/** Other memories in the same repository keep their hook. */
export function uninstallHook(repository: Repository): { removed: boolean; notes: string[] } {
  const { cwd, commonDir, prefix } = repository;
  const record = readRecord(commonDir);
  const prefixes = record?.prefixes.filter((each) => each !== prefix) ?? [];
  rmSync(pinFile(repository.dir, repository), { force: true });
  if (record && prefixes.length > 0) {
    return { removed: record.prefixes.includes(prefix), notes: writeFiles(repository, { ...record, prefixes }).notes };
  }

  // A folder of the global config serves other repositories too, and husky writes its own anew.
  const isLocal = record?.previousHooksPath !== undefined && !record.husky;
  const folder = userHooksFolder(repository, isLocal ? record.userHooks : undefined);
  adoptHooks(commonDir, folder);
  const notes = returnHooks(commonDir, folder);
  if (notes.length > 0 && record?.userHooks !== undefined && !isLocal) {
    notes.push(`Git runs hooks from ${record.userHooks}, so call yours from there.`);
  }
  const isOurs = isOurHooksPath(localValue(repository, HOOKS_PATH));
  removeIncludes(repository);
  if (isOurs) setLocal(repository, HOOKS_PATH, record?.previousHooksPath);
  if (record?.husky) leaveHusky(cwd, record.husky);
  const existed = existsSync(hooksIn(commonDir));
  rmSync(homeIn(commonDir), { recursive: true, force: true });
  return { removed: existed || isOurs, notes };
}
