// The person's settings name files by path, so they must follow the files.
import { globMatcher } from "../../config/glob.js";
import { LIMITS_FILE } from "../../config/limits.js";
import { SETTINGS_FILE, withGlobsSpelledOut } from "../../config/settings.js";
import type { LimitValues } from "../../layouts/layout.js";
import { UPGRADE } from "../../layouts/letta-upgrade.js";
import type { Memory } from "../../memory/memory.js";
import { unique } from "../../util/collections.js";
import type { FileEdit } from "../apply.js";

/** The keys of both files that a migration can change. */
interface Values extends LimitValues {
  version?: number;
  layout?: string;
  ignore?: string[];
  readOnly?: string[];
  customRules?: Record<string, { files?: string[] }>;
}

type Moves = ReadonlyMap<string, string>;
type FileLimits = NonNullable<Values["fileCharacterLimits"]>;

const WHEN_ABSENT: Record<string, Values> = { [LIMITS_FILE]: { version: 1 }, [SETTINGS_FILE]: {} };

export function valuesIn(memory: Memory, path: string): Values {
  const text = memory.document(path)?.text;
  return text === undefined ? { ...WHEN_ABSENT[path] } : withGlobsSpelledOut(JSON.parse(text));
}

/** In the file's own indentation and line ends. */
export function settingsText(memory: Memory, path: string, values: Values): string {
  const { text = "", eol = "\n" } = memory.document(path) ?? {};
  return `${JSON.stringify(values, undefined, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2)}\n`.replaceAll("\n", eol);
}

/** Whether a glob named files, and names none once they have moved. */
function isSpent(memory: Memory, moves: Moves, glob: string): boolean {
  const matches = globMatcher(glob);
  return [...moves.keys()].some(matches) && !memory.paths.some((path) => matches(moves.get(path) ?? path));
}

function followed(memory: Memory, moves: Moves, globs: readonly string[]): string[] {
  const escaped = (glob: string): string[] => {
    const matches = globMatcher(glob);
    return [...moves].filter(([from, to]) => matches(from) && !matches(to)).map(([, to]) => to);
  };
  return unique(globs.flatMap((glob) => [...(isSpent(memory, moves, glob) ? [] : [glob]), ...escaped(glob)]));
}

/** The first match wins, so a file's own entry goes first. */
function followedLimits(memory: Memory, moves: Moves, limits: FileLimits): FileLimits {
  const limitOf = (path: string): number | null | undefined =>
    limits.find(({ pattern }) => globMatcher(pattern)(path))?.maxCharacters;
  const own = [...moves].flatMap(([from, to]) => {
    const maxCharacters = limitOf(from);
    const isSettled =
      maxCharacters === undefined || maxCharacters === limitOf(to) || limits.some(({ pattern }) => pattern === to);
    return isSettled ? [] : [{ pattern: to, maxCharacters }];
  });
  return [...own, ...limits.filter(({ pattern }) => !isSpent(memory, moves, pattern))];
}

/** `frozen` are the new paths of the files that had `read_only: true`. */
export function settingsEdits(memory: Memory, moves: Moves, frozen: readonly string[]): FileEdit[] {
  return [LIMITS_FILE, SETTINGS_FILE].flatMap((path): FileEdit[] => {
    const values = valuesIn(memory, path);
    for (const key of ["readOnlyFiles", "readOnly", "ignore"] as const)
      values[key] &&= followed(memory, moves, values[key]);
    for (const rule of Object.values(values.customRules ?? {})) rule.files &&= followed(memory, moves, rule.files);
    values.fileCharacterLimits &&= followedLimits(memory, moves, values.fileCharacterLimits);
    if (path === LIMITS_FILE && frozen.length > 0)
      values.readOnlyFiles = unique([...(values.readOnlyFiles ?? []), ...frozen]);
    if (values.layout === UPGRADE.from.name) values.layout = UPGRADE.to.name;
    if (JSON.stringify(values) === JSON.stringify(valuesIn(memory, path))) return [];
    return [{ kind: "write", path, bytes: Buffer.from(settingsText(memory, path, values)) }];
  });
}

/** The same settings, without the globs that protect any of these paths. */
export function withoutProtection(values: Values, paths: readonly string[]): Values {
  const rest = { ...values };
  for (const key of ["readOnlyFiles", "readOnly"] as const) {
    const globs = values[key]?.filter((glob) => !paths.some(globMatcher(glob)));
    if (globs?.length !== values[key]?.length) rest[key] = globs?.length ? globs : undefined;
  }
  return rest;
}
