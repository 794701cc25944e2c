import type { Layout } from "../layouts/index.js";
import type { Tree } from "../tree/tree.js";
import { isRecord } from "../util/collections.js";
import { depthOf } from "../util/paths.js";
import { anyGlobMatcher, globMatcher, isGlob } from "./glob.js";
import { GLOB_SHAPE, globList, mustBe, readSettingsFile, type SettingsProblem } from "./settings-file.js";

export const LIMITS_FILE = ".memfs.config.json";

export interface LimitValues {
  maxDepth?: number;
  maxFileCharacters?: number;
  maxCoreMemoryCharacters?: number;
  fileCharacterLimits?: { pattern: string; maxCharacters: number | null }[];
  readOnlyFiles?: string[];
}

/** Letta's limits, with the layout's defaults filled in. */
export interface Limits extends LimitValues {
  characterLimit(path: string): number | undefined;
  isTooDeep(path: string): boolean;
  isReadOnly(path: string): boolean;
  problems: SettingsProblem[];
}

const V2_DEFAULTS: LimitValues = { maxDepth: 2, maxFileCharacters: 20_000, maxCoreMemoryCharacters: 65_536 };

const isIntegerFrom = (least: number, value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= least;
const positive = mustBe("a whole number above 0", (value) => isIntegerFrom(1, value));

const isFileLimit = (item: unknown): boolean =>
  isRecord(item) &&
  Object.keys(item).length === 2 &&
  isGlob(item.pattern) &&
  (item.maxCharacters === null || isIntegerFrom(1, item.maxCharacters));

const KEYS = {
  version: mustBe("1", (value) => value === 1),
  maxDepth: mustBe("a whole number, 0 or more", (value) => isIntegerFrom(0, value)),
  maxFileCharacters: positive,
  maxCoreMemoryCharacters: positive,
  fileCharacterLimits: mustBe(
    `a list of {pattern, maxCharacters}: a glob ${GLOB_SHAPE}; and a whole number above 0, or null`,
    (value) => Array.isArray(value) && value.every(isFileLimit),
  ),
  readOnlyFiles: globList,
};

export function readLimits(tree: Tree, layout: Layout, policy: string | undefined): Limits {
  const { values, problems } = layout.letta
    ? readSettingsFile<LimitValues>(tree, LIMITS_FILE, { keys: KEYS, required: "version", plainUtf8: true })
    : { values: {}, problems: [] };
  // Under the v2 policy, Letta fills in the defaults of any config file, even before there is a root index.
  const awaitsV2 = layout.name === "letta-v1" && policy === "root-marker" && tree.files.has(LIMITS_FILE);
  const limits: LimitValues = { ...(layout.name === "letta" || awaitsV2 ? V2_DEFAULTS : {}), ...values };
  const overrides = limits.fileCharacterLimits?.map((each) => ({ ...each, matches: globMatcher(each.pattern) }));
  return {
    ...limits,
    maxCoreMemoryCharacters: layout.name === "letta" ? limits.maxCoreMemoryCharacters : undefined,
    characterLimit(path) {
      if (!layout.isMemoryFile(path)) return undefined;
      const override = overrides?.find(({ matches }) => matches(path));
      return override ? (override.maxCharacters ?? undefined) : limits.maxFileCharacters;
    },
    isTooDeep: (path) => limits.maxDepth !== undefined && depthOf(path) > limits.maxDepth,
    isReadOnly: anyGlobMatcher(limits.readOnlyFiles ?? []),
    problems,
  };
}
