import { FACTS, HEALTHY, note } from "../support/folder.js";
import { ruleTester } from "../support/rule-tester.js";

const change = (files, before = {}) => ({ before, files });
const human = (text) => ({ "human.md": text && note("human", text) });
const inCore = (path) => ({
  before: { [path]: FACTS },
  bad: { [path]: "Likes tea." },
  good: { [path]: `${FACTS}\nLikes tea.` },
});

ruleTester("rewrite", {
  valid: {
    "a reflow": change(human(FACTS.replaceAll("\n", " ").toUpperCase())),
    "a reordering": change(human(FACTS.split("\n").reverse().join("\n- "))),
    "a move to another file": change({ ...human("See notes."), "notes/tea.md": note("tea", FACTS) }),
    "a rename": change({ ...human(null), "user.md": HEALTHY["human.md"] }),
    "a tiny file replaced": change({ "persona.md": note("persona", "I am bold.") }),
    "a note outside core memory replaced": change({ "notes/tea.md": note("tea") }),
  },
  invalid: {
    "an overwrite": { ...change(human("Likes tea.")), findings: { "human.md:1": "drops 100%" } },
    "an overwrite by longer text": {
      ...change(human("Likes tea in a small cup, with milk. ".repeat(9))),
      findings: { "human.md:1": "of the text of human.md" },
    },
    "a deletion": { ...change(human(null)), findings: { "human.md:1": "drops 100%" } },
    "most files deleted": {
      ...change({ ...human(null), "notes/tea.md": null, "notes/MEMORY.md": "", "persona.md": null }),
      findings: { "human.md:1": "deletes 3 of 5 notes" },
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
