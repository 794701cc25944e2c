import { configOf, NotAMemory, SETTINGS_FILES } from "../config/config.js";
import { inheritIndex } from "../index/memory-index.js";
import { LAYOUT_NAMES, LAYOUTS, type LayoutName } from "../layouts/index.js";
import type { Layout } from "../layouts/layout.js";
import { Change } from "../memory/change.js";
import { Memory } from "../memory/memory.js";
import type { Review, Rule } from "../memory/rule.js";
import { headOf } from "../tree/capabilities.js";
import { partlyChanged, type Tree, touchedPaths } from "../tree/tree.js";
import { DoctorError } from "../util/errors.js";
import { INDEX } from "../util/paths.js";
import { shown } from "../util/text.js";
import { patternRule } from "./pattern-rules.js";

export interface OpenOptions {
  rules: readonly Rule[];
  /** Skips detection. */
  layout?: LayoutName | Layout | undefined;
  /** Layouts to detect besides ours, and before them. */
  layouts?: readonly Layout[] | undefined;
  /** The layout to go by if none can be told. */
  fallback?: LayoutName | Layout | undefined;
  /** The harness that called us. */
  caller?: string | undefined;
  /** Set when a change from this tree is judged. */
  base?: Tree | undefined;
  /** The tree whose settings apply, if not the memory's own. */
  settingsFrom?: Tree | undefined;
}

function layoutFrom(given: string | Layout | undefined, layouts: readonly Layout[]): Layout | undefined {
  if (typeof given !== "string") return given;
  const layout = layouts.find(({ name }) => name === given);
  if (!layout) throw new DoctorError(`there is no layout ${shown(given)}. The layouts are: ${LAYOUT_NAMES.join(", ")}`);
  return layout;
}

export function openMemory(tree: Tree, { rules, base, caller, settingsFrom, ...options }: OpenOptions): Memory {
  const layouts = [...(options.layouts ?? []), ...LAYOUTS];
  const head = headOf(tree);
  const config = configOf(tree, {
    layouts,
    ruleIds: rules.map(({ id }) => id),
    chosen: layoutFrom(options.layout, layouts),
    fallback: layoutFrom(options.fallback, layouts),
    // A work tree that has lost its index is still what the last commit was.
    previous: base ?? (head?.files.has(INDEX) && !tree.files.has(INDEX) ? head : undefined),
    caller,
    settingsFrom,
  });
  const own = Object.entries(config.settings.customRules).map(([id, rule]) => patternRule(id, rule));
  return new Memory(tree, { ...config, rules: [...rules, ...own] }, base);
}

/** For a tree that may well be no memory. */
export function unlessNoMemory<T>(open: () => T): T | undefined {
  try {
    return open();
  } catch (error) {
    if (error instanceof NotAMemory) return undefined;
    throw error;
  }
}

/** The step from `base` to a memory. What is the same in both is read, and found in the index, only once. */
export function changeTo(after: Memory, base: Tree, config = after.config): Change {
  const tree = Memory.treeOf(after);
  const before = new Memory(partlyChanged(tree, base, touchedPaths(base, tree)), config, undefined);
  if (config === after.config) inheritIndex(before, after);
  return new Change(before, after);
}

/** A change, ready to be judged. Unless the new settings are allowed or only pointed out, those of `base` apply. */
export function reviewOf(
  tree: Tree,
  base: Tree,
  settingsChange: Review["settingsChange"],
  options: OpenOptions,
): Review {
  const touched = touchedPaths(base, tree);
  // One fetch for nearly all that a small change reads.
  for (const each of [base, tree]) each.prefetch?.([...touched.slice(0, 1000), INDEX]);
  const after = openMemory(tree, { ...options, base, settingsFrom: settingsChange === "refuse" ? base : tree });
  if (touched.some(after.isCore)) after.prefetch(after.markdownPaths.filter(after.isCore));

  const isReconfigured =
    settingsChange !== "refuse" && base.files.size > 0 && touched.some((path) => SETTINGS_FILES.includes(path));
  const earlier = isReconfigured
    ? openMemory(tree, { ...options, base, settingsFrom: base, fallback: after.layout })
    : after;
  return { change: changeTo(after, base, earlier.config), settingsChange };
}
