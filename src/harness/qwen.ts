import { homedir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { INSTRUCTION_FILES } from "../layouts/instructions.js";
import { unique } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { writeAtomically } from "../util/files.js";
import { stateHome } from "../util/homes.js";
import { isWindows } from "../util/system.js";
import { dashed, projectPlace, projectPlaceHolding, projectPlaces } from "./claude/slug.js";
import { checkoutOf, folderFrom, readText, variable } from "./folders.js";
import { allHooksOff, byPermission, type Harness, type HookEvent, type Place, switchedOff } from "./harness.js";
import { contextFileNames, downFromRoot } from "./instructions.js";
import { editTool, writeTool } from "./tools/edits.js";
import { settingsAt } from "./values.js";

const home = (): string => folderFrom("QWEN_HOME", join(homedir(), ".qwen"));
const base = (): string => folderFrom("QWEN_CODE_MEMORY_BASE_DIR", folderFrom("QWEN_RUNTIME_DIR", home()));
const userSettings = (): string => join(home(), "settings.json");

const projects = (): string => join(base(), "projects");
const settingsOf = (project: string | undefined): string[] => [
  ...(project ? [join(project, ".qwen/settings.json")] : []),
  userSettings(),
];

const userPlace = (): Place => ({ dir: join(base(), "memories"), name: "all projects" });

/** A linked worktree has a memory of its own. */
function placesIn(cwd: string): Place[] {
  const root = checkoutOf(cwd) ?? cwd;
  const owner = variable("QWEN_CODE_MEMORY_PROJECT_SCOPE") === "workspace" ? cwd : root;
  const isLocal = variable("QWEN_CODE_MEMORY_LOCAL") === "1";
  const dir = isLocal
    ? join(cwd, ".qwen/memory")
    : projectPlace(projects(), dashed(isWindows ? owner.toLowerCase() : owner)).dir;
  const team = { dir: join(root, ".qwen/team-memory"), name: "team", project: () => root };
  return [{ dir, project: () => owner }, team];
}

const MAX_STOPPED = 20;
const stoppedFile = (): string => join(stateHome(), "qwen-stopped-turns");

/** Its extraction writes after a turn has stopped, under that turn's id, and nothing else tells it from the agent. */
function afterTurnEvent({ turnId }: HookEvent, isOver: boolean): void {
  const stopped = readText(stoppedFile()).split("\n");
  if (!turnId || stopped.includes(turnId) === isOver) return;
  const next = isOver ? [turnId, ...stopped].slice(0, MAX_STOPPED) : stopped.filter((id) => id !== turnId);
  orNothing(() => writeAtomically(stoppedFile(), next.join("\n"), { flush: false }));
}

function refine({ name, prompt, tool, turnId }: HookEvent, payload: Record<string, unknown>): Partial<HookEvent> {
  // The prompt's event fires after each tool too.
  if (name === "UserPromptSubmit" && !prompt && payload.submitted_prompt === undefined && "prompt" in payload)
    return { name: "ToolResult" };
  return tool && turnId && readText(stoppedFile()).split("\n").includes(turnId) ? { writer: "extraction" } : {};
}

export const qwen: Harness<"qwen"> = {
  name: "qwen",
  title: "Qwen Code",
  layout: "qwen",
  home,
  places: () => [...projectPlaces(projects()), userPlace()],
  placesIn,
  unloaded(dir, project) {
    const isTeams = basename(dir) === "team-memory";
    const key = isTeams ? "enableTeamMemory" : "enableManagedAutoMemory";
    const { file = userSettings(), value = !isTeams } = settingsAt(settingsOf(project), "memory", key)[0] ?? {};
    return value ? [] : [switchedOff(`memory.${key} is off`, `Set it to true in ${file}`)];
  },
  instructions: {
    ...INSTRUCTION_FILES.qwen,
    renamed: (cwd) => contextFileNames(settingsOf(cwd)),
    imports: true,
    folders: (cwd) => unique([dirname(checkoutOf(cwd) ?? cwd), ...downFromRoot(cwd)]),
    // It reads a `.qwen` folder only at the repository's root.
    chosen: (paths, cwd) =>
      paths.filter(
        (path) => !path.includes(`${sep}.qwen${sep}`) || path.startsWith(join(checkoutOf(cwd) ?? cwd, ".qwen")),
      ),
  },
  placeOf: (path) => projectPlaceHolding(projects(), path),
  hooks: {
    turnEvents: { UserPromptSubmit: "start", Stop: "end" },
    refine,
    afterTurnEvent,
    everywhere: () => [userPlace()],
    guardEvent: "PreToolUse",
    afterToolEvent: "PostToolUse",
    fileTools: { write_file: writeTool, edit: editTool },
    shellTools: ["run_shell_command"],
    receipts: "later",
    noticeEvent: "Stop",
    reply: byPermission,
    setup: {
      kind: "commands",
      file: userSettings,
      dialect: "jsonc",
      timeout: 10,
      onWindows: "named-powershell",
      idleEnding: ',"prompt":""}',
      obstacle: (_entry, project) => allHooksOff(settingsOf(project)),
    },
  },
};
