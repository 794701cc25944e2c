// Letta's three layouts: MemFS v1, v2, and a repository that agents share.

import type { Document } from "../markdown/document.js";
import { INDEX, isIndex, isMarkdown } from "../util/paths.js";
import { defineLayout, type Layout, type LayoutEvidence, type LimitValues } from "./layout.js";
import { hasKey, isMost, PROJECT_FILES, type Signs } from "./signs.js";
import { LETTA_TEMPLATES } from "./templates.js";

export const LIMITS_FILE = ".memfs.config.json";

const V2_LIMITS: LimitValues = { maxDepth: 2, maxFileCharacters: 20_000, maxCoreMemoryCharacters: 65_536 };

/** `root-marker`, `legacy-only` or `shared-memory`. A clone has none. */
export const policyOf = ({ gitFile }: Signs): string | undefined => gitFile("letta-memory-layout-policy");

/** `readOnlyFiles` works in every layout, so a file that sets nothing else must not outweigh another layout's signs. */
const onlyProtects = (text = ""): boolean =>
  text.includes('"readOnlyFiles"') && !/"(max|fileCharacter)\w+"\s*:/.test(text);

const hasLettaConfig = ({ has, document }: Signs): boolean =>
  has(".letta/config.json") || (has(LIMITS_FILE) && !onlyProtects(document(LIMITS_FILE)?.text));

const AGENT_EVIDENCE: LayoutEvidence = {
  hinted: ({ has }) => has(LIMITS_FILE),
  harness: "letta",
  place: /\/\.letta\/(agents|lc-local-backend\/memfs)\/[^/]+\/memory$/,
};

/** The reflection agent commits in a worktree of its own, which Letta merges at any time. */
const writerOfCommit: NonNullable<Layout["writerOfCommit"]> = ({ author, subject }) =>
  author === "Reflection Subagent" || /^\w+\(reflection\):/.test(subject) ? "reflection" : undefined;

const V2_FORMAT = {
  writerOfCommit,
  takesEffect: "commit",
  governs: (path) => isMarkdown(path) && !path.startsWith("skills/"),
  frontmatter: { required: ["name", "description"], optional: [], lenient: false },
  flatSkill: /^skills\/[^/]+\.md$/,
  links: { wikiFromRoot: true },
} satisfies Partial<Layout>;

const isV1Core = (path: string): boolean => isMarkdown(path) && /^(memory\/)?system\//.test(path);

function isDeclaredV1(signs: Signs): boolean {
  const policy = policyOf(signs);
  return policy ? policy !== "shared-memory" : hasLettaConfig(signs);
}

// Ordinary projects have a system/persona.md too, but without frontmatter.
const looksLikeV1 = (signs: Signs): boolean =>
  !signs.has(INDEX) && signs.sample(signs.markdown().filter(isV1Core)).some((note) => hasKey(note, "description"));

export const lettaV1 = defineLayout({
  name: "letta-v1",
  title: "Letta MemFS v1",
  evidence: { ...AGENT_EVIDENCE, declared: isDeclaredV1, recognised: looksLikeV1 },
  takesEffect: "commit",
  writerOfCommit,
  governs: (path) => isMarkdown(path) && /^(memory\/)?(system|reference)\//.test(path),
  prompt: { has: isV1Core, identity: ["system/persona.md"] },
  frontmatter: { required: ["description"], optional: ["read_only", "limit"], lenient: true },
  noteFolders: ["reference"],
  flatSkill: /^(memory\/)?skills\/[^/]+\.md$/,
  // Under the v2 policy, Letta fills in the defaults of any config file, even before there is a root index.
  limits: (signs) => (policyOf(signs) === "root-marker" && signs.has(LIMITS_FILE) ? V2_LIMITS : {}),
  links: { wikiFromRoot: true },
  templates: LETTA_TEMPLATES,
});

const hasIndex = ({ hasOrHad }: Signs): boolean => hasOrHad(INDEX);

const isV2Note = (note: Document | undefined): boolean => hasKey(note, "description") && !hasKey(note, "type");

function looksLikeV2(signs: Signs): boolean {
  if (!signs.has(INDEX)) return false;
  if (signs.has("persona.md") && signs.has("human.md")) return !isMost(signs.sample(), (note) => hasKey(note, "type"));
  const hasChain = signs.markdown().some((path) => path !== INDEX && isIndex(path));
  return (hasChain || signs.has("persona.md") || signs.has("human.md")) && isMost(signs.sample(), isV2Note);
}

/** A software project may keep a MEMORY.md too, and its other Markdown is no memory. */
const assumed = (signs: Signs): boolean =>
  signs.has(INDEX) && (!PROJECT_FILES.some(signs.has) || isMost(signs.sample(), isV2Note));

export const letta = defineLayout({
  ...V2_FORMAT,
  name: "letta",
  title: "Letta MemFS v2",
  evidence: {
    ...AGENT_EVIDENCE,
    declared: (signs) =>
      hasIndex(signs) && (policyOf(signs) ? policyOf(signs) === "root-marker" : hasLettaConfig(signs)),
    fits: hasIndex,
    recognised: looksLikeV2,
    assumed,
  },
  prompt: {
    has: (path) => isMarkdown(path) && !path.includes("/"),
    order: (paths) => paths.sort((a, b) => Number(a === INDEX) - Number(b === INDEX)),
    caps: { total: V2_LIMITS.maxCoreMemoryCharacters },
    identity: ["persona.md"],
  },
  index: "chain",
  noteFolders: ["reference", "notes"],
  limits: () => V2_LIMITS,
  upgrades: { from: lettaV1, isDone: (signs) => hasIndex(signs) && policyOf(signs) !== "legacy-only" },
  templates: LETTA_TEMPLATES,
});

export const lettaShared = defineLayout({
  ...V2_FORMAT,
  name: "letta-shared",
  title: "Letta shared memory",
  evidence: { declared: (signs) => policyOf(signs) === "shared-memory" },
  prompt: { has: () => false },
  limits: () => ({}),
});
