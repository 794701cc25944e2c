import { HEALTHY, settings } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

const v1 = { "system/persona.md": "---\ndescription: Who I am\n---\nI am careful.\n" };
const asV2 = "---\nname: persona\ndescription: Who I am\n---\nI am careful.\n";

ruleTester("root-index", {
  valid: {
    "a folder that Claude Code has only just made": { layout: "claude", files: {} },
    "a migration that keeps core memory in the prompt": {
      base: {},
      before: v1,
      files: { "MEMORY.md": "", "system/persona.md": null, "persona.md": asV2 },
    },
  },
  invalid: {
    "a removed index, though its path is ignored": {
      before: { ...settings({ ignore: ["MEMORY.md"] }) },
      files: { "MEMORY.md": null },
      findings: { "MEMORY.md:1": "no root MEMORY.md" },
    },
    "a removed index": {
      before: {},
      files: { "MEMORY.md": null },
      findings: { "MEMORY.md:1": "no root MEMORY.md" },
      output: { "MEMORY.md": HEALTHY["MEMORY.md"] },
    },
    "a new index that takes v1's core memory out of the prompt": {
      base: {},
      before: v1,
      files: { "MEMORY.md": "[s](system/)\n", "system/MEMORY.md": "[p](persona.md)\n", "system/persona.md": asV2 },
      findings: { "MEMORY.md:1": "would no longer load system/persona.md" },
    },
  },
});
