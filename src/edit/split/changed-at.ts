import { changeOf } from "../../memory/change.js";
import { type Memory, treeOf } from "../../memory/memory.js";
import { statOf } from "../../tree/disk.js";
import { oncePer } from "../../util/collections.js";

/** A note that none of so many versions changed counts as the oldest. */
const MAX_VERSIONS = 2000;

export type ChangedAt = [byHistory: number, onDisk: number];

export const byTime = (a: ChangedAt, b: ChangedAt): number => a[0] - b[0] || a[1] - b[1];

const lastVersions = oncePer((memory: Memory): Map<string, number> => {
  const oldestFirst = memory.history()?.versions({ limit: MAX_VERSIONS }).toReversed() ?? [];
  return new Map(oldestFirst.flatMap(({ time, changes }) => changes.map(({ path }) => [path, time] as const)));
});

/** When a note last changed. A checkout gives every file the same time, so the history comes first. */
export function changedAt(memory: Memory, path: string): ChangedAt {
  const dir = treeOf(memory).origin?.dir;
  const onDisk = (dir && memory.has(path) && statOf(dir, path)?.mtimeMs) || 0;
  const isRecorded = changeOf(memory)?.touched.has(path) === false;
  return [isRecorded ? (lastVersions(memory).get(path) ?? 0) : onDisk, onDisk];
}
