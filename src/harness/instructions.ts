// Where the instruction files are that a harness loads. This runs on every turn, so it starts no process.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { firstBytes } from "../layouts/cuts.js";
import { hasInstructionName, instructions, isListed, userInstructions, withRoomFor } from "../layouts/instructions.js";
import type { Layout } from "../layouts/layout.js";
import { pathsNamed } from "../tree/disk.js";
import { unique } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { isMarkdown, isVendored } from "../util/paths.js";
import { isWithin, realPath, wayDown } from "../util/real-path.js";
import { digits } from "../util/text.js";
import { checkoutOf, readText, upFrom, withHome } from "./folders.js";
import type { Harness, Place } from "./harness.js";
import { settingsAt, textIn } from "./values.js";

interface InstructionFile {
  /** Absolute. */
  path: string;
  /** How many of its bytes the harness has room for, if it has a cap. */
  room?: number | undefined;
}

export type InstructionPlace = Place & { instructions: Layout };

export const statsOf = (path: string) => orNothing(() => statSync(path, { throwIfNoEntry: false }));

/** The files in a folder that these patterns name. */
export const filesIn = (dir: string, patterns: readonly string[]): string[] =>
  (orNothing(() => pathsNamed(dir, patterns)) ?? []).filter((path) => statsOf(`${dir}/${path}`)?.isFile());

/** The value of `context.fileName` in Gemini CLI's or Qwen Code's settings. */
export function contextFileNames(settings: readonly string[]): string[] | undefined {
  const names = [settingsAt(settings, "context", "fileName")[0]?.value]
    .flat()
    .flatMap((name) => textIn(name)?.trim() ?? []);
  return names.length > 0 ? names : undefined;
}

/** The folders from the repository's root down to this one. */
export const downFromRoot = (cwd: string): string[] =>
  upFrom(cwd)
    .slice(0, upFrom(cwd).indexOf(checkoutOf(cwd) ?? cwd) + 1)
    .reverse();

/** In the order in which the model gets them. */
export function instructionFiles({ instructions: own, home }: Harness, cwd: string | undefined): InstructionFile[] {
  if (!own) return [];
  const names = own.renamed?.(cwd);
  const pathsIn = (dir: string, patterns: readonly string[]): string[] =>
    filesIn(dir, names ? [...names, ...patterns.filter((each) => each.includes("/"))] : patterns)
      .map((name) => join(dir, name))
      .filter((_, index) => index === 0 || !own.takesFirst);
  const users = pathsIn(home(), own.user);
  const found = (cwd ? own.folders(cwd) : [])
    .flatMap((dir) => pathsIn(dir, own.project))
    .filter((path) => !users.includes(path));
  const projects = (cwd && own.chosen?.(found, cwd)) || found;
  let left = own.cap?.();
  const withRoom = (path: string): InstructionFile => {
    if (left === undefined) return { path };
    const room = left;
    left = Math.max(0, left - (statsOf(path)?.size ?? 0));
    return { path, room };
  };
  return [...users.map((path) => ({ path })), ...projects.map(withRoom)];
}

/** Where a harness cuts a file that it has no room for, in words. */
export function cutOf({ path, room }: InstructionFile): { line: string; share: string } | undefined {
  if (room === undefined) return undefined;
  const { bytes = 0, text, dropped } = firstBytes(readText(path), room);
  return dropped && { line: digits(text.split("\n").length), share: `${digits(room)} of its ${digits(bytes)} bytes` };
}

/** The folders in which a conversation that starts here looks for them, whether or not it finds any. Links are resolved. */
export function instructionPlaces(harness: Harness, given: string): InstructionPlace[] {
  const { instructions: own } = harness;
  if (!own) return [];
  const [cwd, home] = [realPath(given), realPath(harness.home())];
  const capped = own.cap ? instructionFiles(harness, cwd).filter(({ room }) => room !== undefined) : [];
  return unique([home, ...own.folders(cwd)]).map((dir) => {
    const { path = "", room } = capped.find((file) => dirname(file.path) === dir) ?? {};
    if (room === undefined) return { dir, instructions: dir === home ? userInstructions : instructions };
    // A cap of nothing would read as no cap.
    return { dir, instructions: withRoomFor(wayDown(dir, realPath(path)) ?? basename(path), room || 1) };
  });
}

/** Whether a file is one of the instruction files of a place, by its name or by where that leads. */
export function isInstructionIn({ dir, instructions: layout }: InstructionPlace, file: string): boolean {
  const real = realPath(dir);
  const ways = [wayDown(dir, file), wayDown(real, realPath(file))];
  return ways.some((way) => way !== undefined && isListed(layout.only?.(real) ?? [], way));
}

/** The place of an instruction file that is the user's, or lies in or above the project. Subfolders have theirs too. */
export function instructionPlaceOf(harness: Harness, file: string, cwd: string): InstructionPlace | undefined {
  if (!harness.instructions || !hasInstructionName(file)) return undefined;
  const users = { dir: harness.home(), instructions: userInstructions };
  if (isInstructionIn(users, file)) return users;
  const place = upFrom(dirname(file))
    .map((dir) => ({ dir, instructions }))
    .findLast((each) => isInstructionIn(each, file));
  if (!place || realPath(place.dir) === realPath(users.dir)) return undefined;
  const below = wayDown(realPath(checkoutOf(cwd) ?? cwd), realPath(place.dir));
  const isLoaded = below === undefined ? isWithin(realPath(place.dir), realPath(cwd)) : !isVendored(`${below}/`);
  return isLoaded ? place : undefined;
}

/** The instruction files that are symlinks to a file, as they often are to one among a person's dotfiles. */
export const linksTo = (harness: Harness, file: string, cwd: string): string[] =>
  isMarkdown(file) && existsSync(file)
    ? instructionFiles(harness, cwd).flatMap(({ path }) =>
        path !== file && realPath(path) === realPath(file) ? path : [],
      )
    : [];

/** The files that one brings in with `@path`, outside code, and those that they bring in. */
export function importsOf(file: string, seen = new Set([file])): string[] {
  const prose = readText(file).replace(/(`+)[\s\S]*?\1/g, "");
  return Array.from(prose.matchAll(/(?<!\S)@(\S+)/g)).flatMap(([, given = ""]) => {
    const path = resolve(dirname(file), withHome(given));
    return seen.has(path) || !statsOf(path)?.isFile() ? [] : [path, ...importsOf(path, seen.add(path))];
  });
}
