// Whether an agent loads a memory, and which harness a folder belongs to.
import { afterEach, describe, expect, test, vi } from "vitest";
import { check } from "../../src/api/check.js";
import { health } from "../../src/api/health.js";
import { init } from "../../src/api/init.js";
import { install } from "../../src/api/install.js";
import { move } from "../../src/api/move.js";
import { split } from "../../src/api/split.js";
import { projectSlug } from "../../src/harness/claude/slug.js";
import { memoriesOfProject } from "../../src/harness/memories.js";
import { FACTS, folder } from "../support/folder.js";
import { person } from "../support/home.js";

afterEach(() => vi.unstubAllEnvs());

const NOTES = { "MEMORY.md": "- [Tea](tea.md): brewing\n", "tea.md": "Green, at eighty degrees.\n" };
const under = (dir, files = NOTES) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${dir}/${path}`, text]));

function atHome(files) {
  const made = person(files);
  vi.stubEnv("HOME", made.home.dir);
  return made;
}

const unloaded = ({ dir }) =>
  health(dir).concerns.flatMap(({ kind, level, problem }) => (kind === "not-loaded" ? `${level}: ${problem}` : []));

const SUMMARY = { "memory_summary.md": "v1\nTea.\n" };
const CODEX_ON = { ".codex/config.toml": "[features]\nmemories = true\n" };
const WORKSPACE = ".openclaw/workspace";
const SOUL = { [`${WORKSPACE}/SOUL.md`]: "Kind.\n" };

test.each([
  [".claude/memory", under(".claude/memory"), /error: Claude Code never looks/],
  [".claude/memory", { ...under(".claude/memory"), ".claude/CLAUDE.md": "@memory/MEMORY.md\n" }],
  ["my_app.v2/.gemini/memory", under("my_app.v2/.gemini/memory"), /error: Gemini CLI never looks/],
  ["my_app.v2/.gemini/memory", { ...under("my_app.v2/.gemini/memory"), "my_app.v2/GEMINI.md": "Read .gemini/memory." }],
  [".codex/memories_v2", under(".codex/memories_v2", SUMMARY), /error: .*memories are off/],
  [".codex/memories_v2", { ...under(".codex/memories_v2", SUMMARY), ...CODEX_ON }],
  [
    ".codex/memories_v2",
    { ...under(".codex/memories_v2", SUMMARY), ...CODEX_ON, ".codex/memories/a": "" },
    /error: .*Codex uses .*memories$/,
  ],
  [
    ".qwen/memories",
    { ...under(".qwen/memories"), ".qwen/settings.json": '{"memory":{"enableManagedAutoMemory":false}}' },
    /error: .* is off/,
  ],
  [
    ".hermes/memories",
    { ".hermes/memories/MEMORY.md": "Tea.", ".hermes/config.yaml": "memory:\n  memory_enabled: false\n" },
    /error: .*memory_enabled/,
  ],
  [WORKSPACE, SOUL],
  [
    WORKSPACE,
    { ...SOUL, "user.md": "Tea.\n", [`${WORKSPACE}/USER.md`]: "-> ../../user.md" },
    /error: .*USER.md, since it is a symlink/,
  ],
  [WORKSPACE, { ...SOUL, [`${WORKSPACE}/memory/MEMORY.md`]: "Tea.\n" }, /error: .*memory\/MEMORY.md in the prompt/],
  [WORKSPACE, { ...SOUL, ".openclaw/agents/main/agent/SOUL.md": "Stern.\n" }, /warn: .*agent\/SOUL.md in the prompt/],
  [
    WORKSPACE,
    { ...SOUL, ".openclaw/openclaw.json": "{ agents: { defaults: { workspace: '~/other' } } }" },
    /error: OpenClaw never looks/,
  ],
  [
    WORKSPACE,
    { ...SOUL, ".openclaw/openclaw.json": "{ agents: { defaults: { contextInjection: 'never' } } }" },
    /error: .*never/,
  ],
])("%s, case %#", (dir, files, words) => {
  expect(unloaded(atHome(files).home.at(dir))).toEqual(words ? [expect.stringMatching(words)] : []);
});

describe("Claude Code's memory of a project", () => {
  function withMemory(files) {
    const made = atHome(files);
    made.claudeMemory.write(NOTES);
    return made;
  }

  test("is not healthy while it is switched off, and that comes first", () => {
    const { project, claudeMemory } = withMemory();
    expect(unloaded(claudeMemory)).toEqual([]);
    project.write({ ".claude/settings.local.json": '{"autoMemoryEnabled": false}' });
    claudeMemory.write({ "tea.md": null });
    expect(health(claudeMemory.dir)).toMatchObject({ verdict: "unhealthy", concerns: { 0: { kind: "not-loaded" } } });
  });

  test.each([
    [{ ".claude/settings.json": '{"env": {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1"}}' }, /error: .*is set in .*settings/],
    [{ ".claude/settings.json": '{"env": {"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "0"}}' }],
    [{ ".claude/settings.json": '{"autoMemoryDirectory": "./notes"}' }, /warn: .*relative path/],
    [under(".claude/memory/user"), /warn: .*never reads the notes in/],
    [{ ".claude/MEMORY.md": "Tea.\n" }, /warn: .*never reads .*claude\/MEMORY.md/],
    [{ ".claude/MEMORY.md": "Tea.\n", ".claude/CLAUDE.md": "@MEMORY.md\n" }],
  ])("with %j", (files, words) => {
    expect(unloaded(withMemory(files).claudeMemory)).toEqual(words ? [expect.stringMatching(words)] : []);
  });

  test("names another project whose path gives the same folder", () => {
    const { claudeMemory } = withMemory({ "my/app/v2/a.js": "" });
    expect(unloaded(claudeMemory)).toEqual([expect.stringMatching(/error: .*my\/app\/v2.*my_app.v2 share/)]);
  });

  test("points to notes in the wrong folder, whose line moves them to where they are loaded", () => {
    const { project, claudeMemory } = withMemory(
      under("my_app.v2/.claude/memory", { "MEMORY.md": "- [Me](me.md)\n", "me.md": FACTS }),
    );
    expect(unloaded(claudeMemory)).toEqual([expect.stringMatching(/warn: .*never reads .*v2\/.claude\/memory/)]);
    const [{ command }] = health(project.path(".claude/memory")).concerns;
    expect(project.doctor(...command.split(" ").slice(1)).status).toBe(0);
    expect([claudeMemory.read("me.md"), unloaded(claudeMemory)]).toEqual([FACTS, []]);
  });

  test("is left behind when a repository grows around it", () => {
    const { home, project } = withMemory();
    const old = home.at(`.claude/projects/${projectSlug(project.path("src"))}/memory`).write(NOTES);
    expect(unloaded(old)).toEqual([]);
    project.git("init", "-q");
    expect(unloaded(old)).toEqual([expect.stringMatching(/error: Claude Code does not load it/)]);
  });

  test("tells which half of a sub-agent's memory is loaded", () => {
    const { project, claudeMemory } = withMemory();
    const [shared, local] = ["", "-local"].map((end) => project.at(`.claude/agent-memory${end}/review`).write(NOTES));
    project.write({ ".claude/agents/r.md": "---\r\nname: review\r\nmemory: local\r\n---\r\n" });
    expect([shared, local, claudeMemory].flatMap(unloaded)).toEqual([
      expect.stringMatching(/error: .*loads .*agent-memory-local\/review/),
      expect.stringMatching(/warn: .*split between/),
      expect.stringMatching(/warn: .*not all in one folder/),
    ]);
  });
});

describe("a folder is not taken for another harness's", () => {
  const layoutOf = (dir) => {
    const { layout, assumed, summary } = check(dir);
    return [layout, assumed, summary.block];
  };
  const CLAW = {
    "SOUL.md": "Kind.\n",
    "AGENTS.md": "Go.\n",
    "USER.md": "- Likes tea.\n".repeat(500),
    "memory/MEMORY.md": "Tea.\n",
  };

  test("in a coding tool's own folder", () => {
    const project = folder({ ...under(".gemini/memory"), ...under(".kiro/memory") });
    expect([".gemini", ".kiro"].map((name) => layoutOf(project.path(`${name}/memory`)))).toEqual([
      ["gemini", false, 0],
      ["plain", true, 0],
    ]);
  });

  test("a relative of OpenClaw gets none of its caps", () => {
    const home = folder({ ...under("clone", CLAW), ...under(".nanobot/workspace", CLAW) });
    const before = home.files();
    expect(check(home.path("clone"))).toMatchObject({ layout: "claw", assumed: true, findings: [] });
    expect(check(home.path(".nanobot/workspace"))).toMatchObject({ layout: "claw", assumed: false, findings: [] });
    expect(() => split(home.path("clone"))).toThrow("nothing was changed");
    home.doctor("split", ".nanobot/workspace");
    expect(home.files()).toEqual(before);
  });

  test("one file's name does not make a vault Codex's", () => {
    expect(() => check(folder({ "memory_summary.md": "# Summary\n", "a.md": "A.\n" }).dir)).toThrow(
      "does not look like",
    );
    expect(check(folder(SUMMARY).dir).layout).toBe("codex");
  });
});

test("a bare command finds a memory that the project keeps, and init ends with a step that suits it", () => {
  const { project } = person({ ...under("my_app.v2/.claude/memory"), "my_app.v2/package.json": "{}" });
  expect(project.doctor("check")).toMatchObject({ status: 0, stderr: expect.stringContaining(".claude/memory") });
  const other = person();
  other.claudeMemory.write(NOTES);
  expect(other.project.doctor("init").stdout).toMatch(/Next: memfs-doctor install --harness claude\n$/);
  expect([other.claudeMemory.has(".git"), other.project.has(".git")]).toEqual([true, false]);
});

test("init leaves an empty memory for its harness to start", async () => {
  const { claudeMemory } = atHome();
  expect(await init(claudeMemory.dir)).toMatchObject({ next: "memfs-doctor install --harness claude" });
  expect([claudeMemory.has(".git"), claudeMemory.has("MEMORY.md")]).toEqual([true, false]);
});

test("no command makes the folder that would switch off Codex's memory", async () => {
  const { home } = atHome({ ...under(".codex/memories_v2", SUMMARY), ...under("old", SUMMARY) });
  const to = home.path(".codex/memories");
  await expect(init(to)).rejects.toThrow("would then stop loading");
  expect(() => move(home.path("old"), { to })).toThrow("would then stop loading");
  expect([home.has(".codex/memories"), home.has("old/memory_summary.md")]).toEqual([false, true]);
});

test("a bare install in a project that is no memory names the harnesses", async () => {
  const { project } = atHome({ ".qwen/settings.json": "{}", "my_app.v2/README.md": "Tea.\n" });
  project.git("init", "-q");
  await expect(install(project.dir)).rejects.toThrow("run: memfs-doctor install --harness qwen");
});

test("Gemini CLI's folder in the sandbox of macOS is found", () => {
  const { home, project } = atHome(under(".cache/.gemini/tmp/app/memory"));
  home.write({ ".cache/.gemini/projects.json": JSON.stringify({ projects: { [project.dir]: "app" } }) });
  expect(memoriesOfProject(project.dir)).toMatchObject([{ dir: home.path(".cache/.gemini/tmp/app/memory") }]);
});
