import type { LayoutName } from "../layouts/index.js";
import type { Caps } from "../tree/origin.js";
import type { Commit } from "./tools/commits.js";
import type { FileTool } from "./tools/edits.js";

/** Where a harness keeps a memory, or would keep one. */
export interface Place {
  dir: string;
  /** Only if it is not the harness's usual one. The person's `--layout` then does not apply to it. */
  layout?: LayoutName | undefined;
  /** The agent or sub-agent whose memory it is. */
  name?: string | undefined;
  /** Finds the project's folder, which may be gone. */
  project?: (() => string | undefined) | undefined;
  /** Only those that the user's config sets. */
  caps?: Caps | undefined;
}

export interface Liveness {
  live: boolean;
  /** `install --harness` cures the first three. For the others, `note` says what to do. */
  reason?: "not-installed" | "outdated" | "broken" | "untrusted" | "disabled" | undefined;
  note?: string | undefined;
}

export const LIVE: Liveness = { live: true };
export const NOT_INSTALLED: Liveness = { live: false, reason: "not-installed", note: "not installed" };
export const broken = (note: string): Liveness => ({ live: false, reason: "broken", note });
export const disabled = (note: string): Liveness => ({ live: false, reason: "disabled", note });

/** One of our entries in a harness's settings, with its position there. */
export interface HookEntry {
  event: string;
  group: number;
  index: number;
  matcher: string | undefined;
  hook: Record<string, unknown>;
}

/** For a harness that runs commands named in a JSON file. */
export interface CommandHooks {
  kind: "commands";
  file(): string;
  dialect: "json" | "jsonc";
  /** Ten seconds, in its unit. */
  timeout: number;
  /** How it starts a hook on Windows. */
  onWindows: "arguments" | "powershell";
  /** Why it would skip this entry, in this project. */
  obstacle(entry: HookEntry, project: string | undefined): Liveness | undefined;
}

/** A value that a plugin needs in its harness's config. With `append`, it joins the list at that path. */
export interface ConfigEntry {
  path: string[];
  value: unknown;
  append?: boolean;
}

/** What a plugin asks of us. Neither call throws. */
export interface Doctor {
  remind(event: string, dir: string, fields: Caller): Promise<Answer>;
  guard(dir: string, call: Caller & { cwd: string; tool_name: string; tool_input: unknown }): Promise<Answer>;
}

export interface Caller {
  session_id: string;
  turn_id?: string | undefined;
  writer?: string | undefined;
}

export interface Answer {
  /** Why the call is refused, or the turn must go on. */
  reason?: string | undefined;
  /** More for the model to know. */
  context?: string | undefined;
  /** For the person. */
  notice?: string | undefined;
}

/** For a harness that loads a module of ours, which then speaks the command hooks' protocol on its behalf. */
export interface Plugin {
  kind: "plugin";
  /** Where the module goes. The others are places that an earlier install may have used. */
  modules(): [string, ...string[]];
  /** The module's default export, around our function that takes the harness's API. */
  exported(activate: string): string;
  /** JSON files beside the module, in a folder that is then ours. */
  manifests?: Record<string, unknown>;
  config?: { file(): string; entries(): ConfigEntry[] };
  activate(api: never, doctor: Doctor): unknown;
  obstacle(part: "reminder" | "guard"): Liveness | undefined;
}

/** How the reminder and the guard reach a harness. */
export interface Hooks {
  /** Its names for the start of a turn, the end, and the moment after a tool. */
  turnEvents: Record<string, "start" | "end" | "tool">;
  /** The same for its sub-agents, and the memories that one of them may have. */
  subagents?: { events: Record<string, "start" | "end">; placesOf(name: string, project: string): Place[] };
  /** The folder that the conversation started in, where an event's `cwd` may have moved on. */
  projectDir?(): string | undefined;
  /** The other memories of the agent that has this one. */
  companionsOf?(dir: string): Place[];
  guardEvent: string;
  fileTools: Record<string, FileTool>;
  /** The files in a memory that it may take a path for, though the path leads elsewhere. */
  aliasesIn?(dir: string, write: { path: string; cwd: string; quoted: boolean | undefined }): string[];
  /** Only for a harness whose agent runs no git hook: its shell tool, and the commits in a call of it. */
  shell?: { tool: string; commitsIn(input: Record<string, unknown>, cwd: string): Commit[] };
  /** The reply that refuses a tool call. Silence leaves the call to the harness's own permissions. */
  refusal(reason: string): object;
  setup: CommandHooks | Plugin;
  /** Whether a memory that first appears after `install` gets the git hook. */
  adoptsRepositories?: boolean;
  /** What the person should know after `install`. */
  advice?: string;
}

/** All that we know of one harness. */
export interface Harness<Name extends string = string> {
  name: Name;
  title: string;
  layout: LayoutName;
  /** Its places on this machine. It looks into no project. */
  places(): Place[];
  /** The places of a conversation that starts in this folder, the main one first. By default, `places`. */
  placesIn?(project: string): Place[];
  /** The place that holds a path, told from the path alone. */
  placeOf?(path: string): Place | undefined;
  hooks?: Hooks;
}
