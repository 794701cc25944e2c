import { existsSync, rmSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { type LocalConfig, localConfig } from "../git/config.js";
import type { Repository } from "../git/repository.js";
import type { LayoutName } from "../layouts/index.js";
import { unique } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { ensureFile } from "../util/files.js";
import { COMMON_HOOKS, RECEIVE_HOOKS } from "./hook-names.js";
import { ABSOLUTE_CONFIG, absoluteConfig, HOME, homeIn, hooksIn } from "./hook-paths.js";
import { preCommitScript, shimScript } from "./hook-scripts.js";
import { hookStatus, hooksPathsOf, isOurHooksPath, rareHooksOf, userHooksOf } from "./hook-status.js";
import { addHuskyLine, huskyHookFor, removeHuskyLine } from "./husky.js";
import { pinFile } from "./pin.js";
import { type InstallRecord, readRecord, recordPath } from "./record.js";
import { copyRuntime } from "./runtime.js";

const HOOKS_PATH = "core.hooksPath";
const INCLUDED = `${HOME}/${ABSOLUTE_CONFIG}`;

/** From the top of the main checkout, so that it survives a move. */
function relativeHooksPath({ cwd, gitDir, commonDir }: Repository): string {
  const top = gitDir === commonDir ? cwd : basename(commonDir) === ".git" ? dirname(commonDir) : undefined;
  return (top ? relative(top, hooksIn(commonDir)) : hooksIn(commonDir)).replaceAll(sep, "/");
}

function writeFiles(repository: Repository, record: InstallRecord): boolean {
  const { commonDir } = repository;
  const script = (name: string, text: string): boolean => ensureFile(join(hooksIn(commonDir), name), text, 0o755);
  const shims = record.husky ? [] : [...COMMON_HOOKS, ...rareHooksOf(repository, record)];
  return [
    ensureFile(recordPath(commonDir), `${JSON.stringify(record, undefined, 2)}\n`),
    copyRuntime(homeIn(commonDir)),
    ensureFile(join(homeIn(commonDir), ABSOLUTE_CONFIG), absoluteConfig(commonDir)),
    ...shims.map((name) => script(name, shimScript(record, name))),
    script("pre-commit", preCommitScript(record)),
  ].includes(true);
}

/** A relative path fails in linked worktrees, on a push, and when a submodule moves away from its git directory. */
async function pointGitAtHooks(repository: Repository, record: InstallRecord, config: LocalConfig): Promise<boolean> {
  const receives = rareHooksOf(repository, record).some((name) => RECEIVE_HOOKS.includes(name));
  const isApart = repository.gitDir === repository.commonDir && dirname(repository.gitDir) !== repository.cwd;
  const places = ["./worktrees/", ...(receives || isApart ? [repository.commonDir.replace(/[*?[\\]/g, "\\$&")] : [])];
  let changed = await config.set(HOOKS_PATH, relativeHooksPath(repository));
  for (const place of places) changed = (await config.set(`includeIf.gitdir:${place}.path`, INCLUDED)) || changed;
  return changed;
}

async function removeIncludes(config: LocalConfig): Promise<void> {
  for (const key of await config.keysOf(INCLUDED)) await config.set(key, undefined);
}

export interface HookOptions {
  layout?: LayoutName | undefined;
  keepLettaHook?: boolean | undefined;
}

/** Git is pointed at the hooks last, so an install that is cut short leaves the old hooks running. */
export async function installHook(
  repository: Repository,
  { layout, keepLettaHook }: HookOptions = {},
): Promise<{ changed: boolean; record: InstallRecord }> {
  const { cwd, commonDir, prefix } = repository;
  if (repository.bare)
    throw new DoctorError("a bare repository has no commits to guard. See the pre-receive hook in docs/ci.md");
  const config = localConfig(repository);
  const earlier = readRecord(commonDir);
  const own = await config.get(HOOKS_PATH);
  const isOurs = isOurHooksPath(own);
  const userHooks = userHooksOf(hooksPathsOf(repository), isOurs ? earlier : undefined);
  const huskyFile = isOurs ? undefined : huskyHookFor(userHooks);
  const record: InstallRecord = {
    version: 1,
    prefixes: unique([...(earlier?.prefixes ?? []), prefix]).sort(),
    keepLettaHook: keepLettaHook ?? earlier?.keepLettaHook ?? false,
    previousHooksPath: isOurs ? earlier?.previousHooksPath : own,
    userHooks,
    husky: huskyFile
      ? (earlier?.husky ?? { file: huskyFile, created: !existsSync(resolve(cwd, huskyFile)) })
      : undefined,
  };

  const wrote = [
    layout && ensureFile(pinFile(repository.dir, repository), layout),
    writeFiles(repository, record),
  ].includes(true);
  if (record.husky) await removeIncludes(config);
  const linked = record.husky
    ? addHuskyLine(resolve(cwd, record.husky.file))
    : await pointGitAtHooks(repository, record, config);
  const { live, note } = hookStatus(repository);
  if (!live) throw new DoctorError(`the hook is in place, but git would not run it: ${note}`);
  return { changed: wrote || linked, record };
}

/** Says whether there was a hook to remove. Other memories in the same repository keep theirs. */
export async function uninstallHook(repository: Repository): Promise<boolean> {
  const { cwd, commonDir, prefix } = repository;
  const record = readRecord(commonDir);
  const prefixes = record?.prefixes.filter((each) => each !== prefix) ?? [];
  rmSync(pinFile(repository.dir, repository), { force: true });
  if (record && prefixes.length > 0)
    return writeFiles(repository, { ...record, prefixes }) && record.prefixes.includes(prefix);

  const config = localConfig(repository);
  const isOurs = isOurHooksPath(await config.get(HOOKS_PATH));
  await removeIncludes(config);
  if (isOurs) await config.set(HOOKS_PATH, record?.previousHooksPath);
  if (record?.husky) removeHuskyLine(resolve(cwd, record.husky.file), record.husky.created);
  const existed = existsSync(homeIn(commonDir));
  rmSync(homeIn(commonDir), { recursive: true, force: true });
  return existed || isOurs;
}
