import { type Detection, inOrder } from "../engine/detection.js";
import { type Masked, masked, named } from "../engine/mask.js";
import { coreOf } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import { isFileRule, type Topic } from "../memory/rule.js";
import { groupBy, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { clip } from "../util/text.js";
import { detailsOf, type Item, type ItemKind, maskedPaths } from "./item.js";

/** With more findings than this, some may not have been shown; so mending those that were also counts as a change. */
const SURELY_SHOWN = 3;

export const isAbout =
  (...topics: Topic[]) =>
  ({ rule }: Detection): boolean =>
    topics.some((topic) => topic === rule.topic);

export const pathOf = ({ problem }: Detection): string => problem.path;

export const findingDetails = (detections: readonly Detection[], memory: Memory): Pick<Item, "details" | "total"> =>
  detailsOf(inOrder(detections), ({ finding }) => {
    const { path, line, message, hint } = finding();
    return masked`${named(path, memory)}:${line}: ${clip(message, 300)}. Next: ${hint}`;
  });

function keyOf(memory: Memory, { rule, problem, finding }: Detection): string {
  // Core memory changes with every edit. Only each further twentieth of the cap is news.
  const [gauge] = rule.topic === "core-pressure" ? coreOf(memory).gauges : [];
  if (gauge) return digest(`${rule.id} ${problem.path} ${Math.floor((20 * gauge.used) / gauge.cap)}`);
  // A file's findings come from the cache ready made. The others are written out only if they are shown.
  return isFileRule(rule)
    ? finding().fingerprint
    : digest(`${rule.id} ${problem.path} ${problem.key ?? problem.message}`);
}

export function findingsItem(kind: ItemKind, heading: Masked, memory: Memory, detections: readonly Detection[]): Item {
  const keys = unique(detections.map((detection) => keyOf(memory, detection)));
  return {
    kind,
    paths: maskedPaths(unique(detections.map(pathOf)), memory),
    keys: keys.length > SURELY_SHOWN ? [...keys, digest(`${kind} ${keys.length}`)] : keys,
    heading,
    ...findingDetails(detections, memory),
    mild: detections.every(({ level }) => level === "warn"),
  };
}

const HEADINGS = {
  "broken-link": masked`MEMORY LINKS BROKEN:`,
  unindexed: masked`MEMORY NOT INDEXED, so you will not find it again:`,
  "core-pressure": masked`CORE MEMORY NEEDS ROOM:`,
  other: masked`MEMORY NEEDS ATTENTION:`,
};

const kindOf = ({ rule: { topic } }: Detection): keyof typeof HEADINGS =>
  topic && topic in HEADINGS ? (topic as keyof typeof HEADINGS) : "other";

export const adviceItems = (memory: Memory, detections: readonly Detection[]): Item[] =>
  Array.from(groupBy(detections, kindOf), ([kind, group]) => findingsItem(kind, HEADINGS[kind], memory, group));

/** `committed` are secrets in HEAD, which need rotating even once the work tree is clean of them. */
export function secretItem(
  memory: Memory,
  present: readonly Detection[],
  committed: readonly Detection[] = [],
): Item | undefined {
  const inHead = new Set(committed.map(pathOf));
  const byPath = groupBy(present, pathOf);
  const paths = unique([...byPath.keys(), ...inHead]);
  if (paths.length === 0) return undefined;
  const removed = [...inHead].filter((path) => !byPath.has(path));
  const rotate = inHead.size > 0 && masked` A committed one stays in the history: tell the person to rotate it.`;
  return {
    kind: "secret",
    paths: maskedPaths(paths, memory),
    keys: paths.map((path) => digest(`secret ${path} ${byPath.get(path)?.length} ${inHead.has(path)}`)),
    heading: masked`SECRET IN MEMORY. Replace each with a reference, such as an environment variable's name or a vault entry.${rotate}`,
    ...detailsOf([...inOrder(present), ...removed], (each) => {
      if (typeof each === "string")
        return masked`${named(each, memory)}: a secret that you removed is still in the last commit`;
      const { path, line, message } = each.finding();
      return masked`${named(path, memory)}:${line}: ${message}${inHead.has(pathOf(each)) && masked` (committed)`}`;
    }),
  };
}
