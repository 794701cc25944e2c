// One call of a hook: what the harness says, and the memories that it concerns.
import { realPath } from "../util/real-path.js";
import type { HookEvent, Place } from "./harness.js";
import type { KnownHarness } from "./harnesses.js";
import { recordIn, textIn } from "./values.js";

export function eventIn({ hooks }: KnownHarness, json: unknown): HookEvent {
  const payload = recordIn(json);
  const text = (key: string): string | undefined => textIn(payload[key]);
  const event = {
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
  return { ...event, ...hooks.refine?.(event, payload) };
}

export const parseEvent = (harness: KnownHarness, input: string): HookEvent =>
  eventIn(harness, JSON.parse(input.trim() || "{}"));

export const startOf = ({ hooks }: KnownHarness, { cwd }: HookEvent): string => hooks.projectDir?.() ?? cwd;

/** The memories of the agent itself: the one that its entry names, or else those that its harness would use. */
export function agentPlaces(harness: KnownHarness, event: HookEvent, named: string | undefined): Place[] {
  const { hooks, placesIn, places } = harness;
  if (named) return [{ dir: named }, ...(hooks.companionsOf?.(named) ?? [])];
  if (hooks.setup.kind === "plugin") return [{ dir: event.cwd }];
  const all = [...(placesIn?.(startOf(harness, event)) ?? places()), ...(hooks.everywhere?.() ?? [])];
  return all.filter(({ ofAnother }) => !ofAnother);
}

export function subagentPlaces(harness: KnownHarness, event: HookEvent, named: string | undefined): Place[] {
  const places = event.subagent ? harness.hooks.subagents?.placesOf(event.subagent, startOf(harness, event)) : [];
  return (places ?? []).filter(({ dir }) => !named || realPath(dir) === realPath(named));
}

/** A sub-agent is a conversation of its own in its own memory. For what it does to another, its parent is told. */
export function sessionIn(dir: string, harness: KnownHarness, event: HookEvent): string {
  const isItsOwn = event.subagentId && subagentPlaces(harness, event, dir).length > 0;
  return isItsOwn ? `${event.session}/${event.subagentId}` : event.session;
}
