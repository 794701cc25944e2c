import type { Liveness } from "../install/hook-status.js";
import { commandHooks } from "./command-hooks.js";
import { HARNESSES, type HarnessName } from "./harnesses.js";
import { lettaMod } from "./letta-mod.js";

/** How the reminder is set up in one harness. Without `dir`, an entry finds the memory at each turn. */
export interface ReminderSetup {
  /** The harness's file that it changes. */
  file: string;
  /** Fails before anything is written. The function that it returns writes, and says whether anything changed. */
  prepare(dir: string | undefined, options: readonly string[]): () => boolean;
  /** Removes the entries for one memory or, without `dir`, all of ours. Says whether there were any. */
  remove(dir: string | undefined): boolean;
  /** Nothing if there is no reminder for this memory. `isItsOwn` says that the harness would find it by itself. */
  status(dir: string, isItsOwn: boolean): Liveness | undefined;
}

export function reminderSetup(name: HarnessName): ReminderSetup {
  const { settings, events } = HARNESSES[name];
  return settings ? commandHooks(name, settings, Object.values(events)) : lettaMod();
}
