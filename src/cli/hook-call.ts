import { requireHarness } from "../api/targets.js";
import { type HookEvent, parseEvent } from "../harness/event.js";
import type { HookedHarness } from "../harness/harnesses.js";
import { hookInput } from "./hook-input.js";
import { print } from "./terminal.js";

export function answerHook(name: string, answer: (harness: HookedHarness, event: HookEvent) => string): 0 {
  try {
    print(answer(requireHarness(name), parseEvent(hookInput())));
  } catch {
    // A hook that fails can cost the user a prompt, or the agent a write. The health view shows what is wrong.
  }
  return 0;
}
