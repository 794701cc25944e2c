import { existsSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { memoriesOfProject, memoriesOnThisMachine } from "../harness/memories.js";
import { journaledFolders } from "../journal/place.js";
import { leavesRoot } from "../util/paths.js";
import { realPath } from "../util/real-path.js";
import { isMemoryFolder } from "./targets.js";

/** The memory of the project that a folder is in, unless that folder is a memory itself, or is given another layout. */
export function projectMemory(cwd: string, layout?: string): string | undefined {
  const first = memoriesOfProject(cwd).find((each) => layout === undefined || each.layout === layout);
  return first && !isMemoryFolder(cwd) ? first.dir : undefined;
}

/** The memory that a file lies in, and its path there. */
export function holderOf(file: string): { dir: string; path: string } | undefined {
  return [...journaledFolders(), ...memoriesOnThisMachine().map(({ dir }) => realPath(dir))]
    .map((dir) => ({ dir, path: relative(dir, realPath(file)).replaceAll(sep, "/") }))
    .find(({ path }) => path !== "" && !leavesRoot(path) && !isAbsolute(path));
}

/** The folders that are gone, and whose notes a journal still has. */
export const deletedMemories = (): string[] => journaledFolders().filter((dir) => !existsSync(dir));
