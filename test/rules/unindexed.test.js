import { note } from "../support/folder.js";
import { casesFor, ruleTester } from "../support/rule-tester.js";

const listing = (line) => `- [Tea](tea.md)\n\n${line}\n`;
const withLine = (line) => ({ files: { "notes/coffee.md": note("coffee"), "notes/MEMORY.md": listing(line) } });
const entry = (name) => `- [${name}](${name}.md): About ${name}\n`;

ruleTester("unindexed", {
  valid: {
    ...casesFor(
      [
        ...["[c](coffee.md)", "[c](notes/coffee.md)", "[[coffee]]", "See `coffee.md`.", "详见coffee.md里"],
        ...["See notes/coffee.md.", "[c]\n\n[c]: coffee.md"],
      ],
      withLine,
    ),
    "a note that another leads to": {
      files: { "notes/coffee.md": note("coffee"), "notes/tea.md": note("tea", "[c](coffee.md)") },
    },
  },
  invalid: {
    ...casesFor(
      ["None.", "`[c](coffee.md)`", "<!-- [coffee.md](coffee.md) -->", "```\n[c](coffee.md)\n```", "iced-coffee.md"],
      (line) => ({
        ...withLine(line),
        findings: { "notes/coffee.md:1": "no index leads to notes/coffee.md" },
        output: { "notes/MEMORY.md": `${listing(line)}\n${entry("coffee")}` },
      }),
    ),
    "two notes that lead only to each other": {
      files: { "notes/a.md": note("a", "[b](b.md)"), "notes/b.md": note("b", "[a](a.md)") },
      findings: { "notes/a.md:1": "no index", "notes/b.md:1": "no index" },
      output: { "notes/MEMORY.md": `# Notes\n\n- [Tea](tea.md)\n${entry("a")}${entry("b")}` },
    },
    "a whole folder, once": {
      files: { "MEMORY.md": "" },
      findings: { "notes/MEMORY.md:1": "no index leads to notes/" },
      output: { "MEMORY.md": "- [notes](notes/MEMORY.md)\n" },
    },
  },
});
