import { existsSync } from "node:fs";
import { requireKnownLayout } from "../config/config.js";
import { unlessNoMemory } from "../engine/open.js";
import { requireFolder } from "../git/repository.js";
import { HARNESSES, type HarnessName } from "../harness/harnesses.js";
import { lettaMemories } from "../harness/homes.js";
import type { LayoutName } from "../layouts/index.js";
import { DoctorError } from "../util/errors.js";
import { isMarkdown } from "../util/paths.js";
import { openFolder } from "../workspace/open.js";
import { openWorkspace } from "../workspace/workspace.js";

const SIGNS = [
  "MEMORY.md",
  "SOUL.md",
  "system",
  ".memfs.config.json",
  ".memfs-doctor.json",
  "memory/system",
  ".letta/config.json",
  ".git/letta-memory-layout-policy",
];

/** Looks at the top first, so that a home folder or a large project is not walked. */
export const isMemoryFolder = (dir: string): boolean =>
  SIGNS.some((sign) => existsSync(`${dir}/${sign}`)) &&
  unlessNoMemory(() => openFolder(openWorkspace(dir))) !== undefined;

/** A folder with no notes yet may still become a memory; one with other Markdown must be one already. */
export function requireMemory(dir: string, layout: LayoutName | undefined): void {
  const workspace = openWorkspace(dir);
  const tree = workspace.tree();
  if ([...tree.files.keys()].some(isMarkdown) || (tree.origin?.head?.files.size ?? 0) > 0)
    requireKnownLayout(openFolder(workspace, { layout }).config);
}

export interface Targets {
  /** The folder to write into the harness's entry. Without one, the entry finds the memory at each turn. */
  entryDir: string | undefined;
  /** The memories that get the git hook. */
  dirs: string[];
}

/** Which memories `--harness` is about, when the user may not have named one. */
export function targetsFor(name: HarnessName, named: string | undefined): Targets {
  const fixed = (dir: string): Targets => ({ entryDir: requireFolder(dir), dirs: [requireFolder(dir)] });
  if (named !== undefined) return fixed(named);
  const { memoryFor, title } = HARNESSES[name];
  const own = memoryFor?.(process.cwd());
  if (own && existsSync(own)) return { entryDir: undefined, dirs: [own] };
  if (isMemoryFolder(".")) return fixed(".");
  if (name === "letta") return { entryDir: undefined, dirs: lettaMemories() };
  if (memoryFor) return { entryDir: undefined, dirs: [] };
  throw new DoctorError(
    `${title} has no known place for memory. Name the folder: memfs-doctor install --harness ${name} DIR`,
  );
}
