import { INDEX, nameOf } from "../util/paths.js";
import { defineLayout, UNENFORCED } from "./layout.js";

export default defineLayout({
  name: "gemini",
  title: "Gemini CLI memory",
  evidence: { harness: "gemini", place: /\/\.gemini\/tmp\/[^/]+\/memory$/ },
  takesEffect: "write",
  isNote: (path) => nameOf(path) !== "GEMINI.md" && !/^(\.inbox|skills)\//.test(path),
  prompt: { has: (path) => path === INDEX },
  index: "root",
  links: { citesProject: true },
  levels: UNENFORCED,
});
