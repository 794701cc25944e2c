import { limits, note } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

ruleTester("max-depth", {
  valid: {
    "a skill at any depth": { files: { "skills/a/SKILL.md": note("a"), "skills/a/b/c/d.md": "Deep" } },
    "v1, which has no default": { layout: "letta-v1", files: { "system/a/b/c/d.md": "---\ndescription: d\n---\n" } },
  },
  invalid: {
    "a note and its index below the limit": {
      files: limits({ maxDepth: 0 }),
      findings: { "notes/MEMORY.md:1": "1 folder deep, 1 over the limit of 0", "notes/tea.md:1": "1 over" },
    },
  },
  examples: {
    "letta-v1": { bad: { ...limits({ maxDepth: 1 }), "system/a/b.md": "" }, good: { "system/a/b.md": "" } },
    "letta-shared": { bad: { ...limits({ maxDepth: 1 }), "a/b/c.md": "" }, good: { "a/b/c.md": "" } },
  },
});
