import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { isRecord, unique } from "../../util/collections.js";
import { isWithin, wayDown } from "../../util/real-path.js";
import { folderFrom, variable, withHome } from "../folders.js";
import type { Place } from "../harness.js";
import { listIn, positiveIn, readHarnessSettings, recordIn, textIn, valueAt } from "../values.js";

const MAX_INCLUDE_DEPTH = 10;
const CAP_KEYS = ["bootstrapMaxChars", "bootstrapTotalMaxChars"];

const home = (): string => folderFrom("OPENCLAW_HOME", homedir());

const expanded = (path: string): string =>
  resolve(withHome(path.trim(), home()).replace(/\$\{(\w+)\}/g, (whole, name) => process.env[name] ?? whole));

export function stateDir(): string {
  const profile = variable("OPENCLAW_PROFILE");
  const suffix = profile && profile.toLowerCase() !== "default" ? `-${profile}` : "";
  return expanded(variable("OPENCLAW_STATE_DIR") ?? join(home(), `.openclaw${suffix}`));
}

export const configFile = (): string => expanded(variable("OPENCLAW_CONFIG_PATH") ?? join(stateDir(), "openclaw.json"));

function merged(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (!isRecord(base) || !isRecord(over)) return over;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, merged(base[key], value)])),
  };
}

/** Any object may take its keys from other files, which `$include` names. */
function withIncludes(value: unknown, file: string, depth: number): unknown {
  if (!isRecord(value)) return value;
  const { $include = [], ...own } = value;
  const files = depth < MAX_INCLUDE_DEPTH ? [$include].flat().map((path) => resolve(dirname(file), String(path))) : [];
  const included = files.map((each) => withIncludes(readHarnessSettings(each), each, depth + 1));
  const entries = Object.entries(own).map(([key, each]) => [key, withIncludes(each, file, depth)]);
  return [...included, Object.fromEntries(entries)].reduce(merged);
}

export const readConfig = (): Record<string, unknown> =>
  recordIn(withIncludes(readHarnessSettings(configFile()), configFile(), 0));

/** Older configs have a list where newer ones have a map. */
function agentsIn({ entries, list }: Record<string, unknown>): Record<string, unknown>[] {
  const mapped = Object.entries(recordIn(entries)).map(([id, entry]) => ({ ...recordIn(entry), id }));
  const agents = [...mapped, ...listIn(list).map(recordIn)];
  return agents.length > 0 ? agents : [{ id: "main" }];
}

export function settingFor(id: string, key: string): unknown {
  const section = recordIn(readConfig().agents);
  return agentsIn(section).find((agent) => agent.id === id)?.[key] ?? valueAt(section, "defaults", key);
}

export function workspaces(): Place[] {
  const section = recordIn(readConfig().agents);
  const [agents, defaults] = [agentsIn(section), recordIn(section.defaults)];
  const common = textIn(defaults.workspace);
  const first = expanded(common ?? variable("OPENCLAW_WORKSPACE_DIR") ?? join(stateDir(), "workspace"));
  const heir = agents.find((agent) => agent.default === true) ?? (agents.length === 1 ? agents[0] : undefined);

  const place = (dir: string, agent: Record<string, unknown>): Place => {
    const [file, total] = CAP_KEYS.map((key) => positiveIn(agent[key] ?? defaults[key]));
    return { dir, name: textIn(agent.id), caps: { ...(file && { file }), ...(total && { total }) } };
  };
  const places = agents.map((agent) => {
    const [own, id] = [textIn(agent.workspace), String(agent.id).toLowerCase()];
    if (own) return place(expanded(own), agent);
    if (agent === heir) return place(first, agent);
    return place(common ? join(first, id) : join(stateDir(), `workspace-${id}`), agent);
  });
  // OpenClaw can also remember, outside its config, which agent had the first workspace.
  return heir || !existsSync(join(first, "AGENTS.md")) ? places : [...places, place(first, {})];
}

const MOUNT = "/workspace";

/** A sandbox shows the workspace at a path of its own. With no sandbox, a real folder at that path is itself. */
export function behindMounts(workspace: string, path: string): string[] {
  if (!isAbsolute(path) || isWithin(workspace, path)) return [];
  const section = recordIn(readConfig().agents);
  const sandboxes = [section.defaults, ...agentsIn(section)].map((agent) => valueAt(agent, "sandbox"));
  const isUsed = sandboxes.some((sandbox) => (valueAt(sandbox, "mode") ?? "off") !== "off");
  const own = sandboxes.flatMap((sandbox) => textIn(valueAt(sandbox, "docker", "workdir")) ?? []);
  const mounts = unique([...own, MOUNT]).filter((mount) => isUsed || !existsSync(mount));
  return mounts.flatMap((mount) => wayDown(mount, path) ?? []).map((way) => join(workspace, way));
}
