import { describe, expect, test } from "vitest";
import { brief, findings, found, judged } from "./support/engine.js";
import { FACTS, HEALTHY, note } from "./support/folder.js";
import { token } from "./support/random.js";

const limits = (values) => ({ ".memfs.config.json": JSON.stringify({ version: 1, ...values }) });
const messages = (...args) => findings(...args).map(({ message }) => message);
const human = (text) => ({ "human.md": text });
const sized = (name, characters, filler = "x") => note(name, filler.repeat(characters - note(name, "").length));

describe("v2 frontmatter is read line by line", () => {
  test.each([
    "---\nname: a\ndescription: Rules: never push\n---\n",
    "---\n\ndescription: fixes #12\n\nname :  a \n---",
    "---\n  name: a\ndescription: >\n---\n---\n",
    "---\nname: a\r\ndescription: b\n---\nA body with\r\nCRLF.\r\n",
    "---\nname: [a\ndescription: *b\n---\n",
  ])("accepts %j", (text) => expect(found(human(text))).toEqual([]));

  test.each([
    ["Likes tea.\n", 1, "has no frontmatter"],
    ["", 1, "has no frontmatter"],
    ["---\n\nProse between rules.\n\n---\n", 1, "has no frontmatter"],
    ["---js\n{ name: process.exit(1) }\n---\n", 1, "bare ---"],
    ["\n---\nname: a\ndescription: b\n---\n", 2, "blank space before"],
    ["---\nname: a\ndescription: b\n", 1, "never closed"],
    ["--- \nname: a\ndescription: b\n---\n", 1, "trailing spaces"],
    ["---\nname: a\ndescription: b\n---\t\n", 4, "trailing spaces"],
    ["---\nname: a\n---\n", 1, "no description"],
    ["---\n---\n", 1, "no name or description"],
    ['---\nname: ""\ndescription: b\n---\n', 2, "empty name"],
    ["---\nname: a\ndescription:\n---\n", 3, "empty description"],
    ["---\nName: a\ndescription: b\n---\n", 2, "spells"],
    ["---\nname: a\nname: b\ndescription: b\n---\n", 3, "name twice"],
    ["---\nname: a\ndescription: b\ntags:\n  - x\n  - y\n---\n", 4, "key tags"],
    ["---\nname: a\ndescription: |\n  b\n  c\n---\n", 4, "more than one line"],
    ["---\nname: a\n# note\ndescription: b\n---\n", 3, "a comment"],
    ["---\nname: a\n  \ndescription: b\n---\n", 3, "only spaces"],
  ])("gives one finding for %j", (text, line, cause) => {
    expect(findings(human(text))).toMatchObject([
      { rule: "frontmatter", line, message: expect.stringContaining(cause) },
    ]);
  });

  test("skills and other file types need none", () => {
    expect(found({ "skills/a/SKILL.md": note("a"), "skills/a/more.md": "Text\n", "data/x.json": "{}" })).toEqual([]);
  });

  test("an index that Letta would accept only by accident gets a warning", () => {
    const text = "---\r\nname: a\r\n---\r\n- [Notes](notes/)\r\n";
    expect(findings({ "MEMORY.md": text })).toMatchObject([{ rule: "index-frontmatter", level: "warn" }]);
  });
});

describe("encoding", () => {
  const text = note("human");
  test.each([
    [`\ufeff${text}`, "byte order mark", true],
    [text.replaceAll("\n", "\r\n"), "CRLF", true],
    [text.replaceAll("\n", "\r"), "CR line ends", true],
    [Buffer.from(`\ufeff${text}`, "utf16le"), "UTF-16", true],
    [Buffer.from(`\ufeff${text}`, "utf16le").swap16(), "UTF-16", true],
    [Buffer.from(note("human", "café"), "latin1"), "not UTF-8", false],
  ])("names the cause, once: %#", (content, cause, fixable) => {
    expect(findings(human(content))).toMatchObject([
      { rule: "encoding", message: expect.stringContaining(cause), fixable },
    ]);
  });

  test("an index may have a BOM and CRLF, and a note NUL bytes", () => {
    expect(found({ "MEMORY.md": "\ufeff# M\r\n[n](notes/)\r\n", ...human(note("human", "a\0b")) })).toEqual([]);
  });

  test("a secret is found in UTF-16 too", () => {
    expect(found({ "a.md": Buffer.from(`\ufeff${token()}`, "utf16le") }, "plain", {})).toEqual(["secret a.md:1"]);
  });
});

describe("limits", () => {
  test("a size is in code points, frontmatter included", () => {
    expect(found({ "notes/tea.md": sized("tea", 20_000, "🍵") })).toEqual([]);
    expect(messages({ "notes/tea.md": sized("tea", 21_340) })).toEqual([
      "notes/tea.md has 21,340 characters, 1,340 over the limit of 20,000",
    ]);
  });

  test("the hint names the largest sections", () => {
    const body = `# Title\n## Small\nx\n## Large\n${"x".repeat(20_000)}`;
    expect(findings({ "notes/tea.md": note("tea", body) })[0].hint).toMatch(/Large \(20,010\), Small/);
  });

  test("the first matching glob wins, and null lifts the limit", () => {
    const fileCharacterLimits = [
      { pattern: "notes/t?a.md", maxCharacters: null },
      { pattern: "**/*a.md", maxCharacters: 10 },
    ];
    expect(found({ ...limits({ fileCharacterLimits }), "notes/tea.md": sized("tea", 30_000) })).toEqual([
      "file-size persona.md:1",
    ]);
  });

  test.each([
    [799, []],
    [800, ["core-pressure MEMORY.md:1"]],
    [1000, ["core-pressure MEMORY.md:1"]],
    [1001, ["core-size MEMORY.md:1"]],
  ])("core memory of %i characters against a cap of 1,000", (total, expected) => {
    const files = { ...limits({ maxCoreMemoryCharacters: 1000 }), "MEMORY.md": "", "README.md": sized("a", total) };
    expect(found(files, "letta", {})).toEqual(expected);
  });

  test("skills are outside the limits and the index chain", () => {
    expect(found({ "skills/a/SKILL.md": sized("a", 30_000), "skills/a/b/c/d.md": "Deep" })).toEqual([]);
  });

  test("each directory without an index is one finding", () => {
    expect(found({ "a/b/x.md": note("x"), "a/b/y.md": note("y") })).toEqual([
      "index-chain a/MEMORY.md:1",
      "index-chain a/b/MEMORY.md:1",
    ]);
  });

  test("a link to a missing index is not a second finding", () => {
    expect(found({ "notes/MEMORY.md": null })).toEqual(["index-chain notes/MEMORY.md:1"]);
  });
});

describe("config", () => {
  test.each([
    ['{"version": 1,}', "not valid JSON"],
    ["", "not valid JSON"],
    ["[]", "JSON object"],
    ["{}", "version must be 1"],
    ['\ufeff{"version": 1}', "byte order mark"],
    ['{"version": 1, "maxDepth": -1}', "maxDepth"],
    ['{"version": 1, "maxFileCharacters": "9"}', "maxFileCharacters"],
    ['{"version": 1, "readOnlyFiles": ["/a"]}', "readOnlyFiles"],
    ['{"version": 1, "readOnlyFiles": ["a**"]}', "readOnlyFiles"],
    ['{"version": 1, "fileCharacterLimits": [{"pattern": "a"}]}', "fileCharacterLimits"],
    ['{"version": 1, "constructor": 1}', "not known"],
    ["-> elsewhere.json", "regular file"],
  ])("rejects %j", (text, cause) => {
    expect(findings({ ".memfs.config.json": text })).toMatchObject([
      { rule: "config", message: expect.stringContaining(cause) },
    ]);
  });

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
});

describe("skills", () => {
  const skill = (text) => messages({ "skills/deploy/SKILL.md": text });
  test.each([
    "---\nname: deploy\ndescription: >\n  Ships a\n  release.\nlicense: MIT\n---\n",
    '---\r\nname: "deploy"\r\ndescription: Use when: shipping\r\n---\r\n',
  ])("accepts %j", (text) => expect(skill(text)).toEqual([]));

  test.each([
    ["Steps\n", "no frontmatter"],
    [note("ship"), "not its folder's"],
    [note("de--ploy"), "not a valid"],
    ["---\nname: deploy\n---\n", "no description"],
    [`---\nname: deploy\ndescription: ${"x".repeat(1025)}\n---\n`, "1 over the limit of 1,024"],
  ])("warns of case %#", (text, cause) => expect(skill(text)).toEqual([expect.stringContaining(cause)]));

  test("warns of a folder without SKILL.md, and of a skill elsewhere", () => {
    const files = { "skills/a/run.sh": "", "notes/SKILL.md": note("s"), "notes/MEMORY.md": "tea.md SKILL.md" };
    expect(found(files)).toEqual(["skill-frontmatter notes/SKILL.md:1", "skill-frontmatter skills/a/SKILL.md:1"]);
  });
});

describe("text that must not be there", () => {
  const plain = (text) => found({ "a.md": text }, "plain", {});
  const conflict = ["<".repeat(7), " HEAD\na\n=======\nb\n", ">".repeat(7), " main\n"].join("");

  test.each([
    [conflict, ["conflict-markers a.md:1"]],
    [conflict.replaceAll("\n", "\r\n"), ["conflict-markers a.md:1"]],
    [`---\nname: a\n${conflict}---\n`, ["conflict-markers a.md:3"]],
    [`a\n${">".repeat(7)} main\n`, ["conflict-markers a.md:2"]],
    [`\`\`\`\n${conflict}\`\`\`\n${conflict}`, ["conflict-markers a.md:8"]],
    [`~~~\n${conflict}~~~\n`, []],
    ["Title\n=======\n", []],
  ])("conflict case %#", (text, expected) => expect(plain(text)).toEqual(expected));

  test.each([
    "👨‍👩‍👧 ❤️",
    "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "\u202bשלום\u202c \u200f \u2067مرحبا\u2069",
    "a\u200bb",
    "\u202d+1 555 0100\u202c",
  ])("%j is not hidden text", (text) => expect(plain(text)).toEqual([]));

  test.each(["a\u202eb", "\u202dtext", "a\u2067b", "\u{e0041}", `🏴${"\u{e0061}".repeat(30)}\u{e007f}`])(
    "%j is hidden text",
    (text) => expect(plain(text)).toEqual(["hidden-text a.md:1"]),
  );

  test("names collide by case and by Unicode form, and directories once", () => {
    expect(found({ "caf\u00e9.md": "", "cafe\u0301.md": "" }, "plain", {})).toHaveLength(1);
    expect(found({ "A/x.md": "", "a/x.md": "", "a/y.md": "" }, "plain", {})).toEqual(["name-collision a:1"]);
  });

  test("secrets are found in scripts and names, but not in binary files", () => {
    const files = { "skills/a/run.sh": `x=${token()}`, "a.png": `\0${token()}`, [`${token()}.md`]: "" };
    expect(found(files, "plain", {})).toEqual(["secret ********.md:1", "secret skills/a/run.sh:1"]);
  });

  test("a password in a file's name is masked", () => {
    const password = token().slice(4, 18);
    const results = findings({ [`password=${password}.md`]: "Bad" });
    expect(results.map(({ rule }) => rule)).toEqual(["frontmatter", "secret"]);
    expect(JSON.stringify(results)).not.toContain(password);
  });

  test("a password is masked also where the file repeats it without a label", () => {
    const password = token().slice(4, 18);
    const results = findings({ "a.md": `password: ${password}\n\nThen ${password} at [x](gone.md)` }, "plain", {});
    expect(results.map(({ excerpt }) => excerpt.text)).toEqual(["password: ********", "Then ******** at [x](gone.md)"]);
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

describe("unindexed", () => {
  const orphan = { "notes/coffee.md": note("coffee") };
  const index = (line) => ({ "notes/MEMORY.md": `- [Tea](tea.md)\n\n${line}\n` });

  test.each([
    "[c](coffee.md)",
    "[c](notes/coffee.md)",
    "[[coffee]]",
    "See `coffee.md`.",
    "详见coffee.md里",
    "See notes/coffee.md.",
    "[c]\n\n[c]: coffee.md",
  ])("%j leads to the note", (line) => expect(found({ ...orphan, ...index(line) })).toEqual([]));

  test.each(["", "`[c](coffee.md)`", "<!-- [coffee.md](coffee.md) -->", "```\n[c](coffee.md)\n```", "iced-coffee.md"])(
    "%j does not",
    (line) => expect(found({ ...orphan, ...index(line) })).toEqual(["unindexed notes/coffee.md:1"]),
  );

  test("another note can lead there, if it is reached itself", () => {
    expect(found({ ...orphan, "notes/tea.md": note("tea", "[c](coffee.md)") })).toEqual([]);
    expect(found({ "notes/a.md": note("a", "[b](b.md)"), "notes/b.md": note("b", "[a](a.md)") })).toHaveLength(2);
  });

  test("a directory is one finding", () => expect(found({ "MEMORY.md": "" })).toEqual(["unindexed notes/MEMORY.md:1"]));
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

  test("the whole tree, when it is the first or changes the settings", () => {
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

  test.each([{ "locked/b.txt": "new" }, { "locked/a.txt": "changed" }, { "locked/a.txt": null }])(
    "a protected file: %j",
    (change) => {
      const base = { ...HEALTHY, ...limits({ readOnlyFiles: ["locked/**"] }), "locked/a.txt": "a" };
      expect(verdict(base, change)).toEqual([`read-only ${Object.keys(change)[0]}:1`]);
    },
  );

  test("it cannot escape by looking like another layout", () => {
    expect(verdict(HEALTHY, { "SOUL.md": "x", "AGENTS.md": note("agents") })).toEqual(["frontmatter SOUL.md:1"]);
    expect(verdict(HEALTHY, { "MEMORY.md": null })).toEqual(["root-index MEMORY.md:1"]);
  });
});

describe("rewrite", () => {
  const rewrites = (change, base = HEALTHY) => judged(base, change).findings.filter(({ rule }) => rule === "rewrite");

  test.each([
    ["an overwrite", human(note("human", "Likes tea.")), 1],
    ["an overwrite by longer text", human(note("human", "Likes tea in a small cup, with milk. ".repeat(9))), 1],
    ["a deletion", human(null), 1],
    ["a reflow", human(note("human", FACTS.replaceAll("\n", " ").toUpperCase())), 0],
    ["a reordering", human(note("human", FACTS.split("\n").reverse().join("\n- "))), 0],
    ["a move to another file", { ...human(note("human", "See notes.")), "notes/tea.md": note("tea", FACTS) }, 0],
    ["a rename", { ...human(null), "user.md": HEALTHY["human.md"] }, 0],
    ["a tiny file replaced", { "persona.md": note("persona", "I am bold.") }, 0],
    ["a note outside core memory replaced", { "notes/tea.md": note("tea") }, 0],
    ["most files deleted", { ...human(null), "notes/tea.md": null, "persona.md": null }, 1],
  ])("%s", (_, change, expected) => expect(rewrites(change)).toHaveLength(expected));

  test("counts Chinese by its characters", () => {
    expect(
      rewrites(human(note("human", "喜欢咖啡")), {
        ...HEALTHY,
        ...human(note("human", "在上海做编译器，住在海边，养了两只猫")),
      }),
    ).toHaveLength(1);
  });
});
