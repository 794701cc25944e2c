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
  return { ...made, turn };
}

const QUIET = [undefined, undefined];

test("Gemini CLI's personal file is guarded", () => {
  const { home, call } = working("gemini", { "../.gemini/GEMINI.md": RULES });
  const write = (path, content) =>
    told(
      call("gemini", "BeforeTool", { tool_name: "write_file", tool_input: { file_path: home.path(path), content } }),
    );
  expect(write(".gemini/GEMINI.md", token())).toContain("GitHub token");
  expect(write(".gemini/GEMINI.md", CUT)).toContain("GEMINI.md");
  expect([write(".gemini/other.md", token()), write("elsewhere/GEMINI.md", token())]).toEqual(QUIET);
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
  expect([turn(), turn(() => project.git("switch", "-q", "main")), turn()]).toEqual([QUIET, QUIET, QUIET]);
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
