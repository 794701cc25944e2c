// The guard as each harness calls it, through what `install` wrote.
import { statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BIN, FACTS, HEALTHY, note, PROJECT } from "../support/folder.js";
import { continuation, person, told, withPlugin } from "../support/home.js";
import { token } from "../support/random.js";

const patch = (...lines) => ({ command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") });
const denied = (words) => ({
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringMatching(words),
  },
});

describe("Claude Code", () => {
  const { home, project, claudeMemory, call } = person();
  project.doctor("install", "--harness", "claude");
  const tool = (tool_name, tool_input) => call("claude", "PreToolUse", { tool_name, tool_input });
  const write = (file_path, content = token()) => tool("Write", { file_path, content });

  test("a token is refused in a memory that does not exist yet, and all else gets no reply", () => {
    const reply = write(claudeMemory.path("a.md"));
    expect(reply).toEqual(denied(/a\.md/));
    expect(JSON.stringify(reply)).not.toContain(token());
    expect([write(claudeMemory.path("a.md"), "Tea.\n"), write("a.md"), write(`${claudeMemory.dir}-2/a.md`)]).toEqual([
      "",
      "",
      "",
    ]);
  });

  test("an edit is judged by the file that it leaves", () => {
    const [start, rest] = [token().slice(0, 20), token().slice(20)];
    claudeMemory.write({ "b.md": `Deploys with ${start} and so on\r\n` });
    const edit = { file_path: claudeMemory.path("b.md"), old_string: " and so on\n", new_string: `${rest}\n` };
    expect(tool("Edit", edit)).toEqual(denied(/b\.md/));
  });

  test("a memory is known through a link, and wherever settings or a sub-agent put it", () => {
    project.write({ linked: `-> ${claudeMemory.dir}` });
    expect(write("src/../linked/a.md")).toEqual(denied(/a\.md/));
    project.write({ ".claude/settings.local.json": '{"autoMemoryDirectory": "~/moved"}' });
    for (const dir of [home.path("moved"), "~/.claude/agent-memory/review", ".claude/agent-memory-local/plan"])
      expect(write(`${dir}/a.md`), dir).toEqual(denied(/a\.md/));
  });

  test("a sub-agent hears of its own memory, and the main agent does not", () => {
    project.write({ ".claude/agent-memory/team-review/MEMORY.md": token() });
    const stop = (agent_type) => call("claude", "SubagentStop", { agent_type, agent_id: agent_type });
    expect([stop("plan"), call("claude", "Stop")]).toEqual(["", ""]);
    expect(stop("team:review")).toEqual(continuation("claude", expect.stringContaining("SECRET"), "SubagentStop"));
  });

  test("the main agent hears of what a sub-agent did to the main memory", () => {
    const { project, claudeMemory, call } = person();
    project.doctor("install", "--harness", "claude");
    call("claude", "UserPromptSubmit");
    const tool_input = { file_path: claudeMemory.path("MEMORY.md"), content: "Tea.\n" };
    claudeMemory.write({ "MEMORY.md": "" });
    call("claude", "PreToolUse", { tool_name: "Write", tool_input, agent_id: "a", agent_type: "plan" });
    claudeMemory.write({ "MEMORY.md": token() });
    expect(told(call("claude", "Stop"))).toContain("SECRET");
  });

  test("if it cannot run, the write goes ahead", () => {
    for (const input of ["", "{", '{"tool_name": "constructor"}', '{"tool_name": "Write", "tool_input": 1}'])
      expect(project.run(process.execPath, [BIN, "guard", "--harness", "claude"], { input })).toMatchObject({
        status: 0,
        output: "",
      });
    home.write({ ".local/share/memfs-doctor/claude/guard.cjs": "" });
    expect(write(home.path("moved/a.md"))).toBe("");
  });
});

test("a Codex patch is judged as a whole, so a move loses no text and brings in no secret", () => {
  const { home, project, call } = person();
  const memory = home.at("my memory").write({ ...HEALTHY, ".memfs-doctor.json": '{"readOnly": ["persona.md"]}' });
  project.write({ "draft.md": note("draft", token()) }).doctor("install", "--harness", "codex", memory.dir);
  const apply = (...lines) =>
    call("codex", "PreToolUse", { cwd: memory.dir, tool_name: "apply_patch", tool_input: patch(...lines) });
  expect(apply("*** Update File: human.md", "*** Move to: person.md")).toBe("");
  expect(apply("*** Delete File: persona.md")).toEqual(denied(/persona\.md/));
  expect(apply(`*** Update File: ${project.path("draft.md")}`, "*** Move to: draft.md")).toEqual(denied(/draft\.md/));
});

test("Gemini CLI's shell may commit all of the memory but a secret", () => {
  const { home, project, call } = person();
  const memory = home.at("memory").write(HEALTHY);
  for (const repository of [memory, project]) repository.git("init", "-q");
  memory.force().write({ "deploy.md": note("deploy", token()), "human.md": note("human", `${FACTS}\nMore.`) });
  expect(project.doctor("install", "--harness", "gemini", memory.dir).stdout).toContain("runs no git hook");
  const run = (command, dir_path) =>
    call("gemini", "BeforeTool", { tool_name: "run_shell_command", tool_input: { command, dir_path } }).decision;
  expect(run("cd ~/memory && git add -A && git commit -m Learn")).toBe("deny");
  expect(run(`git commit -am 'Uses ${token(2)}'`, "../memory")).toBe("deny");
  expect([run("git -C ~/memory commit -am Learn"), run("git add -A && git commit -m Code")]).toEqual([
    undefined,
    undefined,
  ]);
  memory.git("add", "-A");
  expect([run("git commit -m Learn", memory.dir), run("git commit -m Learn human.md", memory.dir)]).toEqual([
    "deny",
    undefined,
  ]);
});

test("Letta's mod serves an agent made after install, and its shared repository, with no shell", () => {
  const { home, project } = person();
  project.doctor("install", "--harness", "letta");
  home.write({ ".local/share/memfs-doctor/letta/memfs-doctor": null });
  const [memory, shared] = ["memory", "team"].map((name) => home.at(`.letta/agents/a1/${name}`).write(HEALTHY));
  for (const repository of [memory, shared]) repository.git("init", "-q");
  memory.force();
  shared.force().write({ ".git/letta-memory-layout-policy": "shared-memory\n", "more.md": note("more") });
  const turn = () =>
    withPlugin(
      home,
      ".letta/mods/memfs-doctor.mjs",
      `plugin({
        capabilities: { events: { turns: true } },
        events: { on: (name, handler) => (on[name] = handler) },
        permissions: { register: ({ check }) => (on.check = check) },
      });
      const context = { memfs: { memoryDir: "${memory.dir}" } };
      const write = (file_path) => on.check({ toolName: "Write", cwd: "${memory.dir}", args: { file_path, content: "${token()}" } }, context);
      console.log(JSON.stringify([await on.turn_start({ input: [] }, context), await write("../team/a.md"), await write("../a.md")]));`,
    );
  expect(turn()).toEqual([
    { input: [{ role: "user", content: expect.stringMatching(/team[\s\S]*COMMIT NEEDED.*more\.md/) }] },
    { decision: "deny", reason: expect.stringContaining("a.md") },
    null,
  ]);
  for (const repository of [memory, shared]) expect(repository.commit({ "a.md": note("a", token()) }).status).toBe(1);

  project.doctor("uninstall", memory.dir);
  turn();
  expect(memory.has(".git/memfs-doctor")).toBe(false);
});

test("OpenClaw's plugin blocks a write, and adds what is urgent to a tool's result", () => {
  const { home, project } = person({ ".openclaw/workspace/SOUL.md": "Kind.\n" });
  project.doctor("install", "--harness", "openclaw");
  const workspace = home.at(".openclaw/workspace").write({ "MEMORY.md": token() });
  const replies = withPlugin(
    home,
    ".openclaw/extensions/memfs-doctor/index.mjs",
    `plugin.register({
      runtime: { agent: { resolveAgentWorkspaceDir: (_, id) => ({ main: ["${workspace.dir}"] })[id][0] } },
      on: (name, handler) => (on[name] = handler),
      registerAgentToolResultMiddleware: (handler) => (on.result = handler),
    });
    const write = (agentId) => on.before_tool_call({ toolName: "write", params: { path: "USER.md", content: "${token(2)}" } }, { agentId });
    console.log(JSON.stringify([await write("main"), await write("unknown"), await on.result({ result: { content: [1] } }, { agentId: "main" })]));`,
  );
  expect(replies).toEqual([
    { block: true, blockReason: expect.stringContaining("USER.md") },
    null,
    { result: { content: [1, { type: "text", text: expect.stringContaining("SECRET IN MEMORY") }] } },
  ]);
});

test("Gemini CLI's edit is judged in the file that its search would find", () => {
  const { project, call } = person();
  const memory = project.at("memory").write(HEALTHY);
  project.doctor("install", "--harness", "gemini", memory.dir);
  const tool_input = { file_path: "tea.md", old_string: "80 degrees", new_string: token() };
  expect(call("gemini", "BeforeTool", { tool_name: "replace", tool_input }).reason).toContain("notes/tea.md");
});

test.each([
  ["claude", "PreToolUse", "Bash"],
  ["codex", "PreToolUse", "Bash"],
  ["gemini", "BeforeTool", "run_shell_command"],
  ["qwen", "PreToolUse", "run_shell_command"],
])("in %s, a shell command may take a secret out of a memory, and not put one in", (name, event, tool_name) => {
  const { home, project, call } = person();
  const memory = home.at("memory").write({ ...HEALTHY, "old.md": note("old", `${FACTS}\nUses ${token(2)}`) });
  project.doctor("install", "--harness", name, memory.dir);
  const run = (command) => told(call(name, event, { tool_name, tool_input: { command } }));
  expect(run(`cd ~/memory && cat >> human.md <<'EOF'\n- Key: ${token()}\nEOF`)).toMatch(/refused[\s\S]*human\.md/);
  expect([
    run(`grep -v ${token(2)} ~/memory/old.md > /tmp/a; sed -i 's/${token(2)}//' ~/memory/old.md`),
    run(`echo ${token()} > .env`),
    run("echo No frontmatter > ~/memory/old.md"),
  ]).toEqual([undefined, undefined, undefined]);

  home.write({ [`.local/share/memfs-doctor/${name}/guard.cjs`]: `console.log('{"reason": "Node was started"}')` });
  expect([run("ls -l | wc"), run("ls > a")]).toEqual([undefined, "Node was started"]);
});

test("what starts before every write, anywhere, stays a small part of the program", () => {
  const size = (name) => statSync(`${PROJECT}/dist/runtime/${name}.cjs`).size;
  expect(size("guard") + size("filter")).toBeLessThan(size("guard-command") / 6);
});

test("a memory whose own path looks escaped is guarded all the same", () => {
  const { home, project, call } = person();
  const memory = home.at("my%20notes").write(HEALTHY);
  project.doctor("install", "--harness", "claude", memory.dir);
  const tool_input = { file_path: memory.path("new.md"), content: token() };
  expect(call("claude", "PreToolUse", { tool_name: "Write", tool_input })).toEqual(denied(/GitHub/));
});
