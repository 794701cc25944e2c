import type { Document } from "../markdown/document.js";
import { fieldValue, unquoted } from "../markdown/frontmatter.js";
import { codePoints } from "../util/text.js";
import type { Gauge } from "./core.js";
import { contractFor } from "./fields.js";
import type { Memory } from "./memory.js";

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
