import { rmSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { projectSlug } from "../../src/harness/claude/slug.js";
import { memoriesOfProject, memoriesOnThisMachine, ownerOf, projectOf } from "../../src/harness/memories.js";
import { person } from "../support/home.js";

afterEach(() => vi.unstubAllEnvs());

function atHome(files) {
  const made = person(files);
  vi.stubEnv("HOME", made.home.dir);
  return made;
}

const notesIn = (...dirs) => Object.fromEntries(dirs.map((dir) => [`${dir}/MEMORY.md`, "Tea.\n"]));
const listed = ({ dir: home }) =>
  memoriesOnThisMachine().map(({ dir, layout, name }) => [dir.slice(home.length + 1), layout, name]);

test("the machine's list has every harness's memories, and nothing else", () => {
  const { home, project, claudeMemory } = atHome({
    ...notesIn(".letta/agents/a1/memory", ".letta/agents/a1/team", ".letta/agents/a1/memory-backup-1"),
    ".letta/agents/a1/team/.git/letta-memory-layout-policy": "shared-memory\n",
    ...notesIn(".claude/agent-memory/review", "my_app.v2/.claude/agent-memory-local/plan"),
    ".claude/projects/-no-memory/a.jsonl": "",
    ...notesIn(".codex/memories", ".gemini/tmp/app/memory", ".openclaw/workspace", ".hermes/memories"),
  });
  claudeMemory.write(notesIn("."));
  home.write({ ".gemini/projects.json": JSON.stringify({ projects: { [project.dir]: "app" } }) });
  expect(listed(home)).toEqual([
    [".letta/agents/a1/memory", "letta", "a1"],
    [".letta/agents/a1/team", "letta-shared", "team, shared with a1"],
    [`.claude/projects/${projectSlug(project.dir)}/memory`, "claude", "my_app.v2"],
    [".claude/agent-memory/review", "claude", "sub-agent review"],
    ["my_app.v2/.claude/agent-memory-local/plan", "claude", "my_app.v2, sub-agent plan"],
    [".codex/memories", "codex", undefined],
    [".gemini/tmp/app/memory", "gemini", "my_app.v2"],
    [".openclaw/workspace", "openclaw", "main"],
    [".hermes/memories", "hermes", undefined],
  ]);
  expect(ownerOf(project.dir)).toBeUndefined();
});

describe("Claude Code", () => {
  test("names a project's folder by its own rule", () => {
    expect(projectSlug("/a/My_repo.v2")).toBe("-a-My-repo-v2");
    expect(projectSlug(`/${"a".repeat(250)}`)).toMatch(/^-a{199}-[\da-z]{4,7}$/);
  });

  test("a project that is gone is named from a transcript, or else as well as its slug allows", () => {
    const { home, project, claudeMemory } = atHome();
    claudeMemory.write(notesIn("."));
    expect(projectOf(claudeMemory.dir)).toEqual({ dir: project.dir, gone: false });
    home.write({ "my_app.v2": null });
    expect(projectOf(claudeMemory.dir)).toEqual({ dir: home.path("my-app-v2"), gone: true });
    claudeMemory.write({ "../s.jsonl": `{"type":"x"}\n${JSON.stringify({ cwd: project.path("src") })}\n` });
    expect(projectOf(claudeMemory.dir)).toEqual({ dir: project.dir, gone: true });
  });

  test("a subfolder and a linked worktree share the memory, which the root's local settings can move", () => {
    const { home, project, claudeMemory } = atHome(notesIn("moved"));
    claudeMemory.write(notesIn("."));
    project.git("init", "-q");
    project.force().git("worktree", "add", "-q", "../linked");
    const found = () => [project.path("src"), home.path("linked")].map((cwd) => memoriesOfProject(cwd)[0].dir);
    expect(found()).toEqual([claudeMemory.dir, claudeMemory.dir]);
    project.write({
      ".claude/settings.local.json": '\ufeff{"autoMemoryDirectory": "~/moved/"}',
      "src/.claude/settings.local.json": '{"autoMemoryDirectory": "/elsewhere"}',
    });
    expect(found()).toEqual([home.path("moved"), home.path("moved")]);
    expect(projectOf(home.path("moved"))).toEqual({ dir: project.dir, gone: false });
  });

  test("a memory that only this project's settings name has the harness's layout", () => {
    const { project } = atHome({ "moved/MEMORY.md": "- [a](a.md)\n", "moved/a.md": "Text" });
    project.write({ ".claude/settings.local.json": '{"autoMemoryDirectory": "~/moved"}' });
    expect(project.json("check")).toMatchObject({ layout: "claude", assumed: false });
  });

  test("a deleted memory is what restore finds, though a sub-agent's is still there", () => {
    const { project, claudeMemory } = atHome();
    project.write(notesIn(".claude/agent-memory/reviewer"));
    const files = claudeMemory.write(notesIn(".")).files();
    project.doctor("remind");
    rmSync(claudeMemory.dir, { recursive: true });
    expect(project.doctor("restore").status).toBe(0);
    expect(claudeMemory.files()).toEqual(files);
  });

  test("CLAUDE_CODE_PROJECT_DIR_NAME counts only with CLAUDE_CONFIG_DIR", () => {
    const { home, project } = atHome(notesIn(".claude/projects/x/memory"));
    vi.stubEnv("CLAUDE_CODE_PROJECT_DIR_NAME", "x");
    expect(memoriesOfProject(project.dir)).toEqual([]);
    vi.stubEnv("CLAUDE_CONFIG_DIR", home.path(".claude"));
    expect(memoriesOfProject(project.dir)).toMatchObject([{ dir: home.path(".claude/projects/x/memory") }]);
  });

  test("a memory that is a link to a synced folder is known by either name", () => {
    const { home } = atHome({ ...notesIn("synced"), ".claude/projects/-x/memory": "-> ../../../synced" });
    expect(ownerOf(home.path("synced"))?.harness).toBe("claude");
  });
});

test("OpenClaw's workspaces and caps come from its JSON5 config and what that includes", () => {
  const { home } = atHome({
    ".openclaw/openclaw.json":
      "// Mine\n{ agents: { $include: './agents.json5', defaults: { bootstrapMaxChars: 500, }, }, }",
    ".openclaw/agents.json5": `{ entries: { main: { default: true }, Ops: { bootstrapMaxChars: 900 }, art: { workspace: '~/art' } },
      defaults: { bootstrapTotalMaxChars: 7000 } }`,
    ...notesIn(".openclaw/workspace", ".openclaw/workspace-ops", "art"),
  });
  expect(listed(home).map(([dir]) => dir)).toEqual([".openclaw/workspace", ".openclaw/workspace-ops", "art"]);
  expect(ownerOf(home.path("art")).caps).toEqual({ file: 500, total: 7000 });
  expect(ownerOf(home.path(".openclaw/workspace-ops")).caps).toEqual({ file: 900, total: 7000 });
});

test("Hermes's caps come from the memory section of its config", () => {
  const { home } = atHome({
    ".hermes/config.yaml":
      "other:\r\n  user_char_limit: 1\r\nmemory:\r\n  # user_char_limit: 2\r\n\r\n  memory_char_limit: 4400 # more\r\nlast:\r\n  user_char_limit: 3\r\n",
  });
  expect(ownerOf(home.path(".hermes/memories")).caps).toEqual({ byPath: { "MEMORY.md": 4400 } });
});
