import { existsSync } from "node:fs";
import { HARNESS_NAMES, HARNESSES, type HarnessName, harnessNamed, type KnownHarness } from "../harness/harnesses.js";
import { memoriesOf, ownerOf } from "../harness/memories.js";
import { hasCopy } from "../harness/setup/copy.js";
import type { LayoutName } from "../layouts/index.js";
import { unique } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { realPath } from "../util/real-path.js";
import { shown } from "../util/text.js";
import { memoryIn } from "../workspace/open.js";

export const isMemoryFolder = (dir: string): boolean => memoryIn(dir) !== undefined;

export function requireHarness(name: string): KnownHarness {
  const harness = harnessNamed(name);
  if (!harness)
    throw new DoctorError(`there is no harness ${shown(name)}. The harnesses are: ${HARNESS_NAMES.join(", ")}`);
  return harness;
}

export interface Targets {
  /** The folder that the person named, or stands in. */
  named: string | undefined;
  /** Whether the harness's own memories are meant too, which its entry then finds at each turn. */
  own: boolean;
  /** The memories that there are now. */
  dirs: string[];
}

/** Whether the person means the folder that they stand in. A project's own MEMORY.md is not its agent's memory. */
function meansHere({ name, hooks, placesIn }: KnownHarness, layout: LayoutName | undefined): boolean {
  const own = placesIn?.(process.cwd())[0];
  const here = (own && existsSync(own.dir)) || ownerOf(".")?.harness === name ? undefined : memoryIn(".", layout);
  const findsItsOwn = placesIn !== undefined || hooks.setup.kind === "plugin";
  return here !== undefined && !(findsItsOwn && here.config.certainty === "assumed");
}

/** Which memories `--harness` is about. A named folder may be gone. */
export function targetsFor(
  harness: KnownHarness,
  folder: string | undefined,
  here: boolean,
  layout?: LayoutName,
): Targets {
  const given = folder ?? (here && meansHere(harness, layout) ? "." : undefined);
  const [named, own] = [given && realPath(given), folder === undefined];
  const found = own ? memoriesOf(harness).map(({ dir }) => realPath(dir)) : [];
  return { named, own, dirs: unique([...(named ? [named] : []), ...found]) };
}

/** The folder of each entry, and nothing for the one that finds the memory. */
export const entriesFor = ({ named, own }: Targets): (string | undefined)[] => [
  ...(named ? [named] : []),
  ...(own ? [undefined] : []),
];

/** The harnesses that have been run on this machine, or set up by us. */
export const presentHarnesses = (): KnownHarness[] =>
  HARNESSES.filter(({ name, home }) => existsSync(home()) || hasCopy(name));

export type HarnessChoice = HarnessName | "all";

export function harnessesIn(choice: string, folder: string | undefined): KnownHarness[] {
  if (choice !== "all") return [requireHarness(choice)];
  if (folder !== undefined) throw new DoctorError("--harness all takes no folder. For a folder, name one harness");
  const present = presentHarnesses();
  if (present.length > 0) return present;
  throw new DoctorError(`no harness has been run on this machine yet. Name one of: ${HARNESS_NAMES.join(", ")}`);
}
