import { SETTINGS_FILES } from "../../config/config.js";
import { mask } from "../../engine/mask.js";
import { journalHistory } from "../../journal/history.js";
import { isCore, type Layout } from "../../layouts/layout.js";
import { Signs } from "../../layouts/signs.js";
import { coreOf, type Gauge } from "../../memory/core.js";
import { type Memory, treeOf } from "../../memory/memory.js";
import type { Growth, SizeAt } from "../../report/view.js";
import { historyOf, ON_MACHINE } from "../../tree/capabilities.js";
import type { History, Version } from "../../tree/history.js";
import type { Entry, Tree } from "../../tree/tree.js";
import { groupBy, sum } from "../../util/collections.js";
import { DAY, dayOf } from "../../util/moment.js";
import { openTree } from "../../workspace/open.js";
import type { Workspace } from "../../workspace/workspace.js";

/** About as many steps as a chart can show. */
const MAX_POINTS = 200;

type Measure = Pick<Gauge, "path" | "unit">;

function sizeOf(memory: Memory, measure: Measure, time: number): SizeAt {
  const { gauges, characters } = coreOf(memory);
  const gauge = gauges.find(({ path, unit }) => path === measure.path && unit === measure.unit);
  return { time, used: measure.path === undefined ? characters : (gauge?.used ?? 0), characters, cap: gauge?.cap };
}

/** All of core memory. Where that is a single file, it is measured as its fullest cap measures it. */
function measureOf(memory: Memory): Measure {
  const { files, gauges } = coreOf(memory);
  const [fullest] = gauges;
  return fullest && files.length === 1 && gauges.every(({ path }) => path) ? fullest : { unit: "characters" };
}

/** Oldest first. A version cannot be later than one that follows it, whatever a wrong clock said. */
function inTime(history: History): Version[] {
  let latest = Number.POSITIVE_INFINITY;
  const versions = history.versions().map((version) => {
    latest = Math.min(latest, version.time);
    return { ...version, time: latest };
  });
  return versions.reverse();
}

/** All of a few versions. Of many, the first, and the last in each interval. */
function sampled(versions: readonly Version[]): Set<Version | undefined> {
  if (versions.length <= MAX_POINTS) return new Set(versions);
  const interval = ((versions.at(-1)?.time ?? 0) - (versions[0]?.time ?? 0)) / MAX_POINTS || 1;
  const intervals = groupBy(versions, ({ time }) => Math.floor(time / interval));
  return new Set([versions[0], ...Array.from(intervals.values(), (own) => own.at(-1))]);
}

function sizesIn(history: History, today: Memory, measure: Measure): SizeAt[] {
  const { upgrades } = today.layout;
  const layouts = [today.layout, ...(upgrades ? [upgrades.from] : [])];
  const matters = (path: string): boolean =>
    SETTINGS_FILES.includes(path) || layouts.some((each) => isCore(each, path));
  const all = inTime(history);
  const versions = all
    .map((version) => ({ ...version, changes: version.changes.filter(({ path }) => matters(path)) }))
    .filter(({ changes }) => changes.length > 0);
  const wanted = sampled(versions);
  const origin = { dir: treeOf(today).origin?.dir ?? "", ...ON_MACHINE.is(ON_MACHINE.of(treeOf(today))) };
  const files = new Map<string, Entry>();
  let layout = upgrades?.from ?? today.layout;
  const samples = versions.flatMap((version): { tree: Tree; layout: Layout; time: number }[] => {
    for (const { path, after } of version.changes) {
      if (after) files.set(path, after);
      else files.delete(path);
    }
    // Before a migration, other files were in the prompt.
    if (layout !== today.layout && upgrades?.isDone(new Signs(history.treeOf(files)))) layout = today.layout;
    if (!wanted.has(version)) return [];
    const tree = { ...history.treeOf(new Map(files)), origin };
    tree.prefetch?.([...files.keys()]);
    return [{ tree, layout, time: version.time }];
  });
  const sizes = samples.map(({ tree, layout, time }) => sizeOf(openTree(tree, { layout }), measure, time));
  const [last, end] = [sizes.at(-1), all.at(-1)?.time ?? 0];
  return last && end > last.time ? [...sizes, { ...last, time: end }] : sizes;
}

/** The day of most change in one direction, with the days next to it that changed at least half as much. */
function spurtIn(points: readonly SizeAt[], sign: 1 | -1): Growth["spurt"] {
  const steps = points
    .slice(1)
    .map(({ time, used }, index) => ({ time, by: sign * (used - (points[index] as SizeAt).used) }))
    .filter(({ by }) => by > 0);
  const days = Array.from(
    groupBy(steps, ({ time }) => dayOf(time)),
    ([day, own]) => ({
      day: Date.parse(day),
      from: own[0]?.time ?? 0,
      to: own.at(-1)?.time ?? 0,
      by: sum(own.map(({ by }) => by)),
    }),
  );
  const most = Math.max(0, ...days.map(({ by }) => by));
  if (most === 0) return undefined;
  let [first, last] = Array(2).fill(days.findIndex(({ by }) => by === most)) as [number, number];
  const joins = (index: number, next: number): boolean =>
    2 * (days[next]?.by ?? 0) >= most && Math.abs((days[next]?.day ?? 0) - (days[index]?.day ?? 0)) === DAY;
  while (joins(first, first - 1)) first--;
  while (joins(last, last + 1)) last++;
  const run = days.slice(first, last + 1);
  return { from: run[0]?.from ?? 0, to: run.at(-1)?.to ?? 0, by: sum(run.map(({ by }) => by)) };
}

/** Core memory over the commits and, where a write takes effect at once, the journal and the folder as it is now. */
export function growthOf({ dir, tree }: Workspace, memory: Memory, now: number): Growth | undefined {
  if (!memory.layout.prompt) return undefined;
  const { path, unit } = measureOf(memory);
  const sizes = (history: History | undefined): SizeAt[] => (history ? sizesIn(history, memory, { path, unit }) : []);
  const committed = sizes(historyOf(tree()));
  const points = committed.slice(
    Math.max(
      0,
      committed.findIndex(({ used }) => used > 0),
    ),
  );
  if (memory.layout.takesEffect !== "commit" || points.length === 0) {
    points.push(...sizes(memory.settings.journal ? journalHistory(dir) : undefined));
    points.sort((a, b) => a.time - b.time);
    const current = sizeOf(memory, { path, unit }, now);
    if (current.characters !== points.at(-1)?.characters) points.push(current);
  }
  return {
    path: path === undefined ? undefined : mask(path, memory),
    unit,
    points,
    spurt: spurtIn(points, 1),
    fall: spurtIn(points, -1),
  };
}
