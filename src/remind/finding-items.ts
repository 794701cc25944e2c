import type { Detection } from "../engine/detection.js";
import { inOrder } from "../engine/detection.js";
import { named } from "../engine/mask.js";
import { coreOf } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import { groupBy, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { findingLine, type Item, type ItemKind } from "./item.js";

/** More details than this never fit into a reminder. */
const MAX_DETAILS = 25;

/** With more findings than this, some may not have been shown; so mending those that were also counts as a change. */
const SURELY_SHOWN = 3;

export const detailsOf = (detections: readonly Detection[]): Pick<Item, "details" | "total"> => ({
  details: inOrder(detections)
    .slice(0, MAX_DETAILS)
    .map((each) => findingLine(each.finding())),
  total: detections.length,
});

function keyOf(memory: Memory, { rule, problem, finding }: Detection): string {
  // Core memory changes with every edit. Only each further twentieth of the cap is news.
  const [gauge] = rule.id === "core-pressure" ? coreOf(memory).gauges : [];
  const what = gauge ? Math.floor((20 * gauge.used) / gauge.cap) : finding().message;
  return digest(`${rule.id} ${problem.path} ${what}`);
}

export function findingsItem(kind: ItemKind, heading: string, memory: Memory, detections: readonly Detection[]): Item {
  const keys = unique(detections.map((detection) => keyOf(memory, detection)));
  return {
    kind,
    paths: unique(detections.map(({ problem }) => problem.path)),
    keys: keys.length > SURELY_SHOWN ? [...keys, digest(keys.toSorted().join())] : keys,
    heading,
    ...detailsOf(detections),
    mild: detections.every(({ level }) => level === "warn"),
  };
}

const HEADINGS = {
  "broken-link": "MEMORY LINKS BROKEN:",
  unindexed: "MEMORY NOT INDEXED, so you will not find it again:",
  "core-pressure": "CORE MEMORY NEEDS ROOM:",
  other: "MEMORY NEEDS ATTENTION:",
} as const;

const KIND_BY_RULE: Record<string, keyof typeof HEADINGS> = {
  "broken-link": "broken-link",
  "broken-anchor": "broken-link",
  unindexed: "unindexed",
  "core-pressure": "core-pressure",
  "core-size": "core-pressure",
};

export const adviceItems = (memory: Memory, detections: readonly Detection[]): Item[] =>
  Array.from(
    groupBy(detections, ({ rule }) => KIND_BY_RULE[rule.id] ?? "other"),
    ([kind, group]) => findingsItem(kind, HEADINGS[kind], memory, group),
  );

/** `committed` are secrets in HEAD, which need rotating even once the work tree is clean of them. */
export function secretItem(
  memory: Memory,
  present: readonly Detection[],
  committed: readonly Detection[],
): Item | undefined {
  const inHead = new Set(committed.map(({ problem }) => problem.path));
  const paths = unique([...present.map(({ problem }) => problem.path), ...inHead]);
  if (paths.length === 0) return undefined;
  const stillThere = groupBy(present, ({ problem }) => problem.path);
  const details = inOrder(present)
    .slice(0, MAX_DETAILS)
    .map((detection) => {
      const { path, line, message } = detection.finding();
      return `${named(path, memory)}:${line}: ${message}${inHead.has(detection.problem.path) ? " (committed)" : ""}`;
    });
  const gone = [...inHead].filter((path) => !stillThere.has(path));
  const rotate = inHead.size > 0 ? " A committed one stays in the history: tell the person to rotate it." : "";
  return {
    kind: "secret",
    paths,
    keys: paths.map((path) => digest(`secret ${path} ${stillThere.get(path)?.length} ${inHead.has(path)}`)),
    heading: `SECRET IN MEMORY. Replace each with a reference, such as an environment variable's name or a vault entry.${rotate}`,
    details: [
      ...details,
      ...gone.map((path) => `${named(path, memory)}: a secret that you removed is still in the last commit`),
    ],
    total: present.length + gone.length,
  };
}
