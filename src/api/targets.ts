import { existsSync } from "node:fs";
import { unlessNoMemory } from "../engine/open.js";
import { HARNESS_NAMES, type HookedHarness, harnessNamed } from "../harness/harnesses.js";
import { memoriesOf } from "../harness/memories.js";
import type { LayoutName } from "../layouts/index.js";
import type { Memory } from "../memory/memory.js";
import { unique } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { realPath } from "../util/real-path.js";
import { shown } from "../util/text.js";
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
export const memoryIn = (dir: string, layout?: LayoutName): Memory | undefined =>
  SIGNS.some((sign) => existsSync(`${dir}/${sign}`))
    ? unlessNoMemory(() => openFolder(openWorkspace(dir), { layout }))
    : undefined;

export const isMemoryFolder = (dir: string): boolean => memoryIn(dir) !== undefined;

export function requireHarness(name: string): HookedHarness {
  const harness = harnessNamed(name);
  if (!harness)
    throw new DoctorError(`there is no harness ${shown(name)}. The harnesses are: ${HARNESS_NAMES.join(", ")}`);
  return harness;
}

export interface Targets {
  /** The folder that the person named, or stands in. Without one, the harness's entry finds the memory at each turn. */
  named: string | undefined;
  /** The memories that there are now. */
  dirs: string[];
}

/** Whether the person means the folder that they stand in. A project's own MEMORY.md is not its agent's memory. */
function meansHere({ hooks, placesIn }: HookedHarness, layout: LayoutName | undefined): boolean {
  const own = placesIn?.(process.cwd())[0];
  const here = own && existsSync(own.dir) ? undefined : memoryIn(".", layout);
  const findsItsOwn = placesIn !== undefined || hooks.setup.kind === "plugin";
  return here !== undefined && !(findsItsOwn && here.config.certainty === "assumed");
}

/** Which memories `--harness` is about. A named folder may be gone. */
export function targetsFor(harness: HookedHarness, folder: string | undefined, layout?: LayoutName): Targets {
  const dir = folder ?? (meansHere(harness, layout) ? "." : undefined);
  if (dir === undefined) return { named: undefined, dirs: unique(memoriesOf(harness).map(({ dir }) => realPath(dir))) };
  const named = realPath(dir);
  return { named, dirs: [named] };
}
