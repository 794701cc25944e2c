import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, normalize, resolve, sep } from "node:path";
import { realPath } from "../../util/real-path.js";
import { isWindows } from "../../util/system.js";
import { checkoutOf, folderFrom, namesIn } from "../folders.js";
import type { Harness, Hooks, Place } from "../harness.js";
import { editTool, writeTool } from "../tools/edits.js";
import { byDecision } from "../tools/replies.js";
import { readSettings, recordIn, textIn } from "../values.js";
import { distrustOf, switchedOff } from "./obstacles.js";

const home = (): string => join(folderFrom("GEMINI_CLI_HOME", homedir()), ".gemini");
const userSettings = (): string => join(home(), "settings.json");

/** From a project's folder, lower-cased on Windows, to its name. */
const projectNames = (): Record<string, unknown> => recordIn(readSettings(join(home(), "projects.json")).projects);
const keyOf = (dir: string): string => (isWindows ? dir.toLowerCase() : dir);

const placeNamed = (name: string, project: string | undefined): Place => ({
  dir: join(home(), "tmp", name, "memory"),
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
        switchedOff(entry, [...(project ? [join(project, ".gemini/settings.json")] : []), userSettings()]) ??
        distrustOf(project && realPath(project), userSettings(), home()),
    },
  },
};
