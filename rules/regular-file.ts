import { defineRule, isPlaceOfNotes, leadsOut, note, shown } from "../src/rule-api.js";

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
    if (memory.isRegular(path)) return;
    if (memory.modeOf(path) === "unreadable")
      return yield {
        message: `${shown(path)} cannot be read, so it is not checked`,
        hint: "Ask the person to correct its permissions",
      };
    if (isPlaceOfNotes(memory, path) && leadsOut(memory, path)) {
      const hint =
        "Ask the person to run memfs-doctor install here, which then follows it, or to put the notes in its place";
      return yield {
        message: `${shown(path)} is a symlink that leads out of the memory, so its notes are not checked`,
        hint,
      };
    }
    if (!memory.isGoverned(path) || memory.layout.allowsSymlinks) return;
    const kind = memory.modeOf(path) === "special" ? "pipe, socket or device" : memory.modeOf(path);
    yield {
      message: `${shown(path)} is a ${kind}, not a regular file`,
      hint: "Replace it with a file that holds the text",
    };
  },
});
