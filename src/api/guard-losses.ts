// What the guard does about the facts that a write would remove. It depends on how they go.

import { existsSync } from "node:fs";
import { masked } from "../engine/mask.js";
import { type Fact, factsOf } from "../facts/parts.js";
import { excuseAll, MEANT } from "../history/excuses.js";
import { journalHistory } from "../journal/history.js";
import type { Change } from "../memory/change.js";
import { isWatched, lossesIn, lossLevelOf, onlyAppends } from "../memory/losses.js";
import type { Memory } from "../memory/memory.js";
import { pastUpTo } from "../memory/past.js";
import { ACCIDENT_ROOM, lossLines, receiptFor } from "../remind/loss-items.js";
import { ALLOWED, refusedRewrite, type Verdict } from "../report/guard.js";
import { statOf } from "../tree/disk.js";
import { once } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { readState, writeState } from "../util/state.js";
import { statePath } from "../workspace/indexed.js";
import type { Write } from "../workspace/write.js";
import type { GuardOptions } from "./verdict.js";

interface PlannedWrite {
  dir: string;
  /** Its memories list only the files near the write. They mask every secret of the whole memory all the same. */
  change: Change;
  /** By path in the memory. */
  writes: ReadonlyMap<string, Write>;
  /** False for a file that git ignores, and that has no effect until it is committed. */
  isInMemory(path: string): boolean;
  /** All of the memory, with its journal brought up to date. */
  whole(): Memory;
}

const REFUSALS = "refusals-1";
const MAX_REFUSALS = 50;

/** Notes a refusal, and says whether it is the first. One that cannot be noted is not, or it would never end. */
function isFirstRefusal({ dir, change, writes }: PlannedWrite, session: string | undefined): boolean {
  // Spacing makes it no other write. But it is another attempt once the file has changed, or when another conversation sends it.
  const attempt = [...writes.keys()].map((path) => [
    path,
    statOf(dir, path)?.mtimeMs,
    factsOf(change.after.document(path)).map(({ key }) => key),
  ]);
  const file = statePath("refusals", dir, undefined);
  const [earlier, key] = [readState<string[]>(file, REFUSALS) ?? [], digest(JSON.stringify([session, attempt]))];
  return !earlier.includes(key) && writeState(file, REFUSALS, [key, ...earlier].slice(0, MAX_REFUSALS));
}

function judge(planned: PlannedWrite, session: string | undefined): Verdict {
  const { dir, change, writes, isInMemory, whole } = planned;
  const { after } = change;
  // To delete a note names it, but many at once are still an accident.
  const isNamed = ({ path }: Pick<Fact, "path">): boolean => !!writes.get(path)?.quoted && after.has(path);
  const past = once(() => {
    const commits = whole().history();
    const history = (after.settings.journal ? journalHistory(dir) : undefined) ?? commits;
    return history && pastUpTo(history);
  });
  const losses = lossesIn(change, { whole, past, isExcused: isNamed }).filter(
    (loss) => !isNamed(loss) && isWatched(after, loss.path) && isInMemory(loss.path),
  );
  const forbidden =
    lossLevelOf(after) === "block" ? losses.filter(({ removed, dropsMost }) => dropsMost && !removed) : [];
  if (forbidden.length > 0) return refusedRewrite(lossLines(forbidden, [after], ACCIDENT_ROOM), { isFinal: true });
  const accidents = losses.filter(({ sign }) => sign());
  if (accidents.length > 0)
    return isFirstRefusal(planned, session) ? refusedRewrite(lossLines(accidents, [after], ACCIDENT_ROOM)) : ALLOWED;
  const receipt = receiptFor(losses, [after], masked`memfs-doctor: by this write`);
  return receipt ? { ...ALLOWED, receipt } : ALLOWED;
}

export function verdictOnLosses(planned: PlannedWrite, { by }: GuardOptions): Verdict {
  const { dir, change } = planned;
  if (onlyAppends(change) || !existsSync(dir)) return ALLOWED;
  const verdict = by?.writer ? ALLOWED : judge(planned, by?.session);
  if (verdict.allow) excuseAll(dir, change, by?.writer ?? MEANT);
  return verdict;
}
