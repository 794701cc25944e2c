import { ruleTester } from "../support/rule-tester.js";

ruleTester("index-frontmatter", {
  valid: { "a rule further down": { files: { "MEMORY.md": "# Memory\n\n---\n\n- [Notes](notes/)\n" } } },
  invalid: {
    "frontmatter that Letta would accept only by accident": {
      files: { "MEMORY.md": "---\r\nname: a\r\n---\r\n- [Notes](notes/)\r\n" },
      findings: { "MEMORY.md:1": "an index has no frontmatter" },
      output: { "MEMORY.md": "name: a\r\n\r\n- [Notes](notes/)\r\n" },
    },
  },
});
