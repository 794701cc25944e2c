import { hunksOf } from "../edit/diff.js";
import { KnownSecrets, knownSecrets } from "../engine/known-secrets.js";
import { identifier, type Masked, mask, masked, quote, type Sources } from "../engine/mask.js";
import { type ChangedFile, filesOf, isStillLost, listedLosses } from "../journal/changes.js";
import { record } from "../journal/record.js";
import { journalStatus } from "../journal/status.js";
import { shortId } from "../journal/step.js";
import { lastStepUpTo } from "../journal/steps.js";
import { type Listed, type TimelineOptions, timelineOf } from "../journal/timeline.js";
import type { LayoutName } from "../layouts/index.js";
import type { Memory } from "../memory/memory.js";
import { wordsOf } from "../memory/word-counts.js";
import type { Log, LogEntry, LogFile } from "../report/log.js";
import { oncePerKey } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { DoctorError } from "../util/errors.js";
import { parseMoment, SINCE_FORMS } from "../util/moment.js";
import { count } from "../util/text.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { withFolderIndex } from "../workspace/open.js";
import { pathTest } from "./path-option.js";

export interface LogSelection {
  /** Only the changes after this: an id from the log, a commit, a date, or a time ago such as `7d`. */
  since?: string | undefined;
  /** At most so many of the newest changes are looked at. */
  limit?: number | undefined;
  /** Only the changes in which a note lost most of its text. */
  lost?: boolean | undefined;
  /** Give the changed lines of each file. */
  patch?: boolean | undefined;
  /** Of one change, give the lines of only so many files, besides those with a loss or in the prompt. */
  maxPatches?: number | undefined;
}

export interface LogOptions extends LogSelection {
  /** Only the changes to this note, or to the notes in this subfolder. */
  path?: string | undefined;
  layout?: LayoutName | undefined;
  /** Set to false to record nothing in the journal. */
  journal?: boolean | undefined;
}

type Tolerant = LogSelection & Pick<TimelineOptions, "onUnreadable">;

function stepsSince(memory: Memory, { since, limit, onUnreadable }: Tolerant): Listed[] {
  if (since === undefined) return timelineOf(memory, { limit, onUnreadable });
  if (since === "") throw new DoctorError(SINCE_FORMS);
  const time = parseMoment(since);
  if (time !== undefined) return timelineOf(memory, { since: time, limit, onUnreadable });
  const { step: last } = lastStepUpTo(memory, since, SINCE_FORMS);
  return timelineOf(memory, { since: last?.time, after: last?.id, limit, onUnreadable });
}

/** Every value that was a secret at some time in the steps, since a patch can show it where nothing labels it. */
function secretsOver(memory: Memory, steps: readonly Listed[]): KnownSecrets {
  // What a step made is in the memory today, or is what a later step replaced.
  const memories = [memory, ...steps.map(({ change }) => change.before)];
  return new KnownSecrets(memories.flatMap((each) => knownSecrets(each).values));
}

function patchOf({ change }: Listed, { path, from = path }: ChangedFile, sources: Sources): Masked[] {
  const [before, after] = [change.before.document(from), change.after.document(path)];
  const quoted = (text = ""): Masked => quote(text.replaceAll("\r\n", "\n"), sources);
  return hunksOf(quoted(before?.text), quoted(after?.text));
}

/** From the words that the file had, without its secrets. */
function lossFingerprint({ change: { before } }: Listed, { path }: ChangedFile): Masked {
  const words = wordsOf(mask(`${path}\n\n${before.document(path)?.body}`, []));
  return identifier(digest(words.join(" ")));
}

interface Narrowing {
  path: string;
  isWanted(path: string): boolean;
}

/** A note that moved is wanted under both of its names. */
function narrowed(step: Listed, { isWanted }: Narrowing): Listed {
  const moved = new Set([...step.change.renames].filter((names) => names.some(isWanted)).flat());
  return { ...step, paths: new Set([...step.paths].filter((path) => isWanted(path) || moved.has(path))) };
}

/** The changes to an open memory, newest first. It writes nothing. */
export function logEntries(memory: Memory, selection: Tolerant = {}, only?: Narrowing): LogEntry[] {
  const steps = stepsSince(memory, selection);
  const sources = selection.patch ? [secretsOver(memory, steps)] : memory;
  const safe = oncePerKey((text) => mask(text, sources));
  return steps.flatMap((whole, index): LogEntry[] => {
    const step = only ? narrowed(whole, only) : whole;
    if (only && step.paths.size === 0) return [];
    const losses = listedLosses(step);
    if (selection.lost && losses.length === 0) return [];
    let patchesLeft = selection.maxPatches ?? Number.POSITIVE_INFINITY;
    const hasPatch = ({ loss, inPrompt }: ChangedFile): boolean =>
      !!selection.patch && (!!loss || inPrompt || patchesLeft-- > 0);
    const files = filesOf(step).map(
      (file): LogFile => ({
        ...file,
        path: safe(file.path),
        from: file.from === undefined ? undefined : safe(file.from),
        fingerprint: file.loss && lossFingerprint(step, file),
        patch: hasPatch(file) ? patchOf(step, file, sources) : undefined,
      }),
    );
    const id = shortId(step.id);
    const entry = {
      id: identifier(id),
      time: safe(new Date(step.time).toISOString()),
      source: step.source,
      by: safe(step.by),
      files,
    };
    if (losses.length === 0) return [entry];
    const from = step.follows ? `${shortId(step.follows)}..` : id;
    const stillLost = losses.some((loss) => isStillLost(memory, loss, step, steps.slice(0, index)));
    return [
      {
        ...entry,
        restore: safe(memory.command("restore", "--from", from, "--lost", ...(only ? [`--path=${only.path}`] : []))),
        stillLost,
      },
    ];
  });
}

/** What changed in a memory, from its commits and its journal as one list. The folder may be gone. */
export function log(dir: string, options: LogOptions = {}): Log {
  const { workspace, memory } = openEvenIfGone(dir, { layout: options.layout });
  return withFolderIndex(workspace, memory, () => {
    const { state, note } = journalStatus(memory);
    if (state === "newer") throw new DoctorError(note);
    // What is only on disk gets an id that lasts.
    if (state === "kept") record(memory, {}, options);
    const { path } = options;
    const only = path === undefined ? undefined : { path, isWanted: pathTest(workspace.dir, path) };
    const unreadable: Error[] = [];
    const entries = logEntries(memory, { ...options, onUnreadable: (error) => unreadable.push(error) }, only);
    const gap =
      unreadable[0] && `the list lacks ${count(unreadable.length, "change")}, because ${unreadable[0].message}`;
    const reason = [note, gap].filter(Boolean).join(". Also, ");
    const isUnknown = state === "none" && !workspace.git;
    const absent = masked`this memory has no commits and no journal. To keep one, run: memfs-doctor install --harness NAME`;
    return { version: 1, entries, note: reason ? mask(reason, undefined) : isUnknown ? absent : undefined };
  });
}
