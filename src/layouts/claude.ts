import type { Document } from "../markdown/document.js";
import { unquoted } from "../markdown/frontmatter.js";
import { INDEX, nameOf } from "../util/paths.js";
import { firstLines, linesUpTo } from "./cuts.js";
import { defineLayout, UNENFORCED } from "./layout.js";
import { hasKey, isMost, type Signs } from "./signs.js";

/** The kinds of note, which also start many file names. */
const TYPES = ["user", "feedback", "project", "reference"];

const isTyped = ({ frontmatter }: Document): boolean =>
  frontmatter?.lines.some(({ key, value }) => key === "type" && TYPES.includes(unquoted(value))) ?? false;

const hasTypedName = (path: string): boolean =>
  TYPES.some((type) => nameOf(path).replace("-", "_").startsWith(`${type}_`));

function recognised(signs: Signs): boolean {
  if (!signs.has(INDEX)) return false;
  const described = signs.sample().filter((note) => hasKey(note, "description") || hasKey(note, "type"));
  return described.length > 0 ? isMost(described, isTyped) : isMost(signs.notes(), hasTypedName);
}

export const claude = defineLayout({
  name: "claude",
  title: "Claude Code memory",
  evidence: {
    harness: "claude",
    place: /\/\.claude\/((projects\/[^/]+\/)?memory|agent-memory[^/]*\/[^/]+)$/,
    recognised,
  },
  takesEffect: "write",
  isInstructions: (path) => /^CLAUDE(\.local)?\.md$/.test(nameOf(path)),
  prompt: { has: (path) => path === INDEX, caps: { lines: 200, file: 25_000 }, load: firstLines },
  frontmatter: "yaml",
  index: "root",
  links: { citesProject: true, linksAhead: true },
  levels: UNENFORCED,
});

/** Qwen Code's notes look like Claude Code's, so only their place tells them apart. */
export const qwen = defineLayout({
  ...claude,
  name: "qwen",
  title: "Qwen Code memory",
  evidence: { harness: "qwen", place: /\/\.qwen\/((projects\/[^/]+\/)?memory|memories|team-memory)$/ },
  isInstructions: (path) => /(^|\/)QWEN(\.local)?\.md$/.test(path),
  // It writes the index anew from the notes' frontmatter, and drops any other line.
  writerOf: (path) => (path === INDEX ? "indexing" : undefined),
  prompt: {
    has: (path) => path === INDEX,
    caps: { lines: 200, file: 25_000 },
    load: ({ text }, room) => linesUpTo(text, [], room),
  },
});
