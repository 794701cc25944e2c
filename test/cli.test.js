import { describe, expect, test } from "vitest";
import { RULE_IDS } from "../rules/index.js";
import { BIN, folder, guarded, HEALTHY, note, repository } from "./support/folder.js";
import { token } from "./support/random.js";

const HOSTILE = `\x1b[2J <script>alert(1)</script>\n::error::pwned ##[error]pwned ${token()} [x](<gone<img>.md) [y](gone.md)`;
const SICK = { ...HEALTHY, "persona.md": note("persona", HOSTILE), "notes/<img src=x>\x1b.md": "Bad" };

describe("check", () => {
  test("exits 0, 1 or 2, and --strict counts warnings", () => {
    const place = folder({ ...HEALTHY, "notes/b.md": note("b") });
    expect([[], ["--strict"], ["nowhere"], ["--staged"]].map((args) => place.doctor("check", ...args).status)).toEqual([
      0, 1, 2, 2,
    ]);
    expect(place.write({ "a.md": note("a", "[x](gone.md)") }).doctor("check").status).toBe(1);
  });

  test("with --staged, an error does not fail, since it does not block", () => {
    const repo = repository().write({ "a.md": note("a", "[x](gone.md)") });
    repo.git("add", "-A");
    expect(repo.doctor("check", "--staged")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("broken-link"),
    });
  });

  test("its JSON has the documented fields", () => {
    expect(folder({ ...HEALTHY, "a.md": note("a", "[x](Human.md)") }).json("check")).toEqual({
      version: 1,
      layout: "letta",
      assumed: false,
      findings: [
        {
          rule: "broken-link",
          level: "error",
          path: "a.md",
          line: 5,
          column: 5,
          endLine: 5,
          endColumn: 13,
          fingerprint: expect.stringMatching(/^[\da-f]{16}$/),
          edits: [{ kind: "replace", path: "a.md", start: 41, end: 49, text: "human.md" }],
          message: expect.any(String),
          hint: "Change the link to human.md",
          fixable: true,
        },
      ],
      summary: { files: 6, block: 0, error: 1, warn: 0, fixable: 1, omitted: 0, baselined: 0 },
    });
  });

  test("the folder defaults to MEMORY_DIR", () => {
    expect(folder().run(process.execPath, [BIN, "check"], { env: { MEMORY_DIR: folder(HEALTHY).dir } }).status).toBe(0);
  });

  test("colour only where it is wanted", () => {
    const coloured = (env) => folder(SICK).run(process.execPath, [BIN, "check"], { env }).stdout.includes("\x1b[");
    expect([{}, { FORCE_COLOR: "1" }, { FORCE_COLOR: "1", NO_COLOR: "1" }].map(coloured)).toEqual([false, true, false]);
  });
});

test.each([
  [[]],
  [["check"]],
  [["check", "--format", "json"]],
  [["check", "--history"]],
  [["context"]],
  [["remind"]],
  [["fix", "--dry-run"]],
  [["fix"]],
])("in the output of %j, secrets are masked and memory text stays text", (args) => {
  const { stdout, stderr } = repository(SICK).doctor(...args);
  expect([stdout.length > 100, stderr]).toEqual([true, ""]);
  expect(stdout + stderr).not.toContain(token());
  expect(stdout).not.toMatch(/\x1b|^\s*::|##\[/m);
});

describe("mistakes", () => {
  test.each([
    [["chekc"], "did you mean check?"],
    [["instal", "."], "did you mean install?"],
    [["explain", "broken-lnk"], "did you mean broken-link?"],
    [["check", "--format", "xml"], "Choices"],
    [["check", "--stagd"], "Unknown argument"],
    [["check", "--ref"], "ref"],
    [["remind", "a", "b"], "Unknown argument"],
    [["report"], "--out"],
    [["report", "--out", "human.md"], "Name an .html file"],
    [["install", "--auto-commit"], "--harness"],
  ])("%j gets one line", (args, text) => {
    const { status, stderr } = repository().doctor(...args);
    expect([status, stderr.split("\n").length]).toEqual([2, 2]);
    expect(stderr).toContain(text);
  });
});

test("help has examples, and completion knows the commands and options", () => {
  const place = folder();
  for (const args of [[], ["check"], ["install"]])
    expect(place.doctor(...args, "--help").stdout).toContain("Examples:");
  expect(place.doctor("--version").stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  expect(place.doctor("completion")).toMatchObject({ status: 0, stdout: expect.stringContaining("--get-yargs") });
  expect(place.doctor("--get-yargs-completions", "memfs-doctor", "").stdout).toMatch(/^remind\b/m);
  expect(place.doctor("--get-yargs-completions", "memfs-doctor", "check", "--").stdout).toMatch(/^--staged\b/m);
});

test("help starts with the few commands that a person needs, and status is the health view", () => {
  const repo = repository();
  const [, first] = /Start here:\n(.*?)\n\n/s.exec(repo.doctor("--help").stdout);
  expect(first.match(/(?<=^ {2})\w+/gm).slice(0, 4)).toEqual(["install", "status", "log", "restore"]);
  expect(repo.doctor("status")).toEqual(repo.doctor());
});

describe("context", () => {
  test("is from HEAD for Letta, and names uncommitted files without their text", () => {
    const repo = repository({ ...HEALTHY, "hidden/a.md": note("a") }).write({
      "human.md": note("human", "Unsaved"),
      "new.md": "Unsaved",
    });
    const { stdout } = repo.doctor("context");
    expect(stdout).toMatch(
      /human.md +\d+ characters[\s\S]*two cats[\s\S]*persona.md[\s\S]*MEMORY.md[\s\S]*on demand[\s\S]*hidden\/a.md +\(hidden[\s\S]*Uncommitted.*\n +human.md\n +new.md/,
    );
    expect(stdout).not.toMatch(/Unsaved|80 degrees/);
  });

  test("stops where Claude Code does", () => {
    const { stdout } = folder({ "MEMORY.md": `<!-- Unseen -->\n${"Line\n".repeat(200)}Unseen\n` }).doctor(
      "context",
      "--layout",
      "claude",
    );
    expect(stdout).toContain("Never loaded: its last 1 line");
    expect(stdout).not.toContain("Unseen");
  });
});

test("explain lists every rule, and shows one's examples", () => {
  const place = folder();
  expect(place.doctor("explain").stdout.match(/^\S+/gm)).toEqual(RULE_IDS);
  expect(place.doctor("explain", "index-chain").stdout).toMatch(/Level: block[\s\S]*Wrong:[\s\S]*Right:/);
});

test("prompt names the files that a harness's cap is for", () => {
  const { stdout } = folder({ "memory_summary.md": "v1\n", "MEMORY.md": "" }).doctor("prompt");
  expect(stdout).toMatch(/\(memory_summary.md\) are in every prompt.* 10,000/);
});

test("prompt has the committed limits, and no rule that is off", () => {
  const repo = repository({
    ...HEALTHY,
    ".memfs.config.json": '{"version": 1, "maxFileCharacters": 1234, "maxDepth": 1, "readOnlyFiles": ["persona.md"]}',
    ".memfs-doctor.json": '{"rules": {"secret": "off"}}',
  });
  const { stdout } = repo.write({ ".memfs.config.json": '{"version": 1}' }).doctor("prompt");
  expect(stdout).toMatch(/1 folder deep[\s\S]*1,234[\s\S]*65,536[\s\S]*remove: persona.md/);
  expect(stdout).not.toContain("password");
});

describe("init", () => {
  test("makes a committed, healthy, guarded memory, even without a git identity", () => {
    const place = folder();
    place.env.GIT_CONFIG_GLOBAL = folder({ config: "[user]\nuseConfigOnly = true\n" }).path("config");
    expect(place.doctor("init", "a/memory").status).toBe(0);
    const memory = place.at("a/memory");
    expect([memory.doctor("check", "--strict").status, memory.git("status", "--short")]).toEqual([0, ""]);
    expect(memory.doctor().stdout).toMatch(/Hook +live/);
  });

  test("overwrites nothing", () => {
    const repo = guarded();
    expect(repo.doctor("init", ".")).toMatchObject({ status: 2, stderr: expect.stringContaining("not empty") });
    expect(repo.files()).toEqual(HEALTHY);
  });
});
