import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { folderFrom, isSet, namesIn, readText, variable } from "../folders.js";
import { byDecision, disabled, type Harness, type Place } from "../harness.js";
import { editTool, multiEditTool, writeTool } from "../tools/edits.js";
import { patchTool } from "../tools/patch.js";
import { activateMod } from "./mod.js";

const MOD = "memfs-doctor.mjs";
const OFF_SWITCHES = ["LETTA_DISABLE_MODS", "LETTA_DISABLE_EXTENSIONS"];

const home = (): string => folderFrom("LETTA_CONFIG_DIR", join(process.env.HOME || homedir(), ".letta"));

/** The shared repositories that are attached to an agent lie beside its memory, among backups and worktrees. */
function sharedBeside(memory: string): Place[] {
  const agent = dirname(memory);
  return (basename(memory) === "memory" ? namesIn(agent) : [])
    .filter((name) => readText(join(agent, name, ".git/letta-memory-layout-policy")).trim() === "shared-memory")
    .map((name) => ({
      dir: join(agent, name),
      layout: "letta-shared",
      name: `${name}, shared with ${basename(agent)}`,
    }));
}

function places(): Place[] {
  const localBackend = folderFrom("LETTA_LOCAL_BACKEND_DIR", join(home(), "lc-local-backend"));
  return [join(localBackend, "memfs"), join(home(), "agents")].flatMap((agents) =>
    namesIn(agents).flatMap((name) => {
      const dir = join(agents, name, "memory");
      return [{ dir, name }, ...sharedBeside(dir)];
    }),
  );
}

export const letta: Harness<"letta"> = {
  name: "letta",
  title: "Letta Code",
  layout: "letta",
  home,
  places,
  hooks: {
    turnEvents: { turn_start: "start", turn_end: "end" },
    companionsOf: sharedBeside,
    guardEvent: "permission_check",
    fileTools: { Write: writeTool, Edit: editTool, MultiEdit: multiEditTool, ApplyPatch: patchTool },
    shellTools: ["Bash", "exec_command"],
    reply: byDecision,
    adoptsRepositories: true,
    advice: "Restart Letta Code, or run /reload. An agent that you make later is protected from its first turn.",
    setup: {
      kind: "plugin",
      // Letta loads the first two. It does not load LETTA_MODS_DIR, which only steers its package installs.
      modules: () => [
        join(home(), "mods", MOD),
        join(home(), "extensions", MOD),
        resolve(variable("LETTA_MODS_DIR") ?? join(home(), "mods"), MOD),
      ],
      exported: (activation) => activation,
      activate: activateMod,
      obstacle() {
        const name = OFF_SWITCHES.find(isSet);
        return name ? disabled(`${name} is set`) : undefined;
      },
    },
  },
};
