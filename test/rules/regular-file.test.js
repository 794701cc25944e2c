import { note } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

ruleTester("regular-file", {
  valid: { "a symlink that is no note": { files: { "skills/a/SKILL.md": note("a"), "skills/a/run": "-> run.sh" } } },
  invalid: {
    "a symlink as a note": {
      files: { "notes/tea.md": "-> ../human.md" },
      findings: { "notes/tea.md:1": "is a symlink" },
    },
  },
  // In a workspace it reports only what is on a disk: see faults.test.js.
  examples: {
    openclaw: null,
    claw: null,
    "letta-v1": { bad: { "system/a.md": "-> b.md" }, good: { "system/a.md": "" } },
  },
});
