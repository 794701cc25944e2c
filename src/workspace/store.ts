import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../git/repository.js";
import { digest } from "../util/digest.js";
import { writeAtomically } from "../util/files.js";
import { stateHome } from "../util/homes.js";

/** Where a memory's caches and reminder state go: apart from the installed hook, so that deleting them is harmless. */
export function statePath(name: string, dir: string, repository: Repository | undefined): string {
  if (repository) return join(repository.gitDir, "memfs-doctor-cache", `${digest(repository.prefix)}-${name}`);
  return join(stateHome(), `${digest(dir)}-${name}`);
}

/** Nothing if the file is missing or damaged, or was written under another `format`. */
export function readChecked(path: string, format: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const body = bytes.subarray(bytes.indexOf("\n") + 1);
    const header = bytes.toString("utf8", 0, bytes.length - body.length);
    return header === `${format} ${digest(body)}\n` ? body : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it worked. A full or read-only disk is no reason to fail. */
export function tryWrite(path: string, data: string | Buffer): boolean {
  try {
    writeAtomically(path, data, { flush: false, mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}

export function writeChecked(path: string, format: string, text: string): boolean {
  const body = Buffer.from(text);
  return tryWrite(path, Buffer.concat([Buffer.from(`${format} ${digest(body)}\n`), body]));
}

export function readState<T>(path: string, format: string): T | undefined {
  const json = readChecked(path, format);
  return json === undefined ? undefined : JSON.parse(json.toString());
}

export const writeState = (path: string, format: string, value: unknown): boolean =>
  writeChecked(path, format, JSON.stringify(value));
