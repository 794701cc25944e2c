import {
  changeOf,
  create,
  defineRule,
  INDEX,
  isCore,
  listed,
  missingIndexHint,
  newIndex,
  note,
  shown,
} from "../src/rule-api.js";

export default defineRule({
  id: "root-index",
  level: "block",
  appliesTo: ({ index }) => index !== undefined,
  summary: "The memory has a root MEMORY.md.",
  why: "The root index is in every prompt, and is how the agent finds everything else.",
  repair: "Brings it back from the last commit, or creates one that lists what is there.",
  instruction: () => "MEMORY.md at the root is the index of your memory. Never remove or rename it.",
  examples: {
    before: { "MEMORY.md": "# Memory\n" },
    bad: { "memory.txt": "An index by another name.\n", "human.md": note("human", "The user", "Likes tea.") },
    good: { "MEMORY.md": "# Memory\n", "human.md": note("human", "The user", "Likes tea.") },
  },

  *check(memory) {
    const notes = memory.has(INDEX) ? [] : memory.markdownPaths.filter(memory.isGoverned);
    const isRequired = memory.layout.index === "chain";
    // Other harnesses make the folder before they have anything to remember.
    if (memory.has(INDEX) || (!isRequired && notes.length === 0)) return;
    const past = changeOf(memory);
    const earlier = past?.renames.has(INDEX) ? undefined : past?.before.document(INDEX);
    yield {
      path: INDEX,
      message: "the memory has no root MEMORY.md",
      hint: earlier ? `Bring it back: ${past?.restoreCommand([INDEX])}` : missingIndexHint(memory, INDEX),
      alwaysNew: isRequired,
      global: true,
      fix: () => [create(INDEX, earlier?.lossless ? earlier.text : newIndex(memory, "", notes))],
    };
  },

  *review({ change: { before, after } }) {
    const former = after.layout.upgrades?.from;
    if (!former || before.has(INDEX) || !after.has(INDEX)) return;
    const left = before.paths.filter((path) => isCore(former, path) && after.has(path) && !after.isCore(path));
    if (left.length === 0) return;
    yield {
      path: INDEX,
      message: `a root MEMORY.md makes this memory ${after.layout.title}, which would no longer load ${listed(left.map(shown))}`,
      hint: `Delete ${INDEX} again. To change the layout and keep all that is in the prompt, run: ${after.command("migrate")}`,
      involves: left,
      global: true,
    };
  },
});
