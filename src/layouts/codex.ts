import type { Document } from "../markdown/document.js";
import { codePoints } from "../util/text.js";
import { withoutMiddle } from "./cuts.js";
import { defineLayout, type Loaded, UNENFORCED } from "./layout.js";
import type { Signs } from "./signs.js";

const SUMMARY = "memory_summary.md";

/** Codex counts bytes, four to a token, and keeps the whole characters in half of its room at each end. */
function load(document: Document, room: { characters: number }): Loaded {
  const text = document.text.trimEnd();
  const bytes = Buffer.from(text.trimStart());
  const characters = codePoints(text.trimStart());
  if (bytes.length <= room.characters) return { characters, bytes: bytes.length, text };
  const half = Math.floor(room.characters / 2);
  const blank = text.length - text.trimStart().length;
  const head = blank + bytes.toString("utf8", 0, half).replace(/\ufffd$/, "").length;
  const tail = bytes.toString("utf8", bytes.length - half).replace(/^\ufffd+/, "").length;
  const between = `…${Math.ceil((bytes.length - room.characters) / 4)} tokens truncated…`;
  return { ...withoutMiddle(text, characters, { head, tail, between }), bytes: bytes.length };
}

/** Anyone may call a note `memory_summary.md`, so it takes two signs. */
function recognised({ has, document, markdown }: Signs): boolean {
  const hasRollouts = markdown().some((path) => path.startsWith("rollout_summaries/"));
  const isVersioned = /^v1[ \t]*(\r?\n|$)/.test(document(SUMMARY)?.text ?? "");
  const signs = [has(SUMMARY), isVersioned, has("raw_memories.md"), hasRollouts, has("phase2_workspace_diff.md")];
  return signs.filter(Boolean).length >= 2 || (has("raw_memories.md") && has("MEMORY.md"));
}

export const codex = defineLayout({
  name: "codex",
  title: "Codex memory",
  evidence: {
    harness: "codex",
    place: /\/\.codex\/memories(_v2)?$/,
    // The reminder can be pointed at any memory from Codex, whose own is off by default.
    fits: ({ has, markdown }) => !has("MEMORY.md") || has(SUMMARY) || markdown().length === 0,
    recognised,
  },
  takesEffect: "write",
  ownedByHarness: true,
  isNote: (path) => path !== "phase2_workspace_diff.md",
  // The agent is told to write only there. The rest is pruned with no hook, and rewritten alongside the agent's turn.
  writerOf: (path) => (path.startsWith("extensions/ad_hoc/notes/") ? undefined : "consolidation"),
  prompt: { has: (path) => path === SUMMARY, caps: { file: 10_000 }, load },
  links: { citesProject: true },
  levels: UNENFORCED,
});
