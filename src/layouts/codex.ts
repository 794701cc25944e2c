import type { Document } from "../markdown/document.js";
import { defineLayout, type Loaded, UNENFORCED } from "./layout.js";
import { withoutMiddle } from "./without-middle.js";

const SUMMARY = "memory_summary.md";

function load(document: Document, room: { characters: number }): Loaded {
  const half = Math.floor(room.characters / 2);
  return withoutMiddle(document, room.characters, () => ({ head: half, tail: half }));
}

export default defineLayout({
  name: "codex",
  title: "Codex memory",
  evidence: {
    harness: "codex",
    place: /\/\.codex\/memories$/,
    // The reminder can be pointed at any memory from Codex, whose own is off by default.
    fits: ({ has, markdown }) => !has("MEMORY.md") || has(SUMMARY) || markdown().length === 0,
    recognised: ({ has }) => has(SUMMARY) || (has("raw_memories.md") && has("MEMORY.md")),
  },
  takesEffect: "write",
  ownedByHarness: true,
  isNote: (path) => path !== "phase2_workspace_diff.md",
  prompt: { has: (path) => path === SUMMARY, caps: { file: 10_000 }, load },
  links: { citesProject: true },
  levels: UNENFORCED,
});
