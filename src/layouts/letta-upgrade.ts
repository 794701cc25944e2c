// What becomes of a Letta v1 memory in v2.
import { isMarkdown, stemOf } from "../util/paths.js";
import { letta, lettaV1, policyOf } from "./letta.js";
import type { Signs } from "./signs.js";

const CORE_FOLDER = /^(?:memory\/)?system\//;

export const UPGRADE = {
  from: lettaV1,
  to: letta,

  obstacle: (signs: Signs): string | undefined =>
    policyOf(signs) === "legacy-only"
      ? "the policy in .git/letta-memory-layout-policy is legacy-only, which forbids v2. Letta's local backend sets that for every v1 memory. If you own this one, stop Letta, change that word to root-marker, and run migrate again"
      : undefined,

  /** Core memory goes to the root, named as Letta names it, and whatever else is at the root must leave. */
  pathOf(path: string): string {
    if (isMarkdown(path) && CORE_FOLDER.test(path)) return path.replace(CORE_FOLDER, "").replaceAll("/", "_");
    if (/^memory\/(?:skills\/|reference\/.*\.md$)/.test(path)) return path.slice("memory/".length);
    return isMarkdown(path) && !path.includes("/") ? `reference/${path}` : path;
  },

  nameOf: (path: string): string =>
    stemOf(path)
      .split(/[-_\s]+/)
      .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
      .join(" ")
      .trim(),

  /** The words for a link that was written `[[written]]`. */
  labelOf: (written: string): string => written.replace(CORE_FOLDER, "").replace(/\.md$/, "") || written,

  /** The old core folder, but not one of that name elsewhere, as in /etc/systemd/system/. */
  mention: /(?:(?<![\w./-])(?:\.\.?\/)*|(?:MEMORY_DIR\}?|memory)\/)system\//,
};
