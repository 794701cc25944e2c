import { mkdirSync } from "node:fs";
import { withLock } from "../journal/lock.js";
import { debug } from "../util/debug.js";
import { codeOf } from "../util/errors.js";
import { statePath } from "../workspace/indexed.js";

/** Lets one call at a time update a memory's reminder state. It would rather go on without the lock than fail. */
export function withStateLock<T>(dir: string, job: () => T): T {
  let hasStarted = false;
  try {
    const folder = statePath("reminder-lock", dir, undefined);
    mkdirSync(folder, { recursive: true });
    return withLock(folder, () => {
      hasStarted = true;
      return job();
    });
  } catch (error) {
    if (hasStarted) throw error;
    debug(() => `went on without the lock: ${codeOf(error) ?? "it is held"}`);
    return job();
  }
}
