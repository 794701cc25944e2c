import { HARNESSES, type HarnessName } from "../harness/harnesses.js";
import { type RemindOptions, remindAt } from "../remind/remind.js";
import { jsonText } from "../report/json.js";
import { isRecord } from "../util/collections.js";

const textIn = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

/** Answers one call of a harness's hook: one JSON object with no extra keys, or nothing. */
export function answerHook(name: HarnessName, input: string, dir: string | undefined, options: RemindOptions): string {
  const { events, memoryFor, settings } = HARNESSES[name];
  const json: unknown = input.trim() ? JSON.parse(input) : {};
  const payload = isRecord(json) ? json : {};
  const cwd = textIn(payload.cwd) ?? process.cwd();
  const memory = dir ?? (memoryFor ? memoryFor(cwd) : cwd);
  if (!memory) return "";

  const event = textIn(payload.hook_event_name);
  if (!event && !settings) {
    // A mod of the user's own sends no event, and takes plain text.
    const { text } = remindAt(memory, options);
    return text && `${text}\n`;
  }
  if (event !== events.start && event !== events.end) return "";
  const { text, notice } = remindAt(memory, options, {
    at: event === events.start ? "start" : "end",
    session: textIn(payload.session_id) ?? "",
    turnId: textIn(payload.turn_id) ?? textIn(payload.prompt_id),
    prompt: textIn(payload.prompt),
    continued: payload.stop_hook_active === true,
  });
  const forModel =
    event === events.start
      ? { hookSpecificOutput: { hookEventName: event, additionalContext: text } }
      : { decision: "block", reason: text };
  return text || notice ? jsonText({ ...(text ? forModel : {}), systemMessage: notice }, 0) : "";
}
