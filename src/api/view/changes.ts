import { namedList } from "../../engine/mask.js";
import { timelineOf } from "../../journal/timeline.js";
import { isFinding } from "../../memory/lost-text.js";
import type { Memory } from "../../memory/memory.js";
import type { LogEntry } from "../../report/log.js";
import type { Concern } from "../../report/view.js";
import { dayOf } from "../../report/wording.js";
import { sum } from "../../util/collections.js";
import { count } from "../../util/text.js";
import { type LogSelection, logEntries } from "../log.js";
import { concern } from "./concern.js";

/** Lost text counts for so many days, and in a quiet memory for so many changes. */
const DAYS = 14;
const FEWEST_CHANGES = 20;

/** No more are looked at, so that a look takes no longer as a history grows. */
const MOST_CHANGES = 500;

const DAY = 24 * 60 * 60 * 1000;

/** The recent changes that lost text which is still missing. */
function recentLosses(memory: Memory): LogEntry[] {
  const lately = timelineOf(memory, { since: Date.now() - DAYS * DAY, limit: MOST_CHANGES }).length;
  return logEntries(memory, { limit: Math.max(FEWEST_CHANGES, lately), lost: true }).filter(
    ({ stillLost }) => stillLost,
  );
}

/** The changes of a selection. After them come the earlier ones, if any, whose text is still lost. */
export function changesFor(
  memory: Memory,
  selection: LogSelection & { limit: number },
): { changes: LogEntry[]; losses: LogEntry[]; hasMore: boolean } {
  const entries = logEntries(memory, { ...selection, limit: selection.limit + 1 });
  const listed = entries.slice(0, selection.limit);
  const losses = recentLosses(memory);
  const earlier = selection.since ? [] : losses.filter(({ id }) => !listed.some((entry) => entry.id === id));
  return { changes: [...listed, ...earlier], losses, hasMore: entries.length > listed.length };
}

const isGrave = ({ files }: LogEntry): boolean => files.some(({ loss }) => loss && isFinding({ kind: loss }));

/** Most other losses are meant, so one counts only while it is new, and not in a note that is often rewritten. */
const isWorthALook = ({ files, time }: LogEntry): boolean =>
  Date.parse(time) > Date.now() - DAYS * DAY && files.some(({ loss }) => loss === "note");

function lossConcern(memory: Memory, entry: LogEntry): Concern {
  const { files, time, restore } = entry;
  const lost = files.filter(({ loss }) => loss);
  const names = namedList(
    lost.map(({ path }) => path),
    [],
    2,
  );
  const words = count(sum(lost.map(({ wordsLost }) => wordsLost)), "word");
  return concern(memory, "lost-text", isGrave(entry) ? "error" : "warn", {
    problem: `${names} lost ${words} on ${dayOf(time)}`,
    advice: "Unless that was meant, this puts the text back, and keeps what was added since:",
    command: restore,
  });
}

export const lossConcerns = (memory: Memory, losses: readonly LogEntry[]): Concern[] =>
  losses.filter((entry) => isGrave(entry) || isWorthALook(entry)).map((entry) => lossConcern(memory, entry));

export const goneConcern = (memory: Memory): Concern =>
  concern(memory, "gone", "error", {
    problem: "the memory's folder is gone",
    advice: "Its journal still has the notes. This puts them back:",
    command: memory.command("restore"),
  });
