import { casesFor, ruleTester } from "../support/rule-tester.js";

const plain = (text) => ({ layout: "plain", files: { "a.md": text } });
const openclaw = (files) => ({ layout: "openclaw", files: { "SOUL.md": "Kind.\n", ...files } });
const section = `## Tea\n\n${"Green tea is brewed at eighty degrees. ".repeat(3)}\n`;

ruleTester("debris", {
  valid: {
    ...casesFor(
      [
        "The log ended with `</invoke>`\n",
        "```xml\n</parameter>\n```\n",
        "A stray <tool_call> tag breaks the parser.\n",
        "<content>\nA feed's entry\n</content>\n",
        "1. One\n2. Two\n3. Three\n",
        "1\tTea\n2\tMilk\n3\tCocoa\n",
        "Rank|Name\n-|-\n1|Tea\n2|Milk\n3|Cocoa\n",
        "```\n     1→a\n     2→b\n     3→c\n```\n",
        "````md\n```\n````",
        "- ```\n  code\n  ```\n",
        `# Mon\n${section}# Tue\n${section}`,
        "## Status\n\nFine.\n\n## Status\n\nFine.\n",
        `${section}\n${section}And more.\n`,
      ],
      plain,
    ),
    "a transcript that repeats itself": {
      layout: "plain",
      files: { "2026-01-05.md": `assistant:\n${section}\n## Later\n\nassistant:\n${section}` },
    },
    "BOOTSTRAP.md before the first daily note": openclaw({ "BOOTSTRAP.md": "Who am I?\n" }),
    "a note about conflicts": { layout: "plain", files: { "sync-conflict (notes).md": "Rare.\n" } },
  },
  invalid: {
    ...casesFor(
      [
        ["Likes tea.</content>\n</invoke>\n", 1, "tool-call tag </content>"],
        ['Tea.\n\n<parameter name="path">a.md</parameter>\n', 3, "tool-call tag <parameter"],
        ["Tea.\r\n</tool_call>\r\n", 2, "tool-call tag"],
        ["     1→# Tea\n     2→\n     3→Green\n", 1, "line numbers"],
        ["Tea\n\n    41\tGreen\n    42\tBlack\n    43\tWhite\n", 3, "line numbers"],
        ["1|# Tea\n2|\n3|Green", 1, "line numbers"],
        ["Run:\n\n```sh\nmake\n\n## Next\n", 3, "never closed"],
        ["````\ncode\n```\n", 1, "never closed"],
        ["Text\n\n~~~", 3, "never closed"],
        [`${section}\n---\n\n${section}`, 7, "the section Tea twice"],
      ],
      (text, line, cause) => ({ ...plain(text), findings: { [`a.md:${line}`]: cause } }),
    ),
    ...casesFor(
      ["tea.sync-conflict-20260105-101010-ABCDEFG.md", "tea (Ana's conflicted copy 2026-01-05).md"],
      (name) => ({
        files: { [`notes/${name}`]: "---\nname: tea\ndescription: Tea\n---\n" },
        findings: { [`debris notes/${name}:1`]: "conflict copy" },
      }),
    ),
    "BOOTSTRAP.md beside daily notes": {
      ...openclaw({ "BOOTSTRAP.md": "Who am I?\n", "memory/2026-01-05.md": "Tea.\n" }),
      findings: { "BOOTSTRAP.md:1": "first run" },
    },
  },
  examples: Object.fromEntries(
    ["codex", "hermes", "gemini"].map((name) => [name, { bad: { "MEMORY.md": "Tea.\n</content>\n" }, good: {} }]),
  ),
});
