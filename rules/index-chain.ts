import {
  ancestorsOf,
  count,
  create,
  defineRule,
  groupBy,
  INDEX,
  inside,
  missingIndexHint,
  newIndex,
  note,
  parentOf,
  shown,
} from "../src/rule-api.js";

const deploys = note("deploys", "How releases go out", "Tag, then push.");

export default defineRule({
  id: "index-chain",
  level: "block",
  appliesTo: ({ index }) => index === "chain",
  summary: "Every directory above a note has its own MEMORY.md.",
  why: "Letta never shows the agent a file below a directory that has no index.",
  repair: "Creates the index, listing the directory's files.",
  instruction: () => "Give every folder of notes, at each level, its own MEMORY.md.",
  examples: {
    bad: { "MEMORY.md": "- [Deploys](ops/deploys.md)\n", "ops/deploys.md": deploys },
    good: {
      "MEMORY.md": "- [Deploys](ops/deploys.md)\n",
      "ops/MEMORY.md": "# ops\n\n- [deploys](deploys.md): How releases go out\n",
      "ops/deploys.md": deploys,
    },
  },

  *check(memory) {
    const hidden = new Map<string, string[]>();
    for (const [folder, paths] of groupBy(memory.markdownPaths.filter(memory.isGoverned), parentOf)) {
      for (const directory of ancestorsOf(inside(folder, INDEX))) {
        if (!memory.has(inside(directory, INDEX))) hidden.set(directory, (hidden.get(directory) ?? []).concat(paths));
      }
    }
    for (const [directory, below] of hidden) {
      const path = inside(directory, INDEX);
      yield {
        path,
        message: `${shown(`${directory}/`)} has no MEMORY.md, which hides ${count(below.length, "file")} from the agent`,
        hint: missingIndexHint(memory, path),
        involves: below,
        fix: memory.limits.isTooDeep(path) ? undefined : () => [create(path, newIndex(memory, directory, below))],
      };
    }
  },
});
