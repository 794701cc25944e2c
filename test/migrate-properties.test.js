import { expect, test } from "vitest";
import { planMigration } from "../src/edit/migrate/plan.js";
import { migrate } from "../src/index.js";
import { lostFrom, rulesBroken, statesOnTheWay, wordSource } from "./support/cures.js";
import { folder } from "./support/folder.js";
import { seeded } from "./support/random.js";

const SEEDS = Number(process.env.SEEDS ?? 8);
const CORE = ["persona.md", "human.md", "human/prefs/tea.md", "project/team.md", "project/a b.md", "проект/план.md"];
const OTHERS = ["reference/team.md", "reference/MEMORY.md", "reference/a/b/c/deep.md", "reference/a/b/MEMORY.md"];

function v1Memory({ pick, chance, times }, words) {
  const top = pick(["", "", "memory/"]);
  const core = CORE.filter((_, index) => index < 2 || chance(0.7)).map((path) => `${top}system/${path}`);
  const governed = [...core, ...OTHERS.filter(() => chance(0.6)).map((path) => top + path)];
  const paths = [...governed, ...["README.md", "archive/old.md"].filter(() => chance(0.6))];
  const link = (from) => {
    const to = pick(paths);
    const relative = encodeURI("../".repeat(from.split("/").length - 1) + to);
    return pick([
      `[[${to}]]`,
      `[[${to.replace(/\.md$/, "").replace(/^memory\//, "")}#Green tea|${words(1)}]]`,
      `[[${to.split("/").at(-1).replace(/\.md$/, "")}]]`,
      `[[${pick(core).replace(/\/[^/]+$/, "")}]]`,
      `[${words(1)}](${relative}#green-tea)`,
      `[${words(1)}](${encodeURI(to)})`,
      `\`[[${to}]]\``,
    ]);
  };
  const header = () =>
    `---\n${pick([`description: ${words()}`, `description: >-\n  ${words()}\n  ${words()}`, `description: "a: ${words()}"`])}\n${pick(["", "", "limit: 9000\n", "read_only: true\n", "read_only: false\n"])}---\n`;
  const text = (path) => {
    const body = `## Green tea\n\n${times(3, () => `${words()} ${link(path)}`).join("\n\n")}\n`;
    return governed.includes(path)
      ? header() + body
      : pick([body, `\ufeff${body}`, `---\ntags: ${words()}\n---\n${body}`.replaceAll("\n", "\r\n")]);
  };
  return {
    ".letta/config.json": "{}",
    [`${top}skills/brew/SKILL.md`]: `---\nname: brew\ndescription: ${words()}\n---\n[[${pick(core)}]]\n`,
    ...Object.fromEntries(paths.map((path) => [path, text(path)])),
  };
}

/** What Letta would put in the prompt, if these files were committed. */
const promptOf = (files) =>
  Object.entries(files)
    .filter(([path]) => ("MEMORY.md" in files ? /^[^/]+\.md$/ : /^(memory\/)?system\//).test(path))
    .map(([, text]) => text);

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))("migrate keeps its promises, with seed %i", (seed) => {
  const random = seeded(seed);
  const files = v1Memory(random, wordSource());
  const memory = folder(files);
  const run = ({ dir }) => migrate(dir, { journal: false });
  const before = rulesBroken(memory);

  expect(run(memory).remaining.layout).toBe("letta");
  const after = memory.files();
  expect(lostFrom(files, after)).toEqual([]);
  expect(lostFrom(promptOf(files), promptOf(after))).toEqual([]);
  expect(before).toEqual(expect.arrayContaining(rulesBroken(memory)));
  expect(rulesBroken(memory).length).toBeLessThanOrEqual(before.length);
  expect(Object.keys(after).filter((path) => /system\/|^memory\//.test(path))).toEqual([]);
  expect(run(memory).files).toEqual([]);

  for (const state of statesOnTheWay(files, planMigration)) {
    expect(lostFrom(files, state)).toEqual([]);
    expect(lostFrom(promptOf(files), promptOf(state))).toEqual([]);
    if (random.chance(0.7)) continue;
    const killed = folder(state);
    run(killed);
    expect(killed.files()).toEqual(after);
  }
});
