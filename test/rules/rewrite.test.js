import { prose } from "../journal/support.js";
import { FACTS, HEALTHY, note } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

const change = (files, before = {}) => ({ before, files });
const human = (text) => ({ "human.md": text && note("human", text) });
const inCore = (path) => ({
  before: { [path]: FACTS },
  bad: { [path]: "Likes tea." },
  good: { [path]: `${FACTS}\nLikes tea.` },
});

const many = (count, textOf) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`n${index}.md`, textOf(index)]));
const deleting = (gone, all) => ({
  layout: "plain",
  before: many(all, (index) => prose(index + 1)),
  files: many(gone, () => null),
});
const inWorkspace = (path, before, after) => ({
  layout: "openclaw",
  before: { [path]: before },
  files: { [path]: after },
});

const STOCK_USER = `# USER.md - User Model

Store stable user preferences and profile facts as directives that can guide future sessions.

- Begin each directive with an imperative such as \`Always\`, \`Never\`, or \`Prefer\`.
`;

ruleTester("rewrite", {
  valid: {
    "nine notes of many deleted": deleting(9, 40),
    "a daily note added to": inWorkspace("memory/2026-03-01.md", FACTS, `${FACTS}\nEvening: tea.`),
    "a template filled in": inWorkspace("USER.md", STOCK_USER, FACTS),
    "the first-run ritual deleted": inWorkspace("BOOTSTRAP.md", FACTS, null),
    "a reflow": change(human(FACTS.replaceAll("\n", " ").toUpperCase())),
    "a reordering": change(human(FACTS.split("\n").reverse().join("\n- "))),
    "a move to another file": change({ ...human("See notes."), "notes/tea.md": note("tea", FACTS) }),
    "a core note deleted with its index line": change(
      { ...human(null), "MEMORY.md": HEALTHY["MEMORY.md"] },
      { "MEMORY.md": `${HEALTHY["MEMORY.md"]}- [Human](human.md)\n` },
    ),
    "a rename": change({ ...human(null), "user.md": HEALTHY["human.md"] }),
    "a tiny file replaced": change({ "persona.md": note("persona", "I am bold.") }),
    "a status note written anew": inWorkspace("memory/status.md", prose(1), "All done."),
    "a small note replaced": change({ "notes/tea.md": note("tea") }),
  },
  invalid: {
    "ten notes deleted": { ...deleting(10, 40), findings: { "n0.md:1": "deletes 10 of 4" } },
    "a third of the notes deleted": { ...deleting(5, 14), findings: { "n0.md:1": "deletes 5 of 1" } },
    "exactly a third, of which the index is none": {
      ...deleting(4, 12),
      before: { ...deleting(4, 12).before, "MEMORY.md": "# Notes" },
      findings: { "n0.md:1": "deletes 4 of 1" },
    },
    "the stock instructions overwritten": {
      ...inWorkspace("AGENTS.md", STOCK_USER, "Likes tea."),
      findings: { "AGENTS.md:1": "drops 100%" },
    },
    "a placeholder for the rest": {
      ...change(
        { "notes/tea.md": note("tea", `${prose(1, 9)}\n(The rest is unchanged.)`) },
        { "notes/tea.md": note("tea", `${prose(1, 9)}\n${prose(2)}`) },
      ),
      findings: { "notes/tea.md:1": "drops 25%" },
    },
    "a daily note replaced": {
      ...inWorkspace("memory/2026-03-01.md", FACTS, "Evening: tea."),
      findings: { "memory/2026-03-01.md:1": "drops 100%" },
    },
    "what was added to a template, replaced": {
      ...inWorkspace("USER.md", STOCK_USER + FACTS, "Likes tea."),
      findings: { "USER.md:1": "of the text of USER.md" },
    },
    "an overwrite": { ...change(human("Likes tea.")), findings: { "human.md:1": "drops 100%" } },
    "an overwrite by longer text": {
      ...change(human("Likes tea in a small cup, with milk. ".repeat(9))),
      findings: { "human.md:1": "of the text of human.md" },
    },
    "a deletion": { ...change(human(null)), findings: { "human.md:1": "drops 100%" } },
    "most files deleted": {
      ...change({ ...human(null), "notes/tea.md": null, "notes/MEMORY.md": "", "persona.md": null }),
      findings: { "human.md:1": "deletes 4 of 5 notes" },
    },
    "Chinese, by its characters": {
      ...change(human("喜欢咖啡"), human("在上海做编译器，住在海边，养了两只猫")),
      findings: { "human.md:1": "drops 100%" },
    },
  },
  examples: {
    "letta-v1": inCore("system/human.md"),
    claude: inCore("MEMORY.md"),
    gemini: inCore("MEMORY.md"),
    openclaw: inCore("USER.md"),
    hermes: inCore("USER.md"),
    codex: inCore("memory_summary.md"),
    "letta-shared": null,
    plain: null,
  },
});
