import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { once } from "../../util/collections.js";
import { folded } from "../../util/paths.js";
import { checkoutOf, folderFrom, mainCheckoutOf, namesIn, upFrom, variable, withHome } from "../folders.js";
import type { Place } from "../harness.js";
import { readHarnessSettings, textIn } from "../values.js";
import { projectBehind, projectSlug } from "./slug.js";

const USER_AGENTS = "agent-memory";
const PROJECT_AGENTS = [USER_AGENTS, "agent-memory-local"];

export const home = (): string => folderFrom("CLAUDE_CONFIG_DIR", join(homedir(), ".claude"));

export const userSettings = (): string => join(home(), "settings.json");

function rootOf(project: string): string {
  const checkout = checkoutOf(project);
  return checkout ? mainCheckoutOf(checkout) : project;
}

/** The values that the settings give a key, the one in force first. */
export function settingsFor(key: string, project?: string): { file: string; value: unknown }[] {
  const local = project ? [rootOf(project), project].map((dir) => join(dir, ".claude/settings.local.json")) : [];
  const shared = project ? [join(project, ".claude/settings.json")] : [];
  return [...local, ...shared, userSettings()]
    .map((file) => ({ file, value: readHarnessSettings(file)[key] }))
    .filter(({ value }) => value !== undefined);
}

function customMemory(project?: string): string | undefined {
  const paths = settingsFor("autoMemoryDirectory", project).map(({ value }) => withHome(textIn(value) ?? ""));
  const path = paths.find(isAbsolute);
  return path && resolve(path);
}

const defaultPlace = (slug: string): Place => ({
  dir: join(home(), "projects", slug, "memory"),
  project: once(() => projectBehind(join(home(), "projects", slug))),
});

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
    ...namesIn(join(home(), "projects")).map(defaultPlace),
    ...(custom ? [{ dir: custom }] : []),
    ...subagentsIn(join(home(), USER_AGENTS)),
  ];
}

/** Subfolders and linked worktrees share the memory of the main checkout. */
export function placesIn(project: string): Place[] {
  const root = rootOf(project);
  const slug = (variable("CLAUDE_CONFIG_DIR") && variable("CLAUDE_CODE_PROJECT_DIR_NAME")) ?? projectSlug(root);
  const dir = customMemory(project) ?? defaultPlace(slug).dir;
  return [{ dir, project: () => root }, ...agentFoldersOf(project).flatMap(subagentsIn)];
}

/** In any case, as on Windows and macOS. Where case counts, the caller finds that the path is not in that place. */
export function placeHolding(path: string): Place | undefined {
  const [projects, userAgents] = [folded(join(home(), "projects")), folded(join(home(), USER_AGENTS))];
  for (const dir of upFrom(path)) {
    const [parent, above] = [folded(dirname(dir)), folded(dirname(dirname(dir)))];
    if (above === projects && folded(basename(dir)) === "memory") return defaultPlace(basename(dirname(dir)));
    if (parent === userAgents || (basename(above) === ".claude" && PROJECT_AGENTS.includes(basename(parent))))
      return subagentPlace(dir);
  }
  return undefined;
}

/** Only its definition says which of the three a sub-agent uses. */
export const placesOfSubagent = (name: string, project: string): Place[] =>
  [join(home(), USER_AGENTS), ...agentFoldersOf(project)].map((folder) =>
    subagentPlace(join(folder, name.replace(/[^\w-]/g, "-"))),
  );
