import { describe, expect, test } from "vitest";
import { RULES } from "../../rules/index.js";
import { lint } from "../../src/index.js";
import { LAYOUTS } from "../../src/layouts/index.js";
import { NO_PAINT } from "../../src/report/paint.js";
import { findingText } from "../../src/report/text.js";
import { repaired, treeOf } from "./engine.js";
import { HEALTHY } from "./folder.js";

const WAY_AROUND = /no-verify|CONSTRAINTS_UPDATE|DOCTOR_APPROVE|notSecrets|core\.hooksPath/;

const present = (files) => Object.fromEntries(Object.entries(files).filter(([, content]) => content !== null));

/** A case's files lie over `before` if it is a change, and both over a healthy memory if the layout is `letta`. */
function run({ files, before, layout = "letta", base = layout === "letta" ? HEALTHY : {}, origin, ...options }) {
  const earlier = before && present({ ...base, ...before });
  const whole = present({ ...(earlier ?? base), ...files });
  const check = (state) =>
    lint({ ...treeOf(state), origin }, earlier && treeOf(earlier), { layout, asCommit: true, ...options }).findings;
  return { whole, check, findings: check(whole), fix: () => repaired(whole, { layout, head: earlier }) };
}

function testInvalid(id, { findings: expected, output, ...given }) {
  const { whole, check, findings, fix } = run(given);
  expect(findings.map(({ hint }) => hint).join(), "a hint must name no way around the check").not.toMatch(WAY_AROUND);
  const wanted = Object.entries(expected).flatMap(([place, words]) =>
    [words].flat().map((part) => [place.includes(" ") ? place : `${id} ${place}`, expect.stringContaining(part)]),
  );
  expect(findings.map(({ rule, path, line, message }) => [`${rule} ${path}:${line}`, message])).toEqual(wanted);
  const own = findings.filter(({ rule }) => rule === id);
  expect(own, "an invalid case must break its rule").not.toEqual([]);
  expect(
    own.some(({ fixable }) => fixable),
    "a case has an output if, and only if, it can be repaired",
  ).toBe(output !== undefined);
  if (!output) return;
  const result = fix();
  expect(result).toEqual(present({ ...whole, ...output }));
  expect(
    check(result).filter(({ fixable }) => fixable),
    "a second run must find nothing to do",
  ).toEqual([]);
  const names = (list) => list.map(({ rule }) => rule);
  expect(names(findings), "a repair must add no finding").toEqual(expect.arrayContaining(names(check(result))));
}

function testExamples({ id, repair }, { before, bad, good }, layout, isReference) {
  const base = before?.["MEMORY.md"] ? {} : { "MEMORY.md": "" };
  const gone = Object.fromEntries(Object.keys(before ?? {}).map((path) => [path, null]));
  const [wrong, right] = [bad, good].map((files) =>
    run({ files: { ...gone, ...files }, before, layout, base, asCommit: false }),
  );
  // Written for one layout, an example may break other rules in another.
  const counted = ({ findings }) => findings.filter(({ rule }) => isReference || rule === id);
  expect(counted(wrong).map(({ rule }) => rule)).toEqual([id]);
  expect(counted(right)).toEqual([]);
  expect(counted(wrong)[0].hint).not.toMatch(WAY_AROUND);
  if (!isReference) return;
  expect(findingText(wrong.findings[0], NO_PAINT)).toMatchSnapshot();
  expect(wrong.findings[0].fixable).toBe(repair !== undefined);
  if (repair) expect(wrong.fix()).toMatchObject(right.whole);
}

/**
 * Tests one rule, with every other rule running too.
 * - `valid`: cases by name, `{ files, before?, layout?, base?, origin? }`, which must have no finding at all.
 * - `invalid`: the same, with `findings`, every one in order as `{ "path:line": "words of its message" }` (another rule's
 *   as `"rule path:line"`), and with `output`, the files that `fix` changes, if it does.
 * - The rule's own examples run in each layout that it applies to. `examples` gives others for a layout that they do
 *   not fit, or `null` for one in which the rule can find nothing.
 */
export function ruleTester(id, { valid, invalid, examples = {} }) {
  const rule = RULES.find((each) => each.id === id);
  const layouts = LAYOUTS.filter((each) => (rule.appliesTo?.(each) ?? true) && each.levels?.[id] !== "off");

  describe(id, () => {
    test("has valid and invalid cases, and none twice", () => {
      const inputs = [valid, invalid]
        .flatMap(Object.values)
        .map(({ findings, output, ...input }) => JSON.stringify(input));
      expect(Math.min(Object.keys(valid).length, Object.keys(invalid).length)).toBeGreaterThan(0);
      expect(new Set(inputs).size).toBe(inputs.length);
      expect(layouts.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(examples)));
    });

    for (const { name } of layouts.filter((each) => examples[each.name] !== null)) {
      const isReference = name === (rule.examples.layout ?? "letta");
      test(`its examples hold in ${name}`, () =>
        testExamples(rule, examples[name] ?? rule.examples, name, isReference));
    }
    for (const [name, given] of Object.entries(valid))
      test(`passes ${name}`, () => expect(run(given).findings).toEqual([]));
    for (const [name, given] of Object.entries(invalid)) test(`finds ${name}`, () => testInvalid(id, given));
  });
}

/** Cases made from a list, each named by its text. */
export const casesFor = (items, make) =>
  Object.fromEntries(items.map((item) => [JSON.stringify([item].flat()[0]).slice(0, 120), make(...[item].flat())]));
