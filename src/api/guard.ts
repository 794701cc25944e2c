import { existsSync } from "node:fs";
import { SETTINGS_FILES } from "../config/config.js";
import { SETTINGS_FILE } from "../config/settings.js";
import type { Detection } from "../engine/detection.js";
import { judgeWrite } from "../engine/judge-write.js";
import {
  certainSecrets,
  KnownSecrets,
  knownSecrets,
  secretsVersion,
  useKnownSecrets,
} from "../engine/known-secrets.js";
import { mask, masked, named } from "../engine/mask.js";
import { ignoredAmong } from "../git/ignored.js";
import type { Repository } from "../git/repository.js";
import { treeAt } from "../git/trees.js";
import { indexOf } from "../index/memory-index.js";
import { findJournal } from "../journal/place.js";
import { type Recording, record } from "../journal/record.js";
import type { Change } from "../memory/change.js";
import { type Memory, treeOf } from "../memory/memory.js";
import type { Problem, Review } from "../memory/rule.js";
import { noteWrite } from "../remind/writes.js";
import { ALLOWED, refusedWrite, type Verdict } from "../report/guard.js";
import { EMPTY_TREE, partlyChanged } from "../tree/tree.js";
import { once, unique } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { isMarkdown } from "../util/paths.js";
import { realPath } from "../util/real-path.js";
import { type IndexPlace, withTables } from "../workspace/indexed.js";
import { treeNear } from "../workspace/near.js";
import { openFolder, withFolderIndex } from "../workspace/open.js";
import { hookDeadline, onWhatWorks } from "../workspace/watch.js";
import { orAsPlain, reviewWrite, type Write, writesByPath } from "../workspace/write.js";
import { verdictOnLosses } from "./guard-losses.js";
import { type Attempt, type GuardOptions, openOptionsOf, reasonsOf, withNotice } from "./verdict.js";

export type { GuardOptions, Write };

const wording = ({ beforeWrite, message, hint }: Problem): string => beforeWrite ?? `${message}. ${hint}`;

/** Runs a job on the whole memory, which only a write that draws an answer has need of. */
const inWhole = <T extends object>(
  dir: string,
  options: GuardOptions,
  attempt: Attempt,
  job: (memory: Memory) => T,
): T =>
  onWhatWorks(dir, options.layout, attempt, (workspace) => {
    const memory = orAsPlain(openOptionsOf(options), (each) => openFolder(workspace, each));
    return withFolderIndex(workspace, memory, () => job(memory));
  });

/** In a large memory that was never indexed, there may be no time to learn its secrets. */
const inTime = (memory: Memory, secretsOf: typeof knownSecrets, deadline = hookDeadline()): KnownSecrets =>
  indexOf(memory).until(deadline, () => secretsVersion(memory)) ? secretsOf(memory) : new KnownSecrets([]);

/** What is said of a write may quote a value that only another note shows to be a secret. */
function maskAsWhole(dir: string, { before, after, touched }: Change, options: GuardOptions, attempt: Attempt): void {
  const secrets = once(() => {
    const written = [before, after].map((each) => each.at(partlyChanged(EMPTY_TREE, treeOf(each), [...touched])));
    const elsewhere = existsSync(dir)
      ? attempt(() => inWhole(dir, options, attempt, (memory) => inTime(memory, knownSecrets)))
      : undefined;
    return new KnownSecrets([...written.map(knownSecrets), elsewhere].flatMap((each) => each?.values ?? []));
  });
  for (const memory of [before, after]) useKnownSecrets(memory, secrets);
}

/** What git ignores is no part of the memory, unless it is a note that takes effect at once. */
function outsideMemory({ after, touched }: Change, repository: Repository): Set<string> {
  const isInside = (path: string): boolean =>
    SETTINGS_FILES.includes(path) || (after.layout.takesEffect === "write" && after.isNote(path));
  const paths = [...touched].filter((path) => !isInside(path));
  // On macOS, git knows a file by the composed form of its name.
  const ignored = new Set(ignoredAmong(repository, unique([...paths, ...paths.map((path) => path.normalize())])));
  return new Set(paths.filter((path) => ignored.has(path) && ignored.has(path.normalize())));
}

/** The notes of which a change removes a line that neither the new text nor the last commit holds. */
function destroyedBy({ before, after, touched }: Change, repository: Repository | undefined): string[] {
  const head = repository && orNothing(() => before.at(treeAt(repository, "HEAD")));
  return [...touched].filter((path) => {
    const old = before.isNote(path) ? before.document(path) : undefined;
    if (!old || old.tooLarge) return !!old;
    const [now, committed] = [after.document(path)?.text, orNothing(() => head?.document(path)?.text)];
    const isKept = (line: string): boolean => [now, committed].some((text) => text?.includes(line.trim()));
    // The journal would not have kept a secret either.
    const secrets = old.secrets.map(({ start, end }) => old.text.slice(start, end));
    const holdsSecret = (line: string): boolean =>
      secrets.some((value) => line.includes(value) || value.includes(line));
    const lines = new Set(now?.split("\n"));
    return old.text.split("\n").some((line) => !lines.has(line) && line.trim() && !isKept(line) && !holdsSecret(line));
  });
}

function refusedUnsaved(paths: readonly string[], memory: Memory | undefined): Verdict {
  const reasons = paths.map((path) => ({
    text: masked`It would remove text from ${named(path, memory)}, and no copy of that text can be saved now. Only add lines, and tell the person.`,
  }));
  return refusedWrite(reasons.slice(0, 1), reasons.length);
}

function refusedFaults(memory: Memory, faults: readonly Detection[]): Verdict {
  // An agent that is told of a way around the check would take it.
  const mayBeHarmless = faults.some(({ problem: { path, start } }) =>
    memory
      .document(path)
      ?.secrets.some((each) => each.start === start && (!each.certain || /password/.test(each.kind))),
  );
  const notice = mayBeHarmless
    ? masked`memfs-doctor kept a secret out of the agent's memory. If it is none, such as a throwaway login, add its value to "notSecrets" in ${mask(SETTINGS_FILE, [])} in the memory's folder.`
    : undefined;
  return { ...refusedWrite(...reasonsOf(memory, faults, wording)), ...(notice && { notice }) };
}

function keepOldText(place: IndexPlace, { before, touched }: Change, options: GuardOptions, attempt: Attempt): boolean {
  const { by = {}, journal } = options;
  const paths = [...touched].filter(before.isNote);
  if (paths.length === 0) return true;
  const alone = (secrets?: KnownSecrets): Recording =>
    withTables(place, (open) => record(before, by, { journal, only: { paths, tables: open(), secrets } }));
  const first = alone();
  if (!first.needsAll) return !first.failure;
  const secrets = inWhole(place.dir, options, attempt, (memory) => {
    const deadline = hookDeadline();
    record(memory, by, { journal, deadline });
    return inTime(memory, certainSecrets, deadline);
  });
  return !alone(secrets).failure;
}

function judgeWrites(folder: string, given: readonly Write[], options: GuardOptions, attempt: Attempt): Verdict {
  const writes = writesByPath(folder, given);
  if (writes.size === 0) return ALLOWED;
  const [dir, paths] = [realPath(folder), [...writes.keys()]];
  const near = attempt(() => treeNear(dir, paths, options.layout, attempt));
  const judged = (review: Review) => ({ ...review, ...judgeWrite(review) });
  const inPlace = near && attempt(() => judged(reviewWrite(near.tree, writes, openOptionsOf(options))));
  // Whatever is wrong with the folder, the new text itself can be judged.
  const { change, ...found } = inPlace ?? judged(reviewWrite(EMPTY_TREE, writes, { layout: "plain" }));
  maskAsWhole(dir, change, options, attempt);

  const repository = near?.repository;
  const outside = once(() => repository && attempt(() => outsideMemory(change, repository)));
  const counts = ({ problem }: Detection): boolean => !outside()?.has(problem.path);
  const faults = found.faults.filter((each) => (!options.only || each.rule.topic === "secret") && counts(each));
  if (faults.length > 0) return refusedFaults(change.after, faults);
  if (options.only) return ALLOWED;
  if (!inPlace) {
    const existing = paths.filter((path) => isMarkdown(path) && existsSync(`${dir}/${path}`));
    return existing.length > 0 ? refusedUnsaved(existing, undefined) : ALLOWED;
  }

  const whole = once(() =>
    inWhole(dir, options, attempt, (memory) => {
      if (findJournal(dir)) record(memory, options.by ?? {}, { journal: options.journal });
      return memory;
    }),
  );
  const planned = { dir, change, writes, whole, isInMemory: (path: string) => !outside()?.has(path) };
  const verdict = attempt(() => verdictOnLosses(planned, options)) ?? ALLOWED;
  if (!verdict.allow || !existsSync(dir)) return verdict;
  const destroyed = attempt(() => keepOldText({ dir, repository, of: "work-tree" }, change, options, attempt))
    ? []
    : destroyedBy(change, repository);
  if (destroyed.length > 0) return refusedUnsaved(destroyed, change.after);
  const held = options.receiptLater ? verdict.receipt : undefined;
  attempt(() => noteWrite({ dir, git: repository && { repository } }, options.by ?? {}, paths, held));
  return held ? ALLOWED : verdict;
}

/**
 * Says whether a write to a memory should go ahead and, if so, first saves the old text in the journal. Give the writes
 * of one tool call together, as a list.
 */
export const guard = (dir: string, write: Write | readonly Write[], options: GuardOptions = {}): Verdict =>
  withNotice(dir, options, (attempt) => judgeWrites(dir, [write].flat(), options, attempt));
