import { explain } from "../api/explain.js";
import { explanation, ruleList } from "../report/explain.js";
import { defineCommand, type ExitCode } from "./command.js";
import { printLines } from "./terminal.js";

export default defineCommand({
  name: "explain",
  operand: "[rule]",
  describe: "List the rules, or give one's reason and examples",
  options: {},
  examples: [["explain broken-link", "Why it matters, with a wrong and a right example"]],

  run([id]): ExitCode {
    printLines(id === undefined ? ruleList(explain()) : explain(id).flatMap(explanation));
    return 0;
  },
});
