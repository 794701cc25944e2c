import { note } from "../support/folder.js";
import { casesFor, ruleTester } from "../support/rule-tester.js";

const human = (text) => ({ "human.md": text });
const header = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\n`;
const unquoted = { bad: { "a.md": header("a", "Tea: none") }, good: { "a.md": header("a", '"Tea: none"') } };

ruleTester("frontmatter", {
  valid: {
    ...casesFor(
      [
        "---\nname: a\ndescription: Rules: never push\n---\n",
        "---\n\ndescription: fixes #12\n\nname :  a \n---",
        "---\n  name: a\ndescription: >\n---\n---\n",
        "---\nname: a\r\ndescription: b\n---\nA body with\r\nCRLF.\r\n",
        "---\nname: [a\ndescription: *b\n---\n",
      ],
      (text) => ({ files: human(text) }),
    ),
    "skills and other file types without any": {
      files: { "skills/a/SKILL.md": note("a"), "skills/a/more.md": "Text\n", "data/x.json": "{}" },
    },
    "CLAUDE.md, which is no note": { layout: "claude", files: { "MEMORY.md": "", "CLAUDE.md": "Be brief.\n" } },
  },
  invalid: {
    "a Claude note with a blank name and no past": {
      layout: "claude",
      files: { "MEMORY.md": "- [a](a.md)\n", "a.md": header('""', "\n  Wrapped") },
      findings: { "a.md:2": "has an empty name" },
    },
    ...casesFor(
      [
        ["Likes tea.\n", 1, "has no frontmatter", `${header("human", "Likes tea.")}\nLikes tea.\n`],
        ["", 1, "has no frontmatter", header("human", "human")],
        ["---\n\nProse.\n\n---\n", 1, "has no frontmatter", `${header("human", "Prose.")}\n---\n\nProse.\n\n---\n`],
        ["---js\n{ a: 1 }\n---\n", 1, "bare ---", `${header("human", "js")}\n---js\n{ a: 1 }\n---\n`],
        ["\n---\nname: a\ndescription: b\n---\n", 2, "blank space before", header("a", "b")],
        ["---\nname: a\ndescription: b\n", 1, "never closed", header("a", "b")],
        ["--- \nname: a\ndescription: b\n---\n", 1, "trailing spaces", header("a", "b")],
        ["---\nname: a\ndescription: b\n---\t\n", 4, "trailing spaces", header("a", "b")],
        ["---\nname: a\n---\n", 1, "no description", header("a", "human")],
        ["---\n---\n", 1, "no name or description", header("human", "human")],
        ['---\nname: ""\ndescription: b\n---\n', 2, "empty name", header("human", "b")],
        ["---\nname: a\ndescription:\n---\n", 3, "empty description", header("a", "human")],
        ["---\nName: a\ndescription: b\n---\n", 2, "spells", header("a", "b")],
        ["---\nname: a\nname: b\ndescription: b\n---\n", 3, "name twice", `${header("a", "b")}name: b\n`],
        ["---\nname: a\ndescription: b\ntags:\n  - x\n---\n", 4, "key tags", `${header("a", "b")}tags:\n  - x\n`],
        ["---\nname: a\ndescription: |\n  b\n  c\n---\n", 4, "more than one line", header("a", "b c")],
        ["---\nname: a\n# note\ndescription: b\n---\n", 3, "a comment", `${header("a", "b")}# note\n`],
        ["---\nname: a\n  \ndescription: b\n---\n", 3, "only spaces", header("a", "b")],
      ],
      (text, line, cause, output) => ({
        files: human(text),
        findings: { [`human.md:${line}`]: cause },
        output: human(output),
      }),
    ),
  },
  examples: {
    "letta-v1": { bad: { "system/a.md": "Text\n" }, good: { "system/a.md": "---\ndescription: a\n---\n" } },
    claude: unquoted,
    qwen: unquoted,
  },
});
