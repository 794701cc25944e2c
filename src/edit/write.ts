import { rmSync } from "node:fs";
import { join } from "node:path";
import { isWritable, readFromDisk, statOf } from "../tree/disk.js";
import { codeOf, DoctorError, messageOf } from "../util/errors.js";
import { TEMPORARY_FILE, writeAtomically } from "../util/files.js";
import type { Plan } from "./plan.js";

export interface Outcome {
  written: string[];
  skipped: { path: string; reason: string }[];
}

/** Carries out a plan. Every step leaves each word on the disk: a moved file is written before it is removed. */
export function writePlan(dir: string, { original, changes, moves }: Plan): Outcome {
  const outcome: Outcome = { written: [], skipped: [] };
  const confirmUnchanged = (path: string): void => {
    const read = original.document(path)?.bytes;
    const intact = isWritable(dir, path, read !== undefined) && (!read || readFromDisk(dir, path)?.bytes.equals(read));
    if (!intact) throw new DoctorError("it changed while fix was running");
  };
  const attempt = (path: string, step: () => void): void => {
    try {
      step();
      outcome.written.push(path);
    } catch (error) {
      // The rest of a system error names our scratch file, which would only confuse.
      outcome.skipped.push({ path, reason: messageOf(error).split(",")[0] ?? "" });
    }
  };
  const write = (path: string, bytes: Buffer): void => {
    const source = moves.get(path) ?? path;
    const confirm = (): void => {
      for (const each of new Set([path, source])) confirmUnchanged(each);
    };
    confirm();
    const mode = statOf(dir, source)?.mode;
    writeAtomically(join(dir, path), bytes, { mode: mode && mode & 0o777, exclusive: !original.has(path), confirm });
  };

  // New files come first, so that no link points at nothing if we are stopped half way.
  const inOrder = [...changes].sort(([a], [b]) => Number(original.has(a)) - Number(original.has(b)));
  for (const [path, bytes] of inOrder) if (bytes) attempt(path, () => write(path, bytes));
  // While any write is outstanding, a link may still lead to the old place.
  for (const from of outcome.skipped.length > 0 ? [] : moves.values()) {
    attempt(from, () => {
      confirmUnchanged(from);
      rmSync(join(dir, from));
    });
  }
  return outcome;
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Removes the scratch copies that a killed run left among the memory files. */
export function removeLeftovers(dir: string, paths: readonly string[]): void {
  for (const path of paths) {
    const owner = TEMPORARY_FILE.exec(path)?.[1];
    if (owner && !isRunning(Number(owner))) rmSync(join(dir, path), { force: true });
  }
}
