import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, normalize, resolve, sep } from "node:path";
import type { Liveness } from "../install/runtime.js";
import { INSTRUCTION_FILES } from "../layouts/instructions.js";
import { unique } from "../util/collections.js";
import { isWithin, realPath } from "../util/real-path.js";
import { isWindows } from "../util/system.js";
import { checkoutOf, folderFrom, namesIn, variable } from "./folders.js";
import { byDecision, disabled, type Harness, type HookEntry, type Hooks, type Place, untrusted } from "./harness.js";
import { contextFileNames, downFromRoot } from "./instructions.js";
import { editTool, writeTool } from "./tools/edits.js";
import { listIn, readHarnessSettings, recordIn, settingsAt, textIn, valueAt } from "./values.js";

const home = (): string => join(folderFrom("GEMINI_CLI_HOME", homedir()), ".gemini");
const userSettings = (): string => join(home(), "settings.json");
const settingsOf = (project: string | undefined): string[] => [
  ...(project ? [join(project, ".gemini/settings.json")] : []),
  userSettings(),
];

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

/** Not even the user's own hooks run in a folder that is not trusted, though its memory is loaded. */
function distrustOf(project: string | undefined): Liveness | undefined {
  const forced = variable("GEMINI_RESTRICTED_MODE") === "true" ? "false" : variable("GEMINI_CLI_TRUST_WORKSPACE");
  if (forced === "false") return untrusted("its environment tells Gemini CLI to trust no folder, so it runs no hook");
  if (forced === "true" || valueAt(readHarnessSettings(userSettings()), "security", "folderTrust", "enabled") === false)
    return undefined;
  if (!project) return { live: true, note: "in the folders that Gemini CLI trusts" };

  const file = variable("GEMINI_CLI_TRUSTED_FOLDERS_PATH") ?? join(runtimeDirs()[0] as string, "trustedFolders.json");
  const [[, level] = []] = Object.entries(readHarnessSettings(file))
    .filter(([path, rule]) => isWithin(realPath(rule === "TRUST_PARENT" ? dirname(path) : path), project))
    .sort(([a], [b]) => b.length - a.length);
  if (level === "TRUST_FOLDER" || level === "TRUST_PARENT") return undefined;
  return untrusted(
    `it runs no hook in ${project} until you trust that folder: start gemini there, and run /permissions`,
  );
}

function hooksOff({ hook }: HookEntry, project: string | undefined): Liveness | undefined {
  const [enabled] = settingsAt(settingsOf(project), "hooksConfig", "enabled");
  if (enabled && !enabled.value) return disabled(`hooksConfig.enabled is false in ${enabled.file}`);
  const lists = settingsAt(settingsOf(project), "hooksConfig", "disabled");
  const listing = lists.find(({ value }) => listIn(value).includes(hook.name ?? hook.command));
  return listing && disabled(`hooksConfig.disabled names it in ${listing.file}`);
}

export const gemini: Harness<"gemini"> = {
  name: "gemini",
  title: "Gemini CLI",
  layout: "gemini",
  home,

  instructions: {
    ...INSTRUCTION_FILES.gemini,
    folders: downFromRoot,
    renamed: (cwd) => unique([...(contextFileNames(settingsOf(cwd)) ?? []), "GEMINI.md"]),
    imports: true,
  },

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
      obstacle: (entry, project) => hooksOff(entry, project) ?? distrustOf(project && realPath(project)),
    },
  },
};
