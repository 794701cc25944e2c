// For each of Letta's layouts: the repositories that changes start from, and the paths that they may write.
import { soundHeader } from "./headers.js";

const V2_KEYS = ["name: note"];
const v2 = (body) => `${soundHeader(V2_KEYS)}${body}\n`;
const v1 = (body, ...keys) => `${soundHeader(keys)}${body}\n`;

const OTHER_FILES = {
  "skills/brew/SKILL.md": "---\nname: brew\ndescription: Brews tea\n---\nBoil water.\n",
  "data.txt": "Not a note.\n",
};

const V2_FILES = {
  "MEMORY.md": "# Memory\n\n- [Notes](notes/MEMORY.md)\n",
  "persona.md": v2("I am careful."),
  "human.md": v2("Lives by the sea."),
  "notes/MEMORY.md": "# Notes\n\n- [Tea](tea.md)\n- [Deep](deep/MEMORY.md)\n",
  "notes/tea.md": v2("Green, at 80 degrees."),
  "notes/deep/MEMORY.md": "# Deep\n\n- [Well](well.md)\n",
  "notes/deep/well.md": v2("Forty feet down."),
  ...OTHER_FILES,
};

const V1_FILES = {
  "system/persona.md": v1("I am careful."),
  "system/human.md": v1("Lives by the sea.", "limit: 2000"),
  "reference/tea.md": v1("Green, at 80 degrees."),
  "reference/deep/well.md": v1("Forty feet down."),
  ...OTHER_FILES,
};

const PROTECTED_V1_FILES = {
  "system/policy.md": v1("Never push on a Friday.", "read_only: true"),
  "system/open.md": v1("Anyone may write here.", "read_only: false"),
};

const COMMON_PATHS = [
  ...["README.md", "a.md", "[ab].md", ".hidden.md", "two words.md", "mémoire.md", "LOUD.MD", "more.txt"],
  ...["skills/flat.md", "skills/MEMORY.md", "skills/new/SKILL.md", "skills/brew/a/b/c/more.md", "skills/x.txt"],
];

const V2_PATHS = [
  ...COMMON_PATHS,
  ...["notes.md", "notes/new.md", "notes/-it's.md", "notes/deep/new.md", "notes/deep/er/new.md", "notes/x.png"],
  ...["fresh/MEMORY.md", "fresh/new.md", "fresh/x.txt", ".dot/new.md", "system/new.md", "notes/skills/new.md"],
];

const V1_PATHS = [
  ...COMMON_PATHS,
  ...["system/new.md", "system/two words.md", "system/MEMORY.md", "system/a/b/c/new.md", "system/x.txt"],
  ...["reference/new.md", "reference/deep/new.md", "memory/system/new.md", "memory/reference/new.md"],
  ...["memory/skills/flat.md", "notes/new.md", "notes/system/new.md"],
];

const LIMITS = [
  undefined,
  undefined,
  {},
  { maxDepth: 3, maxFileCharacters: 300, maxCoreMemoryCharacters: 900 },
  {
    maxFileCharacters: 300,
    fileCharacterLimits: [
      { pattern: "**/t?a.md", maxCharacters: null },
      { pattern: "*/*", maxCharacters: 200 },
      { pattern: "[ab].md", maxCharacters: 150 },
      { pattern: "**/deep/**", maxCharacters: 400 },
    ],
  },
  { readOnlyFiles: ["**/persona.md", "*.txt", "*/deep/**", "{a,README}.md", "skills/*/SKILL.md"] },
];

/** `byPerson` and `oldProblems` are committed past the hooks. Letta's hook has to accept all else. */
const startsOf = (policy, files, more) => LIMITS.map((limits) => ({ policy, files, limits, ...more }));

const v2Starts = (policy) => [
  ...startsOf(policy, V2_FILES),
  { policy, files: V2_FILES, oldProblems: { "notes/old.md": "No frontmatter.\n" } },
  { policy, files: V2_FILES, oldProblems: { "notes/old.md": v2("long ".repeat(4001)), "lost/old.md": v2("Lost.") } },
];

const v1Starts = (policy) => [
  ...startsOf(policy, V1_FILES, { byPerson: PROTECTED_V1_FILES }),
  { policy, files: V1_FILES, oldProblems: { "reference/old.md": "No frontmatter.\n" } },
];

export const V2 = { keys: V2_KEYS, paths: V2_PATHS, starts: v2Starts("root-marker") };
export const SHARED = { keys: V2_KEYS, paths: V2_PATHS, starts: v2Starts("shared-memory") };
export const V1 = { keys: [], paths: V1_PATHS, starts: ["legacy-only", "root-marker"].flatMap(v1Starts) };
