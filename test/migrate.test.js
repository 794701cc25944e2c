import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { migrate } from "../src/index.js";
import { linksOf, rulesBroken, sections, v1Note, wordSource } from "./support/cures.js";
import { folder, guarded, HEALTHY, limits, repository, settings } from "./support/folder.js";

const V1 = {
  ".letta/config.json": "{}",
  "system/persona.md": v1Note("I am careful."),
  "system/human/prefs.md": v1Note("Tea: see [[reference/tea#Green tea]].\nRules are in `system/`.", "limit: 500\n"),
  "reference/tea.md": v1Note("## Green tea\n\nFor [[system/human/prefs.md|the user]]. Not /etc/systemd/system/."),
};

const run = ({ dir }, options) => migrate(dir, { journal: false, ...options });
const json = (memory, path) => JSON.parse(memory.read(path));

function commitAll(repo, { commits }) {
  for (const { line } of commits) expect(repo.sh(line), line).toMatchObject({ status: 0 });
  expect(repo.git("status", "--porcelain")).toBe("");
}

test("core moves to the root, links and frontmatter become v2's, and the pinned hook accepts the commit", () => {
  const repo = guarded({ ...V1, "README.md": "My agent.\n" });
  const result = run(repo);
  expect(repo.read("human_prefs.md")).toBe(
    "---\nname: Human Prefs\ndescription: A note\n---\nTea: see [reference/tea: Green tea](reference/tea.md#green-tea).\nRules are in `system/`.\n",
  );
  expect(repo.read("reference/tea.md")).toContain("For [the user](../human_prefs.md).");
  expect(linksOf(repo.files(), "reference/MEMORY.md")).toEqual(["reference/README.md", "reference/tea.md"]);
  expect(result).toMatchObject({
    keptOut: ["reference/README.md"],
    limitsDropped: ["human_prefs.md"],
    mentions: [{ path: "human_prefs.md", line: 6 }],
    commits: [{ needsApproval: false }],
  });
  expect(repo.has("system")).toBe(false);
  commitAll(repo, result);
  expect(repo.json("check")).toMatchObject({ layout: "letta", findings: [] });
  expect(repo.doctor("migrate")).toMatchObject({
    status: 0,
    stdout: "This memory is MemFS v2 already. Nothing was changed.\n",
  });
});

test("a dry run writes nothing", () => {
  const memory = folder(V1);
  expect(memory.doctor("migrate", "--dry-run").stdout).toContain("+++ b/human_prefs.md");
  expect(memory.files()).toEqual(V1);
});

test("a root index that came too early is kept, and the core that it hid comes back", () => {
  const memory = folder({ ...V1, "MEMORY.md": "# Mine\n" });
  run(memory);
  expect(memory.read("MEMORY.md")).toMatch(/^# Mine\n/);
  expect(memory.has("persona.md")).toBe(true);
  expect(rulesBroken(memory)).toEqual([]);
});

test("a v2 memory keeps a folder of notes named system", () => {
  expect(
    run(folder({ ...HEALTHY, "system/MEMORY.md": "[a](a.md)", "system/a.md": HEALTHY["human.md"] })).files,
  ).toEqual([]);
});

test("a note over v2's limit is migrated whole, and the split that it needs is named", () => {
  const repo = guarded({ ...V1, "system/work.md": v1Note(sections(wordSource(), ["A", "B", "C"], 8000)) });
  const { status, stdout } = repo.doctor("migrate");
  expect(status).toBe(1);
  expect(repo.read("work.md")).toContain("## C");
  expect(repo.doctor("split", "--path", /split .* --path (\S+)/.exec(stdout)[1]).status).toBe(0);
  commitAll(repo, run(repo));
});

describe("the person's settings", () => {
  test("read_only becomes readOnlyFiles, in a second commit that needs approval", () => {
    const repo = guarded({ ...V1, "system/rules.md": v1Note("No pushing.", "read_only: true\n") });
    const result = run(repo);
    expect(json(repo, ".memfs.config.json")).toEqual({ version: 1, readOnlyFiles: ["rules.md"] });
    expect(result.commits.map(({ needsApproval }) => needsApproval)).toEqual([false, true]);
    commitAll(repo, result);
    expect(repo.append("rules.md", "Or do.\n").commit().status).not.toBe(0);
  });

  test("the commands also work for a memory in a subfolder of its repository", () => {
    const files = Object.entries({ ...V1, ...limits({ maxDepth: 2, readOnlyFiles: ["system/persona.md"] }) });
    const repo = repository(Object.fromEntries(files.map(([path, text]) => [`my agent/${path}`, text])));
    expect(repo.doctor("install", "my agent").status).toBe(0);
    commitAll(repo, run(repo.at("my agent")));
    expect(repo.git("show", "HEAD~:my agent/.memfs.config.json")).not.toContain("readOnlyFiles");
  });

  test("globs follow the files that they named", () => {
    const fileCharacterLimits = [
      { pattern: "system/human/*", maxCharacters: 900 },
      { pattern: "**", maxCharacters: null },
    ];
    const customRules = { own: { files: ["system/persona.md"], forbid: "rude", message: "is rude", hint: "Be kind" } };
    const repo = guarded({
      ...V1,
      ...limits({ readOnlyFiles: ["system/**", "reference/**"], fileCharacterLimits }),
      ...settings({ layout: "letta-v1", readOnly: ["system/persona.md"], ignore: ["**/prefs.md"], customRules }),
    });
    const result = run(repo);
    expect(json(repo, ".memfs.config.json")).toMatchObject({
      readOnlyFiles: ["human_prefs.md", "persona.md", "reference/**"],
      fileCharacterLimits: [{ pattern: "human_prefs.md", maxCharacters: 900 }, fileCharacterLimits[1]],
    });
    expect(json(repo, ".memfs-doctor.json")).toMatchObject({
      layout: "letta",
      readOnly: ["persona.md"],
      ignore: ["human_prefs.md"],
      customRules: { own: { files: ["persona.md"] } },
    });
    expect(result.commits.map(({ needsApproval }) => needsApproval)).toEqual([true, true]);
    commitAll(repo, result);
  });
});

describe("nothing changes", () => {
  const refuses = (memory, reason) => {
    const before = memory.files();
    expect(() => run(memory)).toThrow(reason);
    expect(memory.files()).toEqual(before);
  };

  test.each([
    [{ "system/human_prefs.md": v1Note("Other.") }, "would both become human_prefs.md"],
    [{ "system/Human/Prefs.md": v1Note("Other.") }, "would both become"],
    [{ "persona.md": "Another file.\n" }, "would become persona.md, which exists"],
    [{ "system/memory.md": v1Note("Other.") }, "collides with MEMORY.md"],
    [{ "README.md": "One.\n", "reference/README.md": v1Note("Two.") }, "reference/README.md, which exists"],
    [{ "system/link.md": "-> persona.md" }, "not a regular file"],
    [{ "system/latin.md": Buffer.from(v1Note("café"), "latin1") }, "not UTF-8"],
    [limits({ maxDepth: 0 }), "would put reference/tea.md in the prompt"],
    [{ ".memfs.config.json": "{" }, "not valid JSON"],
    [{ ".gitignore": "*_*.md\n" }, "which git ignores"],
  ])("with %j", (files, reason) => refuses(repository({ ...V1, ...files }), reason));

  test("under the legacy-only policy", () => {
    refuses(repository(V1).write({ ".git/letta-memory-layout-policy": "legacy-only\n" }), "legacy-only");
  });

  test("if a file is write-protected", () => {
    const memory = folder(V1);
    chmodSync(memory.path("reference/tea.md"), 0o444);
    refuses(memory, "reference/tea.md is write-protected");
  });

  test("in another harness's memory", () => refuses(folder({ "SOUL.md": "a", "AGENTS.md": "b" }), "this is OpenClaw"));
});
