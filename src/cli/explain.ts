import { RULE_IDS, RULES } from "../../rules/index.js";
import { explanation } from "../report/explain.js";
import { DoctorError } from "../util/errors.js";
import { didYouMean, shown } from "../util/text.js";
import { defineCommand, type ExitCode } from "./command.js";
import { printLines } from "./terminal.js";

export default defineCommand({
  name: "explain",
  operand: "[rule]",
  describe: "List the rules, or give one's reason and examples",
  options: {},
  examples: [["explain broken-link", "Why it matters, with a wrong and a right example"]],

  run([id]): ExitCode {
    const rule = RULES.find((each) => each.id === id);
    if (id !== undefined && !rule) {
      throw new DoctorError(
        `there is no rule ${shown(id)}${didYouMean(id, RULE_IDS)}. To list them, run: memfs-doctor explain`,
      );
    }
    const width = Math.max(...RULE_IDS.map(({ length }) => length));
    printLines(
      rule
        ? explanation(rule)
        : RULES.map((each) => `${each.id.padEnd(width)}  ${each.level.padEnd(5)}  ${each.summary}`),
    );
    return 0;
  },
});
