import { INDEX } from "../util/paths.js";
import { defineLayout } from "./layout.js";

/** Any folder of notes. It does not know what is in the prompt. */
export const plain = defineLayout({
  name: "plain",
  title: "plain Markdown notes",
  // People keep notes in the hidden folder of any coding tool, and none of those has Letta's format.
  evidence: { assumed: ({ has, dir }) => has(INDEX) && /\/\.(?!letta\/)[^/]+\/memor(y|ies)$/.test(dir()) },
  takesEffect: "unknown",
  levels: { encoding: "off", "regular-file": "off" },
});
