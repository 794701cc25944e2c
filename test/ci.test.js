import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { sarifLog } from "../src/report/sarif.js";
import { BIN, folder, HEALTHY, note, PROJECT, repository } from "./support/folder.js";
import { token } from "./support/random.js";

const PAGE = readFileSync(join(PROJECT, "docs/ci.md"), "utf8");
const SCRIPTS = Array.from(PAGE.matchAll(/^```sh\n(.*?)^```$/gms), ([, script]) => script);

const BARE_NOTE = { "bare.md": "No frontmatter.\n" };
const BROKEN_LINK = { "persona.md": note("persona", "See [this](gone.md).") };
const leak = (seed = 1) => ({ "leak.md": note("leak", `Use ${token(seed)} to deploy.`) });
const LIFTED = { ".memfs-doctor.json": '{ "rules": { "secret": "off" } }\n' };

const under = (prefix, files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));
const head = (repo) => repo.git("rev-parse", "HEAD");

function onPath(place) {
  const bin = folder({ "memfs-doctor": `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n` });
  place.env.PATH = bin.dir + delimiter + process.env.PATH;
  return place;
}

/** Runs the line of the page that holds `text`. */
function documented(place, text) {
  const line = SCRIPTS.flatMap((script) => script.split("\n")).find((each) => each.includes(text));
  expect(line, `the page has no command with ${text}`).toBeDefined();
  return onPath(place).sh(line);
}

function cloneOf(origin, ...options) {
  const clone = folder();
  clone.git("clone", "-q", ...options, `file://${origin.dir}`, ".");
  return clone;
}

function branch(repo, name, ...commits) {
  repo.git("checkout", "-qb", name);
  for (const files of commits) repo.force(files);
  return repo;
}

describe("a checkout", () => {
  test("whose memory is one of its folders", () => {
    const team = repository({ "README.md": "A project.\n", ...under("memory/", { ...HEALTHY, ...BROKEN_LINK }) });
    expect(documented(team, "check .")).toMatchObject({ status: 2, stderr: expect.stringContaining("subfolder") });
    expect(documented(team, "check memory")).toMatchObject({ status: 1, stdout: expect.stringContaining("gone.md") });
  });

  test.each([
    ["healthy", {}, 0],
    ["with a broken link", BROKEN_LINK, 1],
    ["with a note that blocks", BARE_NOTE, 1],
  ])("%s", (_, files, status) => {
    expect(documented(cloneOf(repository({ ...HEALTHY, ...files })), "check .").status).toBe(status);
  });

  test("fails on a warning only with --strict", () => {
    const repo = repository({ ...HEALTHY, "notes/lost.md": note("lost") });
    expect([repo.doctor("check").status, repo.doctor("check", "--strict").status]).toEqual([0, 1]);
  });
});

describe("--since", () => {
  test("lets an old problem pass, and fails for a new one", () => {
    const clone = cloneOf(repository({ ...HEALTHY, ...BARE_NOTE }));
    branch(clone, "work", { "more.md": note("more") });
    expect(documented(clone, "--since origin/main").status).toBe(0);
    expect(documented(clone.force(BROKEN_LINK), "--since origin/main").status).toBe(1);
    expect(clone.found("--since", "origin/main")).toEqual(["broken-link persona.md"]);
  });

  test("answers for a link that a delete broke in an untouched file", () => {
    const repo = repository().force({ "notes/tea.md": null });
    expect(repo.found("--since", "HEAD^")).toEqual(["broken-link notes/MEMORY.md"]);
  });

  /** A branch that still has a problem which main has mended since. */
  function diverged(...commits) {
    const repo = branch(repository({ ...HEALTHY, ...BARE_NOTE }), "work", ...commits, { "more.md": note("more") });
    repo.git("checkout", "-q", "main");
    return repo.force({ "bare.md": note("bare") });
  }

  test("starts at the merge base", () => {
    expect(cloneOf(diverged(), "-b", "work").found("--since", "origin/main")).toEqual([]);
  });

  test("warns of a change to the settings", () => {
    const { findings } = repository().force(LIFTED).json("check", "--since", "HEAD^");
    expect(findings).toMatchObject([{ rule: "config", level: "warn" }]);
  });

  test("works in a bare repository, as --ref does", () => {
    const bare = cloneOf(repository({ ...HEALTHY, ...BARE_NOTE }).force(BROKEN_LINK), "--bare");
    expect(bare.found("--ref", "main")).toEqual(["frontmatter bare.md", "broken-link persona.md"]);
    expect(bare.found("--ref", "main^")).toEqual(["frontmatter bare.md"]);
    expect(bare.found("--ref", "main", "--since", "main^")).toEqual(["broken-link persona.md"]);
  });

  test.each([
    ["the commit", ["--since", "HEAD^"]],
    ["the merge base", ["--since", "origin/main"]],
    ["the history", ["--history"]],
    ["part of the range", ["--history", "--since", "origin/main"]],
  ])("a shallow clone that lacks %s is told what to do", (_, args) => {
    const clone = cloneOf(diverged(leak(), { "leak.md": null }), "--depth=1", "--no-single-branch", "-b", "work");
    expect(clone.doctor("check", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining("--unshallow") });
  });

  test("a shallow clone that is deep enough will do", () => {
    const clone = cloneOf(repository().force().force(leak()), "--depth=2");
    expect(clone.found("--since", "HEAD^")).toEqual(["secret leak.md"]);
    expect(clone.found("--history", "--since", "HEAD^")).toEqual(["secret leak.md"]);
  });
});

describe("--history", () => {
  const commitsFound = (repo, ...args) => repo.json("check", "--history", ...args).findings.map(({ commit }) => commit);

  test("names, once, the commit that added a secret which is gone now", () => {
    const repo = repository();
    expect(documented(repo, "--history .").status).toBe(0);
    const added = head(repo.force(leak()));
    repo.append("leak.md", "More.\n").force().force({ "leak.md": null });
    expect(repo.found()).toEqual([]);
    expect(commitsFound(repo)).toEqual([added]);
    expect(commitsFound(cloneOf(repo, "--bare"))).toEqual([added]);
    expect(documented(repo, "--history .")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(added.slice(0, 7)),
    });
  });

  test("reads other branches, unless given a range", () => {
    const repo = branch(repository(), "side", leak());
    const added = head(repo);
    repo.git("checkout", "-q", "main");
    expect(commitsFound(repo)).toEqual([added]);
    expect(commitsFound(repo, "--ref", "main")).toEqual([]);
    expect(commitsFound(repo, "--ref", "side", "--since", "main")).toEqual([added]);
    expect(commitsFound(repo, "--ref", "side", "--since", "side")).toEqual([]);
  });

  test("finds what a merged branch added and removed, and what the merge itself added", () => {
    const repo = branch(repository(), "side", leak(1));
    const onSide = head(repo);
    repo.force({ "leak.md": null }).git("checkout", "-q", "main");
    repo.force({ "more.md": note("more") }).git("merge", "-q", "--no-commit", "side");
    const merge = head(repo.force(leak(2)));
    repo.force({ "leak.md": null }).git("branch", "-qD", "side");
    expect(commitsFound(repo)).toEqual([onSide, merge]);
  });

  test.each([
    [{ rules: { secret: "off" } }],
    [{ rules: { secret: "warn" } }],
    [{ ignore: ["leak.md"] }],
    [{ notSecrets: [token()] }],
  ])("a range cannot loosen its own rules with %j", (settings) => {
    const repo = repository().force({ ...leak(), ".memfs-doctor.json": JSON.stringify(settings) });
    expect(repo.doctor("check", "--history", "--since", "HEAD^").status).toBe(1);
    expect(repo.doctor("check", "--history").status).toBe(settings.notSecrets ? 0 : 1);
    repo.force({ "leak.md": null }).force(leak());
    expect(repo.doctor("check", "--history", "--since", "HEAD^").status).toBe(0);
  });

  test("finds a secret in a name, whatever bears it, and in a commit's message", () => {
    const repo = repository().force({ [`${token(1)}.md`]: HEALTHY["human.md"], [token(2)]: "-> human.md" });
    repo.git("commit", "-q", "--allow-empty", "-m", `Tidy\n\nDeploy with ${token(3)}`);
    const { findings } = repo.json("check", "--history");
    expect(findings.map(({ path }) => path).sort()).toEqual(["********", "********.md", "COMMIT_EDITMSG"]);
    expect(findings.at(-1)).toMatchObject({ commit: head(repo), line: 3, message: expect.stringContaining("message") });
    expect(JSON.stringify(findings)).not.toContain("ghp_");
  });

  test("masks a value in every finding, once one commit shows it to be a secret", () => {
    const password = ["Zq7", "vLp2", "xw9K"].join("");
    const repo = repository().force({ [`${password}.md`]: note("a", token()) });
    repo
      .force({ [`${password}.md`]: null, "db.md": note("db", `The password is ${password}`) })
      .force({ "db.md": null });
    const { stdout } = repo.doctor("check", "--history");
    expect(stdout).toContain("2 blocking problems");
    expect(stdout).not.toContain(password);
  });

  test("leaves out and counts what the baseline lists as rotated, until it is in the files again", () => {
    const repo = repository().force(leak(1)).force({ "leak.md": null });
    const [{ rule, path, fingerprint }] = repo.json("check", "--history").findings;
    repo.force({
      ".memfs-doctor.baseline.json": JSON.stringify({ version: 1, rotated: [{ rule, path, fingerprint }] }),
    });
    expect(repo.json("check", "--history")).toMatchObject({ findings: [], summary: { block: 0, baselined: 1 } });
    const other = head(repo.force(leak(2)));
    expect(commitsFound(repo)).toEqual([other]);
    expect(repo.force(leak(1)).json("check", "--history").summary).toMatchObject({ block: 2, baselined: 0 });
  });

  test("keeps to a memory in a subfolder", () => {
    const repo = repository({ ...under("memory/", { ...HEALTHY, ...leak(1) }), ...under("other/", leak(2)) });
    expect(repo.found("--history", "memory")).toEqual(["secret leak.md"]);
  });

  test.each(["text", "json", "sarif", "github"])("masks the secret and names the commit in %s", (format) => {
    const repo = repository().force(leak());
    const { output } = repo.doctor("check", "--history", "--format", format);
    expect(output).toContain(head(repo).slice(0, 7));
    expect(output).not.toContain(token().slice(8));
  });
});

describe("annotations and SARIF", () => {
  const ODD_NAME = "a, b: 100% [é].md";
  const urisOf = ({ runs }) => runs[0].results.map((each) => each.locations[0].physicalLocation.artifactLocation.uri);

  test("a healthy memory gives no annotation and no result", () => {
    const repo = repository();
    expect(documented(repo, "--format github")).toMatchObject({ status: 0, output: "" });
    expect(documented(repo, "--format sarif").status).toBe(0);
    expect(JSON.parse(repo.read("memory.sarif")).runs[0].results).toEqual([]);
  });

  test("an annotation has the level, the place and the rule", () => {
    const repo = repository({ ...HEALTHY, ...BROKEN_LINK, "notes/lost.md": note("lost") });
    expect(documented(repo, "--format github").stdout.trim().split("\n")).toEqual([
      expect.stringMatching(/^::error file=persona\.md,line=5,col=\d+,title=memfs-doctor broken-link::.*gone\.md/),
      expect.stringMatching(/^::warning file=notes\/lost\.md,line=1,col=1,title=memfs-doctor unindexed::/),
    ]);
  });

  test("a file's name or text cannot end an annotation or start a command", () => {
    const repo = repository({
      ...HEALTHY,
      [ODD_NAME]: "Bare.\n",
      "x\n::notice::y.md": "Bare.\n",
      "persona.md": note("persona", "[a](b%0A::notice::c.md) [d](<##[notice]e.md>) [f](g%1B[31m.md)"),
    });
    const { stdout } = repo.doctor("check", "--format", "github");
    expect(stdout).toContain("file=a%2C b%3A 100%25 [é].md,");
    expect(stdout).toContain("file=x%0A%3A%3Anotice%3A%3Ay.md,");
    expect(stdout).not.toContain("\x1b");
    for (const line of stdout.trim().split("\n"))
      expect(line).toMatch(/^::(error|warning) file=[^:,]+,line=\d+,col=\d+,title=/);
    // A runner reads commands in the other formats too.
    for (const format of ["text", "json", "sarif"]) {
      expect(repo.doctor("check", "--format", format).output).not.toMatch(/^\s*::|##\[|\x1b/m);
    }
  });

  test("paths start at the top of the repository, wherever the command runs", () => {
    const repo = repository(under("agent/memory/", { ...HEALTHY, ...BARE_NOTE }));
    for (const [place, dir] of [
      [repo, "agent/memory"],
      [repo.at("agent/memory"), "."],
      [folder(), repo.path("agent/memory")],
    ]) {
      expect(place.doctor("check", "--format", "github", dir).stdout).toContain("file=agent/memory/bare.md,");
      expect(urisOf(JSON.parse(place.doctor("check", "--format", "sarif", dir).stdout))).toEqual([
        "agent/memory/bare.md",
      ]);
      expect(place.found(dir)).toEqual(["frontmatter bare.md"]);
    }
  });

  test("a SARIF result points at its rule and its place, and holds no secret", () => {
    const repo = repository({ ...HEALTHY, ...leak(), [ODD_NAME]: "Bare.\n", "notes/lost.md": note("lost") });
    expect(documented(repo, "--format sarif").status).toBe(1);
    expect(repo.read("memory.sarif")).not.toContain(token().slice(8));
    const log = JSON.parse(repo.read("memory.sarif"));
    const [{ tool, results }] = log.runs;
    expect(log.version).toBe("2.1.0");
    expect(urisOf(log)).toEqual([encodeURIComponent(ODD_NAME), "leak.md", "notes/lost.md"]);
    expect(results.map(({ ruleIndex, ruleId, level }) => [tool.driver.rules[ruleIndex].id, ruleId, level])).toEqual([
      ["frontmatter", "frontmatter", "error"],
      ["secret", "secret", "error"],
      ["unindexed", "unindexed", "warning"],
    ]);
    expect(results[1].locations[0].physicalLocation.region).toEqual({
      startLine: 5,
      startColumn: 5,
      endLine: 5,
      endColumn: 45,
    });
    expect(results.map(({ partialFingerprints }) => partialFingerprints["memfsDoctor/v1"])).toEqual(
      repo.json("check").findings.map(({ fingerprint }) => fingerprint),
    );
  });

  test("SARIF describes the rules of the settings, and those in code", () => {
    const customRules = { "no-tea": { forbid: "Brewed" }, "no-milk": { forbid: "Milk", level: "warn" } };
    const repo = repository({ ...HEALTHY, ".memfs-doctor.json": JSON.stringify({ customRules }) });
    const code = folder({
      "rules.mjs": `export default [{ id: "mine", level: "warn", summary: "Mine holds.", *check() { yield { path: "human.md", message: "no", hint: "Yes" }; } }];`,
    });
    const [{ tool, results }] = JSON.parse(
      repo.doctor("check", "--format", "sarif", "--rules", code.path("rules.mjs")).stdout,
    ).runs;
    expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex])).toMatchObject([
      { id: "no-tea", shortDescription: { text: expect.stringContaining("Brewed") } },
      { id: "mine", shortDescription: { text: "Mine holds." } },
    ]);
    expect(tool.driver.rules.at(-1)).toMatchObject({ id: "no-milk", defaultConfiguration: { level: "warning" } });
  });

  test("what GitHub would not show goes to the log, and is counted", () => {
    const many = (make) => Object.fromEntries(Array.from({ length: 12 }, (_, index) => make(index)));
    const bare = many((index) => [`bare-${index}.md`, "Bare.\n"]);
    const lost = many((index) => [`notes/lost-${index}.md`, note("lost")]);
    const { stdout } = folder({ ...HEALTHY, ...bare, ...lost }).doctor(
      "check",
      "--format",
      "github",
      "--layout",
      "letta",
    );
    const counted = [/^::error/gm, /^::warning/gm, /^(block|warn) /gm].map((kind) => stdout.match(kind).length);
    expect(counted).toEqual([10, 10, 4]);
    expect(stdout).toMatch(/^::notice.*4 more findings/m);
  });

  test("SARIF keeps the 25,000 most severe results, and says how many it left out", () => {
    const [finding] = repository({ ...HEALTHY, ...BARE_NOTE }).json("check").findings;
    const resultOf = (findings, omitted) => ({ prefix: "", result: { findings, summary: { omitted } } });
    const warnings = Array(25_001).fill({ ...finding, level: "warn" });
    const [{ results, invocations }] = sarifLog([resultOf(warnings, 5), resultOf([finding], 0)]).runs;
    expect([results.length, results[0].level]).toEqual([25_000, "error"]);
    expect(invocations).toMatchObject([
      {
        executionSuccessful: true,
        toolExecutionNotifications: [{ message: { text: expect.stringContaining("7 more") } }],
      },
    ]);
  });
});

describe("a fleet", () => {
  function fleet(more = {}) {
    const top = folder({
      ...under("agents/b/", HEALTHY),
      ...under("agents/c/", { ...HEALTHY, ...BARE_NOTE }),
      ...more,
    });
    top.at("agents/c").git("init", "-q");
    return top;
  }
  const NO_MEMORY = { "agents/a/todo.txt": "Milk.\n" };

  test("gives an object for each folder, and fails if one fails", () => {
    const { status, stdout } = documented(fleet(), "agents/*");
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject([
      { dir: "agents/b", version: 1, layout: "letta", findings: [] },
      { dir: "agents/c", findings: [{ path: "bare.md" }], summary: { block: 1 } },
    ]);
  });

  test("goes on past a folder that cannot be checked, and exits 2", () => {
    const { status, stdout, stderr } = documented(fleet(NO_MEMORY), "agents/*");
    expect(status).toBe(2);
    expect(stderr).toContain("agents/a");
    expect(JSON.parse(stdout)).toMatchObject([
      { dir: "agents/a", version: 1, error: expect.any(String) },
      { summary: { block: 0 } },
      { summary: { block: 1 } },
    ]);
  });

  test("tells its memories apart in the other formats", () => {
    const top = fleet(NO_MEMORY);
    const output = (format) => top.doctor("check", "--format", format, "agents/a", "agents/b", "agents/c").stdout;
    expect(output("text")).toMatch(/agents\/b.*agents\/c.*bare\.md/s);
    expect(output("github")).toMatch(/^::error file=agents\/c\/bare\.md,.*\n::error title=.*agents\/a/);
    expect(JSON.parse(output("sarif")).runs).toMatchObject([
      { invocations: [{ executionSuccessful: false }], results: [{ ruleId: "frontmatter" }] },
    ]);
  });
});

describe("the documented pre-receive hook", () => {
  const HOOK = readFileSync(join(PROJECT, "docs/pre-receive"), "utf8");

  /** A server, and a clone with no hook of its own. Unless `empty`, the server had `files` before it had the hook. */
  function setUp({ files = HEALTHY, format = "sha1", hook = HOOK, empty = false } = {}) {
    const server = repository(null, "--bare", `--object-format=${format}`);
    const repo = onPath(repository(files, `--object-format=${format}`));
    repo.git("remote", "add", "origin", server.dir);
    if (!empty) repo.git("push", "-q", "origin", "main");
    server.write({ "hooks/pre-receive": hook });
    const push = (...refs) => repo.run("git", ["push", "origin", ...(refs.length > 0 ? refs : ["HEAD"])]);
    return { server, repo, push };
  }

  const accepted = ({ status, output }) => expect(status, output).toBe(0);
  function refused({ status, output }, reason) {
    expect(status, output).toBe(1);
    expect(output).toContain("pre-receive hook declined");
    expect(output).toMatch(reason);
    expect(output).not.toContain(token().slice(8));
  }

  test.each(["sha1", "sha256"])("guards a first push, an update, and a new and a deleted branch (%s)", (format) => {
    const { server, repo, push } = setUp({ format, empty: true, files: { ...HEALTHY, ...BARE_NOTE } });
    refused(push(), /bare\.md/);
    repo.force({ "bare.md": null });
    accepted(push());
    repo.force({ "more.md": note("more") });
    accepted(push());
    branch(repo, "side", BARE_NOTE);
    refused(push(), /bare\.md/);
    repo.force({ "bare.md": note("bare") });
    accepted(push());
    accepted(push(":side"));
    expect(server.git("for-each-ref", "--format=%(objectname)")).toBe(repo.git("rev-parse", "main"));
  });

  test("shows a broken link, and accepts it unless something else blocks", () => {
    const { repo, push } = setUp();
    repo.force({ ...BROKEN_LINK, ...BARE_NOTE });
    refused(push(), /bare\.md/);
    repo.force({ "bare.md": null });
    expect(push()).toMatchObject({ status: 0, stderr: expect.stringContaining("gone.md") });
  });

  test("holds old problems against no push", () => {
    const { repo, push } = setUp({ files: { ...HEALTHY, ...BARE_NOTE, ...leak() } });
    repo.append("leak.md", "More.\n").force();
    accepted(push());
    branch(repo, "side", { "more.md": note("more") });
    accepted(push());
  });

  test.each(["HEAD:main", "HEAD:refs/heads/new", "v1"])(
    "refuses a secret that came and went in a push of %s",
    (ref) => {
      const { repo, push } = setUp();
      const added = head(repo.force(leak()));
      repo.force({ "leak.md": null }).git("tag", "-am", "One", "v1");
      refused(push(ref), new RegExp(added.slice(0, 7)));
    },
  );

  test("judges a force push, and every ref of a push", () => {
    const { server, repo, push } = setUp();
    const before = head(server);
    repo.git("branch", "a-good-one");
    repo.write(leak()).git("add", "-A");
    repo.git("commit", "-q", "--amend", "--no-edit");
    refused(push("--force", "a-good-one", "main"), /leak\.md/);
    expect(server.git("for-each-ref", "--format=%(objectname)")).toBe(before);
  });

  test.each([
    [".memfs-doctor.json", LIFTED],
    [".memfs-doctor.baseline.json", { ".memfs-doctor.baseline.json": '{ "version": 1 }\n' }],
    [".memfs.config.json", { ".memfs.config.json": '{ "version": 1, "maxDepth": 9 }\n' }],
  ])("refuses a change to %s until the server's owner allows it", (_, files) => {
    const { server, repo, push } = setUp();
    repo.force(files).env.LETTA_MEMORY_CONSTRAINTS_UPDATE = "1";
    refused(push(), /settings/);
    refused(push("HEAD:refs/heads/new"), /settings/);
    refused(repo.run("git", ["-c", "memfs-doctor.allowSettings=true", "push", "origin", "main"]), /settings/);
    expect(documented(server, "allowSettings true").status).toBe(0);
    accepted(push());
  });

  test("does not let allowed settings carry a secret in the same push", () => {
    const { server, repo, push } = setUp();
    server.git("config", "memfs-doctor.allowSettings", "true");
    repo.force({ ...LIFTED, ...leak() }).force({ "leak.md": null });
    refused(push(), /leak\.md/);
  });

  test("refuses settings in a first push, and their removal", () => {
    const files = { ...HEALTHY, ...LIFTED };
    refused(setUp({ files, empty: true }).push(), /settings/);
    const { repo, push } = setUp({ files });
    repo.force({ ".memfs-doctor.json": null });
    refused(push(), /settings/);
  });

  test("lets a branch take over the default branch's settings", () => {
    const { server, repo, push } = setUp();
    accepted(push("main:side"));
    server.git("config", "memfs-doctor.allowSettings", "true");
    repo.force(LIFTED);
    accepted(push());
    server.git("config", "memfs-doctor.allowSettings", "false");
    accepted(push("main:side"));
  });

  test("guards a memory in a subfolder", () => {
    const { repo, push } = setUp({ files: under("memory/", HEALTHY), hook: HOOK.replace("memory=.", "memory=memory") });
    repo.force(BARE_NOTE);
    accepted(push());
    repo.force(under("memory/", BARE_NOTE));
    refused(push(), /bare\.md/);
    repo.force(under("memory/", { "bare.md": null, ...LIFTED }));
    refused(push(), /settings/);
  });

  test("refuses when the check cannot run", () => {
    const { repo, push } = setUp({ hook: HOOK.replaceAll("memfs-doctor check", "not-installed check") });
    repo.force();
    refused(push(), /not found/);
  });
});
