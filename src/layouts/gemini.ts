import { INDEX } from "../util/paths.js";
import { defineLayout, UNENFORCED } from "./layout.js";

/** Loaded for as long as there is no MEMORY.md. */
const OLDER_INDEX = "GEMINI.md";

export const gemini = defineLayout({
  name: "gemini",
  title: "Gemini CLI memory",
  evidence: { harness: "gemini", place: /\/\.gemini\/(tmp\/[^/]+\/)?memory$/ },
  takesEffect: "write",
  isNote: (path) => !/^(\.inbox|skills)\//.test(path),
  prompt: {
    has: (path) => path === INDEX || path === OLDER_INDEX,
    order: (paths, has) => (has(INDEX) ? [INDEX] : paths),
  },
  index: "root",
  links: { citesProject: true },
  levels: UNENFORCED,
});
