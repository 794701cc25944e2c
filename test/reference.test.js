import { existsSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { RULE_IDS, RULES } from "../rules/index.js";
import { ruleReference, settingsSchema } from "../scripts/reference.js";
import { findings } from "./support/engine.js";
import { PROJECT } from "./support/folder.js";

test.each(RULE_IDS)("%s has a test file", (id) => expect(existsSync(`${PROJECT}/test/rules/${id}.test.js`)).toBe(true));

test("rule ids are unique", () => expect(new Set(RULE_IDS).size).toBe(RULES.length));

test("the rule reference is current", () => expect(ruleReference()).toMatchFileSnapshot("../docs/rules.md"));

test("the settings schema is current", () =>
  expect(`${JSON.stringify(settingsSchema(), undefined, 2)}\n`).toMatchFileSnapshot("../docs/settings.schema.json"));

test.each([
  [{ layout: "letta", rules: { rewrite: "block" }, ignore: ["archive/**"], notSecrets: ["value"] }, true],
  [{ $schema: "schema.json" }, true],
  [{ readOnly: ["SOUL.md"], journal: false, customRules: { own: { forbid: "xyz" } }, rules: { own: "off" } }, true],
  [{ customRules: { own: { forbid: "xyz", require: "a" } } }, false],
  [{ customRules: { own: {} } }, false],
  [{ customRules: { secret: { forbid: "xyz" } } }, false],
  [{ rules: { rewrite: "fatal" } }, false],
  [{ layout: "v2" }, false],
  [{ ignore: "archive/**" }, false],
  [{ extra: 1 }, false],
])("the schema and the engine agree on %j", (settings, valid) => {
  expect(new Ajv().validate(settingsSchema(), settings)).toBe(valid);
  expect(findings({ ".memfs-doctor.json": JSON.stringify(settings) }).length === 0).toBe(valid);
});
