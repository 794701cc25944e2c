import { namedList } from "../../engine/mask.js";
import { ACCIDENT_DAYS } from "../../history/choose.js";
import { commitsOf } from "../../history/steps.js";
import { type TimelineOptions, timelineOf } from "../../history/timeline.js";
import { journalHistory } from "../../journal/history.js";
import { folderOf } from "../../journal/scan.js";
import { isWatched } from "../../memory/losses.js";
import type { Memory } from "../../memory/memory.js";
import type { Rule } from "../../memory/rule.js";
import { rulesOf } from "../../memory/rule.js";
import type { LogEntry, LogFile } from "../../report/log.js";
import type { Concern } from "../../report/view.js";
import { sum } from "../../util/collections.js";
import { unlessUnreadable } from "../../util/errors.js";
import { DAY, dayOf } from "../../util/moment.js";
import { count } from "../../util/text.js";
import { entriesOf, type LogSelection } from "../log.js";
import { canRestore } from "../restore.js";
import { concern } from "./concern.js";

/** In a quiet memory, an accident counts for so many changes, however old it is. */
const FEWEST_CHANGES = 20;

/** No more are read, so that the view takes no longer as a history grows. */
const MOST_CHANGES = 500;

const LISTED = 5;

type Latest = LogSelection & { limit: number };
type OnUnreadable = TimelineOptions["onUnreadable"];

const isNew = ({ time }: LogEntry): boolean => Date.parse(time) > Date.now() - ACCIDENT_DAYS * DAY;

export const lossRuleOf = (memory: Memory): Rule | undefined =>
  rulesOf(memory).find(({ rule }) => rule.topic === "lost-text")?.rule;

/** Any other loss is the agent's tidying, and is only listed. */
const standingAccidents = ({ files }: LogEntry): LogFile[] =>
  files.filter(({ accident, stillLost }) => accident && stillLost);

/** What `baseline --lost` accepts: every recent loss, so that `restore` undoes none of them unasked. */
export const standingLosses = (memory: Memory): LogFile[] =>
  changesAround(memory, { limit: 0, facts: false }).flatMap(({ files }) => files.filter(({ stillLost }) => stillLost));

/** So many of the latest changes, and of the earlier ones only the losses. A first commit adds every note, and loses none. */
function changesAround(memory: Memory, selection: Latest, onUnreadable: OnUnreadable = () => {}): LogEntry[] {
  const recent = timelineOf(memory, { limit: FEWEST_CHANGES, withoutFirst: true, onUnreadable });
  const since = Date.now() - ACCIDENT_DAYS * DAY;
  const isBusy = (recent.at(-1)?.time ?? since) > since || recent.length === 0;
  const fortnight = isBusy ? timelineOf(memory, { since, limit: MOST_CHANGES, withoutFirst: true, onUnreadable }) : [];
  const steps = fortnight.length > recent.length ? fortnight : recent;
  const latest = entriesOf(memory, steps.slice(0, selection.limit), selection);
  const listed = new Set(latest.map(({ id }) => id));
  return [...latest, ...entriesOf(memory, steps, { ...selection, lost: true }).filter(({ id }) => !listed.has(id))];
}

/** The latest changes, and after them the earlier ones whose accident still stands. */
export const recentChanges = (memory: Memory, selection: Latest, onUnreadable?: OnUnreadable): LogEntry[] =>
  changesAround(memory, selection, onUnreadable).filter(
    (entry, index) => index < selection.limit || standingAccidents(entry).length > 0,
  );

export interface LatestChanges {
  changes: LogEntry[];
  /** Whether a commit or the journal holds an earlier version. */
  hasPast: boolean;
  /** Why some of the changes could not be read. */
  unread?: string | undefined;
}

/** For the health view. */
export function latestChanges(memory: Memory): LatestChanges {
  let unread: string | undefined;
  const changes = unlessUnreadable(
    () => recentChanges(memory, { limit: LISTED, facts: false }, ({ message }) => (unread ??= message)),
    (reason) => {
      unread = reason;
      return [];
    },
  );
  return { changes, unread, hasPast: changes.length > 0 || !!commitsOf(memory) || !!journalHistory(folderOf(memory)) };
}

const watchedAccidents = (memory: Memory, entry: LogEntry): LogFile[] =>
  standingAccidents(entry).filter(({ path }) => isWatched(memory, path));

/** To accept one loss accepts them all, so those that cannot be undone wait until the others are. */
export function lossConcerns(memory: Memory, changes: readonly LogEntry[]): Concern[] {
  const losses = changes.filter((entry) => watchedAccidents(memory, entry).length > 0);
  const curable = losses.filter(({ id }) =>
    unlessUnreadable(
      () => canRestore(folderOf(memory), memory, id),
      () => false,
    ),
  );
  const accept = memory.command("baseline", "--lost");
  return (curable.length > 0 ? curable : losses).map((entry) => {
    const lost = watchedAccidents(memory, entry);
    const names = namedList(
      lost.map(({ path }) => path),
      [],
      2,
    );
    const problem = `${names} lost ${count(sum(lost.map(({ factCounts }) => factCounts.removed)), "fact")} on ${dayOf(entry.time)}`;
    return concern(
      memory,
      "lost-text",
      isNew(entry) ? "error" : "warn",
      curable.length > 0
        ? {
            problem,
            advice: "This puts the text back, and keeps what is new:",
            command: entry.restore,
            other: ["If the loss was meant", accept],
          }
        : {
            problem,
            advice: "No command can put it back there. Copy what you need, then accept the loss:",
            command: accept,
            other: ["To read the text", memory.command("log", "--lost")],
          },
    );
  });
}

export const goneConcern = (memory: Memory): Concern =>
  concern(memory, "gone", "error", {
    problem: "the memory's folder is gone",
    advice: "Its notes are still in a commit or its journal. This puts them back:",
    command: memory.command("restore"),
  });
