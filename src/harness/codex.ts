import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import type { Liveness } from "../install/runtime.js";
import { INSTRUCTION_FILES } from "../layouts/instructions.js";
import { orNothing } from "../util/errors.js";
import { crypto, toml } from "../util/lazy.js";
import { realPath } from "../util/real-path.js";
import { folderFrom, namesIn, readText } from "./folders.js";
import {
  byPermission,
  disabled,
  type Harness,
  type HookEntry,
  type Place,
  switchedOff,
  type Unloaded,
  untrusted,
} from "./harness.js";
import { downFromRoot } from "./instructions.js";
import { patchTool } from "./tools/patch.js";
import { recordIn, valueAt } from "./values.js";

const home = (): string => folderFrom("CODEX_HOME", join(homedir(), ".codex"));

const FOLDERS = { v1: "memories", v2: "memories_v2" };
const DOC_BYTES = 32_768;
const DEFAULT_TIMEOUT = 600;

const configFile = (): string => join(home(), "config.toml");
const readToml = (file: string): unknown => orNothing(() => toml().parse(readText(file)));

/** A folder `memories`, even an empty one, switches the other off. */
function places(): Place[] {
  const v2 = join(home(), FOLDERS.v2);
  return [{ dir: join(home(), FOLDERS.v1), displaces: v2 }, { dir: v2 }];
}

/** It is read on every turn, which does not justify loading a parser. */
const cap = (): number =>
  Number(/^project_doc_max_bytes\s*=\s*([\d_]+)/m.exec(readText(configFile()))?.[1]?.replaceAll("_", "") ?? DOC_BYTES);

function unloaded(dir: string): Unloaded[] {
  const [file, config] = [configFile(), readToml(configFile())];
  const profiles = [
    ...Object.values(recordIn(valueAt(config, "profiles"))),
    ...namesIn(home()).flatMap((name) => (name.endsWith(".config.toml") ? [readToml(join(home(), name))] : [])),
  ];
  if (![config, ...profiles].some((each) => valueAt(each, "features", "memories") === true))
    return [switchedOff("Codex's memories are off", `Set memories = true under [features] in ${file}`)];
  if (valueAt(config, "memories", "use_memories") === false)
    return [switchedOff(`memories.use_memories is false in ${file}`, "Remove that setting.")];
  const used = valueAt(config, "memories", "version") ?? (existsSync(join(home(), FOLDERS.v1)) ? "v1" : "v2");
  const own = basename(dir) === FOLDERS.v1 ? "v1" : "v2";
  if (used === own) return [];
  const why = `Codex uses ${join(home(), used === "v1" ? FOLDERS.v1 : FOLDERS.v2)}`;
  return [switchedOff(why, `To use this one, set version = "${own}" under [memories] in ${file}`)];
}

const labelOf = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** Codex hashes this JSON, with its keys in alphabetical order. */
function hashOf({ event, matcher, hook }: HookEntry): string {
  const { async = false, command, statusMessage, timeout = DEFAULT_TIMEOUT, type } = hook;
  const identity = { event_name: labelOf(event), hooks: [{ async, command, statusMessage, timeout, type }], matcher };
  return `sha256:${crypto().createHash("sha256").update(JSON.stringify(identity)).digest("hex")}`;
}

/** Codex runs a hook only while its config holds the hash that the person approved for that position. */
function obstacle(entry: HookEntry): Liveness | undefined {
  const [file, config] = [configFile(), readToml(configFile())];
  if (!config) return disabled(`${file} is not valid TOML`);
  const feature = ["hooks", "codex_hooks"].find((name) => valueAt(config, "features", name) === false);
  if (feature) return disabled(`features.${feature} is false in ${file}`);

  const position = `:${labelOf(entry.event)}:${entry.group}:${entry.index}`;
  const stateOf = (folder: string): unknown => valueAt(config, "hooks", "state", join(folder, "hooks.json") + position);
  const { enabled, trusted_hash: trusted } = recordIn(stateOf(home()) ?? stateOf(realPath(home())));
  if (enabled === false) return disabled("it is turned off in Codex: start codex and turn it on under /hooks");
  if (trusted === hashOf(entry)) return undefined;
  const why = trusted ? "it has changed since you trusted it" : "Codex skips it until you trust it";
  return untrusted(`${why}: start codex and review its hooks`);
}

export const codex: Harness<"codex"> = {
  name: "codex",
  title: "Codex",
  layout: "codex",
  home,
  places,
  unloaded,
  // An override takes the place of the file beside it.
  instructions: { ...INSTRUCTION_FILES.codex, folders: downFromRoot, takesFirst: true, cap },
  hooks: {
    turnEvents: { UserPromptSubmit: "start", Stop: "end" },
    // Its consolidation is an agent with no transcript that works in the memory's folder.
    refine: ({ cwd }, { transcript_path }) =>
      transcript_path === null && places().some(({ dir }) => realPath(dir) === realPath(cwd))
        ? { writer: "consolidation" }
        : {},
    guardEvent: "PreToolUse",
    fileTools: { apply_patch: patchTool },
    shellTools: ["Bash"],
    reply: byPermission,
    setup: {
      kind: "commands",
      file: () => join(home(), "hooks.json"),
      dialect: "json",
      timeout: 10,
      onWindows: "powershell",
      // It filters no command, but an entry of its own leaves the person's trust in the other as it is.
      shellFilters: [undefined],
      obstacle,
    },
  },
};
