import type { Change } from "../memory/change.js";
import type { Memory } from "../memory/memory.js";
import { rulesOf } from "../memory/rule.js";
import { unique } from "../util/collections.js";
import type { Detection } from "./detection.js";
import { keyOf } from "./finding.js";
import { checkAsWhole, checkFile, checkFiles } from "./run-rules.js";

/** What the same rules found in the same files before the change. */
function detectedBefore(change: Change, detections: readonly Detection[]): Detection[] {
  const { before, touched } = change;
  const inFiles = (["file", "links"] as const).flatMap((reads) => {
    const paths = unique(detections.filter(({ rule }) => rule.reads === reads).map(({ problem }) => problem.path));
    const edited = paths.filter((path) => touched.has(path)).map((path) => change.originOf(path));
    const others = paths.filter((path) => !touched.has(path));
    before.prefetch(edited);
    return [...edited.flatMap((path) => checkFile(before, reads, path)), ...checkFiles(before, reads, others)];
  });
  const ids = new Set(detections.map(({ rule }) => rule.id));
  return inFiles.concat(
    checkAsWhole(
      before,
      rulesOf(before).filter(({ rule }) => ids.has(rule.id)),
    ),
  );
}

/** The detections that are a change's doing: the new ones, and blocking ones that involve a path that it touched. */
export function newOrTouched(change: Change, detections: readonly Detection[]): Detection[] {
  const { before, after, touched } = change;
  const isCertain = ({ rule, level, problem }: Detection): boolean =>
    problem.alwaysNew === true ||
    (level === "block" &&
      !rule.onlyIfNew &&
      [problem.path, ...(problem.involves ?? [])].some((path) => touched.has(path)));
  const unsure = detections.filter((detection) => !isCertain(detection));
  if (unsure.length === 0) return [...detections];

  // In a file that is as it was, a problem's place tells it apart, and the file need not be read.
  const identity = (memory: Memory, { rule, problem }: Detection, path: string): string =>
    `${rule.id}\0${path}\0${touched.has(path) ? keyOf(memory, problem) : (problem.key ?? problem.start)}`;
  const oldCounts = new Map<string, number>();
  for (const old of detectedBefore(change, unsure)) {
    const id = identity(before, old, old.problem.path);
    oldCounts.set(id, (oldCounts.get(id) ?? 0) + 1);
  }
  const isNew = (detection: Detection): boolean => {
    const id = identity(after, detection, change.originOf(detection.problem.path));
    const left = oldCounts.get(id) ?? 0;
    oldCounts.set(id, left - 1);
    return left <= 0;
  };
  return detections.filter((detection) => isCertain(detection) || isNew(detection));
}

/** Without the old problems of the files that a change touches. */
export function onlyNew(change: Change, detections: readonly Detection[]): Detection[] {
  const ifNew = detections.map((each) => ({ ...each, rule: { ...each.rule, onlyIfNew: true } }));
  return newOrTouched(change, ifNew);
}
