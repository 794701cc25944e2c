// The pages that come from the rule files. `npm run docs` writes them, and a test fails when they are stale.
import { explain } from "../src/api/explain.js";
import { settingsShape } from "../src/config/settings.js";
import { LAYOUT_NAMES } from "../src/layouts/index.js";
import { exampleBlocks, levelsText } from "../src/report/explain.js";

const RULES = explain();

const section = (rule) =>
  [
    `## ${rule.id}`,
    `${rule.summary} ${rule.why}`,
    levelsText(rule),
    ...(rule.repair ? [`\`fix\`: ${rule.repair}`] : []),
    ...exampleBlocks(rule).map(([title, lines]) => `${title}:\n\n\`\`\`text\n${lines.join("\n")}\n\`\`\``),
  ].join("\n\n");

export const ruleReference = () =>
  `${[
    "# Rules",
    "<!-- Written by `npm run docs` from the files in rules/. -->",
    "`memfs-doctor explain RULE` prints the same. See also [levels](settings.md#levels) and [layouts](layouts.md).",
    [
      "| rule | level | `fix` |",
      "| --- | --- | --- |",
      ...RULES.map(({ id, level, repair }) => `| [${id}](#${id}) | ${level} | ${repair ? "yes" : ""} |`),
    ].join("\n"),
    ...RULES.map(section),
  ].join("\n\n")}\n`;

export const settingsSchema = () => ({
  $schema: "http://json-schema.org/draft-07/schema#",
  title: ".memfs-doctor.json",
  ...settingsShape({ layouts: LAYOUT_NAMES, rules: RULES.map(({ id }) => id) }).schema,
});
