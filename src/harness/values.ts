// Reading JSON whose shape another program decides.
import { isRecord } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { momoa } from "../util/lazy.js";
import { readText } from "./folders.js";

export type JsonPath = readonly (string | number)[];

export const recordIn = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textIn = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

export const positiveIn = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 1 ? Math.floor(value) : undefined;

export const valueAt = (root: unknown, ...path: JsonPath): unknown =>
  path.reduce((value, key) => (value as Record<string | number, unknown> | undefined)?.[key], root);

/** Empty if the file cannot be read. Most are plain JSON, which spares a hook the loading of a parser. */
export function readHarnessSettings(file: string): Record<string, unknown> {
  const text = readText(file) || "{}";
  const lenient = (): unknown => momoa().evaluate(momoa().parse(text, { mode: "json5" }));
  return recordIn(orNothing(() => JSON.parse(text)) ?? orNothing(lenient));
}

export interface Setting {
  file: string;
  value: unknown;
}

/** The values that some settings files give a key, in the order of those files. */
export const settingsAt = (files: readonly string[], ...path: JsonPath): Setting[] =>
  files
    .map((file) => ({ file, value: valueAt(readHarnessSettings(file), ...path) }))
    .filter(({ value }) => value !== undefined);
