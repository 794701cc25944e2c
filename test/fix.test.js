import { chmodSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { planRepairs } from "../src/edit/plan.js";
import { writePlan } from "../src/edit/write.js";
import { lint, workTree } from "../src/index.js";
import { WORK_TREE } from "../src/tree/capabilities.js";
import { openTree } from "../src/workspace/open.js";
import { damage, wordyMemory } from "./support/damage.js";
import { brief, repaired, treeOf } from "./support/engine.js";
import { folder, HEALTHY, note, repository } from "./support/folder.js";
import { interrupted } from "./support/interrupted.js";
import { seeded, token } from "./support/random.js";

const limits = (values) => ({ ".memfs.config.json": JSON.stringify({ version: 1, ...values }) });
const fixed = (path, text, options) => repaired({ ...HEALTHY, [path]: text }, options)[path];

test("on damaged memories, every word survives, what was fixable is gone, and a second run changes nothing", () => {
  const wordsIn = (files) =>
    new Set(Object.values(files).flatMap((each) => each.toString().replaceAll("\0", "").match(/w\d+/g) ?? []));
  let repairs = 0;
  for (let seed = 0; seed < 400; seed++) {
    const random = seeded(seed);
    const { files: head, words } = wordyMemory();
    const files = random.times(1 + random.below(6), () => 0).reduce((state) => damage(state, random, words), head);
    const options = { head: random.chance(0.5) ? head : undefined };
    const check = (state) =>
      lint(
        {
          ...treeOf(state),
          origin: { dir: "m", ...WORK_TREE.is({ head: options.head && treeOf(head), commitsLf: () => false }) },
        },
        undefined,
        {
          layout: "letta",
        },
      );
    const plan = planRepairs(
      openTree(
        {
          ...treeOf(files),
          origin: { dir: "m", ...WORK_TREE.is({ head: options.head && treeOf(head), commitsLf: () => false }) },
        },
        { layout: "letta" },
      ),
    );
    const after = Object.fromEntries(plan.repaired.paths.map((path) => [path, plan.repaired.document(path).bytes]));
    const [before, remaining] = [check(files), check(after)];
    const kept = wordsIn(after);
    // A link's old destination is the one text that a repair replaces.
    expect(
      [...wordsIn(files)].filter((word) => !kept.has(word)),
      `seed ${seed}`,
    ).toEqual([]);
    expect(
      remaining.findings.filter(({ fixable, level }) => fixable || level === "block"),
      `seed ${seed}`,
    ).toEqual([]);
    expect(brief(plan.remaining), `seed ${seed}`).toEqual(brief(remaining));
    expect(plan.fixed.length, `seed ${seed}`).toBe(before.summary.fixable);
    expect(remaining.summary.error, `seed ${seed}`).toBeLessThanOrEqual(before.summary.error);
    repairs += before.summary.fixable;
  }
  expect(repairs).toBeGreaterThan(600);
});

describe("frontmatter", () => {
  test.each([
    ["# Tea & more\n\nText", "---\nname: a\ndescription: Tea & more\n---\n\n# Tea & more\n\nText"],
    ["", "---\nname: a\ndescription: a\n---\n"],
    [
      "---\nname:  A \ntags:\n  - x\ndescription: |\n  b\n  c\n---\nText  \r\n",
      "---\nname:  A \ndescription: b c\n---\ntags:\n  - x\n\nText  \r\n",
    ],
    [
      "---\nname: a\ndescription: b\n\nOne.\n\nTwo.\n\n---\n",
      "---\nname: a\ndescription: b\n---\n\nOne.\n\nTwo.\n\n---\n",
    ],
    ["---\nname: a\ndescription: b\nLikes tea.\n- item\n", "---\nname: a\ndescription: b\n---\nLikes tea.\n- item\n"],
    ["---\nname: a\ndescription: b\n\nText\n", "---\nname: a\ndescription: b\n---\n\nText\n"],
    ["\ufeff---\r\nname: a\r\ndescription: b\r\n---\r\nText\r\n", "---\nname: a\ndescription: b\n---\nText\n"],
    ["---\n\nA rule.\n\n---\n", "---\nname: a\ndescription: A rule.\n---\n\n---\n\nA rule.\n\n---\n"],
  ])("%j", (text, expected) => expect(fixed("a.md", text)).toBe(expected));

  test("comes back from the last commit", () => {
    expect(fixed("human.md", "New text\n", { head: HEALTHY })).toBe(note("human", "\nNew text"));
  });

  test("never copies a secret, and never redacts one", () => {
    expect(fixed("a.md", `Key ${token()}\n`)).toBe(`---\nname: a\ndescription: a\n---\n\nKey ${token()}\n`);
  });

  test("in v1, gains only a description, and a read_only file is left alone", () => {
    const frozen = "---\nread_only: true\n---\n";
    expect(
      repaired(
        { "system/a.md": "---\nlimit: 90\nlabel: x\n---\nText\n", "system/b.md": frozen },
        { layout: "letta-v1" },
      ),
    ).toEqual({
      "system/a.md": "---\ndescription: Text\nlimit: 90\n---\nlabel: x\n\nText\n",
      "system/b.md": frozen,
    });
  });
});

test("moved skills keep their links, both ways", () => {
  const files = {
    ...HEALTHY,
    "skills/a.md": note("a", '[b](b.md#x "T") [t](../notes/tea.md) [here](#x)\n# x'),
    "skills/b.md": note("b", "[a](./a.md) `[a](a.md)`\n# x"),
    "persona.md": note("persona", "[a](skills/a.md) [[skills/b]]"),
  };
  expect(repaired(files)).toEqual({
    ...HEALTHY,
    "skills/a/SKILL.md": note("a", '[b](../b/SKILL.md#x "T") [t](../../notes/tea.md) [here](#x)\n# x'),
    "skills/b/SKILL.md": note("b", "[a](../a/SKILL.md) `[a](a.md)`\n# x"),
    "persona.md": note("persona", "[a](skills/a/SKILL.md) [[skills/b/SKILL]]"),
  });
});

test.each(["unstaged", "staged", "committed"])("a rename is followed, %s", (state) => {
  const repo = repository().write({ "notes/tea.md": null, "notes/green (1).md": `${HEALTHY["notes/tea.md"]}More.\n` });
  if (state === "staged") repo.git("add", "-A");
  if (state === "committed") repo.force().force({ "a.txt": "" });
  const [index, head] = [repo.git("ls-files", "-s"), repo.git("rev-parse", "HEAD")];
  expect(repo.doctor("fix").status).toBe(0);
  expect(repo.read("notes/MEMORY.md")).toBe("# Notes\n\n- [Tea](green%20%281%29.md)\n");
  expect([repo.git("ls-files", "-s"), repo.git("rev-parse", "HEAD")]).toEqual([index, head]);
});

test("a wiki link follows a renamed file or folder", () => {
  const head = { "a.md": "[[tea]] [[drinks/hot]]", "drinks/tea.md": "Green", "drinks/hot/b.md": "Cocoa" };
  const files = { "a.md": head["a.md"], "drinks/chai.md": "Green", "drinks/warm/b.md": "Cocoa" };
  expect(repaired(files, { layout: "plain", head })["a.md"]).toBe("[[drinks/chai]] [[drinks/warm]]");
});

describe("it leaves alone", () => {
  test.each([
    ["a skill whose place is taken", { "skills/a.md": note("a"), "skills/a/SKILL.md": note("a", "Other") }],
    ["an index whose name is taken in another case", { "ops/memory.md": note("m") }],
    ["a protected file", { ...limits({ readOnlyFiles: ["a.md"] }), "a.md": "Bad" }],
    ["bytes of an unknown encoding", { "a.md": Buffer.from(`\xef\xbb\xbf${note("a", "caf\xe9")}`, "latin1") }],
    [
      "a file that the repair would take over its limit",
      { ...limits({ maxFileCharacters: 200 }), "a.md": "x".repeat(190) },
    ],
    ["an index that ends in an open comment", { "notes/MEMORY.md": "<!--\n" }],
    ["an anchor that could be another step", { "a.md": note("a", "[x](#step-1-1)\n# Step 11") }],
  ])("%s", (_, files) => {
    const place = folder({ ...HEALTHY, ...files });
    const before = place.files();
    expect(place.json("check")).toMatchObject({ findings: [{ fixable: false }] });
    place.doctor("fix");
    expect(place.files()).toEqual(before);
  });

  test("what a symlink leads to, what git ignores, and a file without write permission", () => {
    const outside = folder({ "x.md": "Outside" });
    const repo = repository({ ...HEALTHY, ".gitignore": "ops/MEMORY.md\n" });
    repo.write({ "a.md": `-> ${outside.path("x.md")}`, "skills/b": `-> ${outside.dir}`, "skills/b.md": note("b") });
    repo.write({ "ops/MEMORY.md": "Ignored", "ops/c.md": note("c"), "locked.md": "Bad" });
    chmodSync(repo.path("locked.md"), 0o444);
    expect(repo.doctor("fix").stdout).toContain("Nothing to repair");
    expect([outside.files(), repo.read("ops/MEMORY.md"), repo.read("locked.md")]).toEqual([
      { "x.md": "Outside" },
      "Ignored",
      "Bad",
    ]);
  });

  test("a file that changed since it was read", () => {
    const place = folder({ ...HEALTHY, "a.md": "Old", "b.md": "Old", "skills/c.md": note("c") });
    const plan = planRepairs(openTree(workTree(place.dir)));
    place.write({ "a.md": "New", "skills/c.md": "New" });
    expect(writePlan(place.dir, plan).written).toEqual([]);
    expect([place.read("a.md"), place.read("skills/c.md"), place.has("skills/c/SKILL.md")]).toEqual([
      "New",
      "New",
      false,
    ]);
  });

  test("room in Claude Code's index, rather than add a warning", () => {
    const files = { "MEMORY.md": "- x\n".repeat(158), "a.md": note("a"), "b.md": note("b") };
    expect(repaired(files, { layout: "claude" })["MEMORY.md"]).toBe(`${files["MEMORY.md"]}- [a](a.md): About a\n`);
  });
});

test("a file keeps its mode, its line ends and its BOM", () => {
  const place = folder({ ...HEALTHY, "notes/MEMORY.md": "\ufeff# Notes\r\n\r\n[t](Tea.md)", "notes/b.md": note("b") });
  chmodSync(place.path("notes/MEMORY.md"), 0o600);
  place.doctor("fix");
  expect(place.read("notes/MEMORY.md")).toMatch(
    /^\ufeff# Notes\r\n\r\n\[t\]\(tea.md\)\r\n\r\n- \[b\]\(b.md\): About b\r\n/,
  );
  expect(place.read("notes/MEMORY.md").match(/tea.md/g)).toHaveLength(1);
  expect(statSync(place.path("notes/MEMORY.md")).mode & 0o777).toBe(0o600);
});

test("--dry-run prints a masked diff, and writes nothing", () => {
  const files = { ...HEALTHY, "a.md": `${token()} too\n\x1b[2J\n` };
  const place = folder(files);
  const { stdout } = place.doctor("fix", "--dry-run");
  expect(stdout).toContain(
    "--- a/a.md\n+++ b/a.md\n@@ -1,2 +1,7 @@\n+---\n+name: a\n+description: a\n+---\n+\n ********\n \\u{1b}[2J\n",
  );
  expect(place.files()).toEqual(files);
});

describe("when a write goes wrong", () => {
  test.each(["kill", "full disk"])("%s at any point of fix loses nothing, and another run finishes the job", (how) => {
    const files = { ...HEALTHY, "a.md": "First [s](skills/s.md)", "skills/s.md": note("s", "Second") };
    files[".memfs-doctor.json"] = '{"journal":false}';
    const expected = repaired(files);
    let nth = 1;
    for (; ; nth++) {
      const place = folder(files);
      const { status, stderr } = interrupted(place, nth, how, "fix");
      if (status === 0) break;
      expect(stderr).not.toContain("    at ");
      expect(Object.values(place.files()).join()).toMatch(/First[\s\S]*Second/);
      place.doctor("fix");
      expect(place.files(), `call ${nth}`).toEqual(expected);
    }
    expect(nth).toBeGreaterThan(8);
  });

  test("a kill during install leaves the old hooks running, and another run finishes the job", () => {
    for (const nth of [2, 7, 30, 80]) {
      const repo = repository().write({
        ".git/hooks/pre-commit": "#!/bin/sh\n! git diff --cached --name-only | grep -q theirs\n",
      });
      expect(interrupted(repo, nth, "kill", "install").status).toBe(null);
      expect(repo.commit({ "theirs.txt": "" }).status).toBe(1);
      repo.doctor("install");
      expect(repo.commit({ "theirs.txt": null, "bad.md": "Bad" }).stderr).toContain("block frontmatter");
    }
  });
});
