import {
  count,
  defineRule,
  depthOf,
  INDEX,
  inside,
  isIndex,
  note,
  parentOf,
  shown,
  withinDepth,
} from "../src/rule-api.js";

const indexes = { "MEMORY.md": "[a](a/)\n", "a/MEMORY.md": "[b](b/)\n" };

export default defineRule({
  id: "max-depth",
  level: "block",
  reads: "file",
  covers: "every path",
  appliesTo: ({ limits }) => limits !== undefined,
  summary: "No note lies deeper than maxDepth folders (2 by default in v2).",
  why: "Each level costs the agent one more read, and Letta's server refuses a push with deeper files.",
  instruction: ({ limits: { maxDepth } }) =>
    maxDepth === undefined ? undefined : `Keep notes at most ${count(maxDepth, "folder")} deep.`,
  examples: {
    bad: { ...indexes, "a/b/MEMORY.md": "[c](c/)\n", "a/b/c/MEMORY.md": "Tea is at four.\n" },
    good: { ...indexes, "a/b/MEMORY.md": "[c](c.md)\n", "a/b/c.md": note("c", "Tea", "Tea is at four.") },
  },

  *check({ path }, { limits, isGoverned }) {
    const { maxDepth = 0 } = limits;
    if (!limits.isTooDeep(path) || !isGoverned(path)) return;
    const to = withinDepth(path, maxDepth);
    const depth = depthOf(path);
    yield {
      message: `${shown(path)} is ${count(depth, "folder")} deep, ${depth - maxDepth} over the limit of ${maxDepth}`,
      hint: isIndex(path)
        ? `Move its lines into ${shown(inside(parentOf(to), INDEX))}, then delete it`
        : `Move it to ${shown(to)}, and update the links to it`,
    };
  },
});
