import type { Document } from "../markdown/document.js";
import { INDEX, isIndex, isMarkdown } from "../util/paths.js";
import { defineLayout } from "./layout.js";
import { AGENT_EVIDENCE, hasLettaConfig, policyOf, V2_FORMAT, V2_LIMITS } from "./letta-common.js";
import lettaV1 from "./letta-v1.js";
import { hasKey, isMost, PROJECT_FILES, type Signs } from "./signs.js";
import { LETTA_TEMPLATES } from "./templates.js";

const hasIndex = ({ hasOrHad }: Signs): boolean => hasOrHad(INDEX);

const isV2Note = (note: Document | undefined): boolean => hasKey(note, "description") && !hasKey(note, "type");

function recognised(signs: Signs): boolean {
  if (!signs.has(INDEX)) return false;
  if (signs.has("persona.md") && signs.has("human.md")) return !isMost(signs.sample(), (note) => hasKey(note, "type"));
  const hasChain = signs.markdown().some((path) => path !== INDEX && isIndex(path));
  return (hasChain || signs.has("persona.md") || signs.has("human.md")) && isMost(signs.sample(), isV2Note);
}

/** A software project may keep a MEMORY.md too, and its other Markdown is no memory. */
const assumed = (signs: Signs): boolean =>
  signs.has(INDEX) && (!PROJECT_FILES.some(signs.has) || isMost(signs.sample(), isV2Note));

export default defineLayout({
  ...V2_FORMAT,
  name: "letta",
  title: "Letta MemFS v2",
  evidence: {
    ...AGENT_EVIDENCE,
    declared: (signs) =>
      hasIndex(signs) && (policyOf(signs) ? policyOf(signs) === "root-marker" : hasLettaConfig(signs)),
    fits: hasIndex,
    recognised,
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
