import type { Document } from "../markdown/document.js";
import type { FieldLine, Frontmatter } from "../markdown/frontmatter.js";
import { only } from "../util/collections.js";
import { earlierVersions } from "./earlier.js";
import type { Memory } from "./memory.js";

/** A line with its value in the double quotes that YAML needs. */
export const quotedLine = ({ text, value }: FieldLine): string =>
  `${text.slice(0, text.indexOf(":"))}: ${JSON.stringify(value.replace(/^"([^"]*)"$/, "$1"))}`;

/** A top-level YAML key's line, with the indented lines that continue it. */
export function yamlField({ lines }: Frontmatter, key: string): FieldLine[] {
  const first = lines.findIndex(({ text }) => text.startsWith(`${key}:`));
  const next = lines.findIndex(({ text }, index) => index > first && /^\S/.test(text));
  return first < 0 ? [] : lines.slice(first, next < 0 ? undefined : next).filter(({ text }) => text.trim());
}

/** The line of a YAML key that is there, and has no value. */
export function blankField(frontmatter: Frontmatter, key: string): FieldLine | undefined {
  const line = only(yamlField(frontmatter, key));
  return line && /^(?:(["'])\s*\1|~|null)?$/.test(line.value.trim()) ? line : undefined;
}

/** A YAML key's lines, from the last version in which it had a value. */
export function earlierField(memory: Memory, { path, eol }: Document, key: string): string | undefined {
  for (const { frontmatter, secrets } of earlierVersions(memory, path)) {
    const lines = frontmatter?.closing && !blankField(frontmatter, key) ? yamlField(frontmatter, key) : [];
    const [first, last] = [lines[0], lines.at(-1)];
    if (!first || !last) continue;
    const text = lines.map((line) => line.text).join(eol);
    // The journal has a mask in a secret's place.
    const holdsSecret =
      text.includes("****") || secrets.some(({ start, end }) => start < last.end && end > first.start);
    return holdsSecret ? undefined : text;
  }
  return undefined;
}
