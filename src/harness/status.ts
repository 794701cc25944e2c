import { existsSync } from "node:fs";
import type { Liveness } from "../install/runtime.js";
import { isWithin, realPath } from "../util/real-path.js";
import { disabled, NEITHER_INSTALLED } from "./harness.js";
import { HARNESSES, type HarnessName, type KnownHarness } from "./harnesses.js";
import { instructionFiles } from "./instructions.js";
import { memoryAt, type ProjectFolder } from "./memories.js";
import { commandHooks } from "./setup/command-hooks.js";
import { pluginSetup } from "./setup/plugin.js";
import type { Setup } from "./setup/setup.js";

export interface HarnessStatus {
  harness: HarnessName;
  title: string;
  reminder: Liveness;
  guard: Liveness;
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

/** Each harness that is set up for a memory, and the one that keeps it even if it is not. */
export function harnessStatuses(dir: string): HarnessStatus[] {
  const known = memoryAt(dir);
  return HARNESSES.flatMap((harness) => {
    const { name, title, hooks } = harness;
    const own = known?.harness === name;
    const { status } = setupOf(harness, own ? known.dir : undefined);
    const parts = status({ dir, own, project: known?.project?.dir });
    if (!parts && !own) return [];
    const isNamed = !own || status({ dir, own: false }) !== undefined;
    const { reminder, guard } = parts ?? NEITHER_INSTALLED;
    return {
      harness: name,
      title,
      reminder: (reminder.live && !isNamed && superseded(harness, dir, known?.project)) || reminder,
      guard,
      skipsGitHooks: !!hooks.skipsGitHooks,
      install: ["install", "--harness", name, ...(isNamed ? [dir] : [])],
    };
  });
}

/** Each harness that is on this machine and loads an instruction file from this folder. */
export function instructionStatuses(dir: string): HarnessStatus[] {
  return HARNESSES.flatMap((harness) => {
    const { name, title, home } = harness;
    const isUsers = realPath(home()) === dir;
    const files = instructionFiles(harness, isUsers ? undefined : dir);
    if (!existsSync(home()) || !files.some(({ path }) => isUsers || isWithin(dir, path))) return [];
    const parts = setupOf(harness).status({ own: true, project: isUsers ? undefined : dir });
    return {
      harness: name,
      title,
      ...(parts ?? NEITHER_INSTALLED),
      skipsGitHooks: false,
      install: ["install", "--harness", name],
    };
  });
}
