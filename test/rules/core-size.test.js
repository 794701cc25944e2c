import { expect, test } from "vitest";
import { findings } from "../support/engine.js";
import { limits, settings, sized } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

const core = (total) => ({
  ...limits({ maxCoreMemoryCharacters: 1000 }),
  "MEMORY.md": "",
  "README.md": sized("a", total),
});
const sections = (...sizes) =>
  sizes.map((size, index) => `## Part ${index + 1}\n\n${"word ".repeat(size / 5)}\n\n`).join("");
const over = (path, size) => ({ bad: { [path]: "word\n".repeat(size) }, good: { [path]: "word\n" } });

ruleTester("core-size", {
  valid: {
    "core memory under its cap": { base: {}, files: core(799) },
    "a long note outside the prompt": { layout: "openclaw", files: { "TOOLS.md": sections(30_000) } },
    "an index of any size in Gemini CLI": { layout: "gemini", files: { "MEMORY.md": "Line\n".repeat(20_000) } },
  },
  invalid: {
    "core memory over it": { base: {}, files: core(1001), findings: { "MEMORY.md:1": "1 over the limit of 1,000" } },
    "the same, though the root index is ignored": {
      base: settings({ ignore: ["MEMORY.md"] }),
      files: core(1001),
      findings: { "MEMORY.md:1": "1 over the limit of 1,000" },
    },
    "the sections that OpenClaw drops": {
      layout: "openclaw",
      files: { "MEMORY.md": sections(16_000, 5000, 3000, 6000) },
      findings: { "MEMORY.md:3": 'the sections part of "Part 1", "Part 2", "Part 3", part of "Part 4"' },
    },
    "the lower cap of USER.md": {
      layout: "openclaw",
      files: { "USER.md": "x".repeat(4001) },
      findings: { "USER.md:1": "1 over the limit of 4,000" },
    },
  },
  examples: {
    claude: over("MEMORY.md", 201),
    qwen: over("MEMORY.md", 201),
    openclaw: over("SOUL.md", 5000),
    codex: over("memory_summary.md", 3000),
    hermes: over("USER.md", 300),
  },
});

test.each([
  ["openclaw", "MEMORY.md", {}, /"Part 2" \(16,0\d\d\), "Part 1".* run: memfs-doctor split --path MEMORY\.md$/],
  ["openclaw", "SOUL.md", {}, /run: memfs-doctor split --path SOUL\.md$/],
  ["openclaw", "SOUL.md", settings({ readOnly: ["SOUL.md"] }), /"Part 2".* ask the person/],
  ["codex", "memory_summary.md", {}, /"Part 2".* Make it shorter/],
])("in %s, the hint for %s names the largest sections, and a step that works", (layout, path, base, hint) => {
  expect(findings({ [path]: sections(6000, 16_000) }, layout, base)[0].hint).toMatch(hint);
});
