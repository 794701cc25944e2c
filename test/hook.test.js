import { chmodSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BIN, Folder, folder, guarded, HEALTHY, note, PROJECT, repository } from "./support/folder.js";
import { BAD, hookLog, logging, passed, refused } from "./support/hooks.js";
import { token } from "./support/random.js";

const GOOD = { "good.md": note("good") };
const LETTA_HOOK = '#!/usr/bin/env bash\n# Validate\n# Installed by Letta Code CLI\necho letta >> "$HOOK_LOG"\n';

/** A PATH with git and a shell, and no node. */
function pathWithoutNode() {
  const bin = folder();
  for (const name of ["git", "sh"]) symlinkSync(bin.sh(`command -v ${name}`).stdout.trim(), bin.path(name));
  return bin.dir;
}

describe("the hook judges what git will commit", () => {
  test("a good edit lands in silence, and a bad one is refused with its work intact", () => {
    const repo = guarded();
    expect(repo.commit(GOOD)).toMatchObject(passed);
    const refusal = repo.commit({ ...BAD, "persona.md": note("persona", token()) });
    expect(refusal).toMatchObject(refused("frontmatter"));
    expect(refusal.stderr).toContain("block secret:");
    expect(refusal.stderr).not.toContain(token());
    expect(repo.git("status", "--short")).toBe("A  bad.md\nM  persona.md");
  });

  test("a new error is printed once, and does not block", () => {
    const repo = guarded();
    expect(repo.commit({ "a.md": note("a", "[x](gone.md)") })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("error broken-link"),
    });
    expect(repo.commit({ "a.md": note("a", "Above.\n\n[x](gone.md)") })).toMatchObject(passed);
  });

  test("partial staging", () => {
    const repo = guarded();
    repo.write({ "a.md": note("a") }).git("add", "a.md");
    expect(repo.write({ "a.md": "Bad" }).run("git", ["commit", "-qm", "x"])).toMatchObject(passed);
    repo.git("add", "a.md");
    expect(repo.write({ "a.md": note("a", "New") }).run("git", ["commit", "-qm", "x"])).toMatchObject(
      refused("frontmatter"),
    );
    expect(repo.doctor("check", "--staged").status).toBe(1);
    expect(repo.doctor("check").status).toBe(0);
  });

  test.each([[["-a"]], [["--", "persona.md"]], [["-a", "--amend"]]])("commit %j", (args) => {
    const repo = guarded().write({ "persona.md": "Bad" });
    expect(repo.run("git", ["commit", "-qm", "x", ...args])).toMatchObject(refused("frontmatter"));
    expect(repo.write({ "persona.md": note("persona") }).run("git", ["commit", "-qm", "x", ...args])).toMatchObject(
      passed,
    );
  });

  test("what is staged but left out, or only marked with add -N, does not count", () => {
    const repo = guarded().write({ ...BAD, "later.md": "Bad" });
    repo.git("add", "bad.md");
    repo.git("add", "-N", "later.md");
    expect(
      repo.write({ "persona.md": note("persona") }).run("git", ["commit", "-qm", "x", "--", "persona.md"]),
    ).toMatchObject(passed);
    repo.git("rm", "-qf", "bad.md");
    repo.write(GOOD).git("add", "good.md");
    expect(repo.run("git", ["commit", "-qm", "x"])).toMatchObject(passed);
  });

  test("a first commit", () => {
    const repo = guarded(null);
    expect(repo.commit({ ...HEALTHY, ...BAD })).toMatchObject(refused("frontmatter"));
    expect(repo.commit({ "bad.md": null })).toMatchObject(passed);
  });

  test("memory in subfolders, beside files that are none of our business", () => {
    const inside = (prefix, files) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, text]));
    const repo = guarded({ ...inside("a b/[m]/", HEALTHY), ...inside("other/", HEALTHY) }, "a b/[m]");
    repo.doctor("install", "other");
    expect(repo.commit({ "README.md": token() })).toMatchObject(passed);
    expect(repo.commit(inside("other/", BAD))).toMatchObject(refused("frontmatter"));
    repo.doctor("uninstall", "other");
    expect(repo.commit()).toMatchObject(passed);
    expect(repo.write({ "a b/[m]/human.md": "Bad" }).at("a b").run("git", ["commit", "-qam", "x"])).toMatchObject(
      refused("frontmatter"),
    );
  });

  test("settings change only with approval, which an agent is not told of", () => {
    const repo = guarded();
    const refusal = repo.commit({ ".memfs.config.json": '{"version": 1}' });
    expect(refusal).toMatchObject(refused("config"));
    expect(refusal.stderr).not.toContain("LETTA_MEMORY");
    expect(repo.commit({}, { env: { LETTA_MEMORY_CONSTRAINTS_UPDATE: "1" } })).toMatchObject(passed);
  });

  test("it writes no index", () => {
    const repo = guarded().write(GOOD);
    repo.git("add", "-A");
    const before = statSync(repo.path(".git/index"));
    expect(repo.run(".git/memfs-doctor/hooks/pre-commit")).toMatchObject(passed);
    for (const command of ["check", "remind", "fix"]) repo.doctor(command);
    expect(statSync(repo.path(".git/index"))).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs });
  });
});

describe("it survives", () => {
  test("linked worktrees, and a move of the repository", () => {
    const repo = guarded();
    const moved = new Folder(`${repo.dir} moved`);
    const worktreeOf = (main) => {
      const linked = folder();
      main.git("worktree", "add", "-q", "--detach", linked.dir);
      return linked;
    };
    expect(worktreeOf(repo).commit(BAD)).toMatchObject(refused("frontmatter"));
    renameSync(repo.dir, moved.dir);
    expect(moved.doctor().stdout).toContain("since the repository moved");
    expect(worktreeOf(moved).commit(BAD)).toMatchObject(refused("frontmatter"));
    expect(moved.commit(BAD)).toMatchObject(refused("frontmatter"));
  });

  test("a move of the work tree away from its git directory", () => {
    const repo = repository(HEALTHY, `--separate-git-dir=${folder().path("git")}`);
    const moved = folder().at("deeper");
    repo.doctor("install");
    renameSync(repo.dir, moved.dir);
    expect(moved.commit(BAD)).toMatchObject(refused("frontmatter"));
  });

  test("no node on PATH, a Node that was replaced, and NODE_OPTIONS", () => {
    const [repo, PATH] = [repository(), pathWithoutNode()];
    // Node resolves a link to itself, and a copy may lack its shared libraries; so it is told where it lives.
    const old = folder({ node: `-> ${process.execPath}`, "home.cjs": 'process.execPath = __dirname + "/node";' });
    const oldNode = old.path("node");
    expect(repo.run(oldNode, ["-r", old.path("home.cjs"), BIN, "install"], { env: { PATH } }).status).toBe(0);
    expect(repo.commit(GOOD, { env: { PATH, NODE_OPTIONS: "--require nothing" } })).toMatchObject(passed);
    rmSync(oldNode);
    expect(repo.commit({ "more.md": note("more") })).toMatchObject(passed);
    expect(repo.commit({ "last.md": note("last") }, { env: { PATH } })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^memfs-doctor: commit refused.*\n$/),
    });
  });

  test("damage to its compiled code", () => {
    const repo = guarded();
    repo.commit(GOOD);
    const cache = readFileSync(repo.path(".git/memfs-doctor/hook.cjs.commit-msg.code-cache"));
    expect(
      repo.commit({
        ".git/memfs-doctor/hook.cjs.commit-msg.code-cache": cache.fill(7, 500, 50_000),
        "a.md": note("a"),
      }),
    ).toMatchObject(passed);
    expect(repo.commit(BAD)).toMatchObject(refused("frontmatter"));
  });

  test.each([null, "", "not ( JavaScript"])("nothing: with its program as %j, it refuses in one line", (content) => {
    const repo = guarded().write({ ".git/memfs-doctor/hook.cjs": content });
    expect(repo.commit(GOOD)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^memfs-doctor: commit refused.*\n$/),
    });
    repo.doctor("install");
    expect(repo.commit()).toMatchObject(passed);
  });
});

describe("other hooks", () => {
  test("keep running, once, also those added later", () => {
    const repo = repository().write({
      ".git/hooks/pre-commit": logging("pre"),
      ".git/hooks/commit-msg": logging("msg"),
    });
    const ran = hookLog(repo);
    repo.doctor("install");
    repo.write({ ".git/hooks/post-commit": logging("post") });
    expect(repo.commit(GOOD)).toMatchObject(passed);
    expect(ran()).toEqual(["pre", "msg", "post"]);
  });

  test("can still refuse, and what they stage is judged", () => {
    const repo = guarded().write({ ".git/hooks/pre-commit": "#!/bin/sh\nexit 3\n" });
    expect(repo.commit(GOOD).status).toBe(1);
    expect(repo.commit({ ".git/hooks/pre-commit": "#!/bin/sh\necho Bad > bad.md && git add bad.md\n" })).toMatchObject(
      refused("frontmatter"),
    );
  });

  test("run on a push into the repository", () => {
    const repo = repository().write({ ".git/hooks/post-receive": logging("received") });
    const ran = hookLog(repo);
    repo.doctor("install");
    repo.git("push", "-q", repo.dir, "HEAD:refs/heads/copy");
    expect(ran()).toEqual(["received"]);
  });

  test.each([
    [[], "replaces Letta's", []],
    [["--keep-letta-hook"], "runs after it", ["letta"]],
  ])("Letta's check, with %j", (flags, notice, expected) => {
    const repo = repository().write({ ".git/hooks/pre-commit": LETTA_HOOK });
    const ran = hookLog(repo);
    expect(repo.doctor("install", ...flags).stdout).toContain(notice);
    expect(repo.commit({ ...GOOD, ".git/hooks/pre-commit": LETTA_HOOK })).toMatchObject(passed);
    expect(ran()).toEqual(expected);
  });

  test.each(["--local", "--global"])("under a %s core.hooksPath", (scope) => {
    const [repo, hooks] = [repository(), folder({ "pre-commit": logging("theirs") })];
    const ran = hookLog(repo);
    repo.env.GIT_CONFIG_GLOBAL = folder({ config: "[user]\nname = A\nemail = a@example.com\n" }).path("config");
    repo.git("config", scope, "core.hooksPath", hooks.dir);
    const config = repo.read(".git/config");
    repo.doctor("install");
    repo.doctor("install");
    expect(repo.commit(BAD)).toMatchObject(refused("frontmatter"));
    expect(ran()).toEqual(["theirs"]);
    repo.doctor("uninstall");
    expect(repo.read(".git/config")).toBe(config);
  });

  test.each([logging("theirs"), `${logging("theirs")}exit 0`, null])("with husky and the hook %j", (script) => {
    const repo = repository().write({ ".husky/pre-commit": script });
    const ran = hookLog(repo);
    repo.run(process.execPath, [`${PROJECT}/node_modules/husky/bin.js`]);
    repo.doctor("install");
    expect(repo.doctor("install").stdout).toContain("already");
    expect(repo.git("config", "core.hooksPath")).toBe(".husky/_");
    expect(repo.commit(GOOD).status).toBe(0);
    expect(ran()).toEqual(script ? ["theirs"] : []);
    expect(repo.commit(BAD)).toMatchObject({ status: 1, output: expect.stringContaining("block frontmatter") });
    repo.doctor("uninstall");
    expect(repo.files()[".husky/pre-commit"] ?? null).toBe(script);
  });
});

describe("install", () => {
  const gitFiles = (repo) => repo.sh("cd .git && find . -type f | sort | xargs cksum").stdout;

  test("twice changes nothing, and uninstall restores what was there", () => {
    const repo = repository().write({ ".git/hooks/pre-commit": logging("theirs") });
    const before = gitFiles(repo);
    repo.doctor("install");
    const installed = gitFiles(repo);
    expect(repo.doctor("install").stdout).toContain("already installed");
    expect(gitFiles(repo)).toBe(installed);
    expect(repo.doctor("uninstall").status).toBe(0);
    expect(gitFiles(repo)).toBe(before);
  });

  test("refuses a folder that is no repository, or no memory", () => {
    expect(folder(HEALTHY).doctor("install")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("git repository"),
    });
    expect(repository({ "README.md": "A project" }).doctor("install")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--layout"),
    });
    expect(guarded({ "README.md": "Notes" }, "--layout", "plain").commit({ "a.md": token() })).toMatchObject(
      refused("secret"),
    );
  });

  test("with --layout, sets it for every command, so that they agree with the hook", () => {
    expect(guarded(HEALTHY, "--layout", "plain").write(BAD).json("check")).toMatchObject({
      layout: "plain",
      findings: [],
    });
  });

  test("again takes up a global core.hooksPath that was set since", () => {
    const repo = guarded();
    const ran = hookLog(repo);
    const config = `[user]\nname = A\nemail = a@example.com\n[core]\nhooksPath = ${folder({ "commit-msg": logging("global") }).dir}\n`;
    repo.env.GIT_CONFIG_GLOBAL = folder({ config }).path("config");
    expect(repo.doctor().stdout).toContain("core.hooksPath has changed");
    repo.doctor("install");
    repo.commit(GOOD);
    expect(ran()).toEqual(["global"]);
  });

  test("reads version 1 of its record, and leaves a newer one alone", () => {
    const record = { version: 1, prefixes: [""], keepLettaHook: false, previousHooksPath: "mine", userHooks: "mine" };
    const repo = guarded().write({ ".git/memfs-doctor/install.json": JSON.stringify({ ...record, version: 2 }) });
    expect(repo.doctor("uninstall")).toMatchObject({ status: 2, stderr: expect.stringContaining("newer") });
    repo.write({ ".git/memfs-doctor/install.json": JSON.stringify(record) }).doctor("uninstall");
    expect(repo.git("config", "core.hooksPath")).toBe("mine");
  });

  test("is seen not to be live once git would not run it", () => {
    const repo = guarded();
    expect(repo.doctor().stdout).toMatch(/Hook +live/);
    chmodSync(repo.path(".git/memfs-doctor/hooks/pre-commit"), 0o644);
    expect(repo.doctor().stdout).toMatch(/Hook +not live/);
    repo.doctor("install");
    repo.git("config", "core.hooksPath", "elsewhere");
    expect(repo.doctor().stdout).toMatch(/Hook +not live: core.hooksPath/);
  });
});

describe("git as people have it", () => {
  test("with core.autocrlf, CRLF that git will convert is no finding", () => {
    const repo = guarded();
    const crlf = { "a.md": note("a", "x\n".repeat(9000)).replaceAll("\n", "\r\n") };
    expect(repo.write(crlf).found()).toEqual(["encoding a.md", "file-size a.md"]);
    repo.git("config", "core.autocrlf", "true");
    expect(repo.found()).toEqual([]);
    expect(repo.commit().status).toBe(0);
    expect(repo.found("--no-cache")).toEqual([]);
  });

  test.each([
    ["core.quotepath", "true"],
    ["diff.renames", "copies"],
    ["diff.relative", "true"],
    ["status.showUntrackedFiles", "no"],
    ["color.ui", "always"],
    ["core.abbrev", "4"],
  ])("%s = %s", (key, value) => {
    const repo = guarded();
    repo.git("config", key, value);
    repo.write({ "notes/tea.md": null, 'notes/茶 "é".md': HEALTHY["notes/tea.md"], "é.md": "Bad" });
    const expected = ["frontmatter é.md", "broken-link notes/MEMORY.md", 'unindexed notes/茶 "é".md'];
    expect(repo.found()).toEqual(expected);
    expect(repo.commit()).toMatchObject(refused("frontmatter"));
    expect(repo.found("--staged")).toEqual(expected);
  });

  test("SHA-256 object ids", () => {
    const repo = repository(null, "--object-format=sha256");
    repo.doctor("install");
    expect(repo.commit(HEALTHY)).toMatchObject(passed);
    expect(repo.commit({ "a.md": note("a", token()) })).toMatchObject(refused("secret"));
    expect(repo.force().found("--history")).toEqual(["secret a.md"]);
  });

  test.each(["--depth=1", "--filter=blob:none"])("a sparse clone with %s", (option) => {
    const [origin, clone] = [repository().force(GOOD), folder()];
    origin.git("config", "uploadpack.allowFilter", "true");
    clone.git("clone", "-q", option, "--sparse", `file://${origin.dir}`, ".");
    clone.doctor("install");
    expect(clone.has("notes")).toBe(false);
    expect(clone.found("--no-cache")).toEqual([]);
    expect(clone.commit({ "a.md": note("a", "[t](notes/tea.md#green)") })).toMatchObject(passed);
    expect(clone.commit(BAD)).toMatchObject(refused("frontmatter"));
  });

  test("what git ignores is skipped, and an ignored folder is a folder without git", () => {
    const repo = repository({ ...HEALTHY, ".gitignore": "scratch/\n" }).write({ "scratch/MEMORY.md": token() });
    expect(repo.found()).toEqual([]);
    expect(repo.found("scratch")).toEqual(["secret MEMORY.md"]);
  });

  test("a git that warns on stderr, and no git at all", () => {
    const repo = guarded();
    const real = repo.sh("command -v git").stdout.trim();
    const PATH = folder({ git: `#!/bin/sh\necho 'warning: unable to access something' >&2\nexec ${real} "$@"\n` }).dir;
    expect(repo.write(BAD).run(process.execPath, [BIN, "check"], { env: { PATH } })).toMatchObject({
      status: 1,
      stderr: "",
    });
    const none = { env: { PATH: folder().dir } };
    expect(repo.run(process.execPath, [BIN, "check"], none)).toMatchObject({
      status: 2,
      stderr: "memfs-doctor: git is not installed, or is not on PATH\n",
    });
    expect(folder(HEALTHY).run(process.execPath, [BIN, "check"], none).status).toBe(0);
  });

  test("no program that the repository's config names is run", () => {
    const repo = repository().write({ ".git/monitor": "#!/bin/sh\ntouch ran\n" });
    repo.git("config", "core.fsmonitor", repo.path(".git/monitor"));
    for (const command of ["check", "remind"]) repo.doctor(command);
    expect(repo.has("ran")).toBe(false);
  });
});
