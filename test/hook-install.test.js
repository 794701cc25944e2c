import { readdirSync, readFileSync, renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findRepository } from "../src/git/repository.js";
import { hookStatus } from "../src/install/hook-status.js";
import { BIN, folder, guarded, HEALTHY, note, PROJECT, repository } from "./support/folder.js";
import { BAD, hookLog, logging, passed, refused, withRemote } from "./support/hooks.js";
import { token } from "./support/random.js";

const HOME = ".git/memfs-doctor";
const statusOf = (repo) => hookStatus(findRepository(repo.dir));
const emptyCommit = (repo) => repo.run("git", ["commit", "-q", "--allow-empty", "-m", "Update"]);

describe("a hook that is put in our folder", () => {
  test.each(["pre-commit", "commit-msg", "post-commit"])("%s keeps running after install and uninstall", (name) => {
    const repo = guarded().write({ [`${HOME}/hooks/${name}`]: logging("theirs") });
    const ran = hookLog(repo);
    expect(repo.doctor("install").stdout).toContain(`Your ${name} hook keeps running`);
    expect(repo.doctor("install").stdout).toContain("already installed");
    expect(emptyCommit(repo)).toMatchObject(passed);
    expect(ran()).toEqual(["theirs"]);
    expect(repo.commit(BAD)).toMatchObject(refused("frontmatter"));
    ran();
    repo.doctor("uninstall");
    expect(repo.commit()).toMatchObject(passed);
    expect([ran(), repo.has(HOME)]).toEqual([["theirs"], false]);
  });

  test("keeps its name, its helpers and its symlink's target, and ours that it pushed aside goes", () => {
    const repo = guarded({ ...HEALTHY, "scripts/after": logging("linked") });
    const ran = hookLog(repo);
    renameSync(repo.path(`${HOME}/hooks/pre-commit`), repo.path(`${HOME}/hooks/pre-commit.old`));
    repo.write({
      [`${HOME}/hooks/pre-commit`]: '#!/bin/sh\n. "$(dirname "$0")/helper.sh"\n',
      [`${HOME}/hooks/helper.sh`]: 'basename "$0" >> "$HOOK_LOG"\n',
      [`${HOME}/hooks/post-commit`]: "-> ../../../scripts/after",
    });
    for (const command of ["install", "uninstall"]) {
      repo.doctor(command);
      emptyCommit(repo);
      expect(ran()).toEqual(["pre-commit", "linked"]);
    }
    expect(repo.has(".git/hooks/pre-commit.old")).toBe(false);
  });

  test("runs beside one of the same name in .git/hooks, both with their input, and a mere copy runs once", () => {
    const reading = (name) => `#!/bin/sh\nread ref rest; echo ${name} $ref >> "$HOOK_LOG"\n`;
    const repo = guarded().write({
      [`${HOME}/hooks/pre-push`]: reading("new"),
      ".git/hooks/pre-push": reading("old"),
      [`${HOME}/hooks/post-commit`]: logging("copy"),
      ".git/hooks/post-commit": logging("copy"),
    });
    const ran = hookLog(repo);
    withRemote(repo);
    for (const command of ["install", "uninstall"]) {
      repo.doctor(command);
      emptyCommit(repo);
      repo.git("push", "-q", "origin", "main");
      expect(ran()).toEqual(["copy", "new refs/heads/main", "old refs/heads/main"]);
    }
  });

  test("or added to the end of ours, runs before and after", () => {
    const repo = guarded();
    const ran = hookLog(repo);
    repo.sh(`echo 'echo added >> "$HOOK_LOG"' >> "$(git rev-parse --git-path hooks)/pre-commit"`);
    expect(statusOf(repo)).toEqual({ live: true });
    for (const command of ["check", "install", "install", "uninstall"]) {
      repo.doctor(command);
      emptyCommit(repo);
      expect(ran()).toEqual(["added"]);
    }
  });

  test("or edited into ours, is kept", () => {
    const repo = guarded();
    const edited = repo.read(`${HOME}/hooks/pre-commit`).replace("check() {", "my-own-check\ncheck() {");
    repo.write({ [`${HOME}/hooks/pre-commit`]: edited });
    expect(statusOf(repo).live).toBe(false);
    expect(repo.doctor("install").stdout).toContain("had been edited");
    repo.doctor("uninstall");
    expect(repo.read(".git/hooks/pre-commit.edited")).toBe(edited);
  });
});

describe("the hook is not called live", () => {
  const record = (repo) => JSON.parse(repo.read(`${HOME}/install.json`));

  test.each([
    ["pre-commit is overwritten", () => ({ "hooks/pre-commit": "#!/bin/sh\n" }), "broken"],
    ["pre-push is deleted", () => ({ "hooks/pre-push": null }), "broken"],
    ["a library of the copy is missing", () => ({ "markdown-it.cjs": null }), "broken"],
    ["the copy is of another build", () => ({ "start.cjs": "// Another build\n", "stale.cjs": "" }), "outdated"],
    [
      "Node is gone",
      (repo) => ({ "install.json": JSON.stringify({ ...record(repo), nodes: ["/gone/node"] }) }),
      "broken",
    ],
  ])("when %s, until the next install", (_, damage, reason) => {
    const repo = guarded();
    repo.at(HOME).write(damage(repo));
    expect(statusOf(repo)).toMatchObject({ live: false, reason });
    repo.doctor("install");
    expect([statusOf(repo), repo.has(`${HOME}/stale.cjs`)]).toEqual([{ live: true }, false]);
  });

  test("when commit-msg is overwritten, and pre-commit then checks the files itself", () => {
    const repo = guarded().write({ [`${HOME}/hooks/commit-msg`]: "#!/bin/sh\n" });
    expect(statusOf(repo).note).toContain("commit-msg");
    expect(repo.commit(BAD)).toMatchObject(refused("frontmatter"));
  });

  test("when the memory's folder was renamed, which each commit says", () => {
    const repo = repository(null);
    repo.at("old").write(HEALTHY);
    repo.force().doctor("install", "old");
    repo.git("mv", "old", "new");
    const { stderr } = repo.run("git", ["commit", "-qm", "Rename"]);
    expect(stderr).toMatch(/^memfs-doctor: nothing was checked.*\n$/);
    expect(statusOf(repo.at("new"))).toMatchObject({ live: false, note: expect.stringContaining("old/") });
    expect(emptyCommit(repo).stderr).toContain("nothing was checked");
    expect(repo.doctor("install", "new").stdout).toContain("no longer guards old/");
    expect(repo.commit({ "new/bad.md": "Bad" })).toMatchObject(refused("frontmatter"));
  });
});

describe("install", () => {
  test("works from a shell that turns hooks off, as Gemini CLI's does", () => {
    const repo = repository().write({ ".git/hooks/post-commit": logging("theirs") });
    const ran = hookLog(repo);
    const env = {
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "core.hooksPath",
      GIT_CONFIG_VALUE_0: "",
      GIT_EDITOR: "true",
    };
    expect(repo.run(process.execPath, [BIN, "install"], { env })).toMatchObject(passed);
    emptyCommit(repo);
    expect(ran()).toEqual(["theirs"]);
    expect(repo.commit(BAD)).toMatchObject(refused("frontmatter"));
    expect(repo.run(process.execPath, [BIN, "uninstall"], { env })).toMatchObject(passed);
  });

  test("pins the layout, and refuses one that is only assumed", () => {
    const repo = guarded().force({ "persona.md": null, "SOUL.md": "Bare", "AGENTS.md": "Bare", "USER.md": "Bare" });
    expect(repo.json("check")).toMatchObject({ layout: "letta", assumed: false });
    const unknown = repository({ "MEMORY.md": "# Memory\n" });
    expect(unknown.doctor("install")).toMatchObject({ status: 2, stderr: expect.stringContaining("--layout") });
    expect(unknown.has(HOME)).toBe(false);
  });

  test("can be run by an installed copy", () => {
    const repo = repository();
    expect(repo.run(process.execPath, [guarded().path(`${HOME}/start.cjs`), "install"])).toMatchObject(passed);
    expect(statusOf(repo)).toEqual({ live: true });
  });
});

describe("what version 0.1 installed", () => {
  const SCRIPTS = `${PROJECT}/test/support/released-hook`;
  const CONFIG = `\thooksPath = ${HOME}/hooks\n[includeIf "gitdir:./worktrees/"]\n\tpath = memfs-doctor/absolute-path.config\n`;

  /** Its own scripts, record and config. Its program is stood in for. */
  function released() {
    const repo = repository().write({ ".git/hooks/post-commit": logging("theirs") });
    const config = repo.read(".git/config");
    repo
      .append(".git/config", CONFIG)
      .at(HOME)
      .write({
        ...Object.fromEntries(
          readdirSync(SCRIPTS).map((name) => [`hooks/${name}`, readFileSync(`${SCRIPTS}/${name}`, "utf8")]),
        ),
        "install.json": '{\n  "version": 1,\n  "prefixes": [\n    ""\n  ],\n  "keepLettaHook": false\n}\n',
        "absolute-path.config": `[core]\n\thooksPath = "${repo.path(HOME)}/hooks"\n`,
        "start.cjs": 'require("./runtime.cjs");\n',
        "runtime.cjs": "process.exitCode = 10;\n",
        "main.cjs": "// The other commands\n",
        "pre-commit.code-cache": "Old code",
      });
    return { repo, config, ran: hookLog(repo) };
  }

  test("is outdated, and upgrades without taking its scripts for yours", () => {
    const { repo, ran } = released();
    expect(statusOf(repo)).toMatchObject({ live: false, reason: "outdated" });
    expect(repo.doctor("install").status).toBe(0);
    expect([statusOf(repo), repo.has(`${HOME}/adopted`)]).toEqual([{ live: true }, false]);
    expect(repo.commit({ "a.md": note("a") })).toMatchObject(passed);
    expect(ran()).toEqual(["theirs"]);
    expect(repo.run("git", ["commit", "--allow-empty", "-m", token()])).toMatchObject(refused("secret"));
  });

  test.each([[["uninstall"]], [["install", "uninstall"]]])("is gone after %j, and your hooks stay", (commands) => {
    const { repo, config, ran } = released();
    repo.append(`${HOME}/hooks/pre-commit`, 'echo added >> "$HOOK_LOG"\n');
    for (const command of commands) repo.doctor(command);
    expect([repo.read(".git/config"), repo.has(HOME)]).toEqual([config, false]);
    expect(repo.commit(BAD)).toMatchObject(passed);
    expect(ran()).toEqual(["added", "theirs"]);
  });
});

describe("init on a folder that holds a memory", () => {
  const WORKSPACE = { "SOUL.md": "Be kind.\n", "AGENTS.md": "Read first.\n", "memory/2026-01-05.md": "Tea.\n" };

  test("commits it with its old problems, pins its layout and guards it", () => {
    const memory = folder({ ...HEALTHY, ...BAD });
    expect(memory.doctor("init", ".", "--layout", "letta").status).toBe(0);
    expect([memory.files(), memory.git("status", "--short")]).toEqual([{ ...HEALTHY, ...BAD }, ""]);
    expect(memory.json("check")).toMatchObject({ layout: "letta", assumed: false });
    expect(memory.commit({ "a.md": note("a", token()) })).toMatchObject(refused("secret"));
  });

  test("changes nothing while it holds a secret", () => {
    const memory = folder({ ...WORKSPACE, "USER.md": token() });
    const refusal = memory.doctor("init", ".");
    expect(refusal).toMatchObject({ ...refused("secret"), stdout: expect.stringContaining("redact") });
    expect([refusal.output.includes(token()), memory.has(".git")]).toEqual([false, false]);
    expect(memory.write({ "USER.md": "Ada" }).doctor("init", ".").status).toBe(0);
  });

  test("leaves out what git ignores, packages, litter, and what it could not search", () => {
    const kept = { ...WORKSPACE, ".gitignore": ".env\n" };
    const memory = folder({ ...kept, ".env": token(), "index.db": `\0${token()}`, "node_modules/a/b.js": token() });
    memory.write({ ".DS_Store": "", "USER.md~": "Ada" });
    expect(memory.doctor("init", ".")).toMatchObject({ status: 0, stdout: expect.stringContaining("index.db") });
    expect(memory.git("ls-files").split("\n")).toEqual(Object.keys(kept).sort());
  });

  test.each([
    ["is no memory", { "todo.txt": "Milk" }, "--layout"],
    ["has an assumed layout", { "MEMORY.md": "# Memory\n" }, "--layout"],
    ["belongs to its harness", { "memory_summary.md": "v1\n" }, "harness"],
  ])("refuses one that %s", (_, files, words) => {
    const memory = folder(files);
    expect(memory.doctor("init", ".")).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
    expect(memory.has(".git")).toBe(false);
  });
});
