// What each earlier release stored must open, and its hooks must upgrade. The releases are built from this repository.
import { describe, expect, test } from "vitest";
import { notes, prose } from "../journal/support.js";
import { folder, note, PROJECT, repository, settings } from "../support/folder.js";
import { person } from "../support/home.js";
import { token } from "../support/random.js";

const RELEASES = { "0.1.0": "dbf71f3", "0.2.0": "7e575b9" };

function built(commit) {
  const source = folder();
  const { status, output } = source.sh(
    `git -C "$PROJECT" archive ${commit} | tar x && HUSKY=0 npm ci && npm run build`,
    {
      env: { PROJECT },
    },
  );
  if (status !== 0) throw new Error(output);
  return (place, args, options) => place.run(process.execPath, [source.path("bin/memfs-doctor.cjs"), ...args], options);
}

describe.each(Object.entries(RELEASES))("after %s", (version, commit) => {
  const old = built(commit);

  test("its git hook and settings keep working, and install replaces the hook", () => {
    const repo = repository().force({ ...settings({ ignore: ["old/**"] }), "old/a.md": "No frontmatter.\n" });
    expect(old(repo, ["install"]).status).toBe(0);
    expect(repo.found()).toEqual([]);
    for (const round of [1, 2]) {
      expect(repo.commit({ "a.md": note("a", token(round)) }).output).toContain("GitHub token");
      expect(repo.commit({ "a.md": note("a", `Round ${round}.`) }).status).toBe(0);
      if (round === 1) expect(repo.doctor("install").status).toBe(0);
    }
    expect(repo.doctor().stdout).toMatch(/hook +live/i);
    expect(repo.doctor("uninstall").status).toBe(0);
    expect(repo.has(".git/memfs-doctor")).toBe(false);
  });

  test("its entries in a harness upgrade in place", () => {
    const { home, project, claudeMemory, call } = person();
    claudeMemory.write(notes());
    expect(old(project, ["install", "--harness", "claude", claudeMemory.dir]).status).toBe(0);
    call("claude", "UserPromptSubmit");
    expect(project.doctor("install", "--harness", "claude", claudeMemory.dir).status).toBe(0);
    expect(JSON.parse(home.read(".claude/settings.json")).hooks.Stop).toHaveLength(1);
    call("claude", "UserPromptSubmit");
    claudeMemory.append("n1.md", `Use ${token()}.\n`);
    expect(JSON.stringify(call("claude", "Stop"))).toContain("n1.md");
    expect(claudeMemory.doctor().stdout).toMatch(/Guard +Claude Code: live/);
  });

  // The first release had neither.
  if (version === "0.1.0") return;

  test("its journal and baseline open whole, and its hooks can go on writing", () => {
    const files = { ...notes(), "a.md": `${prose(30)}[Gone](gone.md)\n`, "key.md": `Use ${token()}.\n${prose(31)}` };
    const memory = folder({ ...files, ...settings({ layout: "claude" }) });
    old(memory, ["remind", "."]);
    old(memory.write({ "n1.md": null, "key.md": null }), ["remind", "."]);
    const [lost] = JSON.parse(old(memory, ["log", "--format", "json"]).stdout).entries;
    expect(old(memory, ["baseline"]).status).toBe(0);
    expect(memory.json("check").summary).toMatchObject({ error: 0, warn: 0 });

    memory.write({ "n2.md": null }).doctor("remind", ".");
    old(memory.write({ "n3.md": null }), ["remind", "."]);
    for (const path of ["n2.md", "n3.md"]) memory.doctor("restore", "--path", path);
    memory.doctor("restore", "--from", lost.id);
    expect(memory.files()).toMatchObject({ ...files, "key.md": `Use [********].\n${prose(31)}` });
  });
});
