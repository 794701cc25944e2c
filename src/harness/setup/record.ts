import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensureFile } from "../../util/files.js";
import { childProcess } from "../../util/lazy.js";
import { isInstalledCopy, programByPath } from "../../util/program.js";
import { realPath } from "../../util/real-path.js";
import type { Place } from "../harness.js";
import { listIn, readHarnessSettings } from "../values.js";
import { folderOfCopy } from "./copy.js";

/** What `install --harness` did outside the harness's own files. */
interface SetupRecord {
  /** The memories that it has dealt with. A git hook that the person removes from one is not put back. */
  memories: string[];
  keepLettaHook: boolean;
}

const fileOf = (harness: string): string => join(folderOfCopy(harness), "setup.json");

export function readSetupRecord(harness: string): SetupRecord {
  const { memories, keepLettaHook } = readHarnessSettings(fileOf(harness));
  return { memories: listIn(memories).map(String), keepLettaHook: keepLettaHook === true };
}

export const writeSetupRecord = (harness: string, record: SetupRecord): boolean =>
  ensureFile(fileOf(harness), `${JSON.stringify({ version: 1, ...record }, undefined, 2)}\n`);

/** Gives the git hook to each of these memories that has appeared since `install`. */
export function hookNewMemories(harness: string, places: readonly Place[]): void {
  if (!isInstalledCopy()) return;
  const record = readSetupRecord(harness);
  const [node = "", ...program] = programByPath();
  for (const dir of places.map((place) => realPath(place.dir))) {
    if (record.memories.includes(dir) || !existsSync(join(dir, ".git"))) continue;
    // In a process of its own, so that no other turn pays for loading the installer.
    const args = [...program, "install", ...(record.keepLettaHook ? ["--keep-letta-hook"] : []), dir];
    if (childProcess().spawnSync(node, args, { stdio: "ignore", windowsHide: true }).status !== 0) continue;
    record.memories.push(dir);
    writeSetupRecord(harness, record);
  }
}
