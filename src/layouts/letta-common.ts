// What Letta's three layouts share.
import { isMarkdown } from "../util/paths.js";
import type { Layout, LayoutEvidence, LimitValues } from "./layout.js";
import type { Signs } from "./signs.js";

export const LIMITS_FILE = ".memfs.config.json";

export const V2_LIMITS: LimitValues = { maxDepth: 2, maxFileCharacters: 20_000, maxCoreMemoryCharacters: 65_536 };

/** `root-marker`, `legacy-only` or `shared-memory`. A clone has none. */
export const policyOf = ({ gitFile }: Signs): string | undefined => gitFile("letta-memory-layout-policy");

/** `readOnlyFiles` works in every layout, so a file that sets nothing else must not outweigh another layout's signs. */
const onlyProtects = (text = ""): boolean =>
  text.includes('"readOnlyFiles"') && !/"(max|fileCharacter)\w+"\s*:/.test(text);

export const hasLettaConfig = ({ has, document }: Signs): boolean =>
  has(".letta/config.json") || (has(LIMITS_FILE) && !onlyProtects(document(LIMITS_FILE)?.text));

export const AGENT_EVIDENCE: LayoutEvidence = {
  hinted: ({ has }) => has(LIMITS_FILE),
  harness: "letta",
  place: /\/\.letta\/(agents|lc-local-backend\/memfs)\/[^/]+\/memory$/,
};

/** The reflection agent commits in a worktree of its own, which Letta merges at any time. */
export const writerOfCommit: NonNullable<Layout["writerOfCommit"]> = ({ author, subject }) =>
  author === "Reflection Subagent" || /^\w+\(reflection\):/.test(subject) ? "reflection" : undefined;

export const V2_FORMAT = {
  writerOfCommit,
  takesEffect: "commit",
  governs: (path) => isMarkdown(path) && !path.startsWith("skills/"),
  frontmatter: { required: ["name", "description"], optional: [], lenient: false },
  flatSkill: /^skills\/[^/]+\.md$/,
  links: { wikiFromRoot: true },
} satisfies Partial<Layout>;
