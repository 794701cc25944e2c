import { note } from "../support/folder.js";
import { casesFor, ruleTester } from "../support/rule-tester.js";

const linking = (link) => ({ files: { "persona.md": note("persona", link) } });
const typed = (body) => `---\nname: a\ndescription: b\ntype: user\n---\n${body}\n`;
const claude = { "MEMORY.md": "- [a](a.md)\n", "a.md": typed("See [[green-tea]].") };

const pointing = (line) => ({ layout: "claude", files: { ...claude, "MEMORY.md": `- [a](a.md)\n\n${line}\n` } });
const pointers = [
  "More in milk-notes.md",
  "- Milk: see `milk-notes.md`.",
  "- milk-notes.md: oat",
  "- **Milk and cream**: milk-notes.md",
  "- What she takes in coffee → `milk-notes.md` (oat)",
  "- Milk (milk-notes.md)",
  "1. Milk — milk-notes.md",
  "| Milk | milk-notes.md |",
  "牛奶详见milk-notes.md。",
];

ruleTester("broken-link", {
  valid: {
    ...casesFor(["[[task #21]]", "[[task\u00a0#21]]", "[p](node_modules/x/README.md)"], linking),
    "a wiki link before an address": linking("[[human]](example.com)"),
    "a label in brackets": linking("[[shop]](example.com)"),
    ...casesFor(
      [
        "More in a.md",
        "See README.md",
        "Audit notes in `plan.md`, fixed → `findings.md`",
        "Keep plan.md up to date",
        "- Rule: plan.md must be kept short",
        "- The build writes report.md",
        "See docs/plan.md",
        "<!-- See gone.md -->",
        "```\nSee gone.md\n```",
      ],
      pointing,
    ),
    "a note that Claude Code has yet to write": { layout: "claude", files: claude },
    "a link in code that lies in an OpenClaw workspace": {
      layout: "openclaw",
      files: { "app/package.json": "{}", "app/README.md": "[x](gone.md)" },
    },
  },
  invalid: {
    ...casesFor(pointers, (line) => ({
      ...pointing(line),
      findings: { "MEMORY.md:3": "milk-notes.md does not exist" },
    })),
    "a plain mention of a note that was renamed": {
      layout: "claude",
      before: { ...pointing("Oat is in milk.md now").files, "milk.md": typed("Oat") },
      files: { "milk.md": null, "oat.md": typed("Oat") },
      findings: { "MEMORY.md:3": "it was renamed", "unindexed oat.md:1": "no index" },
      output: pointing("Oat is in oat.md now").files,
    },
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
