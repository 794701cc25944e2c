import { ALL_LAYOUTS } from "../src/layouts/index.js";
import { defineRule, note } from "../src/memory/rule.js";
import { isRegular } from "../src/tree/tree.js";
import { shown } from "../src/util/text.js";

export default defineRule({
  id: "regular-file",
  level: "block",
  levels: { claude: "warn" },
  layouts: ALL_LAYOUTS.filter((name) => name !== "plain"),
  summary: "A note is a regular file: no symlink, submodule or pipe.",
  why: "Git stores only where a symlink or submodule points, so the text is not in the memory, and is never checked.",
  instruction: () => "Write notes as regular files, never as symlinks.",
  examples: {
    bad: { "human.md": "-> ../elsewhere/human.md" },
    good: { "human.md": note("human", "The user", "Likes tea.") },
  },

  *check({ memory, scope }) {
    for (const path of scope.paths) {
      const entry = memory.tree.files.get(path);
      if (isRegular(entry) || !memory.layout.isMemoryFile(path)) continue;
      const kind = entry?.mode === "special" ? "pipe, socket or device" : entry?.mode;
      yield {
        path,
        message: `${shown(path)} is a ${kind}, not a regular file`,
        hint: "Replace it with a file that holds the text",
      };
    }
  },
});
