// What the adapters share to find folders. None of it starts git, since it runs before every write of an agent.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { orNothing, unlessMissing } from "../util/errors.js";
import { isWithin, realPath } from "../util/real-path.js";

export const readText = (file: string): string =>
  orNothing(() => unlessMissing(() => readFileSync(file, "utf8").replace(/^\ufeff/, ""))) ?? "";

export const namesIn = (folder: string): string[] =>
  orNothing(() => unlessMissing(() => readdirSync(folder).sort())) ?? [];

export const hasNotes = (folder: string): boolean => namesIn(folder).some((name) => name.endsWith(".md"));

export const variable = (name: string): string | undefined => process.env[name]?.trim() || undefined;

export const isOn = (value: unknown): boolean => /^(1|true|yes|on)$/i.test(String(value));

export const isSet = (name: string): boolean => isOn(variable(name));

export const withHome = (path: string, home = homedir()): string => path.replace(/^~(?=$|[\\/])/, () => home);

/** The folder that a variable names, or else the default. */
export const folderFrom = (name: string, otherwise: string): string => resolve(withHome(variable(name) ?? otherwise));

/** A folder and those above it, nearest first. */
export const upFrom = (dir: string): string[] => (dirname(dir) === dir ? [dir] : [dir, ...upFrom(dirname(dir))]);

export const checkoutOf = (dir: string): string | undefined =>
  upFrom(dir).find((each) => existsSync(join(each, ".git")));

/** The checkout around a folder or, for a linked worktree, the one that it was made from. Outside git, the folder. */
export function projectRootOf(dir: string): string {
  const checkout = checkoutOf(dir);
  if (!checkout) return dir;
  if (existsSync(join(checkout, ".git/HEAD"))) return checkout;
  const gitDir = /^gitdir: (.+)/.exec(readText(join(checkout, ".git")))?.[1];
  const wayToCommon = gitDir && readText(resolve(checkout, gitDir, "commondir")).trim();
  if (!gitDir || !wayToCommon) return checkout;
  const commonDir = resolve(checkout, gitDir, wayToCommon);
  return basename(commonDir) === ".git" ? dirname(commonDir) : checkout;
}

/** Where the person would start a conversation about a project: here, if this is a subfolder or a worktree of it. */
export function startIn(project: string): string {
  const here = realPath(".");
  return (isWithin(project, here) && checkoutOf(here) === checkoutOf(project)) || projectRootOf(here) === project
    ? here
    : project;
}
