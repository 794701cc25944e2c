import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { planSplit } from "../src/edit/split/plan.js";
import { split } from "../src/index.js";
import { lostFrom, rulesBroken, statesOnTheWay, v1Note, within, wordSource } from "./support/cures.js";
import { folder, limits, note } from "./support/folder.js";
import { seeded } from "./support/random.js";

const SEEDS = Number(process.env.SEEDS ?? 4);
const TITLES = ["Tea", "Tea", "Чай и кофе", "旅行の計画", "Q&A: *why* [not]?", "Never push", "🍵", "CON", "a/b.md"];

/** Markdown of every kind of block, at least so long. `whole` collects the texts that may not be cut. */
function page(random, words, length, { other, whole }) {
  const { pick, chance, times, below } = random;
  const kept = (text) => whole.push(text) && text;
  const [definitions, anchors] = [[], []];
  const defined = (label, text) => definitions.push(`[${label}]: ${text}`) && `[${label}]`;
  const block = () =>
    pick([
      () => words(5 + below(30)),
      () => kept(`${words()}\n${words()}`),
      () => times(1 + below(6), () => kept(`- ${words()}\n  ${words()}\n\n  - ${words(2)}`)).join("\n"),
      () => times(3, (index) => kept(`${index + 1}. ${words()}`)).join("\n"),
      () => kept(`\`\`\`md\n## ${words(2)}\n\n[x](#nowhere) ${words(20)}\n\n${words()}\n\`\`\``),
      () => kept(`| ${words(1)} | b |\n| - | - |\n${times(4, () => `| ${words(2)} | ${words(2)} |`).join("\n")}`),
      () => kept(`<details>\n\n${words()}\n\n${words()}\n\n</details>`),
      () => kept(`> ${words()}\n>\n> ${words()}`),
      () => `${words()} [${words(1)}](${other}) ${anchors.length > 0 ? `[up](#${pick(anchors)})` : ""}`,
      () => `${words()} [${words(1)}]${defined(`r${definitions.length}`, pick([other, "https://example.com/a"]))}`,
      () => `${words()}${defined(`^n${definitions.length}`, `${words()}\n\n    ${words()}`)}`,
      () => `${words()} ${definitions.length > 0 ? /^\[.*?\]/.exec(pick(definitions))[0] : ""}`,
    ])();
  const density = pick([0, 0.1, 0.3, 0.9]);
  const blocks = chance(0.5) ? ["# Title"] : [];
  while (blocks.join("").length < length) {
    if (chance(density)) {
      const title = chance(0.5) ? pick(TITLES) : `Part ${blocks.length}`;
      const repeats = anchors.filter((each) => each.startsWith("tea")).length;
      if (title === "Tea") anchors.push(repeats > 0 ? `tea-${repeats}` : "tea");
      if (title.startsWith("Part")) anchors.push(`part-${blocks.length}`);
      blocks.push(chance(0.1) ? `${title}\n---` : `${pick(["##", "##", "###"])} ${title}`);
    }
    blocks.push(block());
    if (chance(0.2)) blocks.push(...definitions.filter((each) => !blocks.includes(each)));
  }
  const text = [...blocks, ...definitions.filter((each) => !blocks.includes(each))].join("\n\n");
  return {
    text,
    linksFrom: (href) =>
      anchors
        .slice(-8)
        .map((anchor) => `[see](${href}#${anchor})`)
        .join(" "),
  };
}

const asSaved = ({ pick }, text) =>
  pick([() => `${text}\n`, () => text, () => `\ufeff${text}\n`, () => `${text}\n`.replaceAll("\n", "\r\n")])();

const MEMORIES = {
  letta(random, write) {
    const [human, tea, work] = [write(5000, "notes/tea.md"), write(7000, "../human.md"), write(2500, "human.md")];
    return {
      ...limits({ maxFileCharacters: 4000, maxCoreMemoryCharacters: 6000, maxDepth: random.pick([1, 2]) }),
      "MEMORY.md": "# Memory\n\n- [Notes](notes/MEMORY.md)\n",
      "persona.md": note("persona", `I am careful. ${human.linksFrom("human.md")}`),
      "human.md": note("human", human.text),
      "work.md": note("work", work.text),
      "notes/MEMORY.md": `- [Tea](tea.md) ${tea.linksFrom("tea.md")} ${work.linksFrom("../work.md")}\n`,
      "notes/tea.md": note("tea", tea.text),
    };
  },
  "letta-v1"(_random, write) {
    const human = write(5000, "../reference/tea.md");
    return {
      "system/human.md": v1Note(human.text, "limit: 3000\n"),
      "reference/tea.md": v1Note(human.linksFrom("../system/human.md")),
    };
  },
  openclaw(random, write) {
    const [user, memory] = [write(6000, "MEMORY.md"), write(24_000, "USER.md")];
    return {
      "SOUL.md": "I am careful.\n",
      "USER.md": asSaved(random, user.text),
      "MEMORY.md": asSaved(random, memory.text),
      "memory/2026-01-02.md": `${user.linksFrom("../USER.md")} ${memory.linksFrom("../MEMORY.md")}\n`,
    };
  },
  claude(random, write, words) {
    const names = random.times(random.pick([20, 230]), (index) => `note${index}`);
    const prose = write(names.length > 20 ? 2000 : 9000, "note0.md");
    const entries = names.map((name, index) => {
      const before = index % 25 === 0 ? `\n## Group ${index}\n\n${random.chance(0.5) ? `${words()}\n\n` : ""}` : "";
      return `${before}- [${name}](${name}.md): ${words(3)}`;
    });
    return {
      ...Object.fromEntries(names.map((name) => [`${name}.md`, note(name)])),
      "note0.md": note("note0", prose.linksFrom("MEMORY.md")),
      "MEMORY.md": asSaved(random, [prose.text, ...entries].join("\n")),
    };
  },
};

const markdown = new MarkdownIt({ html: true });

/** The reference links and footnotes of each file that it does not define. */
const undefinedLabels = (files) =>
  Object.entries(files).flatMap(([path, text]) => {
    const links = markdown.render(text.replace(/^\ufeff/, "")).match(/\[r\d+\]/g) ?? [];
    const footnotes = (text.match(/\[\^n\d+\]/g) ?? []).filter((label) => !text.includes(`\n${label}: `));
    return [...links, ...footnotes].map((label) => `${path} ${label}`);
  });

const cases = Object.keys(MEMORIES).flatMap((layout) => Array.from({ length: SEEDS }, (_, seed) => [layout, seed]));

test.each(cases)("split keeps its promises in %s, with seed %i", (layout, seed) => {
  const [random, words, whole] = [seeded(seed), wordSource(), []];
  const files = MEMORIES[layout](random, (length, other) => page(random, words, length, { other, whole }), words);
  const memory = folder(files);
  const run = ({ dir }) => split(dir, { layout, journal: false });
  const before = rulesBroken(memory, layout);
  expect(before.length).toBeGreaterThan(0);
  expect(before.filter((rule) => !/size|pressure/.test(rule))).toEqual([]);

  expect(run(memory).remaining).toEqual([]);
  const after = memory.files();
  expect(rulesBroken(memory, layout)).toEqual([]);
  expect(undefinedLabels(after)).toEqual([]);
  const all = Object.values(after).join("\0").replaceAll("\r\n", "\n");
  expect(whole.filter((text) => !all.includes(text))).toEqual([]);
  for (const path of Object.keys(files).filter((each) => files[each] !== after[each]))
    expect(lostFrom([files[path]], within(after, path, 2)), path).toEqual([]);
  expect(run(memory).files).toEqual([]);

  const states = statesOnTheWay(files, planSplit, layout);
  for (const state of states) expect(lostFrom(files, state)).toEqual([]);
  const killed = folder(random.pick(states));
  run(killed);
  expect(lostFrom(files, killed.files())).toEqual([]);
  // The first run may have changed a note's time, so that other entries are the oldest now, and its copy is left over.
  expect(rulesBroken(killed, layout).filter((rule) => layout !== "claude" || rule !== "unindexed")).toEqual([]);
});
