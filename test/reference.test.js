import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { RULE_IDS, RULES } from "../rules/index.js";
import { ruleReference, settingsSchema } from "../scripts/reference.js";
import { lint } from "../src/index.js";
import { NO_PAINT } from "../src/report/paint.js";
import { findingText } from "../src/report/text.js";
import { findings, repaired, treeOf } from "./support/engine.js";

describe.each(RULES)("the examples of $id", ({ id, examples: { before, bad, good }, repair }) => {
  const whole = (files) => (before?.["MEMORY.md"] ? files : { "MEMORY.md": "", ...files });
  const run = (files) => lint(treeOf(whole(files)), before && treeOf(whole(before)), { layout: "letta" }).findings;

  test("the wrong one breaks this rule and no other", () => {
    const results = run(bad);
    expect(results.map(({ rule }) => rule)).toEqual([id]);
    expect(results[0].fixable).toBe(repair !== undefined);
    expect(findingText(results[0], NO_PAINT)).toMatchSnapshot();
  });

  test("the right one breaks none", () => expect(run(good)).toEqual([]));

  if (repair) {
    test("fix makes the wrong one right", () => {
      expect(repaired(whole(bad), { head: before })).toMatchObject(whole(good));
    });
  }
});

test("no rule's text names a way around the check", () => {
  for (const rule of RULES)
    expect(JSON.stringify(rule) + rule.check + rule.review).not.toMatch(/no-verify|CONSTRAINTS_UPDATE/);
});

test("rule ids are unique", () => expect(new Set(RULE_IDS).size).toBe(RULES.length));

test("the rule reference is current", () => expect(ruleReference()).toMatchFileSnapshot("../docs/rules.md"));

test("the settings schema is current", () =>
  expect(`${JSON.stringify(settingsSchema(), undefined, 2)}\n`).toMatchFileSnapshot("../docs/settings.schema.json"));

test.each([
  [{ layout: "letta", rules: { rewrite: "block" }, ignore: ["archive/**"], notSecrets: ["value"] }, true],
  [{ $schema: "schema.json" }, true],
  [{ rules: { rewrit: "block" } }, false],
  [{ rules: { rewrite: "fatal" } }, false],
  [{ layout: "v2" }, false],
  [{ ignore: "archive/**" }, false],
  [{ extra: 1 }, false],
])("the schema and the engine agree on %j", (settings, valid) => {
  expect(new Ajv().validate(settingsSchema(), settings)).toBe(valid);
  expect(findings({ ".memfs-doctor.json": JSON.stringify(settings) }).length === 0).toBe(valid);
});
