// Our hook against Letta Code's real one. To run one case again: npm run test:parity -- -t "seed 17$"
import { afterAll, describe, expect, test } from "vitest";
import { seeded } from "../support/random.js";
import { CHANGES, V1_CHANGES } from "./support/parity/changes.js";
import { NOTE_DAMAGE, TREE_DAMAGE } from "./support/parity/damage.js";
import { whyOnlyLettaBlocks, whyOnlyWeBlock } from "./support/parity/differences.js";
import { allHeaders, anyHeader } from "./support/parity/headers.js";
import { SHARED, V1, V2 } from "./support/parity/layouts.js";
import { TwoHooks } from "./support/parity/two-hooks.js";

const seeds = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);

const repositories = new Map();
function hooksAt(start) {
  if (!repositories.has(start)) repositories.set(start, new TwoHooks(start));
  return repositories.get(start);
}

function randomCase(seed, layout, changes) {
  const random = seeded(seed);
  const start = random.pick(layout.starts);
  const hooks = hooksAt(start);
  const draft = { layout, limits: start.limits ?? {}, files: { ...hooks.files }, modes: {} };
  // Mostly one change, since a single refusal hides whatever else is wrong.
  const made = random.times(random.pick([1, 1, 1, 2, 2, 3]), () => random.pick(changes));
  for (const change of made) change(draft, random);
  Object.assign(draft.files, draft.planted?.files);
  draft.isFirst = random.chance(0.08);
  const approved = random.chance(draft.isFirst || made.some(({ name }) => name.endsWith("Limits")) ? 0.8 : 0.1);
  return { start, hooks, draft, approved, made: made.map(({ name }) => name) };
}

/** Enough to see what a failing case did. */
function describeCase({ start, draft, approved, made }, staged) {
  const files = [...staged].map(
    ([path, status]) => `${status} ${path} ${JSON.stringify(String(draft.files[path] ?? "").slice(0, 200))}`,
  );
  const setting = { policy: start.policy, limits: start.limits, made, approved, isFirst: draft.isFirst };
  return [JSON.stringify(setting), ...files].join("\n");
}

/** The names of what happened: the common verdict, or the differences. */
function compare(example) {
  const { start, hooks, draft, approved } = example;
  hooks.stage(draft);
  const [letta, ours] = [hooks.letta(approved), hooks.ours(approved)];
  // A crash also stops a commit, and must not count as agreement.
  if (ours.blocked) expect(ours.output).toContain("commit refused, so nothing was saved");
  if (letta.blocked) expect(letta.output).toMatch(/validation (failed|blocked|could not read)/);
  if (letta.blocked === ours.blocked) return [ours.blocked ? "both block" : "both pass"];

  const staged = hooks.staged();
  const facts = { start, draft, staged };
  const names = ours.blocked
    ? hooks.refusals(approved).map((finding) => whyOnlyWeBlock(finding, facts))
    : [...letta.output.matchAll(/^ {2}(.+)/gm)].map(([, line]) => whyOnlyLettaBlocks(line, facts));
  if (names.length === 0 || names.includes(undefined)) {
    const verdict = ours.blocked ? `Only we block:\n${ours.output}` : `Only Letta blocks:\n${letta.output}`;
    expect.fail(`${describeCase(example, staged)}\n${verdict}`);
  }
  return [...new Set(names)];
}

describe.each([
  { name: "v2", layout: V2, changes: CHANGES, cases: seeds(500) },
  { name: "v1", layout: V1, changes: V1_CHANGES, cases: seeds(200, 1000) },
  { name: "shared memory", layout: SHARED, changes: CHANGES, cases: seeds(200, 2000) },
])("$name", ({ name, layout, changes, cases }) => {
  const counts = {};
  afterAll(() => console.log(`${name}, ${cases.length} cases:`, counts));

  test.each(cases)("our verdict is Letta's, seed %i", (seed) => {
    for (const outcome of compare(randomCase(seed, layout, changes))) counts[outcome] = (counts[outcome] ?? 0) + 1;
  });

  test("both verdicts are well represented", () => {
    expect(counts["both block"]).toBeGreaterThan(cases.length * 0.3);
    expect(counts["both pass"]).toBeGreaterThan(cases.length * 0.3);
  });
});

// The random cases leave some of these out, or hide them behind another refusal.
describe.each([
  { name: "v2", layout: V2, path: "human.md" },
  { name: "v1", layout: V1, path: "system/human.md" },
])("each header alone, in $name", ({ layout, path }) => {
  test.each(allHeaders(layout.keys))("%j", (header) => {
    const [start] = layout.starts;
    const hooks = hooksAt(start);
    compare({ start, hooks, draft: { layout, files: { ...hooks.files, [path]: `${header}Lives by the sea.\n` } } });
  });
});

describe("after fix", () => {
  const NOTES = ["human.md", "persona.md", "notes/tea.md", "notes/deep/well.md"];

  test.each(seeds(60, 3000))("Letta accepts a damaged v2 memory, seed %i", (seed) => {
    const random = seeded(seed);
    const { pick, times, below, chance } = random;
    const hooks = hooksAt(V2.starts[0]);
    const damage = [
      pick(NOTE_DAMAGE)(NOTES[0], hooks.files),
      ...times(below(3), () => pick(NOTE_DAMAGE)(pick(NOTES), hooks.files)),
      ...times(below(3), () => pick(TREE_DAMAGE)),
      { "notes/odd.md": `${anyHeader(random, V2.keys)}An odd note.\n` },
    ];
    // As a first commit, there is no earlier version to restore from, and Letta judges the whole tree.
    // Without a root index, it would not be v2.
    const files = Object.assign({ ...hooks.files }, ...damage);
    hooks.stage({ files, isFirst: files["MEMORY.md"] !== null && chance(0.5) });
    expect(hooks.letta().blocked).toBe(true);

    const fixed = hooks.repo.doctor("fix");
    hooks.repo.git("add", "-A");
    const { blocked, output } = hooks.letta();
    expect(blocked, `${JSON.stringify(damage)}\n${fixed.output}\n${output}`).toBe(false);
  });
});
