import { note } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

ruleTester("skill-layout", {
  valid: { "a file that is not Markdown": { files: { "skills/list.txt": "deploy\n" } } },
  invalid: {
    "a flat skill with links both ways": {
      files: {
        "skills/brew.md": note("brew", "[t](../notes/tea.md)"),
        "persona.md": note("persona", "[b](skills/brew.md)"),
      },
      findings: { "skills/brew.md:1": "must be a folder" },
      output: {
        "skills/brew.md": null,
        "skills/brew/SKILL.md": note("brew", "[t](../../notes/tea.md)"),
        "persona.md": note("persona", "[b](skills/brew/SKILL.md)"),
      },
    },
    "a page about skills, which has no name to move to": {
      files: { "skills/README.md": "My skills\n" },
      findings: { "skills/README.md:1": "must be a folder" },
    },
  },
});
