import { isAbsolute, posix, relative } from "node:path";
import { gaugesOf, type Obstacle, sourceAt } from "../edit/split/goals.js";
import { planCuts, planSplit, type Shortfall, type SplitPlan } from "../edit/split/plan.js";
import { entryTitles } from "../edit/split/root-index.js";
import { sectionNamed } from "../edit/split/section.js";
import { type Masked, mask, named, quote } from "../engine/mask.js";
import { coreOf, type Gauge, toneOf } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import type { Split } from "../report/split.js";
import type { Fill } from "../report/view.js";
import { groupBy, sum, unique } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { clip, codePoints, didYouMean, listed, shown } from "../util/text.js";
import { carryOut, type EditOptions, openToEdit } from "./carry-out.js";

export interface SplitOptions extends EditOptions {
  /** Take text from this file only, even if it is part of the agent's identity. */
  path?: string | undefined;
  /** Move just the section with this heading, from `path`. */
  section?: string | undefined;
}

const REASONS: Record<Obstacle, string> = {
  protected: "a file that is read-only, write-protected or ignored in the settings is never changed",
  unreadable: "a file must be valid text, and not too large to parse",
  identity: "a file that says who the agent is must be named",
  "no-folder":
    "a new note needs a folder outside the prompt that maxDepth allows, that is not protected, and that git ignores if it ignores this file",
  indivisible: "a code block, table, list item or line is never cut, and must fit in a note",
};

function reasonFor(memory: Memory, { obstacles }: Shortfall): string {
  const sentences = Array.from(
    groupBy(obstacles, ({ obstacle }) => obstacle),
    ([obstacle, files]) => {
      const names = listed(files.map(({ path }) => shown(path)));
      return `${obstacle === "indivisible" ? "Too little" : "Nothing"} can leave ${names}: ${REASONS[obstacle]}.`;
    },
  );
  const identity = obstacles.find(({ obstacle }) => obstacle === "identity");
  const next = identity ? [`To split that too, run: ${memory.command("split", "--path", identity.path)}`] : [];
  return [...sentences, ...next].join(" ");
}

function noteAt(memory: Memory, dir: string, given: string): string {
  const path = posix.normalize((isAbsolute(given) ? relative(dir, given) : given).replaceAll("\\", "/"));
  if (memory.isRegular(path) && memory.isNote(path)) return path;
  throw new DoctorError(mask(`${shown(given)} is not a note of this memory${didYouMean(path, memory.notes)}`, memory));
}

function planFor(memory: Memory, path: string | undefined, section: string | undefined): SplitPlan {
  if (section === undefined) return planSplit(memory, path);
  if (!path) throw new DoctorError("--section needs --path, to name the file that has it");
  const source = sourceAt(memory, path, [], path);
  if (typeof source === "string") throw new DoctorError(`${named(path, memory)} cannot be split: ${REASONS[source]}`);
  return planCuts(memory, [sectionNamed(source, section) ?? []].flat());
}

const MAX_START = 90;

function unseenAfter({ notes, original }: SplitPlan): Split["unseen"] {
  const fromCore = notes.filter(({ source }) => original.isCore(source.document.path));
  return Array.from(
    groupBy(fromCore, ({ source }) => source.document.path),
    ([path, own]) => {
      const texts = own.flatMap(({ source, blocks }) => blocks.map(source.textOf));
      return {
        path: mask(path, original),
        characters: sum(texts.map(codePoints)),
        starts: texts.map((text) => clip(quote(text, original).trim().replace(/\s+/g, " ") as Masked, MAX_START)),
      };
    },
  );
}

/** Moves text out of files that are over a limit, and out of a full core memory, into notes that stay one link away. */
export function split(folder: string, options: SplitOptions = {}): Split {
  const { workspace, memory } = openToEdit(folder, options);
  const path = options.path === undefined ? undefined : noteAt(memory, workspace.dir, options.path);
  const plan = planFor(memory, path, options.section);

  const hide = (text: string): Masked => mask(text, memory);
  const fill = (gauge: Gauge): Fill => ({ ...gauge, path: gauge.path === undefined ? undefined : hide(gauge.path) });
  const sources = unique(plan.notes.map(({ source }) => source.document.path));
  const [before = [], after = []] = [memory, plan.repaired].map((each) => [
    ...sources.flatMap((source) => gaugesOf(each, source)),
    ...coreOf(each).gauges,
  ]);
  const reduced = after.flatMap((gauge) => {
    const old = before.find(({ path, unit, cap }) => path === gauge.path && unit === gauge.unit && cap === gauge.cap);
    return old && old.used > gauge.used && toneOf(old) !== "good" ? [{ ...fill(gauge), before: old.used }] : [];
  });
  return {
    ...carryOut(workspace.dir, plan, "split", options),
    moved: plan.notes.map((note) => ({
      from: hide(note.source.document.path),
      to: hide(note.path),
      title: hide(note.label),
      entries: entryTitles(note)?.map(hide),
    })),
    unseen: unseenAfter(plan),
    reduced,
    remaining: plan.shortfalls.map((each) => ({ ...fill(each.gauges[0]), reason: hide(reasonFor(memory, each)) })),
  };
}
