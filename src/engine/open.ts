import { RULE_IDS } from "../../rules/index.js";
import { LIMITS_FILE, readLimits } from "../config/limits.js";
import { readSettings, SETTINGS_FILE } from "../config/settings.js";
import { detectLayout } from "../layouts/detect.js";
import { LAYOUTS, type LayoutName } from "../layouts/index.js";
import { Change } from "../memory/change.js";
import { Memory } from "../memory/memory.js";
import { EMPTY_TREE, type Tree } from "../tree/tree.js";
import { DoctorError } from "../util/errors.js";
import { shown } from "../util/text.js";

class NotAMemory extends DoctorError {}

export interface OpenOptions {
  layout?: LayoutName | undefined;
  /** The layout to use if none can be told. */
  lastLayout?: LayoutName | undefined;
  /** Set when a change from this tree is judged. */
  base?: Tree | undefined;
  /** The tree whose settings apply, if not the memory's own. */
  settingsFrom?: Tree | undefined;
}

export function openMemory(
  tree: Tree,
  { layout: chosen, lastLayout, base, settingsFrom = tree }: OpenOptions = {},
): Memory {
  settingsFrom.prefetch?.([SETTINGS_FILE, LIMITS_FILE]);
  const settings = readSettings(settingsFrom, RULE_IDS);
  const name =
    chosen ?? settings.layout ?? detectLayout(tree, base ?? tree.place?.head, base !== undefined) ?? lastLayout;
  if (!name) {
    const [problem] = settings.problems;
    throw new NotAMemory(
      problem
        ? `the layout is unknown, because ${problem.path} ${problem.message}`
        : `${shown(tree.place?.dir ?? "this")} does not look like an agent's memory. Name its layout with --layout, or start a new memory with: memfs-doctor init DIR`,
    );
  }
  const layout = LAYOUTS[name];
  return new Memory(tree, { layout, settings, limits: readLimits(settingsFrom, layout, tree.place?.policy) });
}

/** The same, for a tree that may well be no memory. */
export function tryOpenMemory(tree: Tree, options?: OpenOptions): Memory | undefined {
  try {
    return openMemory(tree, options);
  } catch (error) {
    if (error instanceof NotAMemory) return undefined;
    throw error;
  }
}

/** The step from HEAD to a work tree, under the committed settings, which are the ones that the hook will go by. */
export function openPending(tree: Tree, layout: LayoutName | undefined, lastLayout?: LayoutName): Change {
  const base = tree.place?.head;
  const memory = openMemory(tree, { layout, lastLayout, base, settingsFrom: base ?? tree });
  return new Change(new Memory(base ?? EMPTY_TREE, memory), memory);
}
