import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { hasNotes } from "../harness/folders.js";
import { HARNESS_NAMES, HARNESSES } from "../harness/harnesses.js";
import { downFromRoot, instructionPlaces } from "../harness/instructions.js";
import { memoriesOfProject, memoriesOnThisMachine } from "../harness/memories.js";
import { journaledFolders } from "../journal/place.js";
import { instructions, userInstructions } from "../layouts/instructions.js";
import { unique } from "../util/collections.js";
import { realPath, wayDown } from "../util/real-path.js";
import { hasInstructionJournal } from "./instructions.js";
import { isMemoryFolder } from "./targets.js";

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

/**
 * The folders whose instruction files a conversation that starts here loads, as far as a journal is kept of them. The
 * user's own count only in a project: one that is known to be one, or has such files itself.
 */
export function instructionFolders(cwd: string, isProject: boolean): string[] {
  const here = realPath(cwd);
  const places = HARNESSES.flatMap((harness) => instructionPlaces(harness, here));
  const kept = (layout: string): string[] =>
    unique(places.flatMap((place) => (place.instructions.name === layout ? place.dir : [])))
      .filter(hasInstructionJournal)
      .sort((a, b) => b.length - a.length);
  const projects = kept(instructions.name);
  return isProject || projects.length > 0 ? [...projects, ...kept(userInstructions.name)] : [];
}

/** The memory that a file lies in, and its path there. */
export function holderOf(file: string): { dir: string; path: string } | undefined {
  return [...journaledFolders(), ...memoriesOnThisMachine().map(({ dir }) => realPath(dir))]
    .map((dir) => ({ dir, path: wayDown(dir, realPath(file)) ?? "" }))
    .find(({ path }) => path !== "");
}

/** The folders that are gone, and whose notes a journal still has. */
export const deletedMemories = (): string[] => journaledFolders().filter((dir) => !existsSync(dir));

/** Each memory that a harness keeps on this machine, and each other one that has a journal. */
export const everyMemory = (): string[] =>
  unique([...memoriesOnThisMachine().map(({ dir }) => dir), ...journaledFolders()].map(realPath));
