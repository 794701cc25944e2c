import { existsSync, rmSync } from "node:fs";
import { findRepository, type Repository, requireRepository } from "../git/repository.js";
import type { KnownHarness } from "../harness/harnesses.js";
import { ownerOf } from "../harness/memories.js";
import { readSetupRecord } from "../harness/setup/record.js";
import { harnessStatuses, instructionStatuses, setupOf, setupsOf } from "../harness/status.js";
import { uninstallHook } from "../install/git-hook.js";
import { pinFile } from "../install/pin.js";
import { readRecord } from "../install/record.js";
import { damagedCopies, findJournal, journaledFolders, purgeJournal } from "../journal/place.js";
import { unique } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { realPath } from "../util/real-path.js";
import { commandLine } from "../util/shell.js";
import { count, listed } from "../util/text.js";
import { removeState } from "../workspace/indexed.js";
import { hasInstructionJournal } from "./instructions.js";
import { forEachHarness, type SetupResult, said, together } from "./setup-result.js";
import { entriesFor, type HarnessChoice, harnessesIn, type Targets, targetsFor } from "./targets.js";

export interface UninstallOptions {
  /** Also removes the reminder and the guard from this harness. */
  harness?: HarnessChoice | undefined;
  /** Also deletes the journal. */
  purge?: boolean | undefined;
  /** The person agrees to delete the journals of folders that they did not name. */
  yes?: boolean | undefined;
  /** The folder to go by if they named none, such as their project's memory. */
  found?: string | undefined;
}

/** Nothing has been changed. The same call with `yes` goes ahead. */
export class UnconfirmedPurge extends DoctorError {
  constructor(readonly dirs: string[]) {
    super(
      `--purge would delete, for good, the earlier versions of ${count(dirs.length, "memory", "memories")} that you did not name, so nothing was changed. Name one memory's folder, or add --yes`,
    );
  }
}

function requireConsent(unnamed: readonly string[], { purge, yes }: UninstallOptions): void {
  const dirs = purge && !yes ? unnamed.filter((dir) => findJournal(dir) || damagedCopies(dir).length > 0) : [];
  if (dirs.length > 0) throw new UnconfirmedPurge(dirs);
}

function unhook(repository: Repository): SetupResult {
  const { removed, notes } = uninstallHook(repository);
  removeState(repository.dir, repository, "index");
  return said(
    removed,
    `${removed ? "Removed the pre-commit hook of" : "There is no pre-commit hook of ours in"} ${repository.dir}`,
    ...notes,
  );
}

const repositoryOf = (dir: string): Repository | undefined => (existsSync(dir) ? findRepository(dir) : undefined);

/** The harnesses that still run us for a memory. */
const stillServing = (dir: string): string =>
  listed(
    (hasInstructionJournal(dir) ? instructionStatuses : harnessStatuses)(dir).flatMap(({ title, reminder }) =>
      reminder.reason === "not-installed" ? [] : title,
    ),
  );

function leaveJournal(dir: string, { purge }: UninstallOptions): SetupResult {
  if (!purge) {
    const [journal, command] = [findJournal(dir), commandLine(["memfs-doctor", "uninstall", "--purge", dir])];
    return said(false, journal && `The journal of ${dir} stays in ${journal}. To delete it, run: ${command}`);
  }
  const deleted = purgeJournal(dir).length > 0;
  removeState(dir, repositoryOf(dir));
  const serving = stillServing(dir);
  return said(
    deleted,
    deleted ? `Deleted the journal of ${dir}` : `There is no journal of ${dir}`,
    serving && `A new one starts at the next turn in ${serving}, unless the memory's settings say "journal": false.`,
  );
}

function release(dir: string, isNamed: boolean): SetupResult {
  const serving = stillServing(dir);
  if (serving) return said(false, `${dir} is still protected in ${serving}, so its git hook, if it has one, stays.`);
  rmSync(pinFile(dir, undefined), { force: true });
  const repository = repositoryOf(dir);
  removeState(dir, repository);
  return repository && (isNamed || readRecord(repository.commonDir)?.prefixes.includes(repository.prefix))
    ? unhook(repository)
    : said(false);
}

/** With the memories that are gone by now. */
function withEarlier({ name, instructions }: KnownHarness, targets: Targets): Targets {
  if (!targets.own) return targets;
  const journaled = journaledFolders().filter((dir) =>
    hasInstructionJournal(dir) ? instructions !== undefined : ownerOf(dir)?.harness === name,
  );
  // The memory that the person stands in is named apart, and so are the others that they named before.
  const recorded = targets.named ? [] : readSetupRecord(name).memories;
  return { ...targets, dirs: unique([...targets.dirs, ...recorded, ...journaled]) };
}

function uninstallFrom(harness: KnownHarness, targets: Targets, options: UninstallOptions): SetupResult {
  const { named, own, dirs } = targets;
  const setup = setupOf(harness, named);
  const { file } = setup;
  const entries = named ? entriesFor(targets) : undefined;
  const removed = (own ? setupsOf(harness) : [setup]).map(({ remove }) => remove(entries)).includes(true);
  const results = [
    said(
      removed,
      removed ? `Removed the reminder and the guard from ${file}` : `${harness.title} has no such entry of ours.`,
    ),
  ];
  for (const dir of dirs) {
    results.push(release(dir, dir === named));
    if (dir === named || findJournal(dir)) results.push(leaveJournal(dir, options));
  }
  return together(results);
}

/** Undoes `install`. The journal stays, unless it is purged. */
export async function uninstall(folder?: string, options: UninstallOptions = {}): Promise<SetupResult> {
  if (options.harness) {
    const isOne = options.harness !== "all";
    const given = isOne ? (folder ?? options.found) : folder;
    const plans = harnessesIn(options.harness, given).map((harness) => ({
      ...harness,
      targets: withEarlier(harness, targetsFor(harness, given, isOne)),
    }));
    requireConsent(folder === undefined ? unique(plans.flatMap(({ targets }) => targets.dirs)) : [], options);
    return forEachHarness(plans, (plan) => uninstallFrom(plan, plan.targets, options));
  }
  const given = folder ?? options.found ?? ".";
  const dir = realPath(given);
  requireConsent(folder === undefined ? [dir] : [], options);
  const needsNoHook = options.purge || findJournal(dir);
  const repository = needsNoHook ? repositoryOf(dir) : requireRepository(given, "the hook");
  const serving = stillServing(dir);
  return together([
    repository ? unhook(repository) : said(false),
    said(false, serving && `The guard and the reminder stay in ${serving}. To remove them too, add --harness NAME`),
    leaveJournal(dir, options),
  ]);
}
