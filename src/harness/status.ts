import { existsSync } from "node:fs";
import type { Liveness } from "../install/runtime.js";
import { isWithin, realPath } from "../util/real-path.js";
import { disabled, NOT_INSTALLED } from "./harness.js";
import { HARNESSES, type HarnessName, type KnownHarness } from "./harnesses.js";
import { instructionFiles } from "./instructions.js";
import { memoryAt, type ProjectFolder } from "./memories.js";
import { commandHooks } from "./setup/command-hooks.js";
import { pluginSetup } from "./setup/plugin.js";
import type { Parts, Setup } from "./setup/setup.js";

export interface HarnessStatus extends Parts {
  harness: HarnessName;
  title: string;
  /** Whether its agent's commits run no git hook. The guard then judges them. */
  skipsGitHooks: boolean;
  /** The arguments that install it for this memory. */
  install: string[];
}

export function setupOf(harness: KnownHarness, memory?: string): Setup {
  const { setup } = harness.hooks;
  return setup.kind === "commands" ? commandHooks(harness, setup, setup.file(memory)) : pluginSetup(harness, setup);
}

/** One for each file that takes our entries. The main one is last, since the program's copy goes with it. */
export function setupsOf(harness: KnownHarness): Setup[] {
  const main = setupOf(harness);
  const others = harness.places().map(({ dir }) => setupOf(harness, dir));
  return [...others.filter(({ file }) => file !== main.file), main];
}

/** An entry that finds the memory at each turn no longer sees one that its project has left behind. */
function superseded(
  { title, placesIn }: KnownHarness,
  dir: string,
  project: ProjectFolder | undefined,
): Liveness | undefined {
  const places = project && !project.gone ? (placesIn?.(project.dir) ?? []) : [];
  if (!places[0] || places.some((place) => realPath(place.dir) === dir)) return undefined;
  return disabled(`${title} now keeps this project's memory in ${places[0].dir}`);
}

/** `named` is the folder that its entries must be given, if they would not find the memory. */
export function statusOf(
  { name, title, hooks }: KnownHarness,
  parts: Parts | undefined,
  named?: string,
): HarnessStatus {
  const { reminder = NOT_INSTALLED, guard = NOT_INSTALLED } = parts ?? {};
  const install = ["install", "--harness", name, ...(named ? [named] : [])];
  return { harness: name, title, reminder, guard, skipsGitHooks: !!hooks.skipsGitHooks, install };
}

/** Each harness that is set up for a memory, and the one that keeps it even if it is not. */
export function harnessStatuses(dir: string): HarnessStatus[] {
  const known = memoryAt(dir);
  return HARNESSES.flatMap((harness) => {
    const own = known?.harness === harness.name;
    const { status } = setupOf(harness, own ? known.dir : undefined);
    const parts = status({ dir, own, project: known?.project?.dir });
    if (!own) return parts ? statusOf(harness, parts, dir) : [];
    if (status({ dir, own: false })) return statusOf(harness, parts, dir);
    const reminder = parts?.reminder.live && superseded(harness, dir, known.project);
    return statusOf(harness, reminder ? { ...parts, reminder } : parts);
  });
}

/** Each harness that is on this machine and loads an instruction file from this folder. */
export function instructionStatuses(dir: string): HarnessStatus[] {
  return HARNESSES.filter(({ home }) => existsSync(home())).flatMap((harness) => {
    const project = realPath(harness.home()) === dir ? undefined : dir;
    const isLoaded = instructionFiles(harness, project).some(({ path }) => !project || isWithin(dir, path));
    return isLoaded ? statusOf(harness, setupOf(harness).status({ own: true, project })) : [];
  });
}
