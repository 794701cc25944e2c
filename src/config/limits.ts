import type { Layout, LimitValues } from "../layouts/layout.js";
import { LIMITS_FILE } from "../layouts/letta.js";
import { Signs } from "../layouts/signs.js";
import { type Caps, ON_MACHINE } from "../tree/capabilities.js";
import type { Origin, Tree } from "../tree/tree.js";
import { depthOf } from "../util/paths.js";
import { anyGlobMatcher, globMatcher } from "./glob.js";
import type { Settings } from "./settings.js";
import { readSettingsFile, type SettingsProblem } from "./settings-file.js";
import { GLOB_FORM, glob, globs, integerFrom, listOf, objectOf, oneOf, type Shape } from "./shapes.js";

export { LIMITS_FILE };

/** What may be how large, and what may not be changed, with the layout's defaults filled in. */
export interface Limits extends Omit<LimitValues, "maxCoreMemoryCharacters"> {
  /** Those of core memory. */
  caps: Caps;
  characterLimit(path: string): number | undefined;
  isTooDeep(path: string): boolean;
  isReadOnly(path: string): boolean;
  problems: SettingsProblem[];
}

const positive = integerFrom(1);
const positiveOrNull: Shape = { ...positive, faults: (value) => (value === null ? [] : positive.faults(value)) };

const SHAPE = objectOf(
  {
    version: oneOf([1]),
    maxDepth: integerFrom(0),
    maxFileCharacters: positive,
    maxCoreMemoryCharacters: positive,
    fileCharacterLimits: listOf(
      `{pattern, maxCharacters}: a glob ${GLOB_FORM}; and a whole number above 0, or null`,
      objectOf({ pattern: glob, maxCharacters: positiveOrNull }, ["pattern", "maxCharacters"]),
    ),
    readOnlyFiles: globs,
  },
  ["version"],
);

/** In another layout, the file still protects what it names, and says that its limits do nothing. */
function outsideLetta({ readOnlyFiles, ...rest }: LimitValues, { name }: Layout): [LimitValues, SettingsProblem[]] {
  const idle = Object.keys(rest).filter((key) => key !== "version");
  const message = `sets ${idle.join(" and ")}, which only Letta enforces, and this memory's layout is ${name}`;
  return [{ readOnlyFiles }, idle.length > 0 ? [{ path: LIMITS_FILE, start: 0, message, mild: true }] : []];
}

function capsOf({ prompt, evidence }: Layout, limits: LimitValues, origin: Origin | undefined): Caps {
  const owner = prompt?.caps && !limits.maxCoreMemoryCharacters ? ON_MACHINE.of({ origin })?.owner() : undefined;
  const configured = owner?.harness === evidence.harness ? owner?.caps : undefined;
  const caps = { ...prompt?.caps, ...configured, byPath: { ...prompt?.caps?.byPath, ...configured?.byPath } };
  return { ...caps, total: caps.total && (limits.maxCoreMemoryCharacters ?? caps.total) };
}

export function readLimits(tree: Tree, origin: Origin | undefined, layout: Layout, settings: Settings): Limits {
  const file = readSettingsFile<LimitValues>(tree, LIMITS_FILE, { shape: () => SHAPE, plainUtf8: !!layout.limits });
  const [values, remarks] = layout.limits ? [file.values, []] : outsideLetta(file.values, layout);
  const limits = { ...layout.limits?.(new Signs({ ...tree, origin })), ...values };
  const readOnlyFiles = [...(limits.readOnlyFiles ?? []), ...settings.readOnly];
  const overrides = limits.fileCharacterLimits?.map((each) => ({ ...each, matches: globMatcher(each.pattern) }));
  return {
    ...limits,
    readOnlyFiles,
    caps: capsOf(layout, limits, origin),
    characterLimit(path) {
      if (!layout.governs?.(path)) return undefined;
      const override = overrides?.find(({ matches }) => matches(path));
      return override ? (override.maxCharacters ?? undefined) : limits.maxFileCharacters;
    },
    isTooDeep: (path) => limits.maxDepth !== undefined && depthOf(path) > limits.maxDepth,
    isReadOnly: anyGlobMatcher(readOnlyFiles),
    problems: [...file.problems, ...remarks],
  };
}
