import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, normalize, resolve, sep } from "node:path";
import { INSTRUCTION_FILES } from "../../layouts/instructions.js";
import { realPath } from "../../util/real-path.js";
import { isWindows } from "../../util/system.js";
import { checkoutOf, folderFrom, namesIn, variable } from "../folders.js";
import type { Harness, Hooks, Place } from "../harness.js";
import { downFromRoot } from "../instructions.js";
import { editTool, writeTool } from "../tools/edits.js";
import { byDecision } from "../tools/replies.js";
import { readHarnessSettings, recordIn, textIn } from "../values.js";
import { distrustOf, hooksOff } from "./obstacles.js";

const home = (): string => join(folderFrom("GEMINI_CLI_HOME", homedir()), ".gemini");
const userSettings = (): string => join(home(), "settings.json");

/** In the sandbox of macOS, it keeps what it writes in a second folder. The one in use comes first. */
function runtimeDirs(): string[] {
  const dirs = [home(), join(dirname(home()), ".cache/.gemini")];
  return variable("SANDBOX") === "sandbox-exec" ? dirs.reverse() : dirs;
}

/** From a project's folder, lower-cased on Windows, to its name. */
const projectNames = (runtime: string): Record<string, unknown> =>
  recordIn(readHarnessSettings(join(runtime, "projects.json")).projects);
const keyOf = (dir: string): string => (isWindows ? dir.toLowerCase() : dir);

const placeNamed = (runtime: string, name: string, project: string | undefined): Place => ({
  dir: join(runtime, "tmp", name, "memory"),
  project: () => project,
});

/** Where an edit's relative path leads nowhere, it looks for a file whose path ends so. */
const aliasesIn: Hooks["aliasesIn"] = (dir, { path, cwd, quoted }) =>
  quoted && !isAbsolute(path) && !existsSync(resolve(cwd, path)) && existsSync(dir)
    ? readdirSync(dir, { recursive: true })
        .map((each) => join(dir, String(each)))
        .filter((each) => each.endsWith(sep + normalize(path)))
    : [];

export const gemini: Harness<"gemini"> = {
  name: "gemini",
  title: "Gemini CLI",
  layout: "gemini",
  home,

  instructions: { ...INSTRUCTION_FILES.gemini, folders: downFromRoot },

  places: () =>
    runtimeDirs().flatMap((runtime) => {
      const projects = new Map(Object.entries(projectNames(runtime)).map(([project, name]) => [name, project]));
      return namesIn(join(runtime, "tmp")).map((name) => placeNamed(runtime, name, projects.get(name)));
    }),

  placesIn: (cwd) =>
    runtimeDirs().flatMap((runtime) => {
      const names = projectNames(runtime);
      const project = names[keyOf(cwd)] ? cwd : (checkoutOf(cwd) ?? cwd);
      const name = textIn(names[keyOf(project)]);
      return name ? [placeNamed(runtime, name, project)] : [];
    }),

  hooks: {
    turnEvents: { BeforeAgent: "start", AfterAgent: "end" },
    guardEvent: "BeforeTool",
    fileTools: { write_file: writeTool, replace: editTool },
    aliasesIn,
    shellTools: ["run_shell_command"],
    skipsGitHooks: true,
    receipts: "later",
    afterToolEvent: "AfterTool",
    reply: byDecision,
    advice:
      "Gemini CLI runs no git hook in its agent's shell, so the guard judges the commits that its agent makes there.",
    setup: {
      kind: "commands",
      file: userSettings,
      dialect: "jsonc",
      timeout: 10_000,
      onWindows: "powershell",
      obstacle: (entry, project) =>
        hooksOff(entry, [...(project ? [join(project, ".gemini/settings.json")] : []), userSettings()]) ??
        distrustOf(project && realPath(project), userSettings(), runtimeDirs()[0] as string),
    },
  },
};
