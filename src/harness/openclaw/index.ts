import { join } from "node:path";
import { broken, type Liveness } from "../../install/runtime.js";
import { orNothing } from "../../util/errors.js";
import { namesIn } from "../folders.js";
import { byDecision, type ConfigEntry, disabled, type Harness } from "../harness.js";
import { appending, editedAtOnce, editing, type FileTool, writeTool } from "../tools/edits.js";
import { patchTool } from "../tools/patch.js";
import { listIn, recordIn, valueAt } from "../values.js";
import { behindMounts, configFile, readConfig, stateDir, workspaces } from "./config.js";
import { activatePlugin, RUNTIMES } from "./plugin.js";
import { unloadedByOpenClaw } from "./unloaded.js";

const ID = "memfs-doctor";
const DAILY_NOTE = /\d{4}-\d\d-\d\d[^/]*\.md$/;

/** It also takes `edits` as JSON text, and one edit beside the path. */
const editTool: FileTool = (input) => {
  const edits = typeof input.edits === "string" ? orNothing(() => JSON.parse(input.edits as string)) : input.edits;
  return editing(input, (text) => editedAtOnce(text, [edits, input].flat()));
};

/** The flush before a compaction has a `write` of the same name and arguments that appends, to a daily note. */
const writeOrAppend: FileTool = (input, writer) =>
  writeTool(input).map((write) =>
    writer === "flush" && DAILY_NOTE.test(write.path)
      ? { ...write, quoted: true, apply: appending(`${input.content}`) }
      : write,
  );

const pluginSettings = (): Record<string, unknown> => recordIn(readConfig().plugins);

function entries(): ConfigEntry[] {
  const own = ["plugins", "entries", ID];
  // An allow list shuts out the plugins that it does not name, so we join one and never start one.
  const allowing = listIn(pluginSettings().allow).some((id) => id !== ID);
  return [
    { path: own, value: { enabled: true, hooks: { allowConversationAccess: true } } },
    ...(allowing ? [{ path: ["plugins", "allow"], value: ID, append: true }] : []),
  ];
}

function obstacle(part: "reminder" | "guard"): Liveness | undefined {
  const { enabled, allow, deny: denied, entries: all } = pluginSettings();
  const lacking = (what: string): Liveness => broken(`${configFile()} lacks ${what}`);
  const own = (...path: string[]): unknown => valueAt(all, ID, ...path);
  if (enabled === false) return disabled(`plugins.enabled is false in ${configFile()}`);
  if (listIn(denied).includes(ID)) return disabled(`plugins.deny names it in ${configFile()}`);
  if (own("enabled") !== true) return lacking("an entry that enables it");
  if (listIn(allow).length > 0 && !listIn(allow).includes(ID)) return lacking("its name in plugins.allow");
  if (part === "guard") return undefined;
  return own("hooks", "allowConversationAccess") === true ? undefined : lacking("its allowConversationAccess");
}

export const openclaw: Harness<"openclaw"> = {
  name: "openclaw",
  title: "OpenClaw",
  layout: "openclaw",
  home: stateDir,
  places: workspaces,
  leftBehind: () => namesIn(stateDir()).flatMap((name) => (/^workspace(-|$)/.test(name) ? join(stateDir(), name) : [])),
  unloaded: unloadedByOpenClaw,
  hooks: {
    turnEvents: { before_prompt_build: "start", before_agent_finalize: "end", tool_result: "tool" },
    dropsEnd: true,
    guardEvent: "before_tool_call",
    fileTools: { write: writeOrAppend, edit: editTool, apply_patch: patchTool },
    aliasesIn: (dir, { path }) => behindMounts(dir, path),
    shellTools: ["exec"],
    receipts: "later",
    reply: byDecision,
    advice: "If OpenClaw's gateway is running, restart it: openclaw gateway restart",
    setup: {
      kind: "plugin",
      modules: () => [join(stateDir(), "extensions", ID, "index.mjs")],
      exported: (activation) => `{ id: "${ID}", register: ${activation} }`,
      manifests: {
        "package.json": { name: `${ID}-openclaw`, private: true, openclaw: { extensions: ["./index.mjs"] } },
        "openclaw.plugin.json": {
          id: ID,
          activation: { onStartup: true },
          configSchema: { type: "object" },
          contracts: { agentToolResultMiddleware: RUNTIMES },
        },
      },
      config: { file: configFile, entries },
      activate: activatePlugin,
      obstacle,
    },
  },
};
