import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { context, lint } from "../src/index.js";
import { brief, findings, found, judged, repaired, treeOf } from "./support/engine.js";
import { folder, guarded, HEALTHY, note, PROJECT, repository } from "./support/folder.js";
import { person } from "./support/home.js";
import { token } from "./support/random.js";

const typed = (name, body = "Text") => `---\nname: ${name}\ndescription: About it\ntype: user\n---\n${body}\n`;
const v1 = (extra = "", body = "Text") => `---\ndescription: About it\n${extra}---\n${body}\n`;

describe("fixtures", () => {
  const expected = JSON.parse(readFileSync(`${PROJECT}/fixtures/expected.json`, "utf8"));

  test.each(readdirSync(`${PROJECT}/fixtures`).filter((name) => name !== "expected.json"))("%s", (name) => {
    const copy = folder();
    copy.run("cp", ["-R", `${PROJECT}/fixtures/${name}/.`, "."]);
    const result = copy.json("check");
    expect({ layout: result.layout, findings: brief(result) }).toEqual(expected[name]);
  });
});

describe("detection", () => {
  const PROTECTING = { ".memfs.config.json": '{"version": 1, "readOnlyFiles": ["a.md"]}' };

  test.each([
    ["letta", { "MEMORY.md": "", "a/MEMORY.md": "", "a/b.md": note("b") }],
    ["letta", { ...HEALTHY, "SOUL.md": "", "AGENTS.md": "" }],
    ["claude", { "MEMORY.md": "", "a.md": typed("a"), "topics/MEMORY.md": "", "topics/b.md": "Text" }],
    ["openclaw", { "SOUL.md": "", "memory/2026-01-05.md": "" }],
    ["openclaw", { "MEMORY.md": "", "IDENTITY.md": "", "USER.md": "" }],
    ["codex", { "MEMORY.md": "", "memory_summary.md": "v1\n" }],
    ["hermes", { "MEMORY.md": "One.\r\n§\r\nTwo.", "USER.md": "Likes tea.", "SOUL.md": "" }],
    ["hermes", { "MEMORY.md": "One.", "MEMORY.md.lock": "" }],
    ["letta", { ...HEALTHY, "notes/tea.md": typed("tea") }],
    ["letta", { "MEMORY.md": "", "a.md": typed("a"), ".memfs.config.json": '{"version":1}' }],
    ["claude", { "MEMORY.md": "", "a.md": typed("a"), ...PROTECTING }],
    ["openclaw", { "MEMORY.md": "", "SOUL.md": "", "AGENTS.md": "", ...PROTECTING }],
    ["letta", { "MEMORY.md": "", ...PROTECTING }],
    ["letta-v1", PROTECTING],
    ["letta-v1", { ".letta/config.json": "{}" }],
    ["letta-v1", { "system/persona.md": v1() }],
    ["claude", { "MEMORY.md": "", "a.md": typed("a"), "b.md": "No frontmatter" }],
    ["claude", { "MEMORY.md": "", "a.md": "---\r\nname: a\r\nmetadata: \r\n  type: user\r\n---\r\n" }],
    ["claude", { "MEMORY.md": "", "feedback_a.md": "Text", "user_b.md": "Text" }],
    ["openclaw", { "MEMORY.md": "", "SOUL.md": "", "AGENTS.md": "" }],
    ["letta-shared", { "a.md": "", ".memfs-doctor.json": '{"layout": "letta-shared"}' }],
  ])("%s: %j", (layout, files) => expect(lint(treeOf(files))).toMatchObject({ layout, assumed: false }));

  test.each([
    { "MEMORY.md": "" },
    { "MEMORY.md": "", "a.md": note("a") },
    { "MEMORY.md": "", "USER.md": "Likes tea." },
    { "MEMORY.md": "", "a.md": typed("a"), "b.md": note("b") },
    { "MEMORY.md": "", "topics/MEMORY.md": "", "topics/a.md": "Text" },
  ])("%j is only assumed to be Letta's, and nothing is written to it", (files) => {
    const repo = repository(files);
    expect(repo.json("check")).toMatchObject({ layout: "letta", assumed: true });
    expect(repo.doctor("check").stdout).toMatch(/layout: letta, assumed.*--layout/);
    for (const command of ["fix", "install"]) {
      expect(repo.doctor(command)).toMatchObject({ status: 2, stderr: expect.stringContaining("--layout") });
    }
    expect([repo.files(), repo.has(".git/memfs-doctor")]).toEqual([files, false]);
    expect(repo.json("check", "--layout", "letta").assumed).toBe(false);
  });

  test.each([
    [".gemini/tmp/app/memory", "gemini"],
    [".codex/memories", "codex"],
    [".hermes/memories", "hermes"],
    [".openclaw/workspace-ops", "openclaw"],
    [".claude/agent-memory/reviewer", "claude"],
  ])("the place %s tells %s", (place, layout) => {
    expect(folder({ [`${place}/notes.md`]: "" }).json("check", place)).toMatchObject({ layout, assumed: false });
  });

  test("the layout that install pins outlasts any commit, but a migration", () => {
    const lookalike = guarded({ "MEMORY.md": "", "a.md": note("a") }, "--layout", "letta");
    expect(lookalike.force({ "SOUL.md": "", "AGENTS.md": "", "a.md": null }).json("check").layout).toBe("letta");
    const old = guarded({ "system/a.md": v1() }, "--layout", "letta-v1");
    expect(old.force({ "system/a.md": null, "MEMORY.md": "", "a.md": note("a") }).json("check").layout).toBe("letta");
  });

  test("in a project, a command with no folder takes that project's memory", () => {
    const { project, claudeMemory } = person();
    claudeMemory.write({ "MEMORY.md": "- [Tea](tea.md)\n" });
    expect(project.doctor("check")).toMatchObject({
      stdout: expect.stringContaining("tea.md does not exist"),
      stderr: expect.stringContaining(claudeMemory.dir),
    });
    expect(project.json("check", "--layout", "plain").findings).toEqual([]);
  });

  test.each([
    {},
    { "README.md": "A project" },
    { "system/persona.md": "No frontmatter" },
    { "MEMORY.md": "", "package.json": "{}", "docs/a.md": "A guide" },
  ])("%j is no memory, even for fix", (files) => {
    const place = folder(files);
    for (const command of ["check", "fix"]) {
      expect(place.doctor(command)).toMatchObject({ status: 2, stderr: expect.stringMatching(/--layout.*init/) });
    }
    expect(place.files()).toEqual(files);
  });

  test("the path tells a lone index in Claude Code's folder", () => {
    const place = folder({
      ".claude/projects/p/memory/MEMORY.md": "[a](a.md)",
      ".claude/projects/p/memory/a.md": note("a"),
    });
    expect(place.json("check", ".claude/projects/p/memory").layout).toBe("claude");
  });

  test.each([
    ["shared-memory", HEALTHY, "letta-shared"],
    ["legacy-only", HEALTHY, "letta-v1"],
    ["root-marker", { "a.md": "" }, "letta-v1"],
    ["root-marker", { "MEMORY.md": "", "a.md": typed("a") }, "letta"],
  ])("the policy %s decides", (policy, files, layout) => {
    expect(
      repository(files)
        .write({ ".git/letta-memory-layout-policy": `${policy}\n` })
        .json("check").layout,
    ).toBe(layout);
  });

  test("a work tree that lost its index is still what HEAD is", () => {
    expect(repository().write({ "MEMORY.md": null }).found()).toEqual(["root-index MEMORY.md"]);
  });

  test("the commit that gives a v1 memory its index is judged as v2", () => {
    expect(judged({ "system/a.md": v1() }, { "MEMORY.md": "" })).toMatchObject({
      layout: "letta",
      summary: { block: 3 },
    });
  });
});

describe("what git ignores", () => {
  const ignoring = { ".gitignore": "/MEMORY.md\nmemory/\nprivate/\n.env\n" };

  test("is checked where a write takes effect at once, but only its notes", () => {
    const repo = repository({ ...ignoring, "SOUL.md": "", "AGENTS.md": "" });
    repo.write({
      "MEMORY.md": token(1),
      "memory/2026-01-05.md": token(2),
      ".env": token(3),
      "private/.venv/a.md": token(4),
    });
    expect(repo.found()).toEqual(["secret MEMORY.md", "secret memory/2026-01-05.md"]);
  });

  test("is not where only commits do", () => {
    expect(
      repository({ ...HEALTHY, ".gitignore": "private/\n" })
        .write({ "private/a.md": token() })
        .found(),
    ).toEqual([]);
  });

  test.each([[[]], [["--staged"]], [["--ref", "HEAD"]]])("may be linked to, there or not: check %j", (options) => {
    const repo = repository({ ...HEALTHY, ".gitignore": "private/\n*.csv\n", "notes/.gitignore": "drafts\n" });
    const links = "[a](private/) [b](private) [c](private/a.md) [d](data.csv) [e](notes/drafts/a.md) [f](drafts/a.md)";
    repo.write({ "private/a.md": "", "a.md": note("a", links) }).git("add", "-A");
    if (options.includes("--ref")) repo.force().write({ private: null });
    expect(repo.json("check", ...options).findings).toMatchObject([{ message: "drafts/a.md does not exist" }]);
  });
});

describe("letta-v1", () => {
  const check = (files) => found(files, "letta-v1", {});
  const commit = (before, after) =>
    brief(judged({ "system/a.md": before }, { "system/a.md": after }, { layout: "letta-v1" }));

  test("takes continued values, and checks only system/ and reference/", () => {
    expect(check({ "system/a/b/c/d.md": "---\ndescription: >\n  Long\nlimit: 99\n---\n", "README.md": "Hi" })).toEqual(
      [],
    );
    expect(check({ "memory/reference/a.md": note("a"), "memory/skills/b.md": "" })).toEqual([
      "frontmatter memory/reference/a.md:2",
      "skill-layout memory/skills/b.md:1",
    ]);
  });

  test("warns when a body outgrows its own limit", () => {
    expect(check({ "system/a.md": v1("limit: 4\n") })).toEqual([]);
    expect(findings({ "system/a.md": v1("limit: 3\n") }, "letta-v1", {})).toMatchObject([
      { rule: "file-size", level: "warn" },
    ]);
  });

  test.each([
    [v1(), v1("read_only: false\n"), true],
    [v1("read_only: false\n"), v1(), true],
    [v1("read_only: true\n"), v1("read_only: true\n", "New"), true],
    [v1("read_only: false\n"), v1("read_only: false\n", "New"), false],
  ])("read_only case %#", (before, after, blocked) =>
    expect(commit(before, after)).toEqual(blocked ? ["read-only system/a.md:1"] : []),
  );
});

test("letta-shared has v2 frontmatter, but no chain, cap or default limits", () => {
  expect(found({ "a/b/c/d.md": note("d", "x".repeat(70_000)), "e.md": "Text" }, "letta-shared", {})).toEqual([
    "frontmatter e.md:1",
  ]);
});

describe("claude", () => {
  const withFields = (fields) => ({ "MEMORY.md": "[a](a.md)\n", "a.md": `---\nname: a\n${fields}\n---\nText\n` });
  const index = (text) => findings({ "MEMORY.md": text, "a.md": typed("a") }, "claude", {});
  const entries = (count) => "- [a](a.md)\n".repeat(count);

  test.each([
    "description: b\ntype: user",
    'description: "Tea: none #1"\nmetadata: \n  type: user\n  modified: 2026-01-01T10:00:00Z',
    "description: >\n  Tea: none #1\ntags: [a, b]",
    "description: 'It''s C#'\ntype: user # a comment",
  ])("accepts %j", (fields) => expect(found(withFields(fields), "claude", {})).toEqual([]));

  test.each([
    "Tea: no sugar",
    "fixed in #12",
    "`x` first",
    '"Tea" and \\ more',
    "ends in:",
    "&co are partners",
    "[draft]",
  ])("quotes %j, and changes nothing else", (value) => {
    const files = withFields(`description: ${value}\nmetadata: \n  type: user`);
    expect(findings(files, "claude", {})).toMatchObject([
      { rule: "frontmatter", level: "warn", line: 3, fixable: true },
    ]);
    expect(repaired(files, { layout: "claude" })).toEqual(
      withFields(`description: ${JSON.stringify(value)}\nmetadata: \n  type: user`),
    );
  });

  test("leaves YAML that it cannot mend, and a note without any", () => {
    const files = { ...withFields("name: twice"), "b.md": "Text", "MEMORY.md": "a.md b.md" };
    expect(findings(files, "claude", {})).toMatchObject([{ fixable: false }, { fixable: false }]);
  });

  test("says how near the index is to its cap, and names what is never loaded", () => {
    expect(index(entries(159))).toEqual([]);
    expect(index(entries(200))).toMatchObject([
      { rule: "core-pressure", message: expect.stringContaining("200 of 200 lines") },
    ]);
    expect(index(`${entries(200)}- [last](./a.md)\n`)).toMatchObject([
      { rule: "core-size", level: "error", line: 201, message: expect.stringContaining("entries for ./a.md") },
    ]);
  });

  test("a comment that is quoted or never closed hides no lines, and a real one does not shift the finding", () => {
    expect(index(`Use \`<!--\` or <!-- so\n${entries(200)}`)).toMatchObject([{ rule: "core-size", line: 201 }]);
    expect(index(`\`<!--\`\n${entries(200)}-->`)).toMatchObject([{ rule: "core-size", line: 201 }]);
    expect(index(`<!-- a\nb -->\nText <!-- c -->\n${entries(200)}`)).toMatchObject([{ rule: "core-size", line: 203 }]);
  });

  test("a note may cite the project's files, but the index lists only notes", () => {
    const files = { "MEMORY.md": "[a](a.md) [b](docs/b.md)", "a.md": typed("a", "[b](docs/b.md) [c](CLAUDE.md)") };
    expect(found(files, "claude", {})).toEqual(["broken-link MEMORY.md:1"]);
  });

  test("counts characters, not bytes, and neither frontmatter nor comments", () => {
    expect(index(`a.md ${"é".repeat(19_000)}`)).toEqual([]);
    expect(index(`---\na: b\n---\n<!--\n${entries(300)}-->\n${entries(100)}\n\n`)).toEqual([]);
    expect(index(`a.md\n${"x".repeat(24_996)}`)).toMatchObject([{ rule: "core-size", line: 2 }]);
  });
});

describe("files as people save them", () => {
  const body = "# Café\n\n[a](#café) [b](gone.md) [[gone-too]] 你好\n";
  const samples = {
    letta: { "MEMORY.md": body, "a.md": note("a", body) },
    "letta-v1": { "system/a.md": v1("", body) },
    "letta-shared": { "a.md": note("a", body) },
    claude: { "MEMORY.md": `${body}a.md\n`, "a.md": typed("a", body) },
    plain: { "a.md": body },
  };
  const settings = { ".memfs.config.json": '{\n  "version": 1\n}\n', ".memfs-doctor.json": '{\n  "rules": {}\n}\n' };
  const variants = {
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    CR: (text) => text.replaceAll("\n", "\r"),
    "byte order mark": (text) => `\ufeff${text}`,
    "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    "no final newline": (text) => text.trimEnd(),
    "trailing spaces": (text) => text.replaceAll("\n", " \n"),
    decomposed: (text) => text.normalize("NFD"),
  };

  for (const [layout, notes] of Object.entries(samples)) {
    test.each(Object.keys(variants))(`${layout}, %s: the clean result, or a message that names the cause`, (cause) => {
      const files = { ...notes, ...settings };
      const clean = found(files, layout, {});
      expect(clean.length).toBeGreaterThan(1);
      for (const path of Object.keys(files)) {
        const results = findings({ ...files, [path]: variants[cause](files[path]) }, layout, {});
        expect(brief({ findings: results.filter(({ message }) => !message.includes(cause)) })).toEqual(clean);
      }
    });
  }
});

test("what OpenClaw's digest of AGENTS.md sends is not called never loaded", () => {
  const prose = (lines) => "Some words of plain prose that say little and fill a line of the file.\n".repeat(lines);
  const rules = "## Rules\n- Never push [to main](main.md).\n- Ask first.\n";
  const middle = `${rules}## Mixed\n- Be brief.\n${prose(5)}## Story\n${prose(5)}`;
  const text = `## Start\n${prose(150)}${middle}## End\n${prose(150)}`;
  const place = folder({ "SOUL.md": "Be kind.", "AGENTS.md": text });
  const [{ neverLoaded, text: sent }] = context(place.dir).loaded;
  const unsent =
    text.split("\n").filter((line) => line.startsWith("Some")).length - sent.match(/^Some.*file\.$/gm).length;
  expect(neverLoaded).toBe(
    `${unsent} lines in its middle, with the sections part of Start, part of Mixed, part of Story, part of End`,
  );
});
