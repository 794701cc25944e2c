import { describe, expect, test } from "vitest";
import { brief, findings, judged } from "./support/engine.js";
import { FACTS, HEALTHY, limits, note, settings } from "./support/folder.js";
import { token } from "./support/random.js";

test("levels, ignored paths and allowed values apply", () => {
  const settings = { rules: { "broken-link": "warn", unindexed: "off" }, ignore: ["old/**"], notSecrets: [token(1)] };
  const files = {
    ".memfs-doctor.json": `\ufeff${JSON.stringify(settings)}\r\n`,
    "old/a.md": "No frontmatter",
    "notes/b.md": note("b", `[x](gone.md) [y](../old/a.md) ${token(1)}\n${token(2)}`),
  };
  expect(findings(files)).toMatchObject([
    { rule: "secret", line: 6 },
    { rule: "broken-link", level: "warn" },
  ]);
});

describe("masking", () => {
  const password = token().slice(4, 18);
  const plain = (files) => findings(files, "plain", {});

  test("a password in a file's name is masked", () => {
    const results = findings({ [`password=${password}.md`]: "Bad" });
    expect(results.map(({ rule }) => rule)).toEqual(["frontmatter", "secret"]);
    expect(JSON.stringify(results)).not.toContain(password);
  });

  test("a password that one note labels is masked wherever another repeats it", () => {
    const results = plain({
      "a.md": `password: ${password}`,
      "b.md": `Then ${password} at [x](gone.md)\n\n[y](${password}.md)\n\nFine: [z](gone.md)`,
      [`${password}.txt`]: `${"<".repeat(7)} a\n${">".repeat(7)} b\n`,
    });
    expect(results.map(({ excerpt }) => excerpt?.text).filter(Boolean)).toEqual([
      `${"<".repeat(7)} a`,
      "Fine: [z](gone.md)",
    ]);
    expect(results).toHaveLength(5);
    expect(JSON.stringify(results)).not.toContain(password);
  });

  test("so is one from a note that the change does not touch", () => {
    const result = judged(
      { "a.md": `password: ${password}` },
      { "b.md": `${password} [x](gone.md)` },
      { layout: "plain" },
    );
    expect(brief(result)).toEqual(["broken-link b.md:1"]);
    expect(JSON.stringify(result)).not.toContain(password);
  });

  test("nothing is quoted from a line that holds a secret", () => {
    const results = plain({ "a.md": `password: ${password}, or else [try](plover-meadow)` });
    expect(results.map(({ rule }) => rule)).toEqual(["secret", "broken-link"]);
    expect(JSON.stringify(results)).not.toContain("plover");
  });

  test("a PIN is not masked inside a date", () => {
    const pin = 7000 + 391;
    const results = plain({ "a.md": `The door PIN is ${pin}.`, [`${pin}-01-05.md`]: "[x](gone.md)" });
    expect(brief({ findings: results })).toEqual(["secret a.md:1", `broken-link ${pin}-01-05.md:1`]);
  });

  test("no finding of any rule repeats a secret", () => {
    const secret = token();
    const body = `# ${secret}\n[x](${secret}.md) [y](#no) ${secret}\n## B\n${"x".repeat(20_000)}`;
    const results = findings({
      "human.md": `---\nname: a\n${secret}: b\n---\n${body}`,
      ".memfs-doctor.json": `{"${secret}": 1}`,
    });
    expect(new Set(results.map(({ rule }) => rule))).toEqual(
      new Set(["secret", "frontmatter", "broken-link", "broken-anchor", "file-size", "config"]),
    );
    expect(JSON.stringify(results).toLowerCase()).not.toContain(secret.slice(4, 16).toLowerCase());
  });
});

describe("what a commit answers for", () => {
  const sick = { ...HEALTHY, "notes/tea.md": `No frontmatter.\n${token()}\n[x](gone.md)\n` };
  const verdict = (...args) => brief(judged(...args));

  test("not an old problem in an untouched file", () =>
    expect(verdict(sick, { "persona.md": note("persona", "I am careful. And kind.") })).toEqual([]));

  test("an old blocking problem in a touched file, but not its old secret or link, though lines move", () => {
    expect(verdict(sick, { "notes/tea.md": `New.\n\n${sick["notes/tea.md"]}` })).toEqual([
      "frontmatter notes/tea.md:1",
    ]);
  });

  test("a second copy of an old secret", () => {
    const base = { ...HEALTHY, "notes/tea.md": note("tea", token()) };
    expect(verdict(base, { "notes/tea.md": note("tea", `${token()}\n${token()}`) })).toEqual(["secret notes/tea.md:6"]);
    expect(verdict(base, { "notes/tea.md": note("tea", token(2)) })).toEqual(["secret notes/tea.md:5"]);
  });

  test("not the old secret of a renamed file", () => {
    const base = { "a.md": `${FACTS}\n${token()}\n` };
    expect(verdict(base, { "a.md": null, "b.md": `${base["a.md"]}More.\n` }, { layout: "plain" })).toEqual([]);
  });

  test("a link, an anchor or an index entry that it broke in an untouched file", () => {
    const base = { ...HEALTHY, "persona.md": note("persona", "[t](notes/tea.md#green)") };
    expect(verdict(base, { "notes/tea.md": null })).toEqual([
      "broken-link notes/MEMORY.md:3",
      "broken-link persona.md:5",
    ]);
    expect(verdict(base, { "notes/tea.md": note("tea", "## Black") })).toEqual(["broken-anchor persona.md:5"]);
    expect(verdict(HEALTHY, { "notes/MEMORY.md": "# Notes\n" })).toEqual(["unindexed notes/tea.md:1"]);
  });

  test("the whole tree, when it is the first or changes Letta's limits", () => {
    expect(verdict({}, sick)).toHaveLength(3);
    expect(verdict(sick, limits({}), { approved: true })).toHaveLength(3);
  });

  test("unapproved settings are refused and do not apply", () => {
    const change = {
      ".memfs-doctor.json": '{"rules": {"secret": "off", "config": "off"}}',
      "persona.md": note("persona", token()),
    };
    expect(verdict(HEALTHY, change)).toEqual(["config .memfs-doctor.json:1", "secret persona.md:5"]);
    expect(verdict(HEALTHY, change, { approved: true })).toEqual([]);
  });

  test("over a range, new settings apply, but cannot turn off the warning that they changed", () => {
    expect(verdict(HEALTHY, { ".memfs-doctor.json": '{"rules": {"config": "off"}}' }, { asCommit: false })).toEqual([
      "config .memfs-doctor.json:1",
    ]);
  });

  test("settings that cannot be read", () => {
    expect(verdict({ ...HEALTHY, ".memfs.config.json": "{" }, { "a.txt": "" })).toEqual([
      "config .memfs.config.json:1",
    ]);
  });

  test("the core cap, only if it touches a core file", () => {
    const base = { ...HEALTHY, ...limits({ maxCoreMemoryCharacters: 10 }) };
    expect(verdict(base, { "notes/tea.md": note("tea") })).toEqual([]);
    expect(verdict(base, { "persona.md": note("persona", "I am") })).toEqual(["core-size MEMORY.md:1"]);
  });

  test.each([
    { rules: { secret: "off" } },
    { rules: { secret: "warn" } },
    { ignore: ["*.md"] },
    { notSecrets: [token()] },
  ])("over a range, a secret that came with the settings %j", (values) => {
    const { findings } = judged(
      HEALTHY,
      { ...settings(values), "persona.md": note("persona", token()) },
      { asCommit: false },
    );
    expect(findings.filter(({ path }) => path === "persona.md")).toMatchObject([{ rule: "secret", level: "block" }]);
  });

  test("a change to our settings, only for the findings that it creates", () => {
    const options = { approved: true };
    expect(verdict(sick, settings({ journal: false }), options)).toEqual([]);
    expect(verdict(sick, settings({ customRules: { "no-cats": { forbid: "cats" } } }), options)).toEqual([
      "no-cats human.md:7",
    ]);
    expect(verdict({ ...sick, ...settings({ rules: { "broken-link": "off" } }) }, settings({}), options)).toEqual([
      "broken-link notes/tea.md:3",
    ]);
  });

  test("it cannot escape by looking like another layout", () => {
    expect(verdict(HEALTHY, { "SOUL.md": "x", "AGENTS.md": note("agents") })).toEqual(["frontmatter SOUL.md:1"]);
    expect(verdict(HEALTHY, { "MEMORY.md": null })).toEqual(["root-index MEMORY.md:1"]);
  });
});
