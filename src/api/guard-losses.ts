// What the guard does about the text that a write would remove.
import type { Detection } from "../engine/detection.js";
import type { Change } from "../memory/change.js";
import { ALLOWED, refusedRewrite, type Verdict } from "../report/guard.js";
import { statOf } from "../tree/disk.js";
import { isFirstRefusal } from "../workspace/refusals.js";
import type { Write } from "../workspace/write.js";
import { type GuardOptions, reasonsOf } from "./verdict.js";

export interface PlannedWrite {
  dir: string;
  /** Its memories list only the files near the write. They mask every secret of the whole memory all the same. */
  change: Change;
  /** By path in the memory. */
  writes: ReadonlyMap<string, Write>;
  losses: readonly Detection[];
}

export function verdictOnLosses({ dir, change, writes, losses }: PlannedWrite, { by }: GuardOptions): Verdict {
  if (losses.length === 0) return ALLOWED;
  // The same write is another attempt once the file has changed, or when another conversation sends it.
  const attempt = Array.from(writes.keys(), (path) => [
    path,
    statOf(dir, path)?.mtimeMs,
    change.after.document(path)?.text,
  ]);
  if (!isFirstRefusal(dir, [by?.session, attempt])) return ALLOWED;
  return refusedRewrite(...reasonsOf(change.after, losses, ({ message }) => message));
}
