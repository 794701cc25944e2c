// Files that can be rebuilt. One that is missing, damaged or in another format counts as nothing.
import { readFileSync } from "node:fs";
import { digest } from "./digest.js";
import { orNothing } from "./errors.js";
import { writeAtomically } from "./files.js";

export function readState<T>(path: string, format: string): T | undefined {
  const bytes = orNothing(() => readFileSync(path));
  const body = bytes?.subarray(bytes.indexOf("\n") + 1);
  const header = body && bytes?.toString("utf8", 0, bytes.length - body.length);
  return body && header === `${format} ${digest(body)}\n` ? JSON.parse(body.toString()) : undefined;
}

/** Says whether it worked. A full or read-only disk is no reason to fail. */
export const tryWrite = (path: string, data: string | Buffer): boolean =>
  orNothing(() => writeAtomically(path, data, { flush: false, mode: 0o600 }) ?? true) ?? false;

export function writeState(path: string, format: string, value: unknown): boolean {
  const body = Buffer.from(JSON.stringify(value));
  return tryWrite(path, Buffer.concat([Buffer.from(`${format} ${digest(body)}\n`), body]));
}
