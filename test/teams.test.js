import { describe, expect, test } from "vitest";
import { baseline, check, defineLayout, defineRule, lint, memoryTree, prompt } from "../src/index.js";
import { brief, findings } from "./support/engine.js";
import { folder, guarded, HEALTHY, note, repository, settings } from "./support/folder.js";
import { token } from "./support/random.js";

const BASELINE = ".memfs-doctor.baseline.json";
const APPROVED = { env: { LETTA_MEMORY_CONSTRAINTS_UPDATE: "1" } };
const WORKSPACE = { "SOUL.md": "I am careful.\n", "AGENTS.md": "Be brief.\n" };

describe("a rule in the settings", () => {
  const under = (rule, files) => findings({ ...settings({ customRules: { own: rule } }), ...files }, "plain", {});

  test("forbids a pattern in every note, at its place", () => {
    const rule = { forbid: "[\\w.]+@customer\\.example", message: "holds an address", hint: "Use the ticket" };
    expect(
      under(rule, { "a.md": "🍵\r\n\r\nAsk a.b@customer.example\r\n", "b.txt": "c@customer.example" }),
    ).toMatchObject([
      {
        rule: "own",
        level: "error",
        path: "a.md",
        line: 3,
        column: 5,
        endColumn: 25,
        message: "a.md holds an address",
      },
    ]);
  });

  test.each(["\n", "\r\n", "\r"])("requires a line in some files, whose lines end in %j", (eol) => {
    const files = { "people/a.md": `# A${eol}## Role${eol}`, "people/b.md": `## Roles${eol}`, "c.md": "" };
    expect(brief({ findings: under({ files: ["people/*.md"], require: "^## Role$" }, files) })).toEqual([
      "own people/b.md:1",
    ]);
  });

  test.each([
    [["people/*.md"], ["own people/a.md:1"]],
    [["./people/a.md"], ["own people/a.md:1"]],
    [["people/"], ["own people/a.md:1"]],
    [["people/MEMORY.md"], ["own people/MEMORY.md:1"]],
  ])("asks a folder's index for a line only if it is named: %j", (files, expected) => {
    const memory = { "MEMORY.md": "[p](people/MEMORY.md)", "people/MEMORY.md": "[a](a.md)", "people/a.md": note("a") };
    const own = settings({ customRules: { own: { files, require: "^## Role$" } } });
    expect(brief({ findings: findings({ ...memory, ...own }, "letta", {}) })).toEqual(expected);
  });

  test.each(["NFC", "NFD"])("finds a name whose accents are stored as %s", (form) => {
    const text = "Zoë\r\n서울 Köln.".normalize(form);
    const [start, end] = ["K", "."].map((mark) => text.split("\n")[1].indexOf(mark) + 1);
    for (const forbid of ["Köln", "Köln".normalize("NFD")])
      expect(under({ forbid }, { "a.md": text })).toMatchObject([{ line: 2, column: start, endColumn: end }]);
    expect(under({ require: "서울" }, { "a.md": text })).toEqual([]);
  });

  test("never finds its own pattern in the settings", () =>
    expect(brief({ findings: under({ files: ["**"], forbid: "tea" }, { "a.txt": "tea" }) })).toEqual(["own a.txt:1"]));

  test("is known to explain", () => {
    const place = folder({ ...WORKSPACE, ...settings({ customRules: { own: { forbid: "tea", hint: "Say chai" } } }) });
    expect(place.doctor("explain").stdout).toMatch(/^own +error +No note matches tea/m);
    expect(place.doctor("explain", "own").stdout).toContain("Say chai");
  });

  test("takes its level from `rules` too, and can be off", () => {
    const customRules = { own: { forbid: "tea" }, idle: { forbid: "tea", level: "off" } };
    const files = { ...settings({ customRules, rules: { own: "warn" } }), "a.md": "tea" };
    expect(findings(files, "plain", {})).toMatchObject([{ rule: "own", level: "warn" }]);
  });

  test.each([
    ["(a", "missing closing )"],
    ["(?<=a)b", "not a pattern that RE2 takes"],
    ["(a)\\1", "not a pattern that RE2 takes"],
    ["[a-z]{1000}[0-9]{1000}x{999}", "too large"],
    ["", "empty"],
  ])("the pattern %j is a finding that names its place", (forbid, cause) => {
    const text = JSON.stringify({ customRules: { good: { forbid: "x" }, bad: { forbid } } }, undefined, 2);
    const [finding, ...others] = findings({ ".memfs-doctor.json": text }, "plain", {});
    expect(finding).toMatchObject({
      rule: "config",
      line: 7,
      message: expect.stringContaining("customRules.bad.forbid"),
    });
    expect([finding.message.includes(cause), others]).toEqual([true, []]);
  });

  test("a pattern that would keep a backtracking engine for ever gets its answer", () => {
    expect(under({ forbid: "^(a+)+$" }, { "a.md": `${"a".repeat(50_000)}!` })).toEqual([]);
  });

  test("is enforced by the hook, only for what is new, and is in the prompt", () => {
    const customRules = { "no-coffee": { forbid: "coffee", level: "block", hint: "Write tea" } };
    const repo = guarded({ ...HEALTHY, ...settings({ customRules }), "a.md": note("a", "coffee") });
    expect(repo.commit({ "a.md": note("a", "More.\ncoffee") }).status).toBe(0);
    expect(repo.commit({ "b.md": note("b", "coffee") })).toMatchObject({
      status: 1,
      output: expect.stringContaining("no-coffee"),
    });
    expect(prompt(repo.dir)).toMatch(/coffee.*Write tea\./);
  });
});

test.each(["./rules/a.md", "rules/"])("readOnly protects a file that is named as %s", (glob) =>
  expect(guarded({ ...WORKSPACE, ...settings({ readOnly: [glob] }) }).commit({ "rules/a.md": "Obey" }).status).toBe(1),
);

describe("a rule in code", () => {
  const noImages = defineRule({
    id: "no-images",
    level: "warn",
    reads: "file",
    summary: "No note holds an image.",
    *check({ syntaxTree }) {
      for (const { type, position } of syntaxTree.children.flatMap(({ children = [] }) => children)) {
        if (type === "image")
          yield { start: position.start.offset, end: position.end.offset, message: "an image", hint: "Describe it" };
      }
    },
  });

  test("gets the syntax tree, whose offsets fit the text also after a BOM and frontmatter", () => {
    const tree = memoryTree({ "a.md": "\ufeff---\nname: a\n---\nSee ![x](https://example.com/x.png)\n" });
    expect(lint(tree, undefined, { layout: "plain", rules: [noImages] }).findings).toMatchObject([
      { rule: "no-images", line: 4, column: 5, endColumn: 36 },
    ]);
  });

  test("is handed the helpers of our own rules, also from a module that imports nothing", () => {
    const rule = `export default { id: "own-folder", level: "error", reads: "links", *check(note, memory, { linksWhere, parentOf }) {
      const leavesFolder = ({ targets }) => targets.some((target) => parentOf(target) !== parentOf(note.path));
      for (const { site } of linksWhere(memory, note, leavesFolder)) yield { ...site, message: "leaves", hint: "Stay" };
    } };`;
    expect(repository().found("--rules", folder({ "own.mjs": rule }).path("own.mjs"))).toEqual([
      "own-folder MEMORY.md",
    ]);
  });

  test("runs from --rules, reads the whole memory by default, and is never answered from the cache", () => {
    const rule = (most) =>
      `export default { id: "few", level: "error", check: (memory) => memory.notes.slice(${most}).map((path) => ({ path, message: "too many", hint: "Merge it" })) };`;
    const [repo, rules] = [repository(), folder({ "few.mjs": rule(4), "many.mjs": rule(9) })];
    expect(repo.found()).toEqual([]);
    expect(repo.found("--rules", rules.path("few.mjs"))).toEqual(["few persona.md"]);
    expect(repo.found("--rules", rules.path("many.mjs"))).toEqual([]);
  });

  test.each([
    ["export const x = 1;", "as its default"],
    ["export default {", "could not be loaded"],
    ['export default { id: "a", check() {} };', "the rule a needs a level"],
    ['export default { id: "secret", level: "warn", check() {} };', "two rules have the id secret"],
    ['export default { id: "a", level: "warn", check() { throw new Error("no"); } };', "the rule a failed: no"],
    ['export default { id: "a", level: "warn", check: () => [{ message: "", hint: "" }] };', "with no path"],
  ])("the module %j is a clear error", (source, cause) => {
    const result = folder(HEALTHY).doctor("check", "--rules", folder({ "r.mjs": source }).path("r.mjs"));
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });

  test("a new layout and a new rule need no change to any source file", () => {
    const diary = defineLayout({
      name: "diary",
      title: "a diary",
      evidence: { recognised: ({ has }) => has("DIARY.md") },
      takesEffect: "write",
      prompt: { has: (path) => path === "DIARY.md", caps: { file: 20 } },
      levels: { "core-size": "warn", "no-images": "block" },
    });
    const tree = memoryTree({ "DIARY.md": "Today I saw ![a cat](cat.png).\n" });
    const result = lint(tree, undefined, { layouts: [diary], rules: [noImages] });
    expect(result).toMatchObject({ layout: "diary", assumed: false });
    expect(result.findings.map(({ level, rule }) => `${level} ${rule}`)).toEqual([
      "block no-images",
      "error broken-link",
      "warn core-size",
    ]);
  });
});

describe("a fingerprint", () => {
  const prints = (text) => findings({ "a.md": text }, "plain", {}).map(({ fingerprint }) => fingerprint);

  test("survives moved lines and other line ends, and tells repeats apart", () => {
    const [a, b, again] = prints("[a](a1.md)\n[b](b1.md)\n[a](a1.md)\n");
    expect(new Set([a, b, again]).size).toBe(3);
    expect(prints("New.\r\n\r\n[b](b1.md)\r\nSee [a](a1.md)\r\n")).toEqual([b, a]);
  });

  test("tells nothing about a secret", () => expect(prints(token(1))).toEqual(prints(token(2))));
});

describe("baseline", () => {
  const OLD = { ...WORKSPACE, "MEMORY.md": "word\n".repeat(5000), "a.md": "[x](x.md)\n[y](y.md)\n" };

  test("an old memory adopts the check in one commit, and then fails only for what is new", () => {
    const repo = guarded(OLD);
    const start = repo.git("rev-parse", "HEAD");
    repo.write(settings({ readOnly: ["SOUL.md"] }));
    expect(repo.doctor("baseline").stdout).toContain("accepts 3 findings.");
    expect(repo.commit().status).toBe(1);
    expect(repo.commit({}, APPROVED).status).toBe(0);
    expect(repo.doctor("check", "--since", start).status).toBe(0);
    expect(repo.doctor("check", "--strict")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("accepts 3 more"),
    });

    repo.append("MEMORY.md", "more\n").write({ "a.md": "New.\n[z](z.md)\n[y](y.md)\n[x](x.md)\n" });
    const { findings, summary } = check(repo.dir);
    expect(findings).toMatchObject([{ message: "z.md does not exist" }]);
    expect(summary).toMatchObject({ error: 1, baselined: 3 });
  });

  test("run again, it drops what was mended", () => {
    const place = folder(OLD);
    baseline(place.dir);
    expect(baseline(place.write({ "x.md": "" }).dir)).toMatchObject({ accepted: 2, added: 0, dropped: 1 });
    expect(place.write({ "x.md": null }).found()).toEqual(["broken-link a.md"]);
  });

  test("keeps the findings of a rule in code that is not given", () => {
    const rules = [{ id: "own", level: "error", check: () => [{ path: "a.md", message: "is odd", hint: "Mend it" }] }];
    const { dir } = folder(OLD);
    baseline(dir, { rules });
    expect(baseline(dir)).toMatchObject({ accepted: 4, dropped: 0 });
    expect(check(dir, { rules }).findings).toEqual([]);
  });

  test("hundreds of accepted matches in one file hide no new one, and none is new when the first goes", () => {
    const lines = Array.from({ length: 250 }, (_, index) => `a${index}@x b${index}@x\n`);
    const customRules = { own: { forbid: "\\w+@x" } };
    const place = folder({ ...WORKSPACE, ...settings({ customRules }), "a.md": `c@x ${lines.join("")}` });
    expect(baseline(place.dir).accepted).toBe(501);
    expect(place.write({ "a.md": lines.slice(1).join("") }).found()).toEqual([]);
    expect(check(place.append("a.md", "new@x\n").dir).findings).toMatchObject([{ rule: "own", line: 250 }]);
  });

  test("never accepts a secret that is still in the files, even by hand", () => {
    const place = folder({ ...WORKSPACE, "a.md": `${token()} [x](x.md)` });
    expect(baseline(place.dir)).toMatchObject({ accepted: 1, secrets: 1 });
    const [{ rule, path, fingerprint }] = check(place.dir).findings;
    place.write({ [BASELINE]: JSON.stringify({ version: 1, findings: [{ rule, path, fingerprint }] }) });
    expect(place.found()).toContain("secret a.md");
  });

  test.each([
    ["a layout that is assumed", { "MEMORY.md": "" }, "--layout"],
    ["a damaged baseline", { ...WORKSPACE, [BASELINE]: "{" }, "not valid JSON"],
    ["a baseline that is a symlink", { ...WORKSPACE, [BASELINE]: "-> SOUL.md" }, "not a regular file"],
  ])("writes nothing for %s", (_, files, cause) => {
    const place = folder(files);
    const before = place.files();
    expect(place.doctor("baseline")).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(place.files()).toEqual(before);
  });
});

describe("--since takes a date or a time ago", () => {
  const repo = repository(null);
  const commitOn = (date, files) => {
    repo.env = { GIT_COMMITTER_DATE: date, GIT_AUTHOR_DATE: date };
    repo.force(files);
  };
  commitOn("2020-01-10T12:00:00Z", { ...WORKSPACE, "old.md": "[x](x.md)" });
  commitOn("2020-03-10T12:00:00Z", { "middle.md": "[x](x.md)" });
  commitOn(new Date().toISOString(), { "new.md": "[x](x.md)" });

  test.each([
    ["7d", ["new.md"]],
    ["2020-02-01", ["middle.md", "new.md"]],
    ["2019-01-01", ["middle.md", "new.md", "old.md"]],
  ])("%s", (since, paths) => expect(check(repo.dir, { since }).findings.map(({ path }) => path)).toEqual(paths));

  test.each(["check", "log"])("and %s names these forms for any other", (command) =>
    expect(repo.doctor(command, "--since", "last week").stderr).toContain("a time ago such as 7d"),
  );

  test("but not a day that does not exist", () =>
    expect(() => check(repo.dir, { since: "2020-02-30" })).toThrow("not a date"));
});
