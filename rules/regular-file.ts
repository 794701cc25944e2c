import { defineRule, note, shown } from "../src/rule-api.js";

export default defineRule({
  id: "regular-file",
  level: "block",
  reads: "file",
  covers: "every path",
  summary: "A note is a regular file: no symlink, submodule or pipe.",
  why: "Git stores only where a symlink or submodule points, so the text is not in the memory, and is never checked.",
  instruction: () => "Write notes as regular files, never as symlinks.",
  examples: {
    bad: { "human.md": "-> ../elsewhere/human.md" },
    good: { "human.md": note("human", "The user", "Likes tea.") },
  },

  *check({ path }, memory) {
    if (memory.isRegular(path) || !memory.isGoverned(path)) return;
    const kind = memory.modeOf(path) === "special" ? "pipe, socket or device" : memory.modeOf(path);
    yield {
      message: `${shown(path)} is a ${kind}, not a regular file`,
      hint: "Replace it with a file that holds the text",
    };
  },
});
