import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { INSTRUCTION_FILES } from "../../layouts/instructions.js";
import { orNothing } from "../../util/errors.js";
import { toml } from "../../util/lazy.js";
import { realPath } from "../../util/real-path.js";
import { folderFrom, namesIn, readText } from "../folders.js";
import { type Harness, type Place, switchedOff, type Unloaded } from "../harness.js";
import { downFromRoot } from "../instructions.js";
import { patchTool } from "../tools/patch.js";
import { byPermission } from "../tools/replies.js";
import { recordIn, valueAt } from "../values.js";
import { obstacleIn } from "./trust.js";

const home = (): string => folderFrom("CODEX_HOME", join(homedir(), ".codex"));

const FOLDERS = { v1: "memories", v2: "memories_v2" };
const DOC_BYTES = 32_768;

const configFile = (): string => join(home(), "config.toml");

/** We never create either: a folder `memories`, even an empty one, switches the other off. */
const places = (): Place[] => Object.values(FOLDERS).map((name) => ({ dir: join(home(), name) }));

/** It is read on every turn, which does not justify loading a parser. */
const cap = (): number =>
  Number(/^project_doc_max_bytes\s*=\s*([\d_]+)/m.exec(readText(configFile()))?.[1]?.replaceAll("_", "") ?? DOC_BYTES);

function unloaded(dir: string): Unloaded[] {
  const read = (file: string): unknown => orNothing(() => toml().parse(readText(file)));
  const [file, config] = [configFile(), read(configFile())];
  const profiles = [
    ...Object.values(recordIn(valueAt(config, "profiles"))),
    ...namesIn(home()).flatMap((name) => (name.endsWith(".config.toml") ? [read(join(home(), name))] : [])),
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
      obstacle: (entry) => obstacleIn(home(), entry),
    },
  },
};
