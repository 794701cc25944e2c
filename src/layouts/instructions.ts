// A harness's instruction files, such as CLAUDE.md. Those of one folder are a memory, and nothing else there is.
import { homedir } from "node:os";
import type { Document } from "../markdown/document.js";
import { unique } from "../util/collections.js";
import { folded, isMarkdown } from "../util/paths.js";
import { realPath } from "../util/real-path.js";
import { firstBytes } from "./cuts.js";
import { defineLayout, type Layout } from "./layout.js";

const AGENTS = ["AGENTS.override.md", "AGENTS.md"];

/** By harness: the files in its own folder, and those in a project's. */
export const INSTRUCTION_FILES = {
  claude: {
    user: ["CLAUDE.md", "rules/"],
    project: ["CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules/", "CLAUDE.local.md", "AGENTS.md"],
  },
  codex: { user: AGENTS, project: AGENTS },
  gemini: { user: ["GEMINI.md"], project: ["GEMINI.md"] },
  qwen: {
    user: ["QWEN.md", "AGENTS.md", "rules/"],
    project: ["QWEN.md", "AGENTS.md", ".qwen/QWEN.local.md", ".qwen/rules/"],
  },
};

export const isListed = (patterns: readonly string[], path: string): boolean =>
  patterns.some((pattern) => (pattern.endsWith("/") ? isMarkdown(path) && path.startsWith(pattern) : path === pattern));

/** A quick first test, which most of the Markdown that an agent writes fails. */
export function hasInstructionName(file: string): boolean {
  const path = folded(file).replaceAll("\\", "/");
  const patterns = Object.values(INSTRUCTION_FILES).flatMap(({ user, project }) => [...user, ...project]);
  return isMarkdown(path) && patterns.some((pattern) => path.includes(`/${pattern.toLowerCase()}`));
}

/** They are the person's prose, in any format, and their links lead into a project that is not read. */
const NOT_CHECKED = [
  ...["encoding", "regular-file", "name-collision", "conflict-markers", "hidden-text", "debris", "core-pressure"],
  ...["broken-link", "broken-anchor", "stale-path", "skill-frontmatter"],
];

function filesOf(whose: "user" | "project") {
  const files = unique(Object.values(INSTRUCTION_FILES).flatMap((each) => each[whose]));
  // In the home folder, `.claude` and the like are the harnesses' own, and have their own journals.
  const inHome = files.filter((file) => !file.startsWith("."));
  const isHome = (dir: string): boolean => folded(dir) === folded(realPath(homedir()));
  return {
    // Our own settings are the one way to say that a value there is no secret.
    only: (dir) => [...(isHome(dir) ? inHome : files), ".memfs-doctor.json", ".memfs-doctor.baseline.json"],
    takesEffect: "write",
    ownedByHarness: true,
    allowsSymlinks: true,
    prompt: { has: isMarkdown },
    levels: { ...Object.fromEntries(NOT_CHECKED.map((id) => [id, "off"])), "core-size": "error" },
  } satisfies Partial<Layout>;
}

export const instructions = defineLayout({
  ...filesOf("project"),
  name: "instructions",
  title: "a project's instruction files",
});

export const userInstructions = defineLayout({
  ...filesOf("user"),
  name: "user-instructions",
  title: "your own instruction files",
});

/** The project's layout for a harness that has room for only so many bytes of one file. */
export const withRoomFor = (path: string, bytes: number): Layout => ({
  ...instructions,
  prompt: {
    has: isMarkdown,
    caps: { byPath: { [path]: bytes } },
    load: ({ text }: Document, { characters }) => firstBytes(text, characters),
  },
});
