import { PassThrough } from "node:stream";
import GithubSlugger from "github-slugger";
import { toString as textOf } from "mdast-util-to-string";
import remarkFrontmatter from "remark-frontmatter";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import remarkValidateLinks from "remark-validate-links";
import { unified } from "unified";
import { engine } from "unified-engine";
import { visit } from "unist-util-visit";
import { describe, expect, test } from "vitest";
import { check } from "../src/index.js";
import { anchorsIn, losesAnchor } from "../src/markdown/anchors.js";
import { documentOf } from "../src/markdown/document.js";
import { findings, found, treeOf } from "./support/engine.js";
import { Folder, folder, note, PROJECT, repository } from "./support/folder.js";
import { randomMarkdown } from "./support/markdown.js";
import { seeded } from "./support/random.js";

const DESTINATIONS = [
  ...[
    "a.md",
    "./b.md",
    "sub/c.md",
    "sub/",
    "gone.md",
    "sub/gone.png",
    "A.md",
    "my%20note.md",
    "x(1).md",
    "x\\(1\\).md",
  ],
  ...["r&amp;d.md", "gone&#46;md", "a.md?raw=1", "https://example.com/gone.md", "mailto:a@example.com"],
  ...["#green-tea", "#green-tea-1", "#oolong", "b.md#black--white", "b.md#caf%C3%A9-茶", "a.md#Green-Tea"],
];
const documentFor = (text) => documentOf(treeOf({ "a.md": text }), "a.md");

/** The local destinations that remark-parse finds, with the definitions that nothing uses apart. */
function readByRemark(text) {
  const nodes = [];
  visit(unified().use(remarkParse).use(remarkFrontmatter).parse(text), (node) => void nodes.push(node));
  const of = (pattern) => nodes.filter(({ type }) => pattern.test(type));
  const used = new Set(of(/Reference$/).map(({ identifier }) => identifier));
  const unused = of(/^definition$/).filter(({ identifier }) => !used.delete(identifier));
  const links = of(/^(link|image|definition)$/).filter(
    (node) => !unused.includes(node) && node.url && !/^\w+:/.test(node.url),
  );
  const slugs = new GithubSlugger();
  const anchors = of(/^heading$/).map((node) =>
    slugs.slug(textOf(node, { includeHtml: false, includeImageAlt: false })),
  );
  return { links, unused, anchors };
}

/** `path:line` of each message that remark-validate-links gives, as a user would run it. */
function validateWithRemark(dir) {
  const processor = unified().use(remarkParse).use(remarkFrontmatter).use(remarkStringify);
  // Only as the engine's own plugin does it check anchors in other files.
  const plugins = [[remarkValidateLinks, { repository: false }]];
  const options = {
    processor,
    plugins,
    cwd: dir,
    files: ["."],
    extensions: ["md"],
    out: false,
    streamError: new PassThrough().resume(),
  };
  return new Promise((done, failed) =>
    engine(options, (error, _code, context) => {
      if (error) return failed(error);
      const messages = context.files.flatMap(({ path, messages }) =>
        messages.map(({ line, column }) => ({ path, line, column })),
      );
      done([...new Map(messages.map((each) => [JSON.stringify(each), each])).values()]);
    }),
  );
}

const ours = (dir) =>
  check(dir, { layout: "plain", cache: false })
    .findings.filter(({ rule }) => rule !== "debris")
    .map(({ path, line }) => `${path}:${line}`)
    .sort();

describe("against remark", () => {
  test("the scan and the parser find the links and headings that remark-parse does", () => {
    let total = 0;
    for (let seed = 0; seed < 1000; seed++) {
      const text = `Start\n\n${randomMarkdown(seeded(seed), DESTINATIONS)}`;
      const { links, anchors } = readByRemark(text);
      const document = documentFor(text);
      const mine = document.markdown.links.filter(({ kind }) => kind !== "wiki");
      expect(mine.map(({ url }) => url).sort(), text).toEqual(links.map(({ url }) => url).sort());
      for (const { url, start, end } of mine) {
        const holds = ({ position }) => position.start.offset < start && end <= position.end.offset;
        expect(
          links.some((node) => node.url === url && holds(node)),
          text,
        ).toBe(true);
      }
      expect([...anchorsIn(document)], text).toEqual(anchors);
      total += links.length;
    }
    expect(total).toBeGreaterThan(1500);
  });

  test("findings agree with remark-validate-links on generated repositories", async () => {
    let total = 0;
    for (let seed = 0; seed < 40; seed++) {
      const random = seeded(seed);
      const pages = {
        "a.md": `Start\n\n${randomMarkdown(random, DESTINATIONS)}`,
        "b.md": `Start\n\n${randomMarkdown(random, DESTINATIONS)}`,
      };
      const place = folder({ ...pages, "sub/c.md": "", "my note.md": "", "x(1).md": "", "r&d.md": "" });
      const theirs = (await validateWithRemark(place.dir)).flatMap(({ path, line, column }) => {
        const startsHere = ({ position: { start } }) => start.line === line && start.column === column;
        // They point at a link's start and we at its destination, so both are placed by the line that it ends on.
        const node = readByRemark(pages[path]).links.find(startsHere);
        return node ? `${path}:${node.position.end.line}` : [];
      });
      expect(ours(place.dir), JSON.stringify(pages)).toEqual(theirs.sort());
      total += theirs.length;
    }
    expect(total).toBeGreaterThan(40);
  });

  test.each(["healthy", "untidy"])("and on the fixture %s", async (name) => {
    const { dir } = new Folder(`${PROJECT}/fixtures/${name}`);
    expect(ours(dir)).toEqual((await validateWithRemark(dir)).map(({ path, line }) => `${path}:${line}`));
  });

  test.each([
    ["a link may start at the memory's root", "[x](sub/b.md)", 0, 1],
    ["a definition that nothing uses is not a link", "[x]: gone.md", 0, 1],
    ["a footnote is not a link", "[^1]\n\n[^1]: gone.md", 0, 1],
    ["an HTML id is an anchor", '<a id="here"></a>[x](#here)', 0, 1],
    ["a link out of the memory is not checked", "[x](../../nowhere-at-all.md)", 0, 1],
    ["prose that only parses as a link is not one", "slot[2](8B)", 0, 1],
    ["a placeholder is not a link", "[title](url) [x](path/to/file.md)", 0, 2],
    ["a line number is not a heading", "[x](b.md#L26)", 0, 1],
    ["an image's fragment is checked like a link's", "![x](b.md#gone)", 1, 0],
    ["a wiki link is checked", "[[gone]]", 1, 0],
    ["a missing note is reported when the path starts with a slash", "[x](/sub/gone.md)", 1, 0],
  ])("deliberate difference: %s", async (_, text, mine, theirs) => {
    const { dir } = folder({ "sub/a.md": `${text}\n`, "sub/b.md": "" });
    expect([ours(dir).length, (await validateWithRemark(dir)).length]).toEqual([mine, theirs]);
  });

  test("deliberate difference: a stray percent sign is part of the name, where they throw", () => {
    expect(found({ "a.md": "[x](100%.md) [y](50%.md)", "100%.md": "" }, "plain", {})).toEqual(["broken-link a.md:1"]);
  });
});

test("the shortcut that clears an edit of losing anchors is never wrong", () => {
  let lost = 0;
  for (let seed = 0; seed < 3000; seed++) {
    const random = seeded(seed);
    const lines = random.times(6, () =>
      random.pick(["# A", "## B", "text", "", "", "```", "---", "- item", "  ```", "<!--", "==="]),
    );
    const edited = lines.toSpliced(
      random.below(7),
      random.below(2),
      ...(random.chance(0.5) ? [random.pick(lines)] : []),
    );
    const [before, after] = [lines, edited].map((each) => documentFor(`Start\n${each.join("\n")}\n`));
    const truth = [...anchorsIn(before)].some((anchor) => !anchorsIn(after).has(anchor));
    expect(losesAnchor(before, after), `${before.text}|${after.text}`).toBe(truth);
    lost += truth;
  }
  expect(lost).toBeGreaterThan(100);
});

describe("a finding", () => {
  const only = (text, others = {}) => findings({ "a.md": text, ...others }, "plain", {});

  test("points at the destination, whatever the line ends or a BOM", () => {
    expect(only("\ufeff茶 [x](gone.md)")).toMatchObject([{ line: 1, column: 7 }]);
    expect(only("a\r\n\r\n[x]\r\n\r\n[x]: <gone.md>\r\n")).toMatchObject([{ line: 5, column: 7 }]);
  });

  test("is not made in frontmatter", () => expect(only("---\ndescription: [x](gone.md)\n---\n")).toEqual([]));

  test("names a difference in case or Unicode form", () => {
    expect(only("[x](Tea.md)", { "tea.md": "" })).toMatchObject([
      { message: expect.stringContaining("case"), fixable: true },
    ]);
    expect(only("[x](caf\u00e9.md)", { "cafe\u0301.md": "" })).toMatchObject([
      { message: expect.stringContaining("Unicode form") },
    ]);
  });

  test.each(["[[Project: Apollo]]", "[[notes/file]]", "[[gone]] is a placeholder", "The link to [[gone]]"])(
    "is made for %j",
    (text) => expect(only(text)).toMatchObject([{ rule: "broken-link" }]),
  );

  test("tells a bare web address what it lacks", () => expect(only("[x](example.com)")[0].hint).toContain("https://"));

  test("leaves a guess to the hint", () => {
    expect(only("[x](tea.md)", { "b/tea.md": "", "c/tea.md": "" })).toMatchObject([
      { hint: expect.stringContaining("b/tea.md, c/tea.md"), fixable: false },
    ]);
  });

  test("covers wiki links with labels, embeds and headings", () => {
    const others = { "notes/Green Tea.md": "# Brewing it\n", "img/pot.png": "" };
    expect(only("[[notes/Green Tea|tea]] | [[green tea\\|t]] ![[pot.png]] [[Green Tea#Brewing it]]", others)).toEqual(
      [],
    );
    expect(only("[[notes/Black Tea|tea]] [[Green Tea#Storing]]", others).map(({ rule }) => rule)).toEqual([
      "broken-link",
      "broken-anchor",
    ]);
  });
});

test("in a subfolder, links also resolve in the enclosing repository", () => {
  const links = [
    "../CLAUDE.md",
    "src/pot.js#L26",
    "memory/a.md",
    "vendor/ignored.md",
    "../../outside.md",
    "../gone.md",
    "src/gone.js",
  ];
  const repo = repository({
    ...{
      "CLAUDE.md": "",
      "src/pot.js": "",
      ".gitignore": "vendor/\n",
      "tools/skills/brew/SKILL.md": "",
      "memory/MEMORY.md": "",
    },
    "memory/a.md": note("a", `${links.map((link) => `[x](${link})`).join("\n")}\n[[brew]]`),
  });
  for (const source of [[], ["--ref", "HEAD"]]) {
    expect(repo.json("check", "memory", ...source).findings.map(({ line }) => links[line - 5])).toEqual([
      "../gone.md",
      "src/gone.js",
    ]);
  }
});
