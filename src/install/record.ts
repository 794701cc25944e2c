import { join } from "node:path";
import { DoctorError, orNothing } from "../util/errors.js";
import { readIfPresent } from "../util/files.js";
import { shown } from "../util/text.js";
import { homeIn } from "./hook-paths.js";

/** What `install` did in a repository: all that is needed to write the hooks again, or to undo it. */
export interface InstallRecord {
  version: 1;
  /** The way from the top of the repository to each guarded memory. */
  prefixes: string[];
  keepLettaHook: boolean;
  /** The repository's own `core.hooksPath` from before, to put back. */
  previousHooksPath?: string | undefined;
  /** Where hooks ran from before, if not from `.git/hooks`. It can come from the global config. */
  userHooks?: string | undefined;
  /** Husky's pre-commit file, and which of its hooks we had to create. Husky then keeps `core.hooksPath`. */
  husky?: { file: string; created: boolean; alsoCreated?: string[] } | undefined;
  /** The Nodes that the scripts try. */
  nodes?: string[];
}

export const recordPath = (commonDir: string): string => join(homeIn(commonDir), "install.json");

export function readRecord(commonDir: string): InstallRecord | undefined {
  // If it is damaged, the health view calls the hook not installed, and a new install writes it again.
  const record: InstallRecord | undefined = orNothing(() => JSON.parse(readIfPresent(recordPath(commonDir)) ?? "null"));
  if (record && record.version > 1) {
    throw new DoctorError(`${shown(recordPath(commonDir))} is from a newer memfs-doctor. Upgrade this one`);
  }
  return Array.isArray(record?.prefixes) ? record : undefined;
}
