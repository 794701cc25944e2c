// One call of a hook: what the harness says, and the memories that it concerns.
import { realPath } from "../util/real-path.js";
import type { Place } from "./harness.js";
import type { HookedHarness } from "./harnesses.js";
import { recordIn, textIn } from "./values.js";

export interface HookEvent {
  name: string | undefined;
  cwd: string;
  session: string;
  turnId: string | undefined;
  prompt: string | undefined;
  continued: boolean;
  subagent: string | undefined;
  subagentId: string | undefined;
  /** The harness's background writer that the event comes from, if not from the person's agent. */
  writer: string | undefined;
  tool: string;
  input: Record<string, unknown>;
}

export function eventIn(json: unknown): HookEvent {
  const payload = recordIn(json);
  const text = (key: string): string | undefined => textIn(payload[key]);
  return {
    name: text("hook_event_name"),
    cwd: text("cwd") ?? process.cwd(),
    session: text("session_id") ?? "",
    turnId: text("turn_id") ?? text("prompt_id"),
    prompt: text("prompt"),
    continued: payload.stop_hook_active === true,
    subagent: text("agent_type"),
    subagentId: text("agent_id"),
    writer: text("writer"),
    tool: text("tool_name") ?? "",
    input: recordIn(payload.tool_input),
  };
}

export const parseEvent = (input: string): HookEvent => eventIn(JSON.parse(input.trim() || "{}"));

/** A plugin of the user's own names no event, and takes plain text. */
export const takesPlainText = ({ hooks }: HookedHarness, { name }: HookEvent): boolean =>
  !name && hooks.setup.kind === "plugin";

const projectOf = ({ hooks }: HookedHarness, { cwd }: HookEvent): string => hooks.projectDir?.() ?? cwd;

/** The memories of the agent itself: the one that its entry names, or else those that its harness would use. */
export function agentPlaces(harness: HookedHarness, event: HookEvent, named: string | undefined): Place[] {
  const { hooks, placesIn, places } = harness;
  if (named) return [{ dir: named }, ...(hooks.companionsOf?.(named) ?? [])];
  if (hooks.setup.kind === "plugin") return [{ dir: event.cwd }];
  return (placesIn?.(projectOf(harness, event)) ?? places()).slice(0, 1);
}

export function subagentPlaces(harness: HookedHarness, event: HookEvent, named: string | undefined): Place[] {
  const places = event.subagent ? harness.hooks.subagents?.placesOf(event.subagent, projectOf(harness, event)) : [];
  return (places ?? []).filter(({ dir }) => !named || realPath(dir) === realPath(named));
}

/** A sub-agent is a conversation of its own in its own memory. For what it does to another, its parent is told. */
export function sessionIn(dir: string, harness: HookedHarness, event: HookEvent): string {
  const isItsOwn = event.subagentId && subagentPlaces(harness, event, dir).length > 0;
  return isItsOwn ? `${event.session}/${event.subagentId}` : event.session;
}
