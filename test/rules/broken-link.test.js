import { note } from "../support/folder.js";
import { casesFor, ruleTester } from "../support/rule-tester.js";

const linking = (link) => ({ files: { "persona.md": note("persona", link) } });
const typed = (body) => `---\nname: a\ndescription: b\ntype: user\n---\n${body}\n`;
const claude = { "MEMORY.md": "- [a](a.md)\n", "a.md": typed("See [[green-tea]].") };

ruleTester("broken-link", {
  valid: {
    ...casesFor(["[[task #21]]", "[[task\u00a0#21]]", "[p](node_modules/x/README.md)"], linking),
    "a note that Claude Code has yet to write": { layout: "claude", files: claude },
    "a link in code that lies in an OpenClaw workspace": {
      layout: "openclaw",
      files: { "app/package.json": "{}", "app/README.md": "[x](gone.md)" },
    },
  },
  invalid: {
    "a link whose only namesake may be another note": {
      ...linking("[t](other/tea.md)"),
      findings: { "persona.md:5": "other/tea.md does not exist" },
    },
    "a wiki link to a note that Claude Code deleted": {
      layout: "claude",
      before: { ...claude, "user_green_tea.md": typed("Tea") },
      files: { "user_green_tea.md": null },
      findings: { "a.md:6": "the note green-tea does not exist" },
    },
  },
});
