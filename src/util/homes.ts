import { homedir } from "node:os";
import { join } from "node:path";

const ownFolder = (variable: string, otherwise: string): string =>
  join(process.env[variable] || join(homedir(), ".local", otherwise), "memfs-doctor");

/** For what the user would miss: journals, pinned layouts and the installed copies of the program. */
export const dataHome = (): string => ownFolder("XDG_DATA_HOME", "share");

/** For what can be deleted at any time. */
export const stateHome = (): string => ownFolder("XDG_STATE_HOME", "state");
