import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Repository } from "../git/repository.js";
import { writeAtomically } from "../util/files.js";
import { BUILD_ID } from "../version.js";

/** FNV-1a. Loading `node:crypto` would cost more than all our hashing, and nothing here must resist an attacker. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Where a memory's caches and reminder state go: apart from the installed hook, so that deleting them is harmless. */
export function statePath(name: string, dir: string, repository: Repository | undefined): string {
  if (repository) return join(repository.gitDir, "memfs-doctor-cache", `${digest(repository.prefix)}-${name}`);
  const root = process.env.XDG_STATE_HOME || join(homedir(), ".local", "state");
  return join(root, "memfs-doctor", `${digest(dir)}-${name}`);
}

/** Nothing if the file is missing, damaged or from another build. */
export function readState<T>(path: string): T | undefined {
  try {
    const [checksum, json = ""] = readFileSync(path, "utf8").split("\n");
    return checksum === digest(BUILD_ID + json) ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it worked. A full or read-only disk is no reason to fail. */
export function tryWrite(path: string, data: string | Buffer): boolean {
  try {
    writeAtomically(path, data, { flush: false });
    return true;
  } catch {
    return false;
  }
}

export function writeState(path: string, value: unknown): boolean {
  const json = JSON.stringify(value);
  return tryWrite(path, `${digest(BUILD_ID + json)}\n${json}\n`);
}
