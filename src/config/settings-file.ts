import { documentOf } from "../markdown/document.js";
import { isRegular, type Tree } from "../tree/tree.js";
import { isRecord } from "../util/collections.js";
import { jsonc } from "../util/lazy.js";
import { didYouMean, digits, shown } from "../util/text.js";
import { isGlob } from "./glob.js";

const MAX_SETTINGS_BYTES = 64 * 1024;

export interface SettingsProblem {
  path: string;
  start: number;
  message: string;
}

/** Says what a value must be, when it is not that. */
export type Validator = (value: unknown) => string | undefined;

export const mustBe =
  (wanted: string, test: (value: unknown) => boolean): Validator =>
  (value) =>
    test(value) ? undefined : `must be ${wanted}`;

export const GLOB_SHAPE = "relative to the root, with no backslash or .., and ** only as a whole segment";

export const globList = mustBe(`a list of globs ${GLOB_SHAPE}`, (value) => Array.isArray(value) && value.every(isGlob));

/** Where the syntax goes wrong. `JSON.parse` would quote the text, which may hold a secret. */
function syntaxProblem(text: string): { start: number; message: string } {
  const errors: import("jsonc-parser").ParseError[] = [];
  try {
    jsonc().parse(text, errors, { disallowComments: true });
  } catch {
    return { start: 0, message: "is nested too deeply to read" };
  }
  const [first] = errors;
  const cause = first
    ? `: ${jsonc()
        .printParseErrorCode(first.error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase()}`
    : "";
  return { start: first?.offset ?? 0, message: `is not valid JSON${cause}` };
}

interface Schema {
  keys: Record<string, Validator>;
  required?: string;
  /** Whether its reader takes nothing but UTF-8 without a byte order mark. */
  plainUtf8?: boolean;
}

/** The valid keys of a JSON settings file, and a problem for everything else in it. */
export function readSettingsFile<T>(
  tree: Tree,
  path: string,
  { keys, required, plainUtf8 }: Schema,
): { values: Partial<T>; problems: SettingsProblem[] } {
  const unreadable = (message: string, start = 0) => ({ values: {}, problems: [{ path, start, message }] });
  if (!tree.files.has(path)) return { values: {}, problems: [] };
  if (!isRegular(tree.files.get(path))) return unreadable("is not a regular file");
  const { text, size, bom, encoding } = documentOf(tree, path);
  if (size > MAX_SETTINGS_BYTES) return unreadable(`is over the limit of ${digits(MAX_SETTINGS_BYTES)} bytes`);
  if (plainUtf8 && bom) {
    return unreadable(
      `${encoding === "utf-8" ? "starts with a byte order mark (BOM)" : "is UTF-16"}, which Letta rejects`,
    );
  }

  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    const { message, start } = syntaxProblem(text);
    return unreadable(message, start);
  }
  if (!isRecord(json)) return unreadable("must hold a JSON object");

  const values: Record<string, unknown> = {};
  const problems: SettingsProblem[] = [];
  for (const [key, value] of Object.entries(required ? { [required]: undefined, ...json } : json)) {
    const fault = Object.hasOwn(keys, key) ? keys[key]?.(value) : `is not known${didYouMean(key, Object.keys(keys))}`;
    const start = Math.max(0, text.indexOf(`"${key}"`));
    if (fault) problems.push({ path, start, message: `is invalid: the key ${shown(key)} ${fault}` });
    else values[key] = value;
  }
  return { values: values as Partial<T>, problems };
}
