import { missingIndexHint, newIndex } from "../src/links/index-entries.js";
import { create, defineRule, note } from "../src/memory/rule.js";
import { INDEX } from "../src/util/paths.js";

export default defineRule({
  id: "root-index",
  level: "block",
  levels: { claude: "error" },
  layouts: ["letta", "claude"],
  summary: "The memory has a root MEMORY.md.",
  why: "The root index is in every prompt, and is how the agent finds everything else.",
  repair: "Brings it back from the last commit, or creates one that lists what is there.",
  instruction: () => "MEMORY.md at the root is the index of your memory. Never remove or rename it.",
  examples: {
    before: { "MEMORY.md": "# Memory\n" },
    bad: { "memory.txt": "An index by another name.\n", "human.md": note("human", "The user", "Likes tea.") },
    good: { "MEMORY.md": "# Memory\n", "human.md": note("human", "The user", "Likes tea.") },
  },

  *check({ memory, past }) {
    const notes = memory.has(INDEX) ? [] : memory.markdownPaths.filter(memory.layout.isMemoryFile);
    // Claude Code makes the folder before it has anything to remember.
    if (memory.has(INDEX) || (!memory.layout.letta && notes.length === 0)) return;
    const earlier = past()?.renames.has(INDEX) ? undefined : past()?.before.document(INDEX);
    yield {
      path: INDEX,
      message: "the memory has no root MEMORY.md",
      hint: earlier ? `Bring it back: ${past()?.restoreCommand([INDEX])}` : missingIndexHint(memory, INDEX),
      standing: memory.layout.letta,
      fix: [create(INDEX, earlier?.lossless ? earlier.text : newIndex(memory, "", notes))],
    };
  },
});
