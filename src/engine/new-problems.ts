import type { Change } from "../memory/change.js";
import type { Memory } from "../memory/memory.js";
import { unique } from "../util/collections.js";
import { activeRules, type Detection, runChecks } from "./run-rules.js";
import { Scope } from "./scope.js";

/** Equal for one problem in two versions of a memory, wherever its lines have moved. */
function identity(memory: Memory, { rule, problem }: Detection, path: string): string {
  const { key, start, end = start } = problem;
  const text = key ?? (start === undefined ? "" : memory.document(problem.path)?.text.slice(start, end));
  return `${rule.id}\0${path}\0${text}`;
}

/** The detections that a change answers for: the new ones, and blocking ones that involve a path that it touched. */
export function answerable(change: Change, detections: readonly Detection[]): Detection[] {
  const { before, after, touched } = change;
  const blocksAnyway = ({ rule, level, problem }: Detection): boolean =>
    level === "block" &&
    !rule.onlyIfNew &&
    [problem.path, ...(problem.involves ?? [])].some((path) => touched.has(path));
  const certain = new Set(detections.filter(blocksAnyway));
  const unsure = detections.filter((detection) => !certain.has(detection));
  if (unsure.length === 0) return [...certain];

  const origins = unique(unsure.map(({ problem }) => change.originOf(problem.path)));
  const rules = activeRules(before).filter(({ rule }) => unsure.some((detection) => detection.rule === rule));
  const oldCounts = new Map<string, number>();
  for (const old of runChecks(before, new Scope(before, origins), undefined, rules)) {
    const id = identity(before, old, old.problem.path);
    oldCounts.set(id, (oldCounts.get(id) ?? 0) + 1);
  }
  const isNew = (detection: Detection): boolean => {
    const id = identity(after, detection, change.originOf(detection.problem.path));
    const left = oldCounts.get(id) ?? 0;
    oldCounts.set(id, left - 1);
    return left <= 0 || detection.problem.standing === true;
  };
  return detections.filter((detection) => certain.has(detection) || isNew(detection));
}
