import { type Circumstances, detectLayout } from "../layouts/detect.js";
import type { Layout, Level } from "../layouts/layout.js";
import { ON_MACHINE } from "../tree/capabilities.js";
import type { Tree } from "../tree/tree.js";
import { DoctorError } from "../util/errors.js";
import { shown } from "../util/text.js";
import { BASELINE_FILE, type Baseline, readBaseline } from "./baseline.js";
import { LIMITS_FILE, type Limits, readLimits } from "./limits.js";
import { readSettings, SETTINGS_FILE, type Settings } from "./settings.js";

/** The files that belong to the person. */
export const SETTINGS_FILES = [LIMITS_FILE, SETTINGS_FILE, BASELINE_FILE];

/** What a tree is judged by. */
export interface Config {
  layout: Layout;
  /** Whether the layout was named for this run, has evidence, or is only the likeliest. */
  certainty: "chosen" | "known" | "assumed";
  settings: Settings;
  limits: Limits;
  baseline: Baseline;
}

export class NotAMemory extends DoctorError {}

interface ConfigOptions extends Omit<Circumstances, "pinned"> {
  ruleIds: readonly string[];
  chosen?: Layout | undefined;
  /** The tree whose settings apply, if not the memory's own. */
  settingsFrom?: Tree | undefined;
  /** The layout to go by if none can be told. */
  fallback?: Layout | undefined;
}

function notAMemory({ origin }: Tree, { problems: [problem] }: Settings): NotAMemory {
  return new NotAMemory(
    problem
      ? `the layout is unknown, because ${problem.path} ${problem.message}`
      : `${shown(origin?.dir ?? "this")} does not look like an agent's memory. If it is one, name its layout with --layout. If not, name the memory's folder, which may be a subfolder, or start a new one with: memfs-doctor init DIR`,
  );
}

export function configOf(tree: Tree, options: ConfigOptions): Config {
  const { layouts, ruleIds, chosen, fallback, settingsFrom = tree } = options;
  settingsFrom.prefetch?.(SETTINGS_FILES);
  const settings = readSettings(settingsFrom, { layouts: layouts.map(({ name }) => name), rules: ruleIds });
  const pinned = settings.layout ?? ON_MACHINE.of(tree)?.pinnedLayout;
  const detected = chosen ? undefined : detectLayout(tree, { ...options, pinned });
  const layout = chosen ?? (detected?.assumed ? fallback : undefined) ?? detected?.layout ?? fallback;
  if (!layout) throw notAMemory(tree, settings);
  return {
    layout,
    certainty: chosen ? "chosen" : detected?.assumed && !fallback ? "assumed" : "known",
    settings,
    limits: readLimits(settingsFrom, tree.origin, layout, settings),
    baseline: readBaseline(settingsFrom),
  };
}

export const levelOf = ({ layout, settings }: Config, rule: { id: string; level: Level }): Level =>
  settings.rules[rule.id] ?? layout.levels?.[rule.id] ?? rule.level;

/** For whatever would write or install: nothing is done on a guess. */
export function requireKnownLayout({ layout, certainty }: Config): void {
  if (certainty !== "assumed") return;
  throw new DoctorError(
    `nothing shows which harness this memory belongs to, so nothing was changed. Name its layout, as in --layout ${layout.name} (see --help for the others)`,
  );
}
