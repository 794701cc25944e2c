import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { folded } from "../../util/paths.js";
import { folderFrom, namesIn, projectRootOf, upFrom, variable, withHome } from "../folders.js";
import type { Place } from "../harness.js";
import { settingsAt, textIn } from "../values.js";
import { projectPlace, projectPlaceHolding, projectPlaces, projectSlug } from "./slug.js";

const USER_AGENTS = "agent-memory";
const PROJECT_AGENTS = [USER_AGENTS, "agent-memory-local"];

export const home = (): string => folderFrom("CLAUDE_CONFIG_DIR", join(homedir(), ".claude"));

export const userSettings = (): string => join(home(), "settings.json");

const projects = (): string => join(home(), "projects");

/** The one in force comes first. */
export function settingsOf(project: string | undefined): string[] {
  const local = project ? [projectRootOf(project), project].map((dir) => join(dir, ".claude/settings.local.json")) : [];
  return [...local, ...(project ? [join(project, ".claude/settings.json")] : []), userSettings()];
}

function customMemory(project?: string): string | undefined {
  const paths = settingsAt(settingsOf(project), "autoMemoryDirectory").map(({ value }) =>
    withHome(textIn(value) ?? ""),
  );
  const path = paths.find(isAbsolute);
  return path && resolve(path);
}

function subagentPlace(dir: string): Place {
  const isTheUsers = folded(dirname(dirname(dir))) === folded(home());
  const project = isTheUsers ? undefined : () => resolve(dir, "../../..");
  return { dir, name: `sub-agent ${basename(dir)}`, ofAnother: true, project };
}

const subagentsIn = (folder: string): Place[] => namesIn(folder).map((name) => subagentPlace(join(folder, name)));

export const agentFoldersOf = (project: string): string[] =>
  PROJECT_AGENTS.map((name) => join(project, ".claude", name));

export function places(): Place[] {
  const custom = customMemory();
  return [
    ...projectPlaces(projects()),
    ...(custom ? [{ dir: custom }] : []),
    ...subagentsIn(join(home(), USER_AGENTS)),
  ];
}

/** Subfolders and linked worktrees share the memory of the main checkout. */
export function placesIn(project: string): Place[] {
  const root = projectRootOf(project);
  const slug = (variable("CLAUDE_CONFIG_DIR") && variable("CLAUDE_CODE_PROJECT_DIR_NAME")) ?? projectSlug(root);
  const dir = customMemory(project) ?? projectPlace(projects(), slug).dir;
  return [{ dir, project: () => root }, ...agentFoldersOf(project).flatMap(subagentsIn)];
}

export function placeHolding(path: string): Place | undefined {
  const holdsAgents = (dir: string): boolean =>
    dir === folded(join(home(), USER_AGENTS)) ||
    (basename(dirname(dir)) === ".claude" && PROJECT_AGENTS.includes(basename(dir)));
  const agent = upFrom(path).find((dir) => holdsAgents(folded(dirname(dir))));
  return agent ? subagentPlace(agent) : projectPlaceHolding(projects(), path);
}

/** Only its definition says which of the three a sub-agent uses. */
export const placesOfSubagent = (name: string, project: string): Place[] =>
  [join(home(), USER_AGENTS), ...agentFoldersOf(project)].map((folder) =>
    subagentPlace(join(folder, name.replace(/[^\w-]/g, "-"))),
  );
