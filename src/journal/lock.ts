import { closeSync, openSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { isRunning } from "../edit/write.js";
import { codeOf, DoctorError } from "../util/errors.js";
import { readIfPresent, removeFile } from "../util/files.js";
import { elapsed, pause } from "../util/system.js";

const MAX_WAIT = 5000;
const POLL = 5;

/** After this long, the process with the holder's id is another. A holder writes its id at once. */
const MAX_AGE = 60_000;
const MAX_AGE_WITHOUT_ID = 1000;

function isAbandoned(lock: string): boolean {
  const holder = Number(readIfPresent(lock));
  // A clock that was set back leaves a lock in the future.
  const age = Math.abs(Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()));
  return holder > 0 ? !isRunning(holder) || age > MAX_AGE : age > MAX_AGE_WITHOUT_ID;
}

function tryLock(lock: string): number | undefined {
  try {
    return openSync(lock, "wx", 0o600);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    if (isAbandoned(lock)) removeFile(lock);
    else pause(POLL);
    return undefined;
  }
}

/** Lets writers take turns. Should two ever get in together, git refuses the second, and nothing is damaged. */
export function withLock<T>(journal: string, job: () => T): T {
  const lock = join(journal, "writer");
  const deadline = elapsed() + MAX_WAIT;
  let descriptor = tryLock(lock);
  while (descriptor === undefined) {
    if (elapsed() > deadline) throw new DoctorError("another process is holding the journal");
    descriptor = tryLock(lock);
  }
  try {
    writeSync(descriptor, String(process.pid));
    return job();
  } finally {
    closeSync(descriptor);
    removeFile(lock);
  }
}
