import { chmodSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessMissing } from "./errors.js";

export const readIfPresent = (path: string): string | undefined => unlessMissing(() => readFileSync(path, "utf8"));

/** The name of what a killed `writeAtomically` leaves behind, with its process id. */
export const TEMPORARY_FILE = /(?:^|\/)\.memfs-doctor-(\d+)\.tmp$/;

interface WriteOptions {
  mode?: number;
  /** Fail if the path exists. */
  exclusive?: boolean;
  /** Wait for the disk. Off for files that can be rebuilt. */
  flush?: boolean;
  /** Runs when only the final rename is left, and may throw to call the write off. */
  confirm?: () => void;
}

/** A reader, or a crash, sees the old file or the new one and never a part. */
export function writeAtomically(path: string, data: string | Buffer, options: WriteOptions = {}): void {
  const { mode, exclusive = false, flush = true, confirm } = options;
  const temporary = join(dirname(path), `.memfs-doctor-${process.pid}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    rmSync(temporary, { force: true });
    writeFileSync(temporary, data, { flag: "wx", flush, mode });
    if (mode !== undefined) chmodSync(temporary, mode);
    confirm?.();
    if (exclusive) linkSync(temporary, path);
    else renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Writes only what differs, and says whether it did. */
export function ensureFile(path: string, text: string, mode?: number): boolean {
  if (readIfPresent(path) === text) {
    if (mode !== undefined) chmodSync(path, mode);
    return false;
  }
  writeAtomically(path, text, { mode });
  return true;
}
