import { note } from "../support/folder.js";
import { casesFor, ruleTester } from "../support/rule-tester.js";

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
    ...casesFor(
      [
        ["Steps\n", '---\nname: a-b\ndescription: "Steps"\n---\n\nSteps\n'],
        [
          "---\nname: a_b\ndescription: Use when: brewing\n---\n",
          '---\nname: a-b\ndescription: "Use when: brewing"\n---\n',
        ],
        ["---\nname: Brew Tea\n---\nSteps\n", '---\ndescription: "Steps"\nname: a-b\n---\n# Brew Tea\n\nSteps\n'],
      ],
      (text, moved) => ({
        files: { "skills/a_b.md": text },
        findings: { "skills/a_b.md:1": "must be a folder" },
        output: { "skills/a_b.md": null, "skills/a-b/SKILL.md": moved },
      }),
    ),
    "a page about skills, which has no name to move to": {
      files: { "skills/README.md": "My skills\n" },
      findings: { "skills/README.md:1": "must be a folder" },
    },
  },
});
