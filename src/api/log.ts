import { existsSync } from "node:fs";
import { hunksOf } from "../edit/diff.js";
import { KnownSecrets, knownSecrets } from "../engine/known-secrets.js";
import { identifier, type Masked, mask, masked, quote, type Sources } from "../engine/mask.js";
import type { FactChange } from "../facts/diff.js";
import { type Fact, factsOf, holds } from "../facts/parts.js";
import {
  type ChangedNote,
  isMostlyMissing,
  keysIn,
  missingIn,
  notesOf,
  originsOf,
  wordTotals,
} from "../history/changes.js";
import { isAccepted, lossFingerprint } from "../history/choose.js";
import { lastStepUpTo } from "../history/steps.js";
import { type Listed, type TimelineOptions, timelineOf } from "../history/timeline.js";
import { record } from "../journal/record.js";
import { journalStatus } from "../journal/status.js";
import type { Loss } from "../memory/losses.js";
import type { Memory } from "../memory/memory.js";
import type { Log, LogEntry, LogFact, LogFile } from "../report/log.js";
import { compareText, oncePerKey } from "../util/collections.js";
import { DoctorError, messageOf, orNothing } from "../util/errors.js";
import { parseMoment, SINCE_FORMS } from "../util/moment.js";
import { program } from "../util/program.js";
import { commandLine } from "../util/shell.js";
import { count, shortId } from "../util/text.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { withFolderIndex } from "../workspace/open.js";
import type { LayoutChoice } from "../workspace/workspace.js";
import { everyMemory } from "./find-memory.js";
import { pathTest } from "./path-option.js";

export interface LogSelection {
  /** Only the changes after this: an id from the log, a commit, a date, or a time ago such as `7d`. */
  since?: string | undefined;
  /** At most so many of the newest changes are looked at. */
  limit?: number | undefined;
  /** Only the notes that lost facts. */
  lost?: boolean | undefined;
  /** Only the facts that hold this text, in any case. */
  grep?: string | undefined;
  /** Set to false to leave each file's `facts` empty, which spares masking them. */
  facts?: boolean | undefined;
  /** Give the changed lines of each file. */
  patch?: boolean | undefined;
  /** Of one change, give the lines of only so many files, besides those with a loss or in the prompt. */
  maxPatches?: number | undefined;
}

export interface LogOptions extends LogSelection {
  /** Only the changes to this note, or to the notes in this subfolder. */
  path?: string | undefined;
  /** Every memory on this machine. */
  all?: boolean | undefined;
  layout?: LayoutChoice;
  /** Set to false to record nothing in the journal. */
  journal?: boolean | undefined;
}

type Tolerant = LogSelection & Pick<TimelineOptions, "onUnreadable" | "withoutFirst">;

interface Narrowing {
  path: string;
  isWanted(path: string): boolean;
}

function stepsSince(memory: Memory, { since, limit, onUnreadable, withoutFirst }: Tolerant): Listed[] {
  if (since === undefined) return timelineOf(memory, { limit, onUnreadable, withoutFirst });
  if (since === "") throw new DoctorError(SINCE_FORMS);
  const time = parseMoment(since);
  if (time !== undefined) return timelineOf(memory, { since: time, limit, onUnreadable, withoutFirst });
  const { step: last } = lastStepUpTo(memory, since, SINCE_FORMS);
  return timelineOf(memory, { since: last?.time, after: last?.id, limit, onUnreadable });
}

/** Every value that was a secret at some time in the steps, since a fact can show it where nothing labels it. */
export function secretsOver(memory: Memory, steps: readonly Listed[]): KnownSecrets {
  // What a step made is in the memory today, or is what a later step replaced. The journal masks its own.
  const unmasked = steps.filter(({ source, follows, lastCommit }) => source === "commit" || follows || lastCommit);
  const memories = [memory, ...unmasked.map(({ change }) => change.before)];
  return new KnownSecrets(memories.flatMap((each) => knownSecrets(each).values));
}

function patchOf({ change }: Listed, { path, from = path }: ChangedNote, sources: Sources): Masked[] {
  const [before, after] = [change.before.document(from), change.after.document(path)];
  const quoted = (text = ""): Masked => quote(text.replaceAll("\r\n", "\n"), sources);
  return hunksOf(quoted(before?.text), quoted(after?.text));
}

function kindOf(step: Listed, loss: Loss): LogFile["loss"] {
  const { after } = step.change;
  if (step.signOf(loss) === "mass") return "mass";
  if (after.isCore(loss.path)) return "core";
  return after.layout.isAppendOnly?.(loss.path) ? "log" : loss.isRoutine() ? "habit" : "note";
}

export function entriesOf(
  memory: Memory,
  steps: readonly Listed[],
  selection: LogSelection,
  only?: Narrowing,
): LogEntry[] {
  const { patch, lost, grep, facts: withFacts = true } = selection;
  const sources = patch || withFacts ? [secretsOver(memory, steps)] : memory;
  const [safe, quoted] = [oncePerKey((text) => mask(text, sources)), oncePerKey((text) => quote(text, sources))];
  const missing = missingIn(memory, steps);
  const isSought = grep === undefined ? undefined : holds(grep);
  // A masked secret is not found, or the search would tell what it is.
  const isHit = ({ before, after }: FactChange): boolean =>
    [before, after].some((fact) => fact && isSought?.(fact.text) && isSought(quoted(fact.text)));
  const stands = ({ path, key }: Fact): boolean => memory.documents([path]).some((note) => keysIn(note).has(key));

  function factOf({ status, before, after }: FactChange): LogFact {
    const fact = after ?? (before as Fact);
    const was = before && before.key !== fact.key ? quoted(before.text) : undefined;
    const from = status === "moved" ? safe(before?.path ?? "") : undefined;
    return {
      status,
      // Masked only when it is read: a first commit adds every fact, and a terminal shows a few.
      get text() {
        return quoted(fact.text);
      },
      was,
      line: fact.line,
      from,
      stands: isSought && stands(fact),
    };
  }

  function isListed({ path, from = path, facts, loss }: ChangedNote): boolean {
    const isWanted = !only || [path, from, ...facts.flatMap(({ before }) => before?.path ?? [])].some(only.isWanted);
    return isWanted && (!lost || !!loss) && (!isSought || facts.some(isHit));
  }

  function entryOf(step: Listed, notes: readonly ChangedNote[]): LogEntry {
    let patchesLeft = selection.maxPatches ?? Number.POSITIVE_INFINITY;
    const files = notes.map((note): LogFile => {
      const { path, status, from, loss } = note;
      const facts = note.facts.filter((fact) => (isSought ? isHit(fact) : !lost || fact.status === "removed"));
      const amount = (kind: FactChange["status"]): number => note.facts.filter((fact) => fact.status === kind).length;
      const inPrompt = memory.isCore(path) || memory.isCore(from ?? path);
      const [gone, sign] = [
        loss && missing(step, loss),
        loss && !isAccepted(memory, step, loss) ? step.signOf(loss) : undefined,
      ];
      const writer = loss ? step.writerOf(loss) : step.writer;
      const own = factsOf(step.change.before.document(path)).filter(({ field }) => !field);
      return {
        path: safe(path),
        status,
        from: from === undefined ? undefined : safe(from),
        ...wordTotals(note.facts),
        factCounts: { added: amount("added"), edited: amount("edited"), removed: amount("removed") },
        inPrompt,
        facts: withFacts ? facts.map(factOf) : [],
        loss: loss && kindOf(step, loss),
        accident: sign,
        stillLost: loss && gone && (sign ? isMostlyMissing(loss, gone) : gone.length > 0),
        writer: writer === undefined ? undefined : safe(writer),
        fingerprint: loss && lossFingerprint(step, path),
        lostAll: (loss && loss.facts.filter(({ field }) => !field).length >= own.length) || undefined,
        patch: patch && (loss || inPrompt || patchesLeft-- > 0) ? patchOf(step, note, sources) : undefined,
      };
    });
    const id = shortId(step.id);
    const time = safe(new Date(step.time).toISOString());
    const entry = { id: identifier(id), time, source: step.source, by: safe(step.by), files };
    if (!notes.some(({ loss }) => loss)) return entry;
    const from = step.follows ? `${shortId(step.follows)}..` : id;
    const restore = memory.command("restore", "--from", from, "--lost", ...(only ? [`--path=${only.path}`] : []));
    return { ...entry, restore: safe(restore), stillLost: files.some((file) => file.stillLost) };
  }

  return steps.flatMap((step) => {
    const { change, paths, losses } = step;
    const mentions = (path: string): boolean =>
      !isSought || [change.before, change.after].some((side) => isSought(side.document(path)?.text ?? ""));
    const matters = oncePerKey((path) => (only?.isWanted(path) ?? true) && mentions(path));
    if ((lost && losses().length === 0) || ![...paths].some(matters)) return [];
    const notes = notesOf(step, matters).filter(isListed);
    return notes.length > 0 ? entryOf(step, notes) : [];
  });
}

/** The changes to an open memory, newest first. It writes nothing. */
export const logEntries = (memory: Memory, selection: Tolerant = {}): LogEntry[] =>
  entriesOf(memory, stepsSince(memory, selection), selection);

/** The facts of today that hold a text, and that no step brought. */
function olderFacts(memory: Memory, steps: readonly Listed[], grep: string, only: Narrowing | undefined): Log["older"] {
  const isSought = holds(grep);
  const notes = memory.documents(memory.notes.filter((path) => only?.isWanted(path) ?? true));
  const facts = notes.flatMap((note) =>
    isSought(note.text) ? factsOf(note).filter(({ text }) => isSought(text)) : [],
  );
  return [...originsOf(memory, facts, steps)]
    .filter(([, { since }]) => !since)
    .map(([{ path, line, text }]) => ({ path: mask(path, memory), line, text: quote(text, memory) }))
    .filter(({ text }) => isSought(text));
}

function logOf(dir: string, options: LogOptions): Log & { isUnknown: boolean } {
  const { workspace, memory } = openEvenIfGone(dir, { layout: options.layout });
  return withFolderIndex(workspace, memory, () => {
    const { state, note } = journalStatus(memory);
    if (state === "newer") throw new DoctorError(note);
    // What is only on disk gets an id that lasts.
    if (state === "kept") record(memory, {}, options);
    const { path, grep, since, limit, lost } = options;
    const only = path === undefined ? undefined : { path, isWanted: pathTest(workspace.dir, path) };
    const unreadable: Error[] = [];
    const steps = stepsSince(memory, { ...options, onUnreadable: (error) => unreadable.push(error) });
    const gap =
      unreadable[0] && `the list lacks ${count(unreadable.length, "change")}, because ${unreadable[0].message}`;
    const reason = [note, gap].filter(Boolean).join(". Also, ");
    return {
      version: 1,
      entries: entriesOf(memory, steps, options, only),
      older: grep && !since && !limit && !lost ? olderFacts(memory, steps, grep, only) : undefined,
      note: reason ? mask(reason, undefined) : undefined,
      isUnknown: state === "none" && !workspace.git,
    };
  });
}

/** One list for several memories. One that cannot be read is named, and does not stop the others. */
function joinedLog(dirs: readonly string[], options: LogOptions): Log {
  if (options.since !== undefined && parseMoment(options.since) === undefined)
    throw new DoctorError("for several memories, --since needs a date such as 2026-01-05, or a time ago such as 7d");
  const notes: string[] = [];
  const logs = dirs.flatMap((each) => {
    const found = orNothing(
      () => logOf(each, options),
      (error) => notes.push(`${each} is left out, because ${messageOf(error)}`),
    );
    if (found && !existsSync(each))
      notes.push(`${each} is gone. To bring it back, run: ${commandLine([...program(), "restore", each])}`);
    if (found?.note) notes.push(`in ${each}, ${found.note}`);
    return found ? { ...found, dir: mask(each, undefined) } : [];
  });
  const unknown = logs.filter(({ isUnknown }) => isUnknown).length;
  if (dirs.length === 0)
    notes.push("no memory exists on this machine yet. Your agent starts one when it first saves a note");
  if (unknown > 0)
    notes.push(`of ${count(unknown, "memory", "memories")} there are no commits and no journal. ${TO_KEEP_ONE}`);
  const entries = logs.flatMap(({ dir, entries }) => entries.map((entry) => ({ ...entry, dir })));
  return {
    version: 1,
    entries: entries.sort((a, b) => compareText(b.time, a.time)),
    older: options.grep ? logs.flatMap(({ dir, older = [] }) => older.map((fact) => ({ ...fact, dir }))) : undefined,
    note: notes.length > 0 ? mask(notes.join("\n"), undefined) : undefined,
  };
}

const TO_KEEP_ONE = masked`To keep one, run: memfs-doctor install --harness NAME`;

/**
 * What changed in a memory, from its commits and its journal as one list. The folder may be gone. With several folders,
 * none, or `all`, each entry names its memory.
 */
export function log(dir?: string | readonly string[], options: LogOptions = {}): Log {
  if (options.grep?.trim() === "") throw new DoctorError("--grep needs some text");
  if (dir === undefined || options.all) return joinedLog(everyMemory(), options);
  if (typeof dir !== "string") return joinedLog(dir, options);
  const { isUnknown, ...found } = logOf(dir, options);
  const absent = masked`this memory has no commits and no journal. ${TO_KEEP_ONE}`;
  return { ...found, note: found.note ?? (isUnknown ? absent : undefined) };
}
