// Files that can be rebuilt. One that is missing, damaged or in another format counts as nothing.

import { debug } from "./debug.js";
import { digest } from "./digest.js";
import { orNothing } from "./errors.js";
import { readIfPresent, writeAtomically } from "./files.js";

export function tryRead(path: string): string | undefined {
  const text = orNothing(() => readIfPresent(path));
  debug(() => `loaded ${text?.length ?? 0} bytes of state`);
  return text;
}

export function readState<T>(path: string, format: string): T | undefined {
  const [header, json = "", copy] = tryRead(path)?.split("\n") ?? [];
  // Version 0.2 wrote a checksum in the place of the copy.
  const isWhole = header === format ? json === copy : header === `${format} ${digest(Buffer.from(json))}`;
  return isWhole ? JSON.parse(json) : undefined;
}

/** Says whether it worked. A full or read-only disk is no reason to fail. */
export function tryWrite(path: string, data: string | Buffer): boolean {
  debug(() => `saved ${data.length} bytes of state`);
  return orNothing(() => writeAtomically(path, data, { flush: false, mode: 0o600 }) ?? true) ?? false;
}

/** It writes the text twice. To compare the two costs less than to work out a checksum, or to load one. */
export function writeState(path: string, format: string, value: unknown): boolean {
  const json = JSON.stringify(value);
  return tryWrite(path, `${format}\n${json}\n${json}`);
}
