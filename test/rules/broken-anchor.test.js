import { note } from "../support/folder.js";
import { casesFor, ruleTester } from "../support/rule-tester.js";

const linking = (link) => ({ files: { "persona.md": note("persona", link) } });

ruleTester("broken-anchor", {
  valid: casesFor(
    [
      "[a](notes/tea.md#green)",
      "[a](notes/tea.md#L3)",
      "[[tea#Green]]",
      "[1](#user-content-fn-1)",
      "[b](#user-content-fnref-a)",
    ],
    linking,
  ),
  invalid: {
    "a heading that is not there": {
      ...linking("[a](notes/tea.md#black)"),
      findings: { "persona.md:5": "no heading #black" },
    },
    "one that differs in punctuation": {
      ...linking("[a](notes/tea.md#Green!)"),
      findings: { "persona.md:5": "has no heading" },
      output: linking("[a](notes/tea.md#green)").files,
    },
  },
});
