import { ALL_LAYOUTS, isLayoutName, type Layout, type LayoutName } from "../layouts/index.js";
import type { Tree } from "../tree/tree.js";
import { isRecord } from "../util/collections.js";
import { didYouMean, shown } from "../util/text.js";
import { anyGlobMatcher } from "./glob.js";
import { LIMITS_FILE } from "./limits.js";
import { globList, mustBe, readSettingsFile, type SettingsProblem } from "./settings-file.js";

export const SETTINGS_FILE = ".memfs-doctor.json";

/** Stands for a person's approval of a change to either settings file. */
export const APPROVAL_VARIABLE = "LETTA_MEMORY_CONSTRAINTS_UPDATE";

export const settingsFilesOf = (layout: Layout): string[] =>
  layout.letta ? [LIMITS_FILE, SETTINGS_FILE] : [SETTINGS_FILE];

/** Most severe first. */
export const LEVELS = ["block", "error", "warn", "off"] as const;

export type Level = (typeof LEVELS)[number];

interface SettingValues {
  layout: LayoutName;
  rules: Record<string, Level>;
  ignore: string[];
  notSecrets: string[];
}

export interface Settings {
  layout: LayoutName | undefined;
  rules: Record<string, Level>;
  isIgnored(path: string): boolean;
  notSecrets: ReadonlySet<string>;
  problems: SettingsProblem[];
}

function rulesFault(rules: unknown, ruleIds: readonly string[]): string | undefined {
  if (!isRecord(rules)) return "must be an object of rule ids and levels";
  for (const [id, level] of Object.entries(rules)) {
    if (!ruleIds.includes(id)) return `names the unknown rule ${shown(id)}${didYouMean(id, ruleIds)}`;
    if (!LEVELS.includes(level as Level)) return `must give ${id} one of the levels ${LEVELS.join(", ")}`;
  }
  return undefined;
}

export function readSettings(tree: Tree, ruleIds: readonly string[]): Settings {
  const isText = (value: unknown): boolean => typeof value === "string";
  const { values, problems } = readSettingsFile<SettingValues>(tree, SETTINGS_FILE, {
    keys: {
      $schema: mustBe("text", isText),
      layout: mustBe(`one of ${ALL_LAYOUTS.join(", ")}`, isLayoutName),
      rules: (rules) => rulesFault(rules, ruleIds),
      ignore: globList,
      notSecrets: mustBe("a list of texts", (value) => Array.isArray(value) && value.every(isText)),
    },
  });
  const { layout, rules = {}, ignore = [], notSecrets } = values;
  return { layout, rules, isIgnored: anyGlobMatcher(ignore), notSecrets: new Set(notSecrets), problems };
}
