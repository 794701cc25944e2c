import { writeSync } from "node:fs";

/** With `MEMFS_DOCTOR_DEBUG=1`, prints a line to stderr. It must hold no secret. */
export function debug(line: () => string): void {
  if (process.env.MEMFS_DOCTOR_DEBUG) writeSync(2, `memfs-doctor debug: ${line()}\n`);
}
