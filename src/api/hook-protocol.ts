// Answers one call of a harness's hook: one JSON object with no extra keys, or nothing.
import { agentPlaces, type HookEvent, sessionIn, subagentPlaces, takesPlainText } from "../harness/event.js";
import type { Place } from "../harness/harness.js";
import type { HookedHarness } from "../harness/harnesses.js";
import { hookNewMemories } from "../harness/setup/record.js";
import { hookReply } from "../report/json.js";
import { orNothing } from "../util/errors.js";
import { type RemindOptions, remindAt } from "./remind.js";

const joined = (texts: readonly (string | undefined)[]): string => texts.filter(Boolean).join("\n\n");

export function answerTurn(
  harness: HookedHarness,
  event: HookEvent,
  named: string | undefined,
  options: RemindOptions,
): string {
  const { turnEvents, subagents } = harness.hooks;
  const { name = "", turnId, prompt, continued } = event;
  const subagentAt = subagents?.events[name];
  const at = subagentAt ?? turnEvents[name];
  const isPlain = takesPlainText(harness, event);
  // What a background writer is told, the person's agent never sees.
  if ((!at && !isPlain) || event.writer) return "";

  const places = (subagentAt ? subagentPlaces : agentPlaces)(harness, event, named);
  if (at === "start" && harness.hooks.adoptsRepositories) orNothing(() => hookNewMemories(harness.name, places));
  // One memory that cannot be read is no reason to say nothing of the others.
  const reminders = places.map(({ dir, layout }: Place) =>
    orNothing(() =>
      remindAt(
        dir,
        { ...options, layout: layout ? undefined : options.layout },
        at && { at, harness: harness.name, session: sessionIn(dir, harness, event), turnId, prompt, continued, layout },
      ),
    ),
  );
  const text = joined(reminders.map((each) => each?.text));
  if (isPlain) return text && `${text}\n`;
  const notice = joined(reminders.map((each) => each?.notice));
  const forModel =
    at === "end"
      ? { decision: "block", reason: text }
      : { hookSpecificOutput: { hookEventName: name, additionalContext: text } };
  return text || notice ? hookReply({ ...(text ? forModel : {}), systemMessage: notice || undefined }) : "";
}
