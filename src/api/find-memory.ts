import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { checkoutOf, hasNotes } from "../harness/folders.js";
import type { Harness } from "../harness/harness.js";
import { HARNESS_NAMES, HARNESSES } from "../harness/harnesses.js";
import { downFromRoot, filesIn, type InstructionPlace, instructionPlaces } from "../harness/instructions.js";
import { memoriesOfProject, memoriesOnThisMachine } from "../harness/memories.js";
import { findJournal, journaledFolders } from "../journal/place.js";
import { unique } from "../util/collections.js";
import { isWithin, realPath, wayDown } from "../util/real-path.js";
import { hasInstructionJournal, standsAlone } from "./instructions.js";
import { isMemoryFolder, presentHarnesses } from "./targets.js";

/** Where people keep a memory in the project itself. */
const KEPT_FOLDERS = [...HARNESS_NAMES, "agents", "cursor"].map((name) => `.${name}/memory`).concat(".memory");

function keptInProject(cwd: string): string | undefined {
  const here = realPath(cwd);
  const folders = downFromRoot(here)
    .toReversed()
    .filter((dir) => dir !== realPath(homedir()));
  const hidden = folders.flatMap((dir) => KEPT_FOLDERS.map((name) => join(dir, name))).find(hasNotes);
  return hidden ?? [join(here, "memory")].find((dir) => isMemoryFolder(dir));
}

/** The memory of the project that a folder is in, unless that folder is a memory itself, or is given another layout. */
export function projectMemory(cwd: string, layout?: string): string | undefined {
  const known = memoriesOfProject(cwd).find((each) => layout === undefined || each.layout === layout)?.dir;
  const first = known ?? (layout ? undefined : keptInProject(cwd));
  return first && !isMemoryFolder(cwd) ? first : undefined;
}

const placesAround = (cwd: string): InstructionPlace[] =>
  presentHarnesses().flatMap((harness) => instructionPlaces(harness, cwd).toReversed());

/** Whether a folder is in a repository, or an agent is known to have worked there. */
export function isProject(folder: string): boolean {
  const cwd = realPath(folder);
  const hasRunHere = ({ placesIn }: Harness): boolean =>
    placesIn?.(cwd)
      .slice(0, 1)
      .some(({ dir }) => existsSync(dirname(dir))) ?? false;
  return !!checkoutOf(cwd) || HARNESSES.some(hasRunHere) || !!hasInstructionJournal(cwd);
}

/**
 * What a conversation that starts here loads beside the project's memory, as far as a journal is kept of it: the folders
 * of instruction files, those below too, and the memories for all projects.
 */
export function foldersBeside(start: string): string[] {
  const cwd = realPath(start);
  const checkout = checkoutOf(cwd);
  const inProject = journaledFolders().filter((dir) => isWithin(checkout ?? cwd, dir) && checkoutOf(dir) === checkout);
  const everywhere = HARNESSES.flatMap(({ hooks }) => hooks.everywhere?.() ?? []).map(({ dir }) => dir);
  const folders = unique([...placesAround(cwd).map(({ dir }) => dir), ...inProject]);
  return [...folders.filter((dir) => existsSync(dir) && hasInstructionJournal(dir)), ...everywhere.filter(findJournal)];
}

/** The folders whose instruction files a conversation that starts here loads, and of which no journal is kept yet. */
export const unjournaledInstructions = (cwd: string): InstructionPlace[] =>
  placesAround(cwd).filter(
    ({ dir, instructions: layout }, index, all) =>
      all.findIndex((each) => each.dir === dir) === index &&
      filesIn(dir, layout.only?.(dir) ?? []).length > 0 &&
      !findJournal(dir) &&
      standsAlone(dir),
  );

/** The memory that a file lies in, and its path there. */
export function holderOf(file: string): { dir: string; path: string } | undefined {
  return [...journaledFolders(), ...memoriesOnThisMachine().map(({ dir }) => realPath(dir))]
    .map((dir) => ({ dir, path: wayDown(dir, realPath(file)) ?? "" }))
    .find(({ path }) => path !== "");
}

/** The memories that are gone, and whose notes a journal still has. A project that was deleted is none. */
export const deletedMemories = (): string[] =>
  journaledFolders().filter((dir) => !existsSync(dir) && !hasInstructionJournal(dir));

/** Each memory that a harness keeps on this machine, and each other one that has a journal. */
export const everyMemory = (): string[] =>
  unique([...memoriesOnThisMachine().map(({ dir }) => dir), ...journaledFolders()].map(realPath));
