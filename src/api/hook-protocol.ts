// Answers one call of a harness's hook: one JSON object with no extra keys, or nothing.
import { agentPlaces, sessionIn, startOf, subagentPlaces } from "../harness/event.js";
import type { Answer, HookEvent, Place } from "../harness/harness.js";
import type { KnownHarness } from "../harness/harnesses.js";
import { instructionPlaces } from "../harness/instructions.js";
import { hookNewMemories } from "../harness/setup/record.js";
import { hookReply } from "../report/json.js";
import { unique } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { watchInstructions } from "./instructions.js";
import { type Moment, type Reminder, type RemindOptions, remindAt } from "./remind.js";

export const paragraphs = (texts: readonly (string | undefined)[]): string | undefined =>
  unique(texts).filter(Boolean).join("\n\n") || undefined;

/** A plugin of the user's own names no event, and takes plain text. */
const takesPlainText = ({ hooks }: KnownHarness, { name }: HookEvent): boolean =>
  !name && hooks.setup.kind === "plugin";

export function replyTo(harness: KnownHarness, event: HookEvent, answer: Answer): string {
  const text = answer.reason ?? answer.context;
  if (takesPlainText(harness, event)) return text ? `${text}\n` : "";
  const { reply, guardEvent } = harness.hooks;
  const name = event.name ?? guardEvent;
  return text || answer.notice ? hookReply(reply(answer, { name, isToolCall: name === guardEvent })) : "";
}

/** Whether a notice would not reach the person from this event. */
export const isUnheard = ({ hooks }: KnownHarness, { name, writer }: HookEvent): boolean =>
  writer !== undefined || (hooks.noticeEvent !== undefined && hooks.noticeEvent !== name);

export function remindIn(
  { dir, layout, instructions }: Place,
  at: Moment["at"] | undefined,
  harness: KnownHarness,
  event: HookEvent,
  options: RemindOptions,
): Reminder {
  const { turnId, prompt, continued, writer } = event;
  const caller = { harness: harness.name, session: sessionIn(dir, harness, event), writer };
  const moment = at && {
    ...caller,
    at,
    turnId,
    prompt,
    continued,
    dropsEnd: harness.hooks.dropsEnd,
    layout,
    noticeLater: isUnheard(harness, event),
  };
  return remindAt(
    dir,
    instructions ? { layout: instructions } : { ...options, layout: layout ? undefined : options.layout },
    moment,
  );
}

export function answerTurn(
  harness: KnownHarness,
  event: HookEvent,
  named: string | undefined,
  options: RemindOptions,
): string {
  const { turnEvents, subagents, adoptsRepositories, afterTurnEvent } = harness.hooks;
  const subagentAt = subagents?.events[event.name ?? ""];
  const at = subagentAt ?? turnEvents[event.name ?? ""];
  // A background writer's turn may never be said to end, so none is begun.
  if ((!at && !takesPlainText(harness, event)) || (event.writer && at === "start")) return "";

  const places = (subagentAt ? subagentPlaces : agentPlaces)(harness, event, named);
  if (at === "start" && adoptsRepositories) orNothing(() => hookNewMemories(harness.name, places));
  // One memory that cannot be read is no reason to say nothing of the others.
  const reminders = places.map((place) => orNothing(() => remindIn(place, at, harness, event, options)));
  for (const place of at && !subagentAt && !named ? instructionPlaces(harness, startOf(harness, event)) : []) {
    const remind = (): Reminder => remindIn(place, at, harness, event, options);
    reminders.push(at && orNothing(() => watchInstructions(place, harness, at, remind)));
  }
  const [text, notice] = [
    paragraphs(reminders.map((each) => each?.text)),
    paragraphs(reminders.map((each) => each?.notice)),
  ];
  afterTurnEvent?.(event, at === "end" && !text);
  return replyTo(harness, event, { [at === "end" ? "reason" : "context"]: text, notice });
}
