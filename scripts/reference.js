// The pages that come from the rule files. `npm run docs` writes them, and a test fails when they are stale.
import { RULE_IDS, RULES } from "../rules/index.js";
import { LEVELS } from "../src/config/settings.js";
import { ALL_LAYOUTS } from "../src/layouts/index.js";
import { exampleBlocks, levelAndLayouts } from "../src/report/explain.js";

const section = (rule) =>
  [
    `## ${rule.id}`,
    `${rule.summary} ${rule.why}`,
    levelAndLayouts(rule),
    ...(rule.repair ? [`\`fix\`: ${rule.repair}`] : []),
    ...exampleBlocks(rule).map(([title, lines]) => `${title}:\n\n\`\`\`text\n${lines.join("\n")}\n\`\`\``),
  ].join("\n\n");

export const ruleReference = () =>
  `${[
    "# Rules",
    "<!-- Written by `npm run docs` from the files in rules/. -->",
    "`memfs-doctor explain RULE` prints the same. [Commands and settings](commands.md) explains levels and layouts.",
    [
      "| rule | level | `fix` |",
      "| --- | --- | --- |",
      ...RULES.map(({ id, level, repair }) => `| [${id}](#${id}) | ${level} | ${repair ? "yes" : ""} |`),
    ].join("\n"),
    ...RULES.map(section),
  ].join("\n\n")}\n`;

const texts = (description) => ({ description, type: "array", items: { type: "string" } });

export const settingsSchema = () => ({
  $schema: "http://json-schema.org/draft-07/schema#",
  title: ".memfs-doctor.json",
  type: "object",
  additionalProperties: false,
  properties: {
    $schema: { type: "string" },
    layout: { description: "Use this layout instead of detecting one.", enum: ALL_LAYOUTS },
    rules: {
      description: "The level of each rule that should not have its default.",
      type: "object",
      propertyNames: { enum: RULE_IDS },
      additionalProperties: { enum: LEVELS },
    },
    ignore: texts("Globs of paths that get no findings. They know *, ? and a whole-segment **."),
    notSecrets: texts("Exact values that the secret rule must let pass."),
  },
});
