import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

export const isWindows = process.platform === "win32";

/** Where PATH has a file of this name. The current folder does not count. */
export function findOnPath(name: string): string | undefined {
  // On Windows, an entry may stand in quotes.
  const folders = (process.env.PATH ?? "").split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  return folders
    .filter(isAbsolute)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

export const pause = (milliseconds: number): void =>
  void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/** Milliseconds since this process started. Not `performance.now`, whose first use loads a module. */
export const elapsed = (): number => process.uptime() * 1000;
