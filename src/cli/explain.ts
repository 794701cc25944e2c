import { explain } from "../api/explain.js";
import { projectMemory } from "../api/find-memory.js";
import { explanation, ruleList } from "../report/explain.js";
import { inert } from "../report/text.js";
import { printable } from "../util/text.js";
import { defineCommand, type ExitCode, namedDir } from "./command.js";
import { printLines } from "./terminal.js";

export default defineCommand({
  name: "explain",
  operand: "[rule]",
  describe: "List the rules, or give one's reason and examples",
  options: {},
  examples: [["explain broken-link", "Why it matters, with a wrong and a right example"]],

  run([id]): ExitCode {
    const rules = explain(id, { dir: namedDir(undefined) ?? projectMemory(".") ?? "." });
    printLines((id === undefined ? ruleList(rules) : rules.flatMap(explanation)).map((line) => inert(printable(line))));
    return 0;
  },
});
