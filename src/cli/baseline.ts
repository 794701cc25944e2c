import { baseline } from "../api/baseline.js";
import { APPROVAL_VARIABLE } from "../config/settings.js";
import { namedList } from "../engine/mask.js";
import { withVariableInAnyShell } from "../util/shell.js";
import { count, digits, printable } from "../util/text.js";
import { defineCommand, dirFrom, type ExitCode, layoutOption, suggestion } from "./command.js";
import { loadRules, rulesOption } from "./rules-option.js";
import { printLines, withProgress } from "./terminal.js";

export default defineCommand({
  name: "baseline",
  operand: "[dir]",
  describe: "Accept today's findings, so that only new ones fail",
  options: {
    history: { type: "boolean", describe: "Instead, record the secrets that only past commits hold as rotated" },
    lost: { type: "boolean", describe: "Instead, record the lost text that the health view shows as meant" },
    unchecked: { type: "boolean", describe: "Instead, accept that what the health view cannot check stays unchecked" },
    rules: rulesOption,
    layout: layoutOption,
  },
  examples: [
    ["baseline", "Adopt the check in an old memory"],
    ["baseline --history", "After you have rotated what check --history found"],
    ["baseline --lost", "After a rewrite that you meant"],
  ],

  async run([operand], { rules: file, ...options }): Promise<ExitCode> {
    const { layout } = options;
    const rules = await loadRules(file);
    const result = withProgress("Checking…", () => baseline(dirFrom(operand, layout), { ...options, rules }));
    const { accepted, added, dropped, rotated, lost, unchecked, secrets } = result;
    const changes =
      added < accepted || dropped > 0 ? ` (${digits(added)} new, ${digits(dropped)} dropped as mended)` : "";
    const lines = [
      `${printable(result.file)} accepts ${count(accepted, "finding")}${changes}.`,
      rotated > 0 && `It records ${count(rotated, "past secret")} as rotated.`,
      lost.length > 0 && `It records the text lost from ${namedList(lost, [])} as meant.`,
      ...unchecked.map((clause) => `It accepts as unchecked: ${clause}`),
      secrets > 0 &&
        `It never accepts a secret, and the files still hold ${digits(secrets)}. To move them out, run: ${suggestion("redact", operand, layout)} --to FILE`,
      // To an agent, this would be a way around the check.
      process.stdout.isTTY &&
        `Where the hook is installed, commit the file with: ${withVariableInAnyShell(APPROVAL_VARIABLE, ["git", "commit"])}`,
    ];
    printLines(lines.filter((line) => line !== false && line !== undefined));
    return 0;
  },
});
