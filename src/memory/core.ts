import type { Loaded } from "../layouts/layout.js";
import type { Document } from "../markdown/document.js";
import { fieldValue, unquoted } from "../markdown/frontmatter.js";
import { sum } from "../util/collections.js";
import { codePoints } from "../util/text.js";
import { contractFor } from "./fields.js";
import type { Memory } from "./memory.js";
import { query } from "./query.js";

/** The share of its cap from which core memory counts as nearly full. */
export const PRESSURE = 0.8;

/** Letta's estimate. */
export const tokensIn = (bytes: number): number => Math.ceil(bytes / 4);

export type Unit = "characters" | "bytes" | "lines";

export interface Gauge {
  /** The file that the cap is for. Absent for the cap of all core memory. */
  path?: string;
  unit: Unit;
  used: number;
  cap: number;
}

export const percentOf = ({ used, cap }: Omit<Gauge, "path">): number => Math.floor((100 * used) / cap);

export const toneOf = ({ used, cap }: Omit<Gauge, "path">): "error" | "warn" | "good" =>
  used > cap ? "error" : used >= cap * PRESSURE ? "warn" : "good";

export interface CoreFile extends Loaded {
  path: string;
}

/** What goes into every prompt. */
export interface Core {
  /** In the order in which the model gets them. */
  files: CoreFile[];
  /** Of the whole files. */
  characters: number;
  /** Of what is loaded. */
  tokens: number;
  /** Each cap that applies, fullest first. */
  gauges: Gauge[];
}

function coreDocuments(memory: Memory): Document[] {
  const paths = memory.markdownPaths.filter(memory.isCore).sort();
  return memory.documents(memory.layout.prompt?.order?.(paths, memory.has) ?? paths);
}

export const coreOf = query((memory: Memory): Core => {
  const { file, byPath, lines, total } = memory.limits.caps;
  const load = memory.layout.prompt?.load;
  const gauges: Gauge[] = [];
  let [left, wanted] = [total ?? Number.POSITIVE_INFINITY, 0];
  const files = coreDocuments(memory).map((document): CoreFile => {
    const { path, text } = document;
    const cap = Math.min(file ?? Number.POSITIVE_INFINITY, byPath?.[path] ?? Number.POSITIVE_INFINITY);
    const room = { characters: Math.min(cap, left), lines: lines ?? Number.POSITIVE_INFINITY };
    const loaded: Loaded =
      load && !document.tooLarge ? load(document, room) : { text, characters: memory.characters(document) };
    left = Math.max(0, left - (loaded.used ?? loaded.characters));
    // What a file's own cap cuts off takes nothing from the total.
    wanted += load ? Math.min(cap, loaded.characters) : loaded.characters;
    if (Number.isFinite(cap))
      gauges.push({ path, unit: loaded.bytes ? "bytes" : "characters", used: loaded.bytes ?? loaded.characters, cap });
    if (lines) gauges.push({ path, unit: "lines", used: loaded.lines ?? 0, cap: lines });
    return { ...loaded, path };
  });
  if (total) gauges.push({ unit: "characters", used: wanted, cap: total });
  return {
    files,
    characters: sum(files.map(({ characters }) => characters)),
    tokens: tokensIn(sum(files.map(({ text }) => Buffer.byteLength(text)))),
    gauges: gauges.sort((a, b) => b.used / b.cap - a.used / a.cap),
  };
});

/** A note against its limit in `.memfs.config.json`. */
export function fileGauge(memory: Memory, document: Document): Gauge | undefined {
  const { path } = document;
  const cap = memory.limits.characterLimit(path);
  return cap ? { path, unit: "characters", used: memory.characters(document), cap } : undefined;
}

/** A v1 file can state a limit for its own body, which nothing enforces. */
export function ownGauge({ layout }: Memory, { path, frontmatter, body }: Document): Gauge | undefined {
  if (!contractFor(layout, path)?.optional.includes("limit")) return undefined;
  const cap = Number(unquoted(fieldValue(frontmatter, "limit") ?? ""));
  return cap > 0
    ? { path, unit: "characters", used: codePoints(body.replaceAll("\r\n", "\n").trim()), cap }
    : undefined;
}
