// Instruction files, through the entries that `install` wrote.
import { expect, test } from "vitest";
import { HEALTHY } from "../support/folder.js";
import { person, told } from "../support/home.js";
import { token } from "../support/random.js";

const TOPICS = ["tabs", "pnpm", "eslint", "vitest", "docker", "postgres", "redis", "kafka", "terraform", "grafana"];
const RULES = TOPICS.map((topic, index) => `- Ask owner${index} before you change the ${topic} setup.\n`).join("");
const CUT = "- Be brief.\n";

function working(name, files) {
  const made = person();
  made.project.write(files).doctor("install", "--harness", name);
  const [start, end] = name === "gemini" ? ["BeforeAgent", "AfterAgent"] : ["UserPromptSubmit", "Stop"];

  /** What the model is told at the start and at the end of a turn in which this happens. */
  function turn(work = () => {}) {
    const first = told(made.call(name, start));
    work();
    return [first, told(made.call(name, end))];
  }
  const [event, tool_name] = [
    name === "gemini" ? "BeforeTool" : "PreToolUse",
    name === "claude" ? "Write" : "write_file",
  ];
  const write = (path, content) =>
    told(made.call(name, event, { tool_name, tool_input: { file_path: made.project.path(path), content } }));
  return { ...made, turn, write };
}

const QUIET = [undefined, undefined];

test("Gemini CLI's personal file is guarded", () => {
  const { write } = working("gemini", { "../.gemini/GEMINI.md": RULES });
  expect(write("../.gemini/GEMINI.md", token())).toContain("GitHub token");
  expect(write("../.gemini/GEMINI.md", CUT)).toContain("GEMINI.md");
  expect([write("../.gemini/other.md", token()), write("../elsewhere/GEMINI.md", token())]).toEqual(QUIET);
});

test("a CLAUDE.md that is cut is reported and restored, and nothing else in the project is looked at", () => {
  const files = { "CLAUDE.md": `${RULES}See [this](gone.md).\n`, "README.md": token(), ".claude/rules/a.md": "Tea.\n" };
  const { project, claudeMemory, turn } = working("claude", files);
  claudeMemory.write({ "MEMORY.md": "Tea.\n" });
  project.git("init", "-q");
  expect([turn(), turn(() => project.append("CLAUDE.md", "- One more.\n")), turn()]).toEqual([QUIET, QUIET, QUIET]);
  const whole = project.read("CLAUDE.md");
  expect(turn(() => project.write({ "CLAUDE.md": CUT }))).toEqual([undefined, expect.stringContaining("CLAUDE.md")]);
  expect(project.doctor().stdout).toMatch(/Not healthy[\s\S]*CLAUDE\.md/);
  expect(project.doctor("log").stdout).toContain("grafana");
  expect(project.doctor("restore").status).toBe(0);
  for (const line of whole.split("\n")) expect(project.read("CLAUDE.md")).toContain(line);
  expect(project.doctor("forget", "--grep", "grafana", "--yes").status).toBe(0);
  expect(project.read("CLAUDE.md") + project.doctor("log").stdout).not.toContain("grafana");
  expect(project.doctor("context").stdout).toMatch(/Instruction files.*\n.*CLAUDE.md +\(Claude Code\)\n.*rules\/a.md/);
});

test("a checkout of another branch is not the agent's accident", () => {
  const { project, turn } = working("claude", { "CLAUDE.md": CUT });
  project.git("init", "-q");
  project.force().git("switch", "-qc", "long");
  project.force({ "CLAUDE.md": RULES });
  const switching = (branch) => turn(() => project.git("switch", "-q", branch));
  // In the very first turn, and in one after the files have settled.
  expect([switching("main"), switching("long"), turn(), switching("main")]).toEqual([QUIET, QUIET, QUIET, QUIET]);
});

test("a file that is a link to another is one file", () => {
  const { project, call, turn } = working("claude", { "AGENTS.md": RULES, "CLAUDE.md": "-> AGENTS.md" });
  const tool_input = { file_path: project.path("CLAUDE.md"), content: token() };
  expect([turn(), told(call("claude", "PreToolUse", { tool_name: "Write", tool_input }))]).toEqual([
    QUIET,
    expect.stringContaining("GitHub"),
  ]);
  project.write({ "AGENTS.md": CUT }).doctor("restore");
  expect(project.read("CLAUDE.md")).toContain(RULES);
});

test.each([
  ["among the dotfiles", "../.claude/CLAUDE.md", "../dotfiles/claude.md", "../dotfiles/claude.md"],
  ["in the project", "CLAUDE.md", "docs/ai.md", "docs/ai.md"],
  ["in a linked folder", ".claude/rules", "../ai", "ai/a.md"],
])("the file that one links to is guarded and restored: %s", (_, link, way, target) => {
  const { project, turn, write } = working("claude", { [target]: RULES, [link]: `-> ${way}` });
  project.git("init", "-q");
  project.force();
  for (const path of [link.endsWith(".md") ? link : `${link}/a.md`, target])
    expect(write(path, token())).toContain("GitHub token");
  expect(turn(() => project.write({ [target]: CUT }))[1]).toContain("grafana");
  project.doctor("restore");
  expect(project.read(target)).toContain(RULES);
});

test.each([
  ["claude", ".claude/rules/web/css/a.md"],
  ["qwen", "../.qwen/rules/web/a.md"],
  ["qwen", "../.qwen/memories/a.md"],
  ["gemini", "../.gemini/GEMINI.md"],
  ["gemini", "AGENTS.md"],
])("in a project with no memory, every command covers what %s loads from %s", (name, path) => {
  const settings = { ".gemini/settings.json": '{"context": {"fileName": ["AGENTS.md"]}}' };
  const { project, turn, write } = working(name, { [path]: RULES, ...settings });
  project.git("init", "-q");
  expect(write(path, token())).toContain("GitHub token");
  expect(turn(() => project.write({ [path]: CUT }))[1]).toContain("grafana");
  expect(project.doctor()).toMatchObject({ status: 1, stdout: expect.stringMatching(/^Verdict +Not healthy/) });
  project.doctor("restore");
  project.doctor("forget", "--grep", "grafana", "--yes");
  expect(TOPICS.filter((topic) => !project.read(path).includes(topic))).toEqual(["grafana"]);
});

test("a subfolder's file is restored from the top of the project", () => {
  const { project, write } = working("claude", { "src/CLAUDE.md": RULES });
  project.git("init", "-q");
  expect([write("src/CLAUDE.md", CUT), write("src/CLAUDE.md", CUT)]).toEqual([expect.any(String), undefined]);
  project.write({ "src/CLAUDE.md": CUT }).doctor("restore");
  expect(project.read("src/CLAUDE.md")).toContain(RULES);
});

test("a linked worktree's file counts for the health view there, and is no deleted memory afterwards", () => {
  const { home, project, claudeMemory } = person({ "my_app.v2/CLAUDE.md": RULES });
  claudeMemory.write({ "MEMORY.md": "Tea.\n" });
  project.git("init", "-q");
  project.force().git("worktree", "add", "-q", "../other");
  home.at("other").doctor("install", "--harness", "claude");
  expect(home.at("other").write({ "CLAUDE.md": CUT }).doctor().stdout).toMatch(/Not healthy.*other, CLAUDE.md lost/);
  expect(home.write({ other: null }).doctor("restore").stderr).not.toContain("deleted");
});

test("forget reaches them before any journal is kept, and the project's other memories too", () => {
  const { home, project, claudeMemory } = person({ "my_app.v2/CLAUDE.md": RULES, ".gemini/GEMINI.md": RULES });
  const memories = [claudeMemory, project.at(".claude/agent-memory/review")];
  for (const memory of memories) memory.write({ "MEMORY.md": RULES });
  expect(project.doctor("forget", "--grep", "grafana", "--yes").stdout).toContain("Erased 4 facts");
  expect(JSON.stringify(home.files())).not.toContain("grafana");
});

test("context names the files that are loaded without protection", () => {
  const { project } = working("claude", {
    "CLAUDE.md": "@AGENTS.md and @docs/a.md but not `@docs/c.md`\n",
    "AGENTS.md": RULES,
    "docs/a.md": "@b.md\n",
    "docs/b.md": "@a.md\n",
    "docs/c.md": RULES,
    ".claude/rules/css.md": "---\npaths: [web/**]\n---\nTabs.\n",
    "TEAM.md": RULES,
    "../.gemini/settings.json": '{"context": {"fileName": "TEAM.md"}}',
  });
  expect(project.doctor("context").stdout.match(/(?<=my_app.v2\/).*/g)).toEqual([
    "CLAUDE.md  (Claude Code)",
    "AGENTS.md  (Claude Code)",
    "docs/a.md  (Claude Code)  Not protected.",
    "docs/b.md  (Claude Code)  Not protected.",
    "TEAM.md  (Gemini CLI)  Not protected.",
  ]);
});

test("a folder of the person's that is called rules is not theirs", () => {
  const { write, turn } = working("claude", { "../rules/a.md": token(), "../CLAUDE.md": RULES });
  expect([turn(), write("../rules/b.md", token())]).toEqual([QUIET, undefined]);
});

test("a project that grows into a memory is then taken for one", () => {
  const { project } = working("claude", { "AGENTS.md": RULES });
  expect(project.write({ "SOUL.md": "Kind.\n", "USER.md": "Tea.\n" }).doctor().stdout).toMatch(/Layout +openclaw/);
});

test("a command that read the project as plain notes does not end their protection", () => {
  const { project, turn, write } = working("claude", { "CLAUDE.md": RULES, "README.md": "Tea.\n" });
  turn();
  project.doctor("log", ".", "--layout", "plain");
  expect(write("CLAUDE.md", CUT)).toContain("CLAUDE.md");
  expect(turn(() => project.write({ "CLAUDE.md": CUT }))).toEqual([undefined, expect.stringContaining("CLAUDE.md")]);
  project.doctor("restore");
  for (const line of RULES.split("\n")) expect(project.read("CLAUDE.md")).toContain(line);
});

test("in a folder that is a memory, they are left to that memory", () => {
  const { project, turn } = working("claude", {});
  project.write({ ...HEALTHY, "CLAUDE.md": RULES });
  turn();
  expect(project.json("check").layout).toBe("letta");
  expect(project.doctor("uninstall", "--purge", ".").stdout).toContain("There is no journal");
});

test("Codex's cap is told to the agent and to the person, and only where Codex is used", () => {
  const files = {
    "AGENTS.md": Array.from({ length: 1000 }, (_, index) => `- Rule ${String(index).padEnd(32, ".")}\n`).join(""),
  };
  const { project, turn } = working("codex", files);
  expect([turn(), turn()]).toEqual([[expect.stringMatching(/AGENTS\.md.*32,768/), undefined], QUIET]);
  expect(project.doctor("context").stdout).toMatch(/AGENTS\.md.*from line 820 on/);
  expect(project.doctor().stdout).toMatch(/Codex cuts .*AGENTS\.md in line 820/);
  expect(working("claude", files).turn()).toEqual(QUIET);
  const linked = working("codex", { "CLAUDE.md": files["AGENTS.md"], "AGENTS.md": "-> CLAUDE.md" });
  expect(linked.turn()[0]).toContain("32,768");
});

test("the person's settings beside them can clear a false alarm", () => {
  const { project, call } = working("claude", { "CLAUDE.md": RULES });
  const login = ["Vk7mq", "2Lx9w!"].join("");
  const tool_input = { file_path: "CLAUDE.md", content: `${RULES}- The demo password: ${login}\n` };
  const write = () => told(call("claude", "PreToolUse", { tool_name: "Write", tool_input }));
  expect(write()).toContain("password");
  project.write({ ".memfs-doctor.json": JSON.stringify({ notSecrets: [login] }) });
  expect(write()).toBeUndefined();
});

test("once they have settled, a turn does not open them", () => {
  const { home, turn } = working("claude", { "CLAUDE.md": RULES });
  turn();
  const before = home.at(".local").files();
  expect([turn(), home.at(".local").files()]).toEqual([QUIET, before]);
});
