import { note } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

ruleTester("index-chain", {
  valid: { "a skill's folders without one": { files: { "skills/a/SKILL.md": note("a"), "skills/a/b/c.md": "Deep" } } },
  invalid: {
    "each folder without an index, once": {
      files: { "MEMORY.md": "[n](notes/) [a](a/)\n", "a/b/x.md": note("x"), "a/b/y.md": note("y") },
      findings: { "a/MEMORY.md:1": "hides 2 files", "a/b/MEMORY.md:1": "hides 2 files" },
      output: {
        "a/MEMORY.md": "# a\n\n- [b](b/MEMORY.md)\n",
        "a/b/MEMORY.md": "# b\n\n- [x](x.md): About x\n- [y](y.md): About y\n",
      },
    },
    "a missing index, and not the link to it": {
      files: { "notes/MEMORY.md": null },
      findings: { "notes/MEMORY.md:1": "hides 1 file" },
      output: { "notes/MEMORY.md": "# notes\n\n- [tea](tea.md): About tea\n" },
    },
  },
});
