// Where the instruction files are that a harness loads. This runs on every turn, so it starts no process.

import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { instructions, isListed, userInstructions, withRoomFor } from "../layouts/instructions.js";
import type { Layout } from "../layouts/layout.js";
import { orNothing } from "../util/errors.js";
import { folded, isMarkdown, isVendored, parentOf } from "../util/paths.js";
import { isWithin, realPath, wayDown } from "../util/real-path.js";
import { checkoutOf, namesIn, upFrom } from "./folders.js";
import type { Harness, Place } from "./harness.js";

interface InstructionFile {
  /** Absolute. */
  path: string;
  /** How many of its bytes the harness has room for, if it has a cap. */
  room?: number;
}

export type InstructionPlace = Place & { instructions: Layout };

export const statsOf = (path: string) => orNothing(() => statSync(path, { throwIfNoEntry: false }));

/** The files in a folder that these patterns name. */
export function filesIn(dir: string, patterns: readonly string[]): string[] {
  const isThere = (path: string): boolean => existsSync(`${dir}/${path}`);
  const named = patterns.flatMap((pattern) => {
    if (!pattern.endsWith("/*.md")) return isThere(pattern) ? pattern : [];
    const folder = parentOf(pattern);
    return (isThere(folder) ? namesIn(join(dir, folder)) : []).filter(isMarkdown).map((name) => `${folder}/${name}`);
  });
  return named.filter((path) => statsOf(`${dir}/${path}`)?.isFile());
}

/** The folders from the repository's root down to this one. */
export const downFromRoot = (cwd: string): string[] =>
  upFrom(cwd)
    .slice(0, upFrom(cwd).indexOf(checkoutOf(cwd) ?? cwd) + 1)
    .reverse();

/** In the order in which the model gets them. */
export function instructionFiles({ instructions: own, home }: Harness, cwd: string | undefined): InstructionFile[] {
  if (!own) return [];
  const pathsIn = (dir: string, patterns: readonly string[]): string[] =>
    filesIn(dir, patterns)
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

/** In the home folder, the files under `.claude` and the like are not a project's. */
function placeIn(dir: string, homes: readonly string[]): InstructionPlace {
  return { dir, instructions: homes.includes(folded(dir)) ? userInstructions : instructions };
}

const homesOf = ({ home }: Harness): string[] => [home(), homedir()].flatMap((dir) => [dir, realPath(dir)]).map(folded);

/** The folders in which a conversation that starts here looks for them, whether or not it finds any. Links are resolved. */
export function instructionPlaces(harness: Harness, given: string): InstructionPlace[] {
  const { instructions: own, home } = harness;
  if (!own) return [];
  const [cwd, homes] = [realPath(given), homesOf(harness)];
  const capped = own.cap ? instructionFiles(harness, cwd).filter(({ room }) => room !== undefined) : [];
  return [...new Set([realPath(home()), ...own.folders(cwd)])].map((dir) => {
    const { path = "", room } = capped.find((file) => dirname(file.path) === dir) ?? {};
    // A cap of nothing would read as no cap.
    return room === undefined
      ? placeIn(dir, homes)
      : { dir, instructions: withRoomFor(wayDown(dir, path) ?? "", room || 1) };
  });
}

/** The place of an instruction file that is the user's, or lies in or above the project. Subfolders have theirs too. */
export function instructionPlaceOf(harness: Harness, given: string, cwd: string): InstructionPlace | undefined {
  if (!harness.instructions || !isMarkdown(folded(given))) return undefined;
  const homes = homesOf(harness);
  const isIn = (dir: string, path: string): boolean => {
    const way = wayDown(dir, path);
    return way !== undefined && isListed(placeIn(dir, homes).instructions.only?.map(folded) ?? [], folded(way));
  };
  const [home, root] = [harness.home(), checkoutOf(cwd) ?? cwd];
  if (isIn(home, given) || isIn(realPath(home), realPath(given))) return placeIn(home, homes);
  const dir = upFrom(dirname(given))
    .slice(0, 3)
    .findLast((each) => isIn(each, given));
  if (!dir) return undefined;
  const below = wayDown(realPath(root), realPath(dir));
  const isLoaded = below === undefined ? isWithin(realPath(dir), realPath(cwd)) : !isVendored(`${below}/`);
  return isLoaded ? placeIn(dir, homes) : undefined;
}
