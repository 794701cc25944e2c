import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { moveInto, moveWhole } from "../edit/folders.js";
import { lacking, planJoining } from "../edit/join.js";
import { slugFor } from "../edit/split/names.js";
import { type Masked, mask } from "../engine/mask.js";
import { unlessNoMemory } from "../engine/open.js";
import { HARNESSES, type HarnessName } from "../harness/harnesses.js";
import { type KnownMemory, memoriesOfProject, memoryAt, ownerOf, requireHarmless } from "../harness/memories.js";
import { harnessStatuses } from "../harness/status.js";
import { pinFile } from "../install/pin.js";
import { carryJournal } from "../journal/carry.js";
import { record } from "../journal/record.js";
import { PROJECT_FILES } from "../layouts/signs.js";
import { documentFrom } from "../markdown/document.js";
import { type Memory, treeOf } from "../memory/memory.js";
import type { Applied } from "../report/applied.js";
import { headOf } from "../tree/capabilities.js";
import { DoctorError } from "../util/errors.js";
import { ensureFile, freePath, readIfPresent, removeFile } from "../util/files.js";
import { isWithin, realPath } from "../util/real-path.js";
import { readState, writeState } from "../util/state.js";
import { shown } from "../util/text.js";
import { removeState, statePath } from "../workspace/indexed.js";
import { openFolder } from "../workspace/open.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";
import { carryOut, type EditOptions } from "./carry-out.js";
import { isMemoryFolder } from "./targets.js";
import { secretsInCommits } from "./view/past-secrets.js";

export interface MoveOptions extends EditOptions {
  /** A folder for the memory, or a project whose memory it is to be. */
  to: string;
}

export interface Moved extends Applied {
  from: Masked;
  to: Masked;
  notes: number;
  /** Whether there were files at `to` already. `files` then lists what was added to them. */
  merged: boolean;
  /** The notes that got a new name, since another had theirs. */
  renamed: { from: Masked; to: Masked }[];
  /** The folder that keeps what could not go along: a second repository, or a file that is no note and whose name is taken. */
  rest: Masked | undefined;
  /** The larger repository that the notes leave, and that keeps their commits. */
  commitsIn: Masked | undefined;
  /** How many secrets those commits hold. The health view of the new folder no longer sees them. */
  secretsLeft: number;
  /** The harnesses whose guard and reminder were installed for the old folder alone. The command installs them again. */
  unguarded: HarnessName[];
  /** The harness that loaded the memory before, and will not find it now. */
  lostTo: Masked | undefined;
}

const FORWARD = "moved-1";

const forwardFile = (dir: string): string => statePath("moved", realPath(dir), undefined);

/** A memory's folder or, once `move` has taken it away, its new one. A repository would otherwise tell of a loss. */
export function wherever(dir: string): string {
  const target = existsSync(dir) ? undefined : readState<string>(forwardFile(dir), FORWARD);
  return target && existsSync(target) ? target : dir;
}

const namesIn = (dir: string): string[] => (existsSync(dir) ? readdirSync(dir) : []);

/** A project stands for its memory, also once its folder is gone. */
const memoryNamed = (given: string): string =>
  ownerOf(given) || isMemoryFolder(given) ? resolve(given) : (memoriesOfProject(given)[0]?.dir ?? resolve(given));

/** A folder that exists and is no memory is a project, if the memory's harness has one for each. */
function placeFor(given: string, source: string, { layout }: Memory, known: KnownMemory | undefined): string {
  const target = resolve(given);
  if (!existsSync(target) || ownerOf(target)) return target;
  if (!statSync(target).isDirectory()) throw new DoctorError(`${shown(given)} is not a folder`);
  const names = namesIn(target);
  const isProject = names.some((name) => PROJECT_FILES.includes(name)) || memoriesOfProject(target).length > 0;
  const isFolder =
    names.length === 0
      ? !known?.project || /^memor(y|ies)$/.test(basename(target))
      : !isProject && isMemoryFolder(target);
  const harness = HARNESSES.find(({ name }) => name === (known?.harness ?? layout.evidence.harness));
  if (isFolder || (!harness?.placesIn && !isProject)) return target;
  const old = known?.project?.dir;
  // A sub-agent's memory lies in the project itself.
  if (old && isWithin(old, source) && harness?.placesIn?.(old)[0]?.dir !== source)
    return join(target, relative(old, source));
  const place = harness?.placesIn?.(realPath(target))[0];
  if (place) return place.dir;
  throw new DoctorError(
    harness?.placesIn
      ? `${harness.title} has no place for ${shown(given)} yet. Start it there once, then run this again`
      : `${shown(given)} is a project, and ${layout.title} belongs to none. Name a folder for the memory`,
  );
}

function openTarget(dir: string, { layout }: Memory): Memory {
  const workspace = openWorkspace(dir);
  const own = unlessNoMemory(() => openFolder(workspace));
  if (own?.config.certainty === "known" && own.layout !== layout)
    throw new DoctorError(`${shown(dir)} is ${own.layout.title}, so ${layout.title} cannot be merged into it`);
  return openFolder(workspace, { layout });
}

const joined = (path: string, theirs: Buffer, mine: Buffer): Buffer =>
  Buffer.concat([theirs, Buffer.from(lacking(documentFrom(path, theirs), documentFrom(path, mine)))]);

/** The journal goes first: until the notes have left, running the command again finishes the job. */
function takeAlong({ dir, git }: Workspace, target: string, renamed: ReadonlyMap<string, string>): void {
  const to = realPath(target);
  carryJournal(dir, to, mask(to, undefined), { renamed, join: joined });
  const pinned = readIfPresent(pinFile(dir, undefined));
  if (pinned) ensureFile(pinFile(to, undefined), pinned);
  removeFile(pinFile(dir, undefined));
  removeState(dir, git?.repository);
  removeState(to, undefined);
}

/** Empties the old folder under another name, so that no harness meets half a memory. Gives that name if anything stays. */
function clear(source: string, target: string, taken: readonly string[]): string | undefined {
  const rest = freePath(`${source}-moved`);
  renameSync(source, rest);
  for (const path of taken) removeFile(join(rest, path));
  return moveInto(rest, target) ? undefined : rest;
}

/** Takes a memory and its journal to another folder, or to the place that its harness has for another project. */
export function move(folder: string, options: MoveOptions): Moved {
  if (!options?.to)
    throw new DoctorError("name the project or the folder that the memory goes to, as in: --to ~/code/shop");
  const { dryRun = false } = options;
  const source = memoryNamed(folder);
  const workspace = openWorkspace(source);
  const memory = openFolder(workspace, { layout: options.layout });
  const known = memoryAt(source);
  const target = placeFor(options.to, source, memory, known);
  if (realPath(target) === workspace.dir) throw new DoctorError(`the memory is in ${shown(target)} already`);
  if (isWithin(workspace.dir, realPath(target)) || isWithin(realPath(target), workspace.dir))
    throw new DoctorError(`${shown(target)} and ${shown(source)} lie one inside the other, so nothing was moved`);
  requireHarmless(target);

  const other = namesIn(target).length > 0 ? openTarget(target, memory) : undefined;
  if (other && memory.layout.ownedByHarness)
    throw new DoctorError(
      `${memory.layout.title} is kept in its harness's own format, so it moves only to an empty folder`,
    );
  const origin = `from-${slugFor(mask(basename(known?.project?.dir ?? source), memory)) || "elsewhere"}`;
  const plan = other && planJoining(memory, other, origin);
  // A link to a shared folder moves as a link, and that folder keeps its notes and its journal.
  const isLink = lstatSync(source).isSymbolicLink();
  for (const each of dryRun ? [] : [memory, other ?? []].flat()) record(each, {}, options);
  const repository = workspace.git?.repository;
  const isTracked = !isLink && !!repository?.prefix && !!headOf(treeOf(memory))?.files.size;
  const secretsLeft = isTracked ? secretsInCommits(workspace, memory).findings.length : 0;
  const guards = (dir: string) => harnessStatuses(dir).flatMap(({ harness, guard }) => (guard.live ? harness : []));
  const guardedBefore = dryRun ? [] : guards(source);
  const applied = plan
    ? carryOut(realPath(target), plan, "move", { ...options, journal: false })
    : { dryRun, files: [], diff: [], skipped: [] };

  let rest: string | undefined;
  if (!dryRun && applied.skipped.length === 0) {
    if (!isLink) takeAlong(workspace, target, plan?.renamed ?? new Map());
    if (!plan && existsSync(target)) rmdirSync(realPath(target));
    mkdirSync(dirname(target), { recursive: true });
    if (isLink && !plan) symlinkSync(workspace.dir, realPath(target), "junction");
    if (isLink) rmSync(source);
    else if (plan) rest = clear(source, target, plan.taken);
    else moveWhole(source, realPath(target));
    writeState(forwardFile(source), FORWARD, target);
    record(
      openFolder(openWorkspace(target), { layout: options.layout, fallback: memory.layout }),
      { command: "move" },
      options,
    );
  }
  const guardedNow = guardedBefore.length > 0 ? guards(target) : [];
  const hide = (text: string): Masked => mask(text, [memory, ...(other ? [other] : [])]);
  return {
    ...applied,
    from: hide(source),
    to: hide(target),
    notes: memory.notes.length,
    merged: plan !== undefined,
    renamed: Array.from(plan?.renamed ?? [], ([from, to]) => ({ from: hide(from), to: hide(to) })),
    rest: rest === undefined ? undefined : hide(rest),
    commitsIn: isTracked ? hide(repository.cwd) : undefined,
    secretsLeft,
    unguarded: guardedBefore.filter((harness) => !guardedNow.includes(harness)),
    lostTo: known && target === resolve(options.to) && !ownerOf(target) ? hide(known.title) : undefined,
  };
}
