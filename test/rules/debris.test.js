import { casesFor, ruleTester } from "../support/rule-tester.js";

const plain = (text) => ({ layout: "plain", files: { "a.md": text } });
const openclaw = (files) => ({ layout: "openclaw", files: { "SOUL.md": "Kind.\n", ...files } });
const section = `## Tea\n\n${"Green tea is brewed at eighty degrees. ".repeat(3)}\n`;
const envelope = '- User: Conversation info (untrusted metadata): ```json { "message_id": "41" } ``` Likes tea.\n';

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
        "Steps:\n1: Boil the water first\n2: Warm the pot well\n3: Pour it over slowly\n",
        "Rank | Name\n--- | ---\n1 | Green tea leaves\n2 | Warm oat milk\n3 | Dark cocoa powder\n",
        "Stock\n\n1\tGreen tea leaves\t4\n2\tWarm oat milk\t2\n3\tDark cocoa powder\t9\n",
        "2024: Moved to Leeds\n2025: Got a dog\n2026: Began to teach\n",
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
    "a numbered note that is no copy": {
      layout: "plain",
      files: {
        "part.md": "# Part 1\n\nBy Ana\n\nTea.\n",
        "part 2.md": "# Part 2\n\nBy Ana\n\nMilk.\n",
        "day 3.md": "Tea.\n",
      },
    },
    "a transcript's metadata in a daily note": openclaw({ "memory/2026-01-05.md": envelope }),
    "a fact about metadata and scores": openclaw({
      "MEMORY.md": "- Ignore `Sender (untrusted metadata):` blocks.\n- Her chess score=0.5, with confidence: 0.9.\n",
    }),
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
        ["1|Likes green tea\n2|Has a cat\n3|Cycles", 1, "line numbers"],
        ["1\tname: tea\n2\tLikes tea\n3\tCycles\n", 1, "line numbers"],
        ["Notes\n\n41\tShe likes green tea.\n42\tShe has a cat.\n43\tShe cycles to work.\n", 3, "line numbers"],
        ["1: # Tea\n2: \n3: Green\n", 1, "line numbers"],
        ["1 | # Tea\n2 |\n3 | Green\n", 1, "line numbers"],
        ["1#XK:Tea\n2#SN:Milk\n3#TZ:Cocoa\n", 1, "line numbers"],
        ["Run:\n\n```sh\nmake\n\n## Next\n", 3, "never closed"],
        ["````\ncode\n```\n", 1, "never closed"],
        ["Text\n\n~~~", 3, "never closed"],
        [`${section}\n${section.replace("## Tea\n\n", "## Tea\n\n> ")}`, 5, "the section Tea twice"],
        [`${section}\n## Milk\n\n${section}\n### Pots\n\nClay.\n`, 7, "the section Tea twice"],
      ],
      (text, line, cause) => ({ ...plain(text), findings: { [`a.md:${line}`]: cause } }),
    ),
    "a section that is the same to the letter": {
      ...plain(`${section}\n---\n\n${section}\n## Milk\n\nOat.\n`),
      findings: { "a.md:7": "the section Tea twice" },
      output: { "a.md": `${section}\n---\n\n## Milk\n\nOat.\n` },
    },
    ...casesFor(
      [
        [envelope, "a chat message's metadata, in 1 place"],
        [
          "- Likes tea. [score=0.812 recalls=0 avg=0.620 source=memory/2026-01-05.md:3-4]\n".repeat(2),
          "scores of a search, in 2 places",
        ],
        [
          "- Candidate: Likes tea. - confidence: 0.58 - evidence: memory/a.txt:3-3 - status: staged\n",
          "scores of a search",
        ],
      ],
      (text, cause) => ({ ...openclaw({ "MEMORY.md": text }), findings: { "MEMORY.md:1": cause } }),
    ),
    ...casesFor(["tea 2.md", "tea (1).md", "tea - Copy.md", "tea-Ana's MacBook Pro.md"], (name) => ({
      layout: "plain",
      files: { "tea.md": "# Tea\n\nGreen.\nNo sugar.\n", [name]: "# Tea\n\nGreen.\nWith honey.\n" },
      findings: { [`debris ${name}:1`]: "conflict copy" },
    })),
    ...casesFor(
      [
        "tea.sync-conflict-20260105-101010-ABCDEFG.md",
        "tea (Ana's conflicted copy 2026-01-05).md",
        "tea (Anas in Konflikt stehende Kopie 2026-01-05).md",
        "tea (conflicted).md",
        "tea[Conflict].md",
        "tea.Conflict1.md",
        "tea_Ana-PC_Jan-05-0901-2026_Conflict_1.md",
        "tea-DESKTOP-4F2K9QA.md",
      ],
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
