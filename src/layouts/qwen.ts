import { INDEX } from "../util/paths.js";
import claude from "./claude.js";
import { linesUpTo } from "./first-lines.js";
import { defineLayout } from "./layout.js";

/** Its notes look like Claude Code's, so only their place tells them apart. */
export default defineLayout({
  ...claude,
  name: "qwen",
  title: "Qwen Code memory",
  evidence: { harness: "qwen", place: /\/\.qwen\/((projects\/[^/]+\/)?memory|memories|team-memory)$/ },
  isNote: (path) => !/(^|\/)QWEN(\.local)?\.md$/.test(path),
  // It writes the index anew from the notes' frontmatter, and drops any other line.
  writerOf: (path) => (path === INDEX ? "indexing" : undefined),
  prompt: {
    has: (path) => path === INDEX,
    caps: { lines: 200, file: 25_000 },
    load: ({ text }, room) => linesUpTo(text, [], room),
  },
});
