import { existsSync, lstatSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { projectSlug } from "../src/harness/claude/slug.js";
import { check, health, move } from "../src/index.js";
import { Folder, folder, guarded, HEALTHY, note, repository } from "./support/folder.js";
import { interrupted } from "./support/interrupted.js";
import { token } from "./support/random.js";
import { claudeMemory, claudeNote } from "./support/views.js";

const OLD = {
  "MEMORY.md": "# Memory\n\n- [Tea](tea.md)\n- [Deploys](deploy.md)\n- [Team](team.md)\n",
  "tea.md": claudeNote("tea", "Sencha at 80 degrees. See [deploys](deploy.md)."),
  "deploy.md": claudeNote("deploy", "Releases go out on Fridays."),
  "team.md": claudeNote("team", "Four people."),
};

const NEW = {
  "MEMORY.md": "# Memory\r\n\r\n- [Deploys](deploy.md)\r\n- [Team](team.md)",
  "deploy.md": claudeNote("deploy", "Staging runs in Frankfurt."),
  "team.md": OLD["team.md"].replaceAll("\n", "\r\n"),
};

/** A project whose memory has a journal with one edit in it, and that was then renamed from shop to store. */
function renamedProject() {
  const { home, project, memory } = claudeMemory({ ...OLD, "tea.md": claudeNote("tea", "Rooibos with milk.") });
  memory.doctor("install", "--harness", "claude");
  memory.write(OLD).doctor("remind");
  renameSync(project.dir, home.path("store"));
  const store = home.at("store");
  return { home, project, memory, store, target: home.at(`.claude/projects/${projectSlug(store.dir)}/memory`) };
}

describe("a renamed project", () => {
  test("is offered the command, which brings its notes and their history", () => {
    const { home, memory, store, target } = renamedProject();
    expect(memory.doctor().stdout).toMatch(/^Verdict +Needs attention: its project's folder, .*shop, is gone/);
    const [line] = /memfs-doctor move .*/.exec(store.doctor().stdout);
    expect(store.sh(line)).toMatchObject({ status: 0, stdout: expect.stringContaining("Moved 4 notes") });
    expect([target.files(), existsSync(memory.dir)]).toEqual([OLD, false]);
    expect(store.doctor("log", "--patch").stdout).toContain("Rooibos");
    expect(store.doctor().stdout).toMatch(/^Verdict +Healthy/);
    expect(home.doctor().stdout).not.toMatch(/gone|shop/);
    expect(store.doctor("remind").stdout).toBe("");
  });

  test("merges with what the agent has saved since, and keeps both histories", () => {
    const { project, store, target } = renamedProject();
    target.write({ ...NEW, "deploy.md": claudeNote("deploy", "Staging runs in Dublin.") }).doctor("remind");
    target.write(NEW).doctor("remind");
    const preview = store.doctor("move", project.dir, "--to", ".", "--dry-run");
    expect([preview.stdout, target.files()]).toEqual([expect.stringContaining("+- [Tea](tea.md)"), NEW]);

    expect(store.doctor("move", project.dir, "--to", ".").stdout).toContain("this one is deploy-from-shop.md");
    expect(target.files()).toEqual({
      ...NEW,
      "MEMORY.md": `${NEW["MEMORY.md"]}\r\n- [Tea](tea.md)\r\n- [Deploys](deploy-from-shop.md)\r\n`,
      "tea.md": OLD["tea.md"].replace("deploy.md", "deploy-from-shop.md"),
      "deploy-from-shop.md": OLD["deploy.md"],
    });
    expect(store.doctor("log", "--patch").stdout).toMatch(/^(?=[\s\S]*Rooibos)(?=[\s\S]*Dublin)/);
    expect(store.doctor().stdout).toMatch(/^Verdict +Healthy/);
  });

  test("a link to a shared folder moves as a link", () => {
    const { home, memory, store, target } = renamedProject();
    renameSync(memory.dir, home.path("shared"));
    memory.at("..").write({ memory: `-> ${home.path("shared")}` });
    expect(store.doctor("move", memory.dir, "--to", ".").status).toBe(0);
    expect([lstatSync(target.dir).isSymbolicLink(), home.at("shared").files()]).toEqual([true, OLD]);
  });

  test("is told when its harness will not look in the new folder", () => {
    const { home, memory } = renamedProject();
    expect(home.doctor("move", memory.dir, "--to", "kept").stdout).toContain("Claude Code does not look");
  });
});

test("a repository moves whole, and its hook goes on working", () => {
  const [repo, to] = [guarded(), folder().at("a/b")];
  expect(move(repo.dir, { to: to.dir })).toMatchObject({ notes: 5, merged: false });
  expect([to.git("status", "--short"), existsSync(repo.dir)]).toEqual(["", false]);
  expect(to.commit({ "a.md": note("a", token()) }).output).toContain("commit refused");
});

test.runIf(existsSync("/dev/shm"))("to another disk, scripts stay executable and links stay links", () => {
  const from = folder({ ...HEALTHY, "skills/a/run.sh": "#!/bin/sh\n", latest: "-> human.md" });
  const [files, disk] = [from.files(), new Folder(mkdtempSync("/dev/shm/move-"))];
  move(from.dir, { to: disk.path("memory") });
  const to = disk.at("memory");
  expect([to.files(), statSync(to.path("skills/a/run.sh")).mode & 0o100, to.read("latest")]).toEqual([
    files,
    0o100,
    HEALTHY["human.md"],
  ]);
  rmSync(disk.dir, { recursive: true });
});

test("files of the prompt and daily notes are joined, and what cannot be merged is kept", () => {
  const workspace = (fact) => ({
    "SOUL.md": `Kind.\n\n${fact}\n`,
    "AGENTS.md": "Work.\n",
    "memory/2026-01-02.md": `- ${fact}\n`,
    "data.csv": fact,
  });
  const [from, to] = [folder({ ...workspace("Tea."), "a/b.bin": "\0" }), folder(workspace("Coffee."))];
  const { rest } = move(from.dir, { to: to.dir });
  expect(to.files()).toEqual({
    ...workspace("Coffee."),
    "SOUL.md": "Kind.\n\nCoffee.\n\nTea.\n",
    "memory/2026-01-02.md": "- Coffee.\n- Tea.\n",
    "a/b.bin": "\0",
  });
  expect(new Folder(rest).files()).toEqual({ "data.csv": "Tea." });
});

test.each([
  ["no target", () => undefined, "--to"],
  ["the same folder", (from) => from.dir, "already"],
  ["a folder inside it", (from) => from.path("notes/new"), "inside the other"],
  ["a file", () => folder({ a: "" }).path("a"), "not a folder"],
  ["a project, for a memory that belongs to none", () => folder({ "package.json": "{}" }).dir, "is a project"],
  ["another kind of memory", () => folder({ "SOUL.md": "", "AGENTS.md": "" }).dir, "cannot be merged"],
])("it refuses %s", (_, target, words) => {
  const from = folder(HEALTHY);
  expect(() => move(from.dir, { to: target(from) })).toThrow(words);
  expect(from.files()).toEqual(HEALTHY);
});

test("a kill at any point loses no note, and another run finishes the job", () => {
  let nth = 1;
  for (; ; nth += 3) {
    const home = folder();
    const [from, to] = [home.at("old").write(OLD), home.at("new").write(NEW)];
    const { status } = interrupted(home, nth, "kill", "move", "old", "--to", "new", "--layout", "claude");
    if (existsSync(from.dir)) move(from.dir, { to: to.dir, layout: "claude" });
    expect(Object.values(to.files()).join(), `call ${nth}`).toMatch(/^(?=.*Sencha)(?=.*Fridays)(?=.*Frankfurt)/s);
    expect(check(to.dir, { layout: "claude" }).findings, `call ${nth}`).toEqual([]);
    expect(health(to.dir, { layout: "claude" }).concerns.filter(({ kind }) => kind !== "harness")).toEqual([]);
    if (status === 0) break;
  }
  expect(nth).toBeGreaterThan(8);
});

test("it says that the commits of a larger repository stay behind, with their secrets", () => {
  const project = repository({ "a.js": "", "memory/MEMORY.md": token() }).force({ "memory/MEMORY.md": "Tea\n" });
  const { stdout } = project.doctor("move", "memory", "--to", folder().path("notes"), "--layout", "claude");
  expect(stdout).toContain(`Its commits stay in ${project.dir}, where git now sees the notes as deleted.`);
  const [, line] = /hold 1 secret, .* run: memfs-doctor (.*)/.exec(stdout);
  expect(project.doctor(...line.split(" ")).stdout).toContain("memory/MEMORY.md holds a GitHub token");
});
