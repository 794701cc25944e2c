import { LEVELS, type Level } from "../layouts/layout.js";
import { LIMITS_FILE } from "../layouts/letta.js";
import type { Tree } from "../tree/tree.js";
import { isRecord } from "../util/collections.js";
import { didYouMean } from "../util/text.js";
import { type CustomRule, customRules } from "./custom-rules.js";
import { anyGlobMatcher } from "./glob.js";
import { readSettingsFile, type SettingsProblem } from "./settings-file.js";
import { described, faultOf, flag, globs, listOf, objectOf, oneOf, recordOf, type Shape, text } from "./shapes.js";

export const SETTINGS_FILE = ".memfs-doctor.json";

/** Stands for a person's approval of a change to the settings. */
export const APPROVAL_VARIABLE = "MEMFS_DOCTOR_APPROVE";

/** Letta's own hook asks for this one before its limits may change, so it approves for us too. */
export const LETTA_APPROVAL_VARIABLE = "LETTA_MEMORY_CONSTRAINTS_UPDATE";

interface SettingValues {
  layout?: string;
  rules: Record<string, Level>;
  ignore: string[];
  notSecrets: string[];
  readOnly: string[];
  journal: boolean;
  customRules: Record<string, CustomRule>;
}

export interface Settings extends SettingValues {
  isIgnored(path: string): boolean;
  problems: SettingsProblem[];
}

/** The names that the settings may use. */
interface Known {
  layouts: readonly string[];
  rules: readonly string[];
}

export function settingsShape({ layouts, rules }: Known, customIds: readonly string[] = []): Shape {
  const ids = [...rules, ...customIds];
  const ruleId: Shape = {
    schema: { type: "string", examples: rules },
    faults: (id) => faultOf(!ids.includes(String(id)) && `is an unknown rule${didYouMean(String(id), ids)}`),
  };
  return objectOf({
    $schema: text,
    layout: described("Use this layout instead of detecting one.", oneOf(layouts)),
    rules: described("The level of each rule that should not have its default.", recordOf(ruleId, oneOf(LEVELS))),
    ignore: described("Globs of paths that get no findings. They know *, ? and a whole-segment **.", globs),
    notSecrets: described("Exact values that the secret rule must let pass.", listOf("texts", text)),
    readOnly: described("Globs of files that the agent may not create, change or remove.", globs),
    journal: described("Set to false to keep no journal.", flag),
    customRules: described("Your own rules, by id.", customRules(rules)),
  });
}

/** As they are typed, `./a.md` and `people/` would match nothing. */
const spelledOut = (glob: string): string => glob.replace(/^(\.\/)+/, "").replace(/(^|\/)$/, "$1**");

export function withGlobsSpelledOut<Values extends Partial<SettingValues>>(given: Values): Values {
  const values = structuredClone(given);
  for (const key of ["ignore", "readOnly"] as const) values[key] &&= values[key].map(spelledOut);
  for (const rule of Object.values(values.customRules ?? {})) rule.files &&= rule.files.map(spelledOut);
  return values;
}

export function readSettings(tree: Tree, known: Known): Settings {
  const { values, problems } = readSettingsFile<SettingValues>(tree, SETTINGS_FILE, {
    shape: ({ customRules }) => settingsShape(known, isRecord(customRules) ? Object.keys(customRules) : []),
  });
  const defaults = { rules: {}, ignore: [], notSecrets: [], readOnly: [], journal: true, customRules: {} };
  const settings = { ...defaults, ...withGlobsSpelledOut(values) };
  return { ...settings, isIgnored: anyGlobMatcher(settings.ignore), problems };
}

export const approvalVariableFor = (changed: readonly string[]): string =>
  changed.includes(LIMITS_FILE) ? LETTA_APPROVAL_VARIABLE : APPROVAL_VARIABLE;
