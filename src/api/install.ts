import { join } from "node:path";
import { NotAMemory, requireKnownLayout } from "../config/config.js";
import { findRepository, type Repository, requireFolder, requireRepository } from "../git/repository.js";
import type { KnownHarness } from "../harness/harnesses.js";
import { filesIn, type InstructionPlace, instructionPlaces } from "../harness/instructions.js";
import { ownerOf } from "../harness/memories.js";
import { readSetupRecord, writeSetupRecord } from "../harness/setup/record.js";
import { setupOf, setupsOf } from "../harness/status.js";
import { installHook } from "../install/git-hook.js";
import { LETTA_MARK } from "../install/hook-scripts.js";
import { pinLayout } from "../install/pin.js";
import { requireGit } from "../journal/store.js";
import { commandLineName, type LayoutName } from "../layouts/index.js";
import type { Memory } from "../memory/memory.js";
import { headOf } from "../tree/capabilities.js";
import { only, unique } from "../util/collections.js";
import { DoctorError, messageOf, orNothing } from "../util/errors.js";
import { readIfPresent } from "../util/files.js";
import { isMarkdown } from "../util/paths.js";
import { realPath } from "../util/real-path.js";
import { count, shown } from "../util/text.js";
import { warmFolderIndex, warmHookIndex } from "../workspace/first-pass.js";
import { openFolder } from "../workspace/open.js";
import { type LayoutChoice, openWorkspace, type Workspace } from "../workspace/workspace.js";
import { standsAlone } from "./instructions.js";
import { forEachHarness, type SetupResult, said, together } from "./setup-result.js";
import { entriesFor, type HarnessChoice, harnessesIn, presentHarnesses, type Targets, targetsFor } from "./targets.js";

export interface InstallOptions<Layout = LayoutChoice> {
  /** Also sets up the reminder, the guard and the journal in this harness, or in all that are on this machine. */
  harness?: HarnessChoice | undefined;
  autoCommit?: boolean | undefined;
  keepLettaHook?: boolean | undefined;
  layout?: Layout | undefined;
  /** Set to false to record no first version in the journal. */
  journal?: boolean | undefined;
  onProgress?: ((dir: string) => void) | undefined;
}

type Options = InstallOptions<LayoutName>;

export type { SetupResult };

export function hookInto(repository: Repository, options: Options): SetupResult {
  const { changed, record, notes } = installHook(repository, options);
  warmHookIndex(repository);
  const isLettas =
    !repository.prefix && readIfPresent(join(repository.commonDir, "hooks/pre-commit"))?.includes(LETTA_MARK);
  return said(
    changed,
    `${changed ? "Installed the pre-commit hook" : "The pre-commit hook is already installed"} for ${repository.dir}`,
    record.husky &&
      `It runs from a line in ${record.husky.file}, and in two hooks beside it. Husky runs no hook in a linked worktree until you set it up there.`,
    !record.husky &&
      isLettas &&
      (record.keepLettaHook
        ? "Letta's own pre-commit check runs after it."
        : "It replaces Letta's pre-commit check, whose rules it covers. To run both, use --keep-letta-hook."),
    ...notes,
    changed && !record.husky && "Any other hooks keep running.",
  );
}

/** A folder with no notes yet may still become a memory, of any layout. One with Markdown must be one already. */
function memoryIn(workspace: Workspace, { layout, harness: caller }: Options): Memory | undefined {
  const { files } = workspace.tree();
  if (!layout && ![...files.keys()].some(isMarkdown) && !headOf(workspace.tree())?.files.size) return undefined;
  const memory = openFolder(workspace, { layout, caller, isOwn: true });
  requireKnownLayout(memory.config);
  return memory;
}

function protect(dir: string, isNamed: boolean, options: Options): SetupResult {
  const workspace = openWorkspace(dir);
  const memory = memoryIn(workspace, options);
  const failure = memory && warmFolderIndex(workspace, memory, options);
  const layout = memory?.layout.name as LayoutName | undefined;
  const repository = workspace.git?.repository;
  // A memory that we found by ourselves is no reason to change the hooks of a larger repository around it.
  const getsHook = repository && !memory?.layout.ownedByHarness && (isNamed || !repository.prefix);
  const hook = getsHook
    ? hookInto(repository, { ...options, layout })
    : said(
        layout !== undefined && pinLayout(dir, undefined, layout),
        isNamed && !repository && `${dir} is no git repository, so it gets no git hook.`,
      );
  return together([hook, said(false, failure && `No journal is kept of ${dir}: ${failure}`)]);
}

/** Those of other projects are first recorded at a turn there. */
function keepInstructions({ dir, instructions: layout }: InstructionPlace, options: Options): void {
  if (filesIn(dir, layout.only?.(dir) ?? []).length === 0 || !standsAlone(dir)) return;
  const workspace = openWorkspace(dir, layout);
  warmFolderIndex(workspace, openFolder(workspace, { layout }), options);
}

function coverage({ name, title, hooks }: KnownHarness, { named, own, dirs }: Targets, isBrief: boolean): string {
  const takesFolder = hooks.setup.kind === "commands";
  if (!own && takesFolder) return `They protect ${named}`;
  const all = `They protect ${named && takesFolder ? `${named}, and ` : ""}every memory that ${title} keeps`;
  const isApart = named && !takesFolder && ownerOf(named)?.harness !== name;
  if (named) return isApart ? `${all}. It is not known to keep one in ${named}` : `${all}.`;
  if (dirs.length > 0) return `${all}: ${count(dirs.length, "memory", "memories")} so far.`;
  const other = ` If your agent keeps notes in another folder, run: memfs-doctor install --harness ${name} DIR`;
  return `${all}, though it has none yet.${takesFolder && !isBrief ? other : ""}`;
}

function installInto(harness: KnownHarness, targets: Targets, given: Options): SetupResult {
  const { name, title, hooks } = harness;
  const { named, own, dirs } = targets;
  const options = { ...given, harness: name };
  // A layout that was given for one folder says nothing of the others.
  const optionsFor = (dir: string | undefined): Options =>
    named && dir !== named ? { ...options, layout: undefined } : options;
  if (named) memoryIn(openWorkspace(named), options);
  const setup = setupOf(harness, named);
  const entries = entriesFor(targets).map((dir) => ({ ...optionsFor(dir), dir }));
  const writes = (own ? setupsOf(harness) : [setup]).map(({ prepare }) => prepare(entries));

  const results: SetupResult[] = [];
  for (const dir of dirs) {
    options.onProgress?.(dir);
    try {
      results.push(protect(dir, dir === named, optionsFor(dir)));
    } catch (error) {
      if (dir === named) throw error;
      results.push(said(false, `Left ${dir} as it is: ${messageOf(error)}`));
    }
  }
  if (own) for (const place of instructionPlaces(harness, realPath("."))) keepInstructions(place, options);
  const changed = writes.map((write) => write()).includes(true);
  const earlier = readSetupRecord(name);
  const keepLettaHook = options.keepLettaHook ?? earlier.keepLettaHook;
  writeSetupRecord(name, { memories: unique([...earlier.memories, ...dirs]), keepLettaHook });

  const parts = setup.status({ dir: named, own: own || hooks.setup.kind === "plugin" });
  const obstacles = unique(
    Object.values(parts ?? {}).map(({ live, note }) => note && `It is ${live ? "live only" : "not live yet:"} ${note}`),
  );
  const hasGit = orNothing(() => requireGit() ?? true);
  const what = hasGit ? "reminder, the guard and the journal" : "reminder and the guard";
  const done = changed ? `Installed the ${what}` : `The ${what} are already installed`;
  const explains = changed && given.harness !== "all";
  return together([
    ...results,
    said(changed, `${done} for ${title}, in ${setup.file}`),
    said(
      false,
      explains && "  The reminder tells the agent what is wrong with its memory, and how to mend it.",
      explains && "  The guard refuses a harmful write, such as one that would store a secret.",
      explains && hasGit && "  The journal keeps the notes' earlier versions, so that lost text can be restored.",
    ),
    said(
      false,
      coverage(harness, targets, given.harness === "all"),
      own &&
        explains &&
        harness.instructions &&
        `They also protect its instruction files, such as ${harness.instructions.user.find((file) => !file.includes("override"))}.`,
      hooks.advice,
      ...obstacles,
    ),
    said(false, !hasGit && "Install git as well: without it no journal is kept, so lost text cannot be restored."),
  ]);
}

/** Whoever runs a bare `install` where no hook can go most likely wants their agent protected. */
function withHarnessesFound(fault: string): DoctorError {
  const found = presentHarnesses();
  const [titles, choice] = [found.map(({ title }) => title).join(", "), only(found)?.name ?? "all"];
  return new DoctorError(
    `${fault}. To protect the memories of ${titles}, run: memfs-doctor install --harness ${choice}`,
  );
}

/** Installs the git hook and, for a harness, the reminder, the guard and the journal. */
export async function install(dir?: string, given: InstallOptions = {}): Promise<SetupResult> {
  const options = { ...given, layout: given.layout && commandLineName(given.layout) };
  const { harness: choice, layout: chosen } = options;
  if (choice) {
    const isOne = choice !== "all";
    return forEachHarness(harnessesIn(choice, dir), (each) =>
      installInto(each, targetsFor(each, dir, isOne, chosen), options),
    );
  }
  if (options.autoCommit) throw new DoctorError("--auto-commit is an option of the reminder, so it needs --harness");
  const [folder, hasHarness] = [requireFolder(dir ?? "."), presentHarnesses().length > 0];
  if (hasHarness && !findRepository(folder))
    throw withHarnessesFound(`${shown(folder)} is not a git repository, so it can have no git hook`);
  const repository = requireRepository(dir ?? ".", "the hook");
  try {
    const layout = repository.bare ? undefined : memoryIn(openWorkspace(repository.dir), options)?.layout;
    return hookInto(repository, { ...options, layout: layout && commandLineName(layout) });
  } catch (error) {
    throw hasHarness && error instanceof NotAMemory
      ? withHarnessesFound(
          `${shown(folder)} does not look like an agent's memory. If it is one, name its layout with --layout`,
        )
      : error;
  }
}
