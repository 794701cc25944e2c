import type { Liveness } from "../install/hook-status.js";
import type { HarnessName } from "./harnesses.js";
import { harnessStatuses } from "./status.js";

export const reminderSetup = (name: HarnessName) => ({
  status(dir: string, _isItsOwn: boolean): Liveness | undefined {
    const found = harnessStatuses(dir).find(({ harness }) => harness === name)?.reminder;
    return found && found.reason !== "not-installed" ? { live: found.live, note: found.note } : undefined;
  },
});
