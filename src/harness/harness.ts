import type { Liveness } from "../install/runtime.js";
import type { LayoutName } from "../layouts/index.js";
import type { Layout } from "../layouts/layout.js";
import type { Caps } from "../tree/capabilities.js";
import type { FileTool } from "./tools/edits.js";
import { settingsAt } from "./values.js";

/** Where a harness keeps a memory, or would keep one. */
export interface Place {
  dir: string;
  /** Only if it is not the harness's usual one. The person's `--layout` then does not apply to it. */
  layout?: LayoutName | undefined;
  /** Set if its instruction files are all of the memory. */
  instructions?: Layout | undefined;
  /** The agent or sub-agent whose memory it is. */
  name?: string | undefined;
  /** Set if the agent of a conversation does not load it, as with a sub-agent's. */
  ofAnother?: boolean | undefined;
  /** Finds the project's folder, which may be gone. */
  project?: (() => string | undefined) | undefined;
  /** The memory that the harness would stop loading if this folder were made. */
  displaces?: string | undefined;
  /** Only those that the user's config sets. */
  caps?: Caps | undefined;
}

export const LIVE: Liveness = { live: true };
export const NOT_INSTALLED: Liveness = { live: false, reason: "not-installed", note: "not installed" };
export const untrusted = (note: string): Liveness => ({ live: false, reason: "untrusted", note });
export const disabled = (note: string): Liveness => ({ live: false, reason: "disabled", note });

/** For a harness with this setting, of which the first value counts. */
export const allHooksOff = (files: readonly string[]): Liveness | undefined => {
  const [setting] = settingsAt(files, "disableAllHooks");
  return setting?.value === true ? disabled(`disableAllHooks is set in ${setting.file}`) : undefined;
};

/** One of our entries in a harness's settings, with its position there. */
export interface HookEntry {
  event: string;
  group: number;
  index: number;
  matcher: string | undefined;
  hook: Record<string, unknown>;
}

/** For a harness that runs commands named in its settings. */
export interface CommandHooks {
  kind: "commands";
  /** A harness with profiles has a file for each memory. */
  file(memory?: string): string;
  dialect: "json" | "jsonc" | "yaml";
  /** Set where an event has a list of hooks, and not of groups of them. */
  flat?: boolean;
  /** Ten seconds, in its unit. */
  timeout: number;
  /** How it starts a hook on Windows. With "words", it splits the command by itself on every system. */
  onWindows: "arguments" | "powershell" | "named-powershell" | "words";
  /** Set where the shell tool has entries of its own: one for each rule by which the harness filters commands. */
  shellFilters?: readonly (string | undefined)[];
  /** How the events end that need no answer, for which no Node is then started. */
  idleEnding?: string;
  /** Why it would skip this entry, in this project. */
  obstacle(entry: HookEntry, project: string | undefined, file: string): Liveness | undefined;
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
  /** Set if it does not go on with a turn that has used a tool. */
  dropsEnd?: boolean;
  /** The same events for its sub-agents, and the memories that one of them may have. */
  subagents?: { events: Record<string, "start" | "end">; placesOf(name: string, project: string): Place[] };
  /** The folder that the conversation started in, where an event's `cwd` may have moved on. */
  projectDir?(): string | undefined;
  /** The other memories of the agent that has this one. */
  companionsOf?(dir: string): Place[];
  /** The memories that it loads in every project. */
  everywhere?(): Place[];
  /** What its own fields say of an event. */
  refine?(event: HookEvent, payload: Record<string, unknown>): Partial<HookEvent>;
  /** Told of each start and end of a turn that we have answered. */
  afterTurnEvent?(event: HookEvent, isOver: boolean): void;
  guardEvent: string;
  fileTools: Record<string, FileTool>;
  /** The files in a memory that it may take a path for, though the path leads elsewhere. */
  aliasesIn?(dir: string, write: { path: string; cwd: string; quoted: boolean | undefined }): string[];
  shellTools: readonly string[];
  /** Set if its agent's shell runs no git hook. The guard then judges the commits in a command. */
  skipsGitHooks?: boolean;
  /** Set where the guard's answer cannot add to an allowed call. A receipt then waits for the reminder's next call. */
  receipts?: "later";
  afterToolEvent?: string;
  /** Set where only one event's notice reaches the person. */
  noticeEvent?: string;
  /** Silence leaves a call to the harness's own permissions. */
  reply: Reply;
  setup: CommandHooks | Plugin;
  /** Whether a memory that first appears after `install` gets the git hook. */
  adoptsRepositories?: boolean;
  /** What the person should know after `install`. */
  advice?: string;
}

/** Why a memory does not reach the model. */
export interface Unloaded {
  problem: string;
  advice: string;
  /** Those of our command that helps. */
  args?: string[] | undefined;
  /** Set if this memory is loaded, and something beside it is not. */
  partly?: boolean;
}

export const switchedOff = (why: string, advice: string): Unloaded => ({
  problem: `the agent does not load it, since ${why}`,
  advice,
});

interface Instructions {
  /** The files in its own folder, and those in each of `folders`. */
  user: readonly string[];
  project: readonly string[];
  /** The names that its settings give them instead. */
  renamed?(cwd: string | undefined): string[] | undefined;
  /** Set if a file can bring in another with `@path`. */
  imports?: boolean;
  /** Outermost first. */
  folders(cwd: string): string[];
  /** Set if it takes only one file from a folder. */
  takesFirst?: boolean;
  /** Of the project's files that there are, those that it loads. */
  chosen?(paths: string[], cwd: string): string[];
  /** The bytes that it takes of a project's files together. */
  cap?(): number;
}

/** All that we know of one harness. */
export interface Harness<Name extends string = string> {
  name: Name;
  title: string;
  layout: LayoutName;
  /** Its own folder, which is there once it has been run. */
  home(): string;
  /** Its places on this machine. It looks into no project. */
  places(): Place[];
  /** The places of a conversation that starts in this folder, the main one first. By default, `places`. */
  placesIn?(project: string): Place[];
  /** The place that holds a path, told from the path alone. */
  placeOf?(path: string): Place | undefined;
  /** Folders that it would use with another config. */
  leftBehind?(): string[];
  unloaded?(dir: string, project: string | undefined): Unloaded[];
  instructions?: Instructions;
  hooks: Hooks;
}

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

/** An answer to an event, with no key that the harness does not know. A `reason` refuses a call or continues a turn. */
export type Reply = (answer: Answer, event: { name: string; isToolCall: boolean }) => object;

const withContext = (hookEventName: string, additionalContext: string | undefined): object =>
  additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : {};

export const byDecision: Reply = ({ reason, context, notice }, { name, isToolCall }) => ({
  ...(reason ? { decision: isToolCall ? "deny" : "block", reason } : withContext(name, context)),
  systemMessage: notice,
});

export const byPermission: Reply = (answer, event) =>
  answer.reason && event.isToolCall
    ? {
        hookSpecificOutput: {
          hookEventName: event.name,
          permissionDecision: "deny",
          permissionDecisionReason: answer.reason,
        },
        systemMessage: answer.notice,
      }
    : byDecision(answer, event);
