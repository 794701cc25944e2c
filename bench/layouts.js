import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writer } from "./generate.js";

const withoutFrontmatter = (note) => note.replace(/^---\n[\s\S]*?\n---\n/, "");
const day = (index) => new Date(Date.UTC(2020, 0, 1 + index)).toISOString().slice(0, 10);
const listing = (notes) => notes.map((path) => `- [${path}](${path})\n`).join("");

/** For each layout: where its notes lie, how they start, and its other files. */
const SHAPES = {
  "letta-v1": {
    path: (n) => `reference/note-${n}.md`,
    note: (text) => text.replace(/^name: .*\n/m, ""),
    root: () => ({ "system/persona.md": "---\ndescription: Who I am\n---\n" }),
  },
  "letta-shared": { path: (n) => `notes/note-${n}.md`, note: (text) => text, root: () => ({}) },
  claude: {
    path: (n) => `project_${n}.md`,
    note: (text) => text.replace("\n---\n", "\ntype: project\n---\n"),
    root: (notes) => ({ "MEMORY.md": listing(notes) }),
  },
  gemini: { path: (n) => `note-${n}.md`, root: (notes) => ({ "MEMORY.md": listing(notes) }) },
  openclaw: {
    path: (n) => `memory/${day(n)}.md`,
    root: () => ({ "SOUL.md": "I am careful.\n", "AGENTS.md": "Be brief.\n" }),
  },
  codex: { path: (n) => `rollout_summaries/run-${n}.md`, root: () => ({ "memory_summary.md": "v1\n" }) },
  hermes: { path: (n) => `note-${n}.md`, root: () => ({ "MEMORY.md": "One.\n§\nTwo.\n" }) },
  plain: { path: (n) => `note-${n}.md`, root: () => ({}) },
};

export const OTHER_LAYOUTS = Object.keys(SHAPES);

/** Writes a memory of a layout, without git. */
export function generateIn(root, layout, count, seed, dir = mkdtempSync(join(root, `${layout}-`))) {
  const { path, note = withoutFrontmatter, root: others } = SHAPES[layout];
  const text = writer(seed);
  const notes = Array.from({ length: count }, (_, index) => path(index));
  for (const [at, content] of [
    ...notes.map((each) => [each, note(text.note(each, notes))]),
    ...Object.entries(others(notes)),
  ]) {
    mkdirSync(dirname(join(dir, at)), { recursive: true });
    writeFileSync(join(dir, at), content);
  }
  return { dir, notes, text };
}
