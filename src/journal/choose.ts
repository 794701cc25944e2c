// Which change `restore` undoes, and which of its files.
import type { Memory } from "../memory/memory.js";
import { wordsIn } from "../memory/word-counts.js";
import { isOurCommand } from "./author.js";
import { isStillLost, listedLosses } from "./changes.js";
import type { Step } from "./step.js";
import { timelineOf } from "./timeline.js";

/** The latest loss is nearly always among so many changes, which spares reading the rest. */
const RECENT_CHANGES = 50;

/** The files of a step's loss. A note that is rewritten all the time is no part of another note's loss. */
export function lostPaths({ change, losses }: Step, isWanted: (path: string) => boolean): string[] {
  const wanted = losses().filter(({ path }) => isWanted(path));
  const unusual = wanted.filter(({ kind, removed }) => removed || kind !== "habit");
  const wordless = change.removed.filter((path) => isWanted(path) && wordsIn(change.before.document(path)) === 0);
  return wanted.length > 0 ? [...(unusual.length > 0 ? unusual : wanted).map(({ path }) => path), ...wordless] : [];
}

/** The newest step that lost text which is still missing. What our commands removed was asked for. */
export function latestLoss(memory: Memory, isWanted: (path: string) => boolean): Step | undefined {
  const unreadable: Error[] = [];
  function amongLast(limit?: number): Step | undefined {
    const steps = timelineOf(memory, { limit, onUnreadable: (error) => unreadable.push(error) });
    return steps.find(
      (step, index) =>
        !isOurCommand(step.by) &&
        listedLosses(step).some(
          (loss) => isWanted(loss.path) && isStillLost(memory, loss, step, steps.slice(0, index)),
        ),
    );
  }
  const found = amongLast(RECENT_CHANGES) ?? amongLast();
  // That nothing is missing cannot be said of changes that were not read.
  if (!found && unreadable[0]) throw unreadable[0];
  return found;
}

/** Whether a note that is wanted is there now, or was in any version. */
export const wasEverThere = (memory: Memory, isWanted: (path: string) => boolean): boolean =>
  memory.notes.some(isWanted) || timelineOf(memory).some(({ paths }) => [...paths].some(isWanted));
