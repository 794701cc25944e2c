import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isWindows } from "../util/system.js";
import { checkoutOf, folderFrom, namesIn } from "./folders.js";
import { disabled, type Harness, type Place } from "./harness.js";
import { commitsIn } from "./tools/commits.js";
import { editTool, writeTool } from "./tools/edits.js";
import { deny } from "./tools/replies.js";
import { listIn, readSettings, recordIn, textIn, valueAt } from "./values.js";

const home = (): string => join(folderFrom("GEMINI_CLI_HOME", homedir()), ".gemini");
const userSettings = (): string => join(home(), "settings.json");

/** From a project's folder, lower-cased on Windows, to its name. */
const projectNames = (): Record<string, unknown> => recordIn(readSettings(join(home(), "projects.json")).projects);
const keyOf = (dir: string): string => (isWindows ? dir.toLowerCase() : dir);

const placeNamed = (name: string, project: string | undefined): Place => ({
  dir: join(home(), "tmp", name, "memory"),
  project: () => project,
});

export const gemini: Harness<"gemini"> = {
  name: "gemini",
  title: "Gemini CLI",
  layout: "gemini",

  places() {
    const projects = new Map(Object.entries(projectNames()).map(([project, name]) => [name, project]));
    return namesIn(join(home(), "tmp")).map((name) => placeNamed(name, projects.get(name)));
  },

  placesIn(cwd) {
    const names = projectNames();
    const project = names[keyOf(cwd)] ? cwd : (checkoutOf(cwd) ?? cwd);
    const name = textIn(names[keyOf(project)]);
    return name ? [placeNamed(name, project)] : [];
  },

  hooks: {
    turnEvents: { BeforeAgent: "start", AfterAgent: "end" },
    guardEvent: "BeforeTool",
    fileTools: { write_file: writeTool, replace: editTool },
    shell: {
      tool: "run_shell_command",
      commitsIn: ({ command, dir_path }, cwd) => commitsIn(textIn(command) ?? "", resolve(cwd, textIn(dir_path) ?? "")),
    },
    refusal: deny,
    advice:
      "Gemini CLI runs no git hook in its agent's shell, so the guard judges the commits that its agent makes there.",
    setup: {
      kind: "commands",
      file: userSettings,
      dialect: "jsonc",
      timeout: 10_000,
      onWindows: "powershell",
      obstacle({ hook }, project) {
        const files = [...(project ? [join(project, ".gemini/settings.json")] : []), userSettings()];
        const setting = (file: string, key: string): unknown => valueAt(readSettings(file), "hooksConfig", key);
        const decisive = files.find((file) => setting(file, "enabled") !== undefined);
        if (decisive && !setting(decisive, "enabled")) return disabled(`hooksConfig.enabled is false in ${decisive}`);
        const listing = files.find((file) => listIn(setting(file, "disabled")).includes(hook.name ?? hook.command));
        return listing ? disabled(`hooksConfig.disabled names it in ${listing}`) : undefined;
      },
    },
  },
};
