import { documentOf } from "../markdown/document.js";
import { isRegular, type Tree } from "../tree/tree.js";
import { isRecord } from "../util/collections.js";
import { jsonc } from "../util/lazy.js";
import { digits, shown } from "../util/text.js";
import type { Shape } from "./shapes.js";

const MAX_SETTINGS_BYTES = 64 * 1024;

export interface SettingsProblem {
  path: string;
  start: number;
  message: string;
  /** Set where the file can still be used. */
  mild?: boolean;
}

/** Where the syntax goes wrong. `JSON.parse` would quote the text, which may hold a secret. */
function syntaxProblem(text: string): { start: number; message: string } {
  const errors: import("jsonc-parser").ParseError[] = [];
  const { parse, printParseErrorCode } = jsonc();
  try {
    parse(text, errors, { disallowComments: true });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { start: 0, message: "is nested too deeply to read" };
  }
  const [first] = errors;
  const cause = first
    ? `: ${printParseErrorCode(first.error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase()}`
    : "";
  return { start: first?.offset ?? 0, message: `is not valid JSON${cause}` };
}

interface Format {
  shape(json: Record<string, unknown>): Shape;
  maxBytes?: number;
  /** Whether its reader takes nothing but UTF-8 without a byte order mark. */
  plainUtf8?: boolean;
}

/** The valid keys of a JSON settings file, and a problem for everything else in it. */
export function readSettingsFile<T>(
  tree: Tree,
  path: string,
  { shape, plainUtf8, maxBytes = MAX_SETTINGS_BYTES }: Format,
): { values: Partial<T>; problems: SettingsProblem[] } {
  const unreadable = (message: string, start = 0) => ({ values: {}, problems: [{ path, start, message }] });
  if (!tree.files.has(path)) return { values: {}, problems: [] };
  if (!isRegular(tree.files.get(path))) return unreadable("is not a regular file");
  const { text, size, bom, encoding } = documentOf(tree, path);
  if (size > maxBytes) return unreadable(`is over the limit of ${digits(maxBytes)} bytes`);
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

  const faults = shape(json).faults(json);
  const problems = faults.map(({ keys, message }) => ({
    path,
    start: keys.reduce((from, key) => Math.max(from, text.indexOf(JSON.stringify(key), from)), 0),
    message: `is invalid: the key ${shown(keys.join("."))} ${message}`,
  }));
  const valid = Object.entries(json).filter(([key]) => !faults.some(({ keys }) => keys[0] === key));
  return { values: Object.fromEntries(valid) as Partial<T>, problems };
}
