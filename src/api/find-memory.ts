import { memoriesOfProject } from "../harness/memories.js";
import { isMemoryFolder } from "./targets.js";

/** The memory of the project that a folder is in, unless that folder is a memory itself, or is given another layout. */
export function projectMemory(cwd: string, layout?: string): string | undefined {
  const first = memoriesOfProject(cwd).find((each) => layout === undefined || each.layout === layout);
  return first && !isMemoryFolder(cwd) ? first.dir : undefined;
}
