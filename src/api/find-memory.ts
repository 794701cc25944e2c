import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, relative, sep } from "node:path";
import { hasNotes, upFrom } from "../harness/folders.js";
import { HARNESS_NAMES, HARNESSES } from "../harness/harnesses.js";
import { downFromRoot, instructionPlaces } from "../harness/instructions.js";
import { memoriesOfProject, memoriesOnThisMachine } from "../harness/memories.js";
import { journaledFolders } from "../journal/place.js";
import { unique } from "../util/collections.js";
import { leavesRoot } from "../util/paths.js";
import { realPath } from "../util/real-path.js";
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

/** The folders whose instruction files a conversation that starts here loads, as far as a journal is kept of them. */
export const instructionFolders = (cwd: string): string[] =>
  unique(HARNESSES.flatMap((harness) => instructionPlaces(harness, realPath(cwd)).map(({ dir }) => realPath(dir))))
    .filter(hasInstructionJournal)
    .sort(
      (a, b) =>
        Number(upFrom(realPath(cwd)).includes(b)) - Number(upFrom(realPath(cwd)).includes(a)) || b.length - a.length,
    );

/** What a command without a folder is about: this folder if it is a memory, or else all that the project's agent loads. */
export const memoriesHere = (cwd: string): string[] =>
  isMemoryFolder(cwd) ? [cwd] : [projectMemory(cwd) ?? [], instructionFolders(cwd)].flat();

/** The memory that a file lies in, and its path there. */
export function holderOf(file: string): { dir: string; path: string } | undefined {
  return [...journaledFolders(), ...memoriesOnThisMachine().map(({ dir }) => realPath(dir))]
    .map((dir) => ({ dir, path: relative(dir, realPath(file)).replaceAll(sep, "/") }))
    .find(({ path }) => path !== "" && !leavesRoot(path) && !isAbsolute(path));
}

/** The folders that are gone, and whose notes a journal still has. */
export const deletedMemories = (): string[] => journaledFolders().filter((dir) => !existsSync(dir));
