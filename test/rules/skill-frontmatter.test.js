import { note } from "../support/folder.js";
import { casesFor, ruleTester } from "../support/rule-tester.js";

const skill = (text) => ({ files: { "skills/deploy/SKILL.md": text } });

ruleTester("skill-frontmatter", {
  valid: {
    "templates, in a skill and outside one": {
      files: {
        "skills/make/SKILL.md": note("make"),
        "skills/make/templates/x/SKILL.md": note("NAME"),
        "system/a.md": "---\ndescription: a\n---\n",
        "templates/x/SKILL.md": note("NAME"),
      },
      layout: "letta-v1",
    },
    "a name in another script": { files: { "skills/泡茶/SKILL.md": note("泡茶") } },
    ...casesFor(
      [
        "---\nname: deploy\ndescription: >\n  Ships a\n  release.\nlicense: MIT\n---\n",
        '---\r\nname: "deploy"\r\ndescription: Use when shipping\r\n---\r\n',
      ],
      skill,
    ),
  },
  invalid: {
    ...casesFor(
      [
        ["Steps\n", 1, "no frontmatter"],
        [note("ship"), 2, "not its folder's"],
        [note("de--ploy"), 2, "not a valid"],
        [note("a→b"), 2, "not a valid"],
        ["---\nname: deploy\ndescription: Use when: shipping\n---\n", 3, "not valid YAML"],
        [`---\nname: deploy\ndescription: x\ncompatibility: ${"x".repeat(501)}\n---\n`, 4, "1 over the limit of 500"],
        ["---\nname: deploy\n---\n", 1, "no description"],
        [`---\nname: deploy\ndescription: ${"x".repeat(1025)}\n---\n`, 3, "1 over the limit of 1,024"],
      ],
      (text, line, cause) => ({ ...skill(text), findings: { [`skills/deploy/SKILL.md:${line}`]: cause } }),
    ),
    "a folder without SKILL.md, and a skill elsewhere": {
      files: { "skills/a/run.sh": "", "notes/SKILL.md": note("s"), "notes/MEMORY.md": "tea.md SKILL.md" },
      findings: { "notes/SKILL.md:1": "outside skills/", "skills/a/SKILL.md:1": "has no SKILL.md" },
    },
  },
});
