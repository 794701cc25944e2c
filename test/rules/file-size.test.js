import { expect, test } from "vitest";
import { LAYOUT_NAMES } from "../../src/layouts/index.js";
import { findings } from "../support/engine.js";
import { limits, note, sized } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

const fileCharacterLimits = [
  { pattern: "notes/t?a.md", maxCharacters: null },
  { pattern: "**/*a.md", maxCharacters: 10 },
];
const unscannable = { bad: { "a.txt": "x ".repeat(4_200_000) }, good: { "a.txt": "x" } };
const WITHOUT_LIMITS = LAYOUT_NAMES.filter((name) => !["letta", "letta-shared"].includes(name));

ruleTester("file-size", {
  valid: {
    "a note at its limit in code points": { files: { "notes/tea.md": sized("tea", 20_000, "🍵") } },
    "a large skill": { files: { "skills/a/SKILL.md": sized("a", 30_000) } },
  },
  invalid: {
    "a note over it, frontmatter included": {
      files: { "notes/tea.md": sized("tea", 21_340) },
      findings: { "notes/tea.md:1": "notes/tea.md has 21,340 characters, 1,340 over the limit of 20,000" },
    },
    "by the first glob that matches, where null lifts the limit": {
      files: { ...limits({ fileCharacterLimits }), "notes/tea.md": sized("tea", 30_000) },
      findings: { "persona.md:1": "over the limit of 10" },
    },
  },
  examples: Object.fromEntries(WITHOUT_LIMITS.map((name) => [name, unscannable])),
});

test("the hint names the largest sections, and ends in the command", () => {
  const body = `# Title\n## Small\nx\n## Large\n${"x".repeat(20_000)}`;
  expect(findings({ "notes/tea.md": note("tea", body) })[0].hint).toMatch(
    /Large \(20,010\), Small.* run: memfs-doctor split --path notes\/tea\.md$/,
  );
});
