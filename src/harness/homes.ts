import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { findRepository } from "../git/repository.js";
import { isRecord, unique } from "../util/collections.js";
import { unlessMissing } from "../util/errors.js";
import { readIfPresent } from "../util/files.js";

// Where each harness keeps its settings and its memory.

const fromEnvironment = (name: string, otherwise: string): string => resolve(process.env[name]?.trim() || otherwise);

const lettaHome = (): string => fromEnvironment("LETTA_CONFIG_DIR", join(homedir(), ".letta"));
export const claudeHome = (): string => fromEnvironment("CLAUDE_CONFIG_DIR", join(homedir(), ".claude"));
export const codexHome = (): string => fromEnvironment("CODEX_HOME", join(homedir(), ".codex"));
export const geminiHome = (): string => join(fromEnvironment("GEMINI_CLI_HOME", homedir()), ".gemini");

/** Letta reads its older `extensions` folder for as long as there is no `mods`. */
export function lettaMods(): string {
  const [mods, extensions] = [join(lettaHome(), "mods"), join(lettaHome(), "extensions")];
  return fromEnvironment("LETTA_MODS_DIR", !existsSync(mods) && existsSync(extensions) ? extensions : mods);
}

/** An empty object for a file that is missing or is not a JSON object. */
function readLooseJson(path: string): Record<string, unknown> {
  try {
    const json: unknown = JSON.parse(readIfPresent(path)?.trim() ?? "");
    return isRecord(json) ? json : {};
  } catch {
    return {};
  }
}

const memoriesUnder = (folder: string): string[] =>
  (unlessMissing(() => readdirSync(folder)) ?? [])
    .sort()
    .map((name) => join(folder, name, "memory"))
    .filter(existsSync);

export function lettaMemories(): string[] {
  const local = fromEnvironment("LETTA_LOCAL_BACKEND_DIR", join(lettaHome(), "lc-local-backend"));
  return [join(local, "memfs"), join(lettaHome(), "agents")].flatMap(memoriesUnder);
}

function customClaudeMemory(settingsFiles: readonly string[]): string | undefined {
  return settingsFiles
    .map((file) => readLooseJson(file).autoMemoryDirectory)
    .map((value) => (typeof value === "string" ? value.replace(/^~(?=\/)/, homedir) : ""))
    .find(isAbsolute);
}

export function claudeMemories(): string[] {
  const custom = customClaudeMemory([join(claudeHome(), "settings.json")]);
  return unique([...memoriesUnder(join(claudeHome(), "projects")), ...(custom && existsSync(custom) ? [custom] : [])]);
}

const MAX_SLUG = 200;

export function claudeSlug(project: string): string {
  const slug = project.replace(/[^A-Za-z0-9]/g, "-");
  if (slug.length <= MAX_SLUG) return slug;
  const hash = project.split("").reduce((total, unit) => (total * 31 + unit.charCodeAt(0)) | 0, 0);
  return `${slug.slice(0, MAX_SLUG)}-${Math.abs(hash).toString(36)}`;
}

/** The memory that Claude Code uses in a working folder. Subfolders and linked worktrees share the main checkout's. */
export function claudeMemoryFor(cwd: string): string {
  const project = process.env.CLAUDE_PROJECT_DIR || cwd;
  const files = [
    join(project, ".claude/settings.local.json"),
    join(project, ".claude/settings.json"),
    join(claudeHome(), "settings.json"),
  ];
  const custom = customClaudeMemory(files);
  if (custom) return custom;
  const repository = findRepository(project, { evenIfIgnored: true });
  const root =
    repository && (basename(repository.commonDir) === ".git" ? dirname(repository.commonDir) : repository.cwd);
  return join(claudeHome(), "projects", claudeSlug(root ?? project), "memory");
}

export function geminiMemoryFor(cwd: string): string | undefined {
  const { projects } = readLooseJson(join(geminiHome(), "projects.json"));
  const name = isRecord(projects) ? projects[cwd] : undefined;
  return typeof name === "string" ? join(geminiHome(), "tmp", name, "memory") : undefined;
}
