import { describe, expect, test } from "vitest";
import { folder, guarded, HEALTHY, note, PROJECT, repository } from "./support/folder.js";
import { BAD, hookLog, passed, refused, withRemote } from "./support/hooks.js";
import { token } from "./support/random.js";

const LEAK = { "leak.md": note("leak", `Deploy on Fridays.\nUse ${token()}`) };
const CLEAN = { "leak.md": note("leak", "Deploy on Fridays.\nUse $TOKEN") };
const APPROVED = { env: { LETTA_MEMORY_CONSTRAINTS_UPDATE: "1" } };
const settings = (values) => ({ ".memfs-doctor.json": JSON.stringify(values) });
const editor = (script) => ({ env: { GIT_EDITOR: folder({ edit: `#!/bin/sh\n${script}\n` }).path("edit") } });

describe("a merge", () => {
  /** On main, with a branch to merge. Neither side's commit went through the hook. */
  function diverged(theirs, ours = { "ours.md": note("ours") }, repo = guarded()) {
    repo.git("switch", "-qc", "side");
    repo.force(theirs).git("switch", "-q", "main");
    return repo.force(ours);
  }
  const merge = (repo, options, edit = "--no-edit") => repo.run("git", ["merge", "-q", edit, "side"], options);

  test.each([
    ["without an editor", undefined, "--no-edit"],
    ["with one", editor("true"), "--edit"],
  ])("is refused for a secret that is new to this side, %s", (_, options, edit) => {
    const repo = diverged(LEAK);
    const refusal = merge(repo, options, edit);
    expect(refusal).toMatchObject(refused("secret"));
    expect(refusal.output).not.toContain(token());
    expect(repo.found("--staged")).toEqual(["secret leak.md"]);
    expect(repo.commit(CLEAN)).toMatchObject(passed);
    expect(repo.git("rev-list", "--merges", "--count", "HEAD")).toBe("1");
  });

  test("cannot bring the settings that would let its secret pass", () => {
    expect(merge(diverged({ ...LEAK, ...settings({ rules: { secret: "off" } }) }))).toMatchObject(refused("secret"));
  });

  test("passes with what a parent had: old problems, settings and protected files", () => {
    const repo = guarded({ ...HEALTHY, ...settings({ readOnly: ["persona.md"] }) });
    const theirs = { ...BAD, "persona.md": note("persona", "New."), ...settings({ readOnly: ["p*.md"] }) };
    expect(merge(diverged(theirs, LEAK, repo))).toMatchObject(passed);
  });

  test("is refused for what neither parent had", () => {
    expect(merge(diverged({ "Tea.md": note("a") }, { "tea.md": note("b") }))).toMatchObject(refused("name-collision"));
  });

  test("with conflicts answers for its resolution, and not for the other side", () => {
    const repo = diverged(
      { ...BAD, "persona.md": note("persona", "Bold.") },
      { "persona.md": note("persona", "Shy.") },
    );
    merge(repo);
    expect(repo.commit()).toMatchObject(refused("conflict-markers"));
    const resolved = { "persona.md": note("persona", "Both.") };
    expect(repo.commit({ ...resolved, ...settings({}) })).toMatchObject(refused("config"));
    expect(repo.commit({ ".memfs-doctor.json": null }).status).toBe(0);
  });

  test("is judged in a linked worktree", () => {
    const [repo, linked] = [diverged(LEAK), folder()];
    repo.git("worktree", "add", "-q", "--detach", linked.dir);
    expect(merge(linked)).toMatchObject(refused("secret"));
  });
});

describe("a commit message", () => {
  const commit = (repo, args, options) => repo.run("git", ["commit", "-q", ...args], options);

  function staged(repo = guarded(), files = { "a.md": note("a") }) {
    repo.write(files).git("add", "-A");
    return repo;
  }

  test.each([[["-m", `Add ${token()}`]], [["-m", "Add", "-m", `# ${token()}`]], [["--amend", "-m", token()]]])(
    "with a secret is refused: %#",
    (args) => {
      const refusal = commit(args[0] === "--amend" ? guarded() : staged(), args);
      expect(refusal).toMatchObject({ status: 1, stderr: expect.stringContaining("another message") });
      expect(refusal.output).not.toContain(token());
    },
  );

  test("from an editor is judged as git will keep it, and the files before the editor opens", () => {
    expect(commit(staged(), [], editor(`echo "Add ${token()}" > "$1"`))).toMatchObject(refused("secret"));
    const removal = staged(guarded({ ...HEALTHY, ...LEAK }), CLEAN);
    expect(commit(removal, ["--verbose", "-em", "Remove a token"], editor("true"))).toMatchObject(passed);
    const repo = staged(guarded(), BAD);
    expect(commit(repo, [], editor("touch opened"))).toMatchObject(refused("frontmatter"));
    expect(repo.has("opened")).toBe(false);
  });

  test("may not name the password that its commit removes", () => {
    const password = ["Zq7", "vLp2", "xw9K"].join("");
    const repo = staged(guarded({ ...HEALTHY, "db.md": note("db", `The password is ${password}`) }), { "db.md": null });
    expect(commit(repo, ["-m", `Forget ${password}`])).toMatchObject(refused("secret"));
  });

  test("costs no second start of Node", () => {
    const repo = guarded();
    const ran = hookLog(repo);
    const start = ".git/memfs-doctor/start.cjs";
    repo.write({ [start]: `require("fs").appendFileSync(process.env.HOOK_LOG, "node\\n");${repo.read(start)}` });
    expect(repo.commit(BAD)).toMatchObject(refused("frontmatter"));
    expect(ran()).toEqual(["node"]);
  });
});

describe("a push", () => {
  function published(repo = guarded()) {
    const remote = withRemote(repo);
    repo.git("push", "-q", "origin", "main");
    return { repo, remote };
  }
  const push = (repo, ref = "main", options) => repo.run("git", ["push", "-q", "origin", ref], options);

  /** Does as the refusal says, from another folder, and pushes again. */
  function followSteps(repo, remote, ref) {
    const refusal = push(repo, ref);
    expect(refusal).toMatchObject(refused("secret"));
    expect(refusal.output).not.toContain(token());
    for (const [, step] of refusal.stderr.matchAll(/^\d\. (.*)/gm)) {
      if (step.startsWith("Run: ")) expect(folder().sh(step.slice(5))).toMatchObject({ status: 0 });
      else if (step.includes("out of leak.md")) repo.write(CLEAN);
    }
    expect(push(repo, ref)).toMatchObject(passed);
    expect(remote.sh("git cat-file --batch-all-objects --batch").stdout).not.toContain(token());
    return remote.git("ls-tree", "--name-only", ref ?? "main").split("\n");
  }

  test("with a secret is refused, and the steps take it out and keep the rest", () => {
    const { repo, remote } = published();
    const earlier = repo.force({ "before.md": note("a") }).git("rev-parse", "HEAD");
    repo.force(LEAK).force({ "after.md": note("b") });
    expect(followSteps(repo, remote)).toEqual(expect.arrayContaining(["before.md", "leak.md", "after.md"]));
    expect(remote.git("rev-parse", "main^")).toBe(earlier);
    expect(remote.git("show", "main:leak.md")).toContain("Deploy on Fridays.");
  });

  test("also if it came and went, or is in a message", () => {
    const { repo, remote } = published();
    repo.force(LEAK).force({ "leak.md": null });
    followSteps(repo, remote);
    repo.git("commit", "-qn", "--allow-empty", "-m", token());
    expect(followSteps(repo.force({ "after.md": note("b") }), remote)).toContain("after.md");
  });

  test("also if it is in the message of a tag, on a commit that the remote has", () => {
    const { repo, remote } = published();
    repo.git("tag", "-m", "Nothing to hide", "v0");
    repo.git("tag", "-m", `Release\n\nUse ${token()}`, "v1");
    expect(push(repo, "v0")).toMatchObject(passed);
    expect(repo.run("git", ["push", "--follow-tags", "origin", "main"])).toMatchObject(refused("secret"));
    followSteps(repo, remote, "v1");
    expect(remote.git("rev-parse", "v1^{}")).toBe(repo.git("rev-parse", "HEAD"));
  });

  test("also from the very first commit", () => {
    const repo = guarded({ ...HEALTHY, ...LEAK }).force({ "after.md": note("b") });
    expect(followSteps(repo, withRemote(repo))).toContain("after.md");
  });

  test("also after a merge of what the remote has gained", () => {
    const { repo, remote } = published();
    repo.force({ "theirs.md": note("a") }).git("push", "-q", "origin", "main");
    repo.git("reset", "-q", "--hard", "HEAD^");
    repo.force(LEAK).git("merge", "-q", "--no-edit", "origin/main");
    expect(followSteps(repo, remote)).toContain("theirs.md");
  });

  test.each([
    ["branch", ["branch", "other"]],
    ["tag", ["tag", "other"]],
  ])("also on a %s that is not checked out", (_, command) => {
    const { repo, remote } = published();
    repo.force(LEAK).git(...command);
    repo.git("reset", "-q", "--hard", "HEAD^");
    expect(followSteps(repo, remote, "other")).toContain("leak.md");
  });

  test("passes with a secret that the remote has already, and with other problems", () => {
    const { repo } = published(repository({ ...HEALTHY, ...LEAK }));
    repo.doctor("install");
    repo.force({ ...BAD, "leak.md": null, "moved.md": `${LEAK["leak.md"]}More.\n` });
    for (const ref of ["main:new", "main", "main", ":new"]) expect(push(repo, ref)).toMatchObject(passed);
  });

  test("goes by new settings only if the person approved them", () => {
    const files = { ...LEAK, ...settings({ notSecrets: [token()] }) };
    const [approved, forced] = [published().repo, published().repo.force(files)];
    expect(approved.commit(files, APPROVED).status).toBe(0);
    expect(push(approved)).toMatchObject(passed);
    expect(push(forced)).toMatchObject(refused("secret"));
    expect(push(forced, "main", APPROVED)).toMatchObject(passed);
  });

  test("of a larger repository answers only for the memory", () => {
    const files = Object.fromEntries(Object.entries(HEALTHY).map(([path, text]) => [`memory/${path}`, text]));
    const { repo } = published(guarded(files, "memory"));
    expect(push(repo.force(LEAK))).toMatchObject(passed);
    expect(push(repo.force({ "memory/leak.md": LEAK["leak.md"] }))).toMatchObject(refused("secret"));
  });

  test.each([".git/hooks", ".husky"])("still gives its input to your own hook in %s", (hooks) => {
    const repo = repository().write({ [`${hooks}/pre-push`]: '#!/bin/sh\ncut -d" " -f1 >> "$HOOK_LOG"\n' });
    const ran = hookLog(repo);
    if (hooks === ".husky") repo.run(process.execPath, [`${PROJECT}/node_modules/husky/bin.js`]);
    repo.doctor("install");
    published(repo);
    expect(ran()).toEqual(["refs/heads/main"]);
    expect(repo.run("git", ["commit", "--allow-empty", "-m", token()])).toMatchObject(refused("secret"));
    expect(push(repo.force(LEAK))).toMatchObject(refused("secret"));
  });
});
