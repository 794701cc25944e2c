import { namedList } from "../../engine/mask.js";
import { isFinding } from "../../memory/lost-text.js";
import type { Memory } from "../../memory/memory.js";
import type { LogEntry } from "../../report/log.js";
import type { Concern } from "../../report/view.js";
import { dayOf } from "../../report/wording.js";
import { sum } from "../../util/collections.js";
import { count } from "../../util/text.js";
import { type LogSelection, logEntries } from "../log.js";
import { concern } from "./concern.js";
import { unlessUnreadable } from "./unreadable.js";

/** Lost text counts for so many days, and in a quiet memory for so many changes. */
const DAYS = 14;
const FEWEST_CHANGES = 20;

/** No more are looked at, so that a look takes no longer as a history grows. */
const MOST_CHANGES = 500;

const LISTED = 5;

const DAY = 24 * 60 * 60 * 1000;

const isNew = ({ time }: LogEntry): boolean => Date.parse(time) > Date.now() - DAYS * DAY;

const isGrave = ({ files }: LogEntry): boolean => files.some(({ loss }) => loss && isFinding({ kind: loss }));

/** Most other losses are meant, so one counts only while it is new, and never in a note that is often rewritten. */
const counts = (entry: LogEntry): boolean =>
  !!entry.stillLost && (isGrave(entry) || (isNew(entry) && entry.files.some(({ loss }) => loss === "note")));

/** The latest changes, and after them the earlier ones whose lost text counts. */
export function recentChanges(memory: Memory, selection: LogSelection & { limit: number }): LogEntry[] {
  const latest = logEntries(memory, { ...selection, limit: Math.max(selection.limit, FEWEST_CHANGES) });
  const oldest = latest.length >= FEWEST_CHANGES && latest.at(-1);
  const further = { ...selection, since: `${DAYS}d`, limit: MOST_CHANGES, lost: true };
  const losses = oldest && isNew(oldest) ? logEntries(memory, further) : [];
  const all = [...latest, ...losses.filter(({ id }) => !latest.some((entry) => entry.id === id))];
  return all.filter((entry, index) => index < selection.limit || counts(entry));
}

/** For the health view. `gaps` says why lost text could not be looked for. */
export function latestChanges(memory: Memory): { changes: LogEntry[]; gaps: string[] } {
  const unknown = (reason: string) => ({ changes: [], gaps: [`whether text was lost, since ${reason}`] });
  return unlessUnreadable(() => {
    const changes = recentChanges(memory, { limit: LISTED });
    return changes.length > 0 ? { changes, gaps: [] } : unknown("no commit or journal holds an earlier version");
  }, unknown);
}

function lossConcern(memory: Memory, entry: LogEntry): Concern {
  const { files, time, restore } = entry;
  const lost = files.filter(({ loss }) => loss);
  const names = namedList(
    lost.map(({ path }) => path),
    [],
    2,
  );
  const words = count(sum(lost.map(({ wordsLost }) => wordsLost)), "word");
  return concern(
    memory,
    isGrave(entry) ? "lost-text" : "lost-note",
    isGrave(entry) && isNew(entry) ? "error" : "warn",
    {
      problem: `${names} lost ${words} on ${dayOf(time)}`,
      advice: "Unless that was meant, this puts the text back, and keeps what was added since:",
      command: restore,
    },
  );
}

export const lossConcerns = (memory: Memory, changes: readonly LogEntry[]): Concern[] =>
  changes.filter(counts).map((entry) => lossConcern(memory, entry));

export const goneConcern = (memory: Memory): Concern =>
  concern(memory, "gone", "error", {
    problem: "the memory's folder is gone",
    advice: "Its notes are still in a commit or its journal. This puts them back:",
    command: memory.command("restore"),
  });
