import { mayEdit } from "../../engine/repairs.js";
import { coreOf } from "../../memory/core.js";
import type { Memory } from "../../memory/memory.js";
import type { Edit } from "../../memory/rule.js";
import { applyEdits, emptyPlan, type Plan } from "../apply.js";
import { withIndexEntries } from "../indexing.js";
import { candidatesIn, choose, gainOfAll, type Stays } from "./choose.js";
import { extraction } from "./extract.js";
import { type Goal, goalsOf, needOf, type Obstacle, sourceAt, spareOf } from "./goals.js";
import { type NewNote, notesFor } from "./notes.js";
import { blankLineEdits, indexCuts } from "./root-index.js";
import { excessOver, isMet, NOTHING, type Size, shareOf } from "./size.js";
import { type Cut, Source } from "./source.js";

/** Sizes are estimated, so each round measures what the last one left. */
const MAX_ROUNDS = 12;

export interface Shortfall extends Goal {
  /** The files that could give no text, or no more. */
  obstacles: { path: string; obstacle: Obstacle }[];
}

export interface SplitPlan extends Plan {
  notes: NewNote[];
  /** What is still at 80% of a limit, or more. */
  shortfalls: Shortfall[];
}

const isTooLarge: Stays = (source, block) => !source.fits(block);
const staysAtFirst: Stays = (source, block) => !source.fits(block) || source.isPointer(block);

function pathsFor(memory: Memory, { path }: Goal, named: string | undefined): string[] {
  return path ? [path] : coreOf(memory).files.flatMap((file) => (named && named !== file.path ? [] : [file.path]));
}

/** Text leaves only if that gets under 80%, or else under the limit: a file is never emptied to no avail. */
function cutsFor(goal: Goal, sources: readonly Source[]): Cut[] {
  const overLimit = excessOver(goal.gauges, (cap) => cap);
  const attempts: [Stays, need: Size, spare: Size][] = [
    [staysAtFirst, needOf(goal), spareOf(goal)],
    [isTooLarge, needOf(goal), spareOf(goal)],
    [isTooLarge, overLimit, NOTHING],
  ];
  for (const [stays, need, spare] of attempts.filter(([, need]) => !isMet(need))) {
    const candidates = sources.flatMap((source) => candidatesIn(source, stays));
    if (shareOf(gainOfAll(candidates), need) >= 1) return choose(candidates, need, spare, stays);
  }
  return [];
}

/** The text is in its new notes, and they are indexed and linked to, before the files that it came from change. */
function withCuts(plan: SplitPlan, cuts: readonly Cut[]): SplitPlan {
  const taken = new Set<string>();
  const inOrder = cuts.toSorted((a, b) => (a.blocks[0]?.start ?? 0) - (b.blocks[0]?.start ?? 0));
  const notes = inOrder.flatMap((cut) => notesFor(cut, taken));
  const moved = applyEdits(plan, extraction(plan.repaired, notes));
  const paths = notes.map(({ path }) => path);
  const indexed = withIndexEntries(moved, paths, mayEdit);
  const all = [...plan.notes, ...notes];
  const sources = new Set(all.map(({ source }) => source.document.path));
  const changes = [...indexed.changes].sort(([a], [b]) => Number(sources.has(a)) - Number(sources.has(b)));
  return { ...plan, ...indexed, changes: new Map(changes), notes: all };
}

const start = (memory: Memory): SplitPlan => ({ ...emptyPlan(memory), notes: [], shortfalls: [] });

export const planCuts = (memory: Memory, cuts: readonly Cut[]): SplitPlan => withCuts(start(memory), cuts);

/** The next step towards the goals: blank lines to drop, or else cuts. The files come first, since they lower the total. */
function nextStep(
  { repaired: memory, original }: Plan,
  goals: readonly Goal[],
  named?: string,
): { blanks: Edit[]; cuts: Cut[] } {
  const cuts: Cut[][] = [];
  for (const goal of goals.toSorted((a, b) => Number(!a.path) - Number(!b.path))) {
    if (!goal.path && cuts.flat().length > 0) break;
    const sources = pathsFor(memory, goal, named)
      .map((path) => sourceAt(memory, path, goal.gauges, named))
      .filter((source) => source instanceof Source);
    const index = sources.find(({ isIndex }) => isIndex);
    const blanks = index && needOf(goal).lines > 0 ? blankLineEdits(index) : [];
    if (blanks.length > 0) return { blanks, cuts: [] };
    cuts.push((index && indexCuts(index, goal, original)) ?? cutsFor(goal, sources));
  }
  return { blanks: [], cuts: cuts.flat() };
}

/** Whether `split` would shrink a note or, without one, core memory. It reads no other note. */
export function canSplit(memory: Memory, note: string | undefined, named?: string): boolean {
  const goals = goalsOf(memory, new Set([named]), note ? [note] : []).filter(({ path }) =>
    note ? path === note : !named || !path || path === named,
  );
  const { blanks, cuts } = nextStep(emptyPlan(memory), goals, named);
  return blanks.length + cuts.length > 0;
}

/** With `named`, text leaves only that file. */
export function planSplit(original: Memory, named?: string): SplitPlan {
  const begun = new Set([named]);
  let plan = start(original);
  for (let round = 0; ; round++) {
    const memory = plan.repaired;
    const isWanted = ({ path }: Goal): boolean =>
      !named || (path ? path === named || plan.changes.has(path) : memory.isCore(named));
    const goals = goalsOf(memory, begun).filter(isWanted);
    for (const { path } of goals) begun.add(path);
    const { blanks, cuts } = nextStep(plan, round < MAX_ROUNDS ? goals : [], named);
    if (blanks.length + cuts.length > 0) {
      plan = blanks.length > 0 ? { ...plan, ...applyEdits(plan, blanks) } : withCuts(plan, cuts);
      continue;
    }
    const obstaclesTo = (goal: Goal): Shortfall["obstacles"] =>
      pathsFor(memory, goal, named).map((path) => {
        const source = sourceAt(memory, path, goal.gauges, named);
        return { path, obstacle: source instanceof Source ? "indivisible" : source };
      });
    return { ...plan, shortfalls: goals.map((goal) => ({ ...goal, obstacles: obstaclesTo(goal) })) };
  }
}
