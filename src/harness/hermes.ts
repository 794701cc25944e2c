import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Liveness } from "../install/runtime.js";
import { isWindows } from "../util/system.js";
import { folderFrom, isSet, namesIn, readText } from "./folders.js";
import { disabled, type Harness, type HookEntry, type Place, type Reply, switchedOff, untrusted } from "./harness.js";
import { editTool, type FileTool, type FileWrite, keepingLineEnds, writeTool } from "./tools/edits.js";
import { patchTool } from "./tools/patch.js";
import { listIn, readHarnessSettings, recordIn, textIn } from "./values.js";

const SEPARATOR = "\n§\n";
const LIMIT_KEYS = { "MEMORY.md": "memory_char_limit", "USER.md": "user_char_limit" };
const SWITCHES = { "MEMORY.md": "memory_enabled", "USER.md": "user_profile_enabled" };

const usualHome = (): string =>
  isWindows ? join(folderFrom("LOCALAPPDATA", join(homedir(), "AppData/Local")), "hermes") : join(homedir(), ".hermes");

const home = (): string => folderFrom("HERMES_HOME", usualHome());
const configIn = (folder: string): string => join(folder, "config.yaml");

/** A few plain values are all that a hook needs of its YAML, which does not justify loading a parser. */
function memorySetting(folder: string, key: string): string | undefined {
  const section = /^memory:.*(?:\r?\n(?:[ \t#].*)?)*/m.exec(readText(configIn(folder)))?.[0] ?? "";
  return new RegExp(`^[^#\\n]*\\b${key}:[ \\t]*["']?(\\w+)`, "m").exec(section)?.[1];
}

function placeIn(folder: string, name?: string): Place {
  const limits = Object.entries(LIMIT_KEYS)
    .map(([file, key]) => [file, Number(memorySetting(folder, key)?.replaceAll("_", ""))])
    .filter(([, limit]) => limit);
  return { dir: join(folder, "memories"), name, ofAnother: !!name, caps: { byPath: Object.fromEntries(limits) } };
}

function obstacle({ event, hook }: HookEntry, _project: unknown, config: string): Liveness | undefined {
  if (isSet("HERMES_SAFE_MODE")) return disabled("HERMES_SAFE_MODE is set");
  const acceptsAll = /^hooks_auto_accept:[ \t]*["']?(true|yes|on|1)\b/im.test(readText(config));
  const approvals = listIn(readHarnessSettings(join(dirname(config), "shell-hooks-allowlist.json")).approvals).map(
    recordIn,
  );
  const isApproved = approvals.some((each) => each.event === event && each.command === hook.command);
  if (isApproved || acceptsAll || isSet("HERMES_ACCEPT_HOOKS")) return undefined;
  return untrusted("Hermes skips it until you agree: start hermes in a terminal, and accept its hooks");
}

/** No hook can show the person a line, so the agent is asked to. */
const reply: Reply = ({ reason, context, notice }) =>
  reason
    ? { decision: "block", reason }
    : { context: [context, notice && `Pass this on to the user: ${notice}`].filter(Boolean).join("\n\n") };

function applied(entries: string[], operation: Record<string, unknown>): string[] {
  const [old, fresh] = [operation.old_text, operation.content ?? operation.new_text].map((each) =>
    textIn(each)?.trim(),
  );
  const at = old && operation.action !== "add" ? entries.findIndex((entry) => entry.includes(old)) : -1;
  const added = fresh && operation.action !== "remove" ? [fresh] : [];
  // New text whose place we cannot find is judged as an entry of its own.
  if (at < 0) return [...entries, ...added];
  const patched = entries[at]?.replace(old as string, () => fresh ?? "") as string;
  return entries.toSpliced(at, 1, ...(operation.action === "patch" ? [patched] : added));
}

/** Its own `memory` tool adds, replaces and removes whole entries. */
function memoryTool(input: Record<string, unknown>): FileWrite[] {
  const operations = listIn(input.operations).length > 0 ? listIn(input.operations).map(recordIn) : [input];
  const change = (text: string): string => {
    const entries = text.split(SEPARATOR).map((entry) => entry.trim());
    return operations.reduce(applied, entries.filter(Boolean)).join(SEPARATOR);
  };
  const path = join(home(), "memories", input.target === "user" ? "USER.md" : "MEMORY.md");
  // An entry is one fact, and the call names it.
  return [{ path, quoted: true, apply: (text) => keepingLineEnds(text, change) }];
}

const patchOrEdit: FileTool = (input) => (input.mode === "patch" ? patchTool({ input: input.patch }) : editTool(input));

export const hermes: Harness<"hermes"> = {
  name: "hermes",
  title: "Hermes Agent",
  layout: "hermes",
  home,
  places() {
    const profiles = join(home(), "profiles");
    return [placeIn(home()), ...namesIn(profiles).map((name) => placeIn(join(profiles, name), name))];
  },
  unloaded: (dir) =>
    Object.entries(SWITCHES)
      .filter(
        ([file, key]) =>
          existsSync(join(dir, file)) && /^(false|no|off)$/i.test(memorySetting(dirname(dir), key) ?? ""),
      )
      .map(([, key]) => switchedOff(`memory.${key} is false in ${configIn(dirname(dir))}`, "Set it to true.")),
  hooks: {
    // `pre_verify` fires only if a file tool has changed something. `on_session_end` ends every turn, and only observes.
    turnEvents: { pre_llm_call: "start", pre_verify: "end", on_session_end: "end" },
    refine: ({ name }, { extra }) => ({
      turnId: textIn(recordIn(extra).turn_id),
      continued: name === "on_session_end",
    }),
    guardEvent: "pre_tool_call",
    fileTools: { memory: memoryTool, write_file: writeTool, patch: patchOrEdit },
    shellTools: ["terminal"],
    receipts: "later",
    noticeEvent: "pre_llm_call",
    reply,
    setup: {
      kind: "commands",
      file: (memory) =>
        configIn(memory && basename(dirname(dirname(memory))) === "profiles" ? dirname(memory) : home()),
      dialect: "yaml",
      flat: true,
      timeout: 10,
      onWindows: "words",
      obstacle,
    },
  },
};
