import { INDEX, isMarkdown } from "../util/paths.js";
import { defineLayout } from "./layout.js";
import { AGENT_EVIDENCE, hasLettaConfig, LIMITS_FILE, policyOf, V2_LIMITS, writerOfCommit } from "./letta-common.js";
import { hasKey, type Signs } from "./signs.js";
import { LETTA_TEMPLATES } from "./templates.js";

const isCore = (path: string): boolean => isMarkdown(path) && /^(memory\/)?system\//.test(path);

function declared(signs: Signs): boolean {
  const policy = policyOf(signs);
  return policy ? policy !== "shared-memory" : hasLettaConfig(signs);
}

// Ordinary projects have a system/persona.md too, but without frontmatter.
const recognised = (signs: Signs): boolean =>
  !signs.has(INDEX) && signs.sample(signs.markdown().filter(isCore)).some((note) => hasKey(note, "description"));

export default defineLayout({
  name: "letta-v1",
  title: "Letta MemFS v1",
  evidence: { ...AGENT_EVIDENCE, declared, recognised },
  takesEffect: "commit",
  writerOfCommit,
  governs: (path) => isMarkdown(path) && /^(memory\/)?(system|reference)\//.test(path),
  prompt: { has: isCore, identity: ["system/persona.md"] },
  frontmatter: { required: ["description"], optional: ["read_only", "limit"], lenient: true },
  noteFolders: ["reference"],
  flatSkill: /^(memory\/)?skills\/[^/]+\.md$/,
  // Under the v2 policy, Letta fills in the defaults of any config file, even before there is a root index.
  limits: (signs) => (policyOf(signs) === "root-marker" && signs.has(LIMITS_FILE) ? V2_LIMITS : {}),
  links: { wikiFromRoot: true },
  templates: LETTA_TEMPLATES,
});
