import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { requireKnownLayout } from "../config/config.js";
import { type Masked, mask } from "../engine/mask.js";
import { unlessNoMemory } from "../engine/open.js";
import { type Result, resultOf } from "../engine/result.js";
import { checkFiles } from "../engine/run-rules.js";
import { commitFiles, initRepository } from "../git/commit.js";
import { requireFolder, requireRepository } from "../git/repository.js";
import { harnessNamed } from "../harness/harnesses.js";
import { requireHarmless } from "../harness/memories.js";
import { harnessStatuses } from "../harness/status.js";
import { commandLineName, type LayoutName } from "../layouts/index.js";
import type { Layout } from "../layouts/layout.js";
import { letta } from "../layouts/letta.js";
import type { Memory } from "../memory/memory.js";
import { note } from "../memory/rule.js";
import { isLitter } from "../remind/pending.js";
import { headOf } from "../tree/capabilities.js";
import { DoctorError } from "../util/errors.js";
import { writeAtomically } from "../util/files.js";
import { isVendored } from "../util/paths.js";
import { commandLine } from "../util/shell.js";
import { count, listed, shown } from "../util/text.js";
import { openFolder, openTree } from "../workspace/open.js";
import { type LayoutChoice, openWorkspace } from "../workspace/workspace.js";
import { hookInto } from "./install.js";
import { type SetupResult, together } from "./setup-result.js";

export interface InitOptions {
  layout?: LayoutChoice;
}

export interface InitResult extends SetupResult {
  /** Set if the folder holds secrets. Nothing was changed then. */
  secrets?: Result;
  /** The command to run next. */
  next?: Masked;
}

const STARTER = {
  "MEMORY.md": "# Memory\n\n- [Notes](notes/MEMORY.md): details to read when they are needed\n",
  "persona.md": note("persona", "Who I am and how I work", "Nothing yet."),
  "human.md": note("human", "What I know about the person I work with", "Nothing yet."),
  "notes/MEMORY.md": "# Notes\n",
};

/** An empty folder gets the starter's notes, unless it is for a harness that starts its memory by itself. */
function layoutToStart(dir: string, chosen: LayoutName | undefined): Layout {
  const known = unlessNoMemory(() => openFolder(openWorkspace(dir), { layout: chosen }))?.layout;
  return known && (chosen || known.takesEffect === "write") ? known : letta;
}

function layoutToAdopt(dir: string, layout: LayoutName | undefined): Layout {
  const workspace = openWorkspace(dir);
  const leftAlone = (why: string): DoctorError =>
    new DoctorError(`${shown(dir)} is not empty, and was left alone: ${why}`);
  if (headOf(workspace.tree())?.files.size) {
    throw leftAlone(`git holds it already. To guard it, run: ${commandLine(["memfs-doctor", "install", dir])}`);
  }
  const memory = unlessNoMemory(() => openFolder(workspace, { layout }));
  if (!memory) throw leftAlone("it does not look like a memory. If it is one, name its layout with --layout");
  requireKnownLayout(memory.config);
  return memory.layout;
}

/** A file that could not be searched for secrets is not committed. */
function wasScanned(memory: Memory, path: string): boolean {
  const document = memory.document(path);
  return !!document && !document.binary && !document.tooLarge && !memory.settings.isIgnored(path);
}

/** It comes before the hook, which would hold a first commit to every old problem. */
function firstCommit(dir: string, layout: LayoutName, isNew: boolean): InitResult {
  const memory = openTree(openWorkspace(dir).tree(), { layout });
  const paths = memory.paths.filter((path) => !isVendored(path) && !isLitter(path));
  const secrets = checkFiles(memory, "file", paths).filter(({ rule }) => rule.topic === "secret");
  if (secrets.length > 0) {
    const advice = `Nothing was committed, since git would keep a secret for good. Take each out, or move them all to a file with: ${memory.command("redact", "--to", "FILE")}`;
    return { changed: false, messages: [mask(advice, memory)], secrets: resultOf(memory, secrets) };
  }
  const [taken, left] = [
    paths.filter((path) => wasScanned(memory, path)),
    paths.filter((path) => !wasScanned(memory, path)),
  ];
  const files = taken.map((path) => ({ path, code: "??" }));
  if (files.length > 0)
    commitFiles(requireRepository(dir, "init"), files, isNew ? "Start the memory" : "Add the memory as it is");
  const done = isNew ? "Created and committed a memory" : `Committed the ${count(taken.length, "file")} of the memory`;
  const rest = `Left uncommitted, since they were not searched for secrets: ${listed(left.map(shown))}`;
  const lines = [`${taken.length > 0 ? done : "Made a git repository"} in ${dir}`, ...(left.length > 0 ? [rest] : [])];
  return { changed: true, messages: lines.map((line) => mask(line, memory)) };
}

/** A harness that we know brings its own prompt, and needs our hooks. Any other agent must first be told the rules. */
function nextStep(dir: string, layout: Layout): string[] {
  const [status] = harnessStatuses(dir);
  if (status) return status.guard.reason === "not-installed" ? status.install : ["status", dir];
  const harness = harnessNamed(layout.evidence.harness);
  if (!harness || harness.layout === letta.name) return ["prompt", dir];
  return ["install", "--harness", harness.name, ...(harness.hooks.setup.kind === "commands" ? [dir] : [])];
}

/** Starts a memory in an empty folder, or puts the one that is there under git, and installs the hook. */
export async function init(folder: string, options: InitOptions = {}): Promise<InitResult> {
  const chosen = options.layout && commandLineName(options.layout);
  requireHarmless(folder);
  const made = !existsSync(folder) && mkdirSync(folder, { recursive: true });
  const dir = requireFolder(folder);
  const gitDir = join(dir, ".git");
  const [hadGit, isNew] = [existsSync(gitDir), readdirSync(dir).length === 0];
  const found = (isNew ? layoutToStart : layoutToAdopt)(dir, chosen);
  if (found.ownedByHarness && made) rmdirSync(dir);
  if (found.ownedByHarness)
    throw new DoctorError(`${shown(dir)} was left alone: it is ${found.title}, which its harness manages`);
  if (!hadGit) initRepository(dir);
  const layout = commandLineName(found);
  for (const [path, text] of isNew && found === letta ? Object.entries(STARTER) : [])
    writeAtomically(join(dir, path), text, { exclusive: true });

  const committed = firstCommit(dir, layout, isNew);
  if (committed.secrets && !hadGit) rmSync(gitDir, { recursive: true });
  if (committed.secrets) return committed;
  const result = together([committed, hookInto(requireRepository(dir, "init"), { layout })]);
  return { ...result, next: mask(commandLine(["memfs-doctor", ...nextStep(dir, found)]), undefined) };
}
