import { join } from "node:path";
import type { Command } from "./shell.js";

/** Set by the build: the folder of the bundles, which `install` copies. */
declare const BUNDLE_FOLDER: string;

export const bundleFolder = (): string => BUNDLE_FOLDER;

/** What an installed copy is started by. */
export const START = "start.cjs";

export const isInstalledCopy = (): boolean => process.argv[1]?.endsWith(START) ?? false;

/** This very program, for a shell that may not have it on its PATH. */
export const programByPath = (): Command => [
  process.execPath,
  join(BUNDLE_FOLDER, isInstalledCopy() ? START : "main.cjs"),
];

/** How a hint names this program. Whoever reads a hook's words has not typed its name, and may not have it. */
export const program = (): Command => (isInstalledCopy() ? programByPath() : ["memfs-doctor"]);
