import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Liveness } from "../../install/runtime.js";
import { isWindows } from "../../util/system.js";
import { folderFrom, isSet, namesIn, readText } from "../folders.js";
import { disabled, type Harness, type HookEntry, type Place, type Reply, switchedOff, untrusted } from "../harness.js";
import { editTool, type FileTool, writeTool } from "../tools/edits.js";
import { patchTool } from "../tools/patch.js";
import { listIn, readHarnessSettings, recordIn, textIn } from "../values.js";
import { memoryTool } from "./memory-tool.js";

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
    fileTools: { memory: (input) => memoryTool(input, home()), write_file: writeTool, patch: patchOrEdit },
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
