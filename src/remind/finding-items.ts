import { type Detection, inOrder } from "../engine/detection.js";
import { asName, type Masked, masked, namedList } from "../engine/mask.js";
import { coreOf } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import { isFileRule, type Topic } from "../memory/rule.js";
import { groupBy, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { clip } from "../util/text.js";
import type { Item, ItemKind } from "./item.js";

/** With more findings than this, some may not have been shown; so mending those that were also counts as a change. */
const SURELY_SHOWN = 3;

export const isAbout =
  (...topics: Topic[]) =>
  ({ rule }: Pick<Detection, "rule">): boolean =>
    topics.some((topic) => topic === rule.topic);

export const pathOf = ({ problem }: Detection): string => problem.path;

/** A rule's findings with the same next step are said once, and no more than a few next steps for a rule. */
export function findingDetails(detections: readonly Detection[], memory: Memory): Masked[] {
  const names = (some: readonly Detection[]): Masked => namedList(unique(some.map(pathOf)), memory);
  return [...groupBy(inOrder(detections), ({ rule }) => rule.id).values()].flatMap((own) => {
    // A hint that differs only in the note's name or a number is the same advice.
    const steps = [
      ...groupBy(own, ({ problem }) => problem.hint.replaceAll(problem.path, "").replace(/\d+/g, "")).values(),
    ];
    const lines = steps.slice(0, SURELY_SHOWN).map(([first, ...same]) => {
      const { path, line, message, hint } = (first as Detection).finding();
      const also = same.length > 0 && masked` (likewise ${same.length} more, in ${names(same)})`;
      return masked`${asName(path)}:${line}: ${clip(message, 300)}${also}. Next: ${hint}`;
    });
    const rest = steps.slice(SURELY_SHOWN).flat();
    return rest.length > 0 ? [...lines, masked`${rest.length} more of that kind, in ${names(rest)}`] : lines;
  });
}

/** No more of an item's findings are remembered one by one. */
const MAX_KEYS = 20;

/** What makes it the same finding from turn to turn. */
function identityOf(memory: Memory, { rule, problem, finding }: Detection): string {
  // Core memory changes with every edit. Only each further twentieth of the cap is news.
  const [gauge] = rule.topic === "core-pressure" ? coreOf(memory).gauges : [];
  if (gauge) return `${rule.id} ${problem.path} ${Math.floor((20 * gauge.used) / gauge.cap)}`;
  // A file's findings come from the cache ready made. The others are written out only if they are shown.
  return isFileRule(rule) ? finding().fingerprint : `${rule.id} ${problem.path} ${problem.key ?? problem.message}`;
}

export function findingsItem(kind: ItemKind, heading: Masked, memory: Memory, detections: readonly Detection[]): Item {
  const all = unique(detections.map((detection) => identityOf(memory, detection))).sort();
  const keys = [...all.slice(0, MAX_KEYS), ...(all.length > SURELY_SHOWN ? [`${kind} ${all.join()}`] : [])];
  return {
    kind,
    paths: unique(detections.map(({ finding }) => finding().path)),
    keys: keys.map(digest),
    heading,
    details: findingDetails(detections, memory),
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
