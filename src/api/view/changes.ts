import type { Finding } from "../../engine/finding.js";
import { namedList } from "../../engine/mask.js";
import { linksWhere } from "../../links/links.js";
import { isFinding } from "../../memory/lost-text.js";
import type { Memory } from "../../memory/memory.js";
import type { Rule } from "../../memory/rule.js";
import type { LogEntry, LogFile } from "../../report/log.js";
import type { Concern } from "../../report/view.js";
import { dayOf } from "../../report/wording.js";
import { once, oncePer, sum, unique } from "../../util/collections.js";
import { looseName, nameOf } from "../../util/paths.js";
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

const isGrave = ({ loss }: LogFile): boolean => !!loss && isFinding({ kind: loss });

export const lossRuleOf = ({ rules }: Memory): Rule | undefined =>
  rules.find(({ rule }) => rule.topic === "lost-text")?.rule;

/** Most other losses are meant, so one counts only while it is new, and never in a note that is often rewritten. */
export const standingLosses = (entry: LogEntry): LogFile[] =>
  entry.stillLost ? entry.files.filter((file) => isGrave(file) || (isNew(entry) && file.loss === "note")) : [];

const meantIn = oncePer(({ baseline }: Memory) => new Set(baseline.lost.map(({ fingerprint }) => fingerprint)));

/** Those that neither the baseline nor the settings accept. */
function lossesThatCount(memory: Memory, entry: LogEntry): LogFile[] {
  const losses = lossRuleOf(memory) ? standingLosses(entry) : [];
  return losses.filter(
    ({ path, fingerprint = "" }) => !meantIn(memory).has(fingerprint) && !memory.settings.isIgnored(path),
  );
}

/** The latest changes, and after them the earlier ones whose lost text is still missing. */
export function recentChanges(memory: Memory, selection: LogSelection & { limit: number }): LogEntry[] {
  const latest = logEntries(memory, { ...selection, limit: Math.max(selection.limit, FEWEST_CHANGES) });
  const oldest = latest.length >= FEWEST_CHANGES && latest.at(-1);
  const further = { ...selection, since: `${DAYS}d`, limit: MOST_CHANGES, lost: true };
  const losses = oldest && isNew(oldest) ? logEntries(memory, further) : [];
  const all = [...latest, ...losses.filter(({ id }) => !latest.some((entry) => entry.id === id))];
  return all.filter((entry, index) => index < selection.limit || standingLosses(entry).length > 0);
}

/** For the health view. `gaps` says why lost text could not be looked for. */
export function latestChanges(memory: Memory): { changes: LogEntry[]; gaps: string[] } {
  const unknown = (reason: string) => ({ changes: [], gaps: [`whether text was lost, since ${reason}`] });
  return unlessUnreadable(() => {
    const changes = recentChanges(memory, { limit: LISTED });
    return changes.length > 0 ? { changes, gaps: [] } : unknown("no commit or journal holds an earlier version");
  }, unknown);
}

/** Whether a note has an error, or a broken link leads to it. To mend that first would bury its loss. */
function breakageTest(memory: Memory, findings: readonly Finding[]): (path: string) => boolean {
  const faulty = unique<string>(findings.flatMap(({ level, path }) => (level === "warn" ? [] : path)));
  const dead = memory.documents(faulty).flatMap((document) => linksWhere(memory, document, ({ missing }) => missing));
  const missed = new Set(dead.map(({ written }) => looseName(nameOf(written))));
  return (path) => faulty.includes(path) || missed.has(looseName(nameOf(path)));
}

function lossConcern(memory: Memory, entry: LogEntry, isBroken: (path: string) => boolean): Concern[] {
  const { time, restore } = entry;
  const lost = lossesThatCount(memory, entry);
  if (lost.length === 0) return [];
  const names = namedList(
    lost.map(({ path }) => path),
    [],
    2,
  );
  const words = count(sum(lost.map(({ wordsLost }) => wordsLost)), "word");
  const isSerious = (lost.some(isGrave) && isNew(entry)) || lost.some(({ path }) => isBroken(path));
  return [
    concern(memory, lost.some(isGrave) ? "lost-text" : "lost-note", isSerious ? "error" : "warn", {
      problem: `${names} lost ${words} on ${dayOf(time)}`,
      advice: "This puts the text back, and keeps what is new:",
      command: restore,
      other: ["If the loss was meant", memory.command("baseline", "--lost")],
    }),
  ];
}

export function lossConcerns(memory: Memory, changes: readonly LogEntry[], findings: readonly Finding[]): Concern[] {
  const test = once(() => breakageTest(memory, memory.config.certainty === "assumed" ? [] : findings));
  return changes.flatMap((entry) => lossConcern(memory, entry, (path) => test()(path)));
}

export const goneConcern = (memory: Memory): Concern =>
  concern(memory, "gone", "error", {
    problem: "the memory's folder is gone",
    advice: "Its notes are still in a commit or its journal. This puts them back:",
    command: memory.command("restore"),
  });
