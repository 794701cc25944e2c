import { requireHarness } from "../api/targets.js";
import { parseEvent } from "../harness/event.js";
import type { HookEvent } from "../harness/harness.js";
import type { KnownHarness } from "../harness/harnesses.js";
import { hookReply } from "../report/json.js";
import { orNothing } from "../util/errors.js";
import { hookInput } from "./hook-input.js";
import { errorText, print } from "./terminal.js";

export function answerHook(name: string, answer: (harness: KnownHarness, event: HookEvent) => string): 0 {
  // A hook that fails can cost the user a prompt, or the agent a write. Input that is no event is not a harness's.
  const call = orNothing(() => [requireHarness(name), parseEvent(requireHarness(name), hookInput())] as const);
  const tell = (error: unknown): void =>
    print(hookReply({ systemMessage: `memfs-doctor could not answer its hook: ${errorText(error)}` }));
  if (call) orNothing(() => print(answer(...call)), tell);
  return 0;
}
