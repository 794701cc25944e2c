// What `install --harness` writes on Windows, started as each harness would start it.
import { beforeAll, expect, test } from "vitest";
import { HEALTHY, limits, note } from "../support/folder.js";
import { SETTINGS } from "../support/home.js";
import { token } from "../support/random.js";
import { NODE, onDrive, startWindows, windowsUser } from "./support/windows.js";

beforeAll(startWindows);

const BROKEN = { "MEMORY.md": "# Memory\n\n- [Thé](thé.md)\n" };

/** As a model may type it: `c:\HOMES\…`. */
const respelled = (path) => `c${onDrive(path).slice(1).toUpperCase()}`;

/** Gives the reply of an event's entry. Claude Code starts a list of arguments, and the others a PowerShell line. */
function call({ home, project, start, inShell }, name, event, fields) {
  const [{ command, args }] = JSON.parse(home.read(SETTINGS[name])).hooks[event][0].hooks;
  const input = JSON.stringify({ hook_event_name: event, session_id: "s", cwd: project, ...fields });
  const { status, stdout, stderr } = args ? start(command, args, { input }) : inShell("PowerShell", command, { input });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout && JSON.stringify(JSON.parse(stdout));
}

/** Installs, runs the job, and expects `uninstall` to leave nothing behind. */
function whileInstalled({ home, doctor }, name, dirs, job) {
  const before = home.files();
  const installed = doctor("install", "--harness", name, ...dirs);
  expect(installed).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/No journal is kept.*git is not installed/),
  });
  expect(installed.stdout).not.toMatch(/Installed the reminder, the guard and the journal/);
  expect(doctor("install", "--harness", name, ...dirs).stdout).toContain("already installed");
  job();
  expect(doctor("uninstall", "--harness", name, "--purge", "--yes", ...dirs).status).toBe(0);
  expect(home.files()).toEqual(before);
}

test("Claude Code: the memory is found by the project's slug, and guarded under any spelling", () => {
  const user = windowsUser({ ".claude/projects/D--other/memory/MEMORY.md": "# Memory\n" });
  const { home, project, doctor } = user;
  const memory = home.at(`.claude/projects/${project.replace(/[^A-Za-z0-9]/g, "-")}/memory`).write(BROKEN);
  const write = (file_path, content) =>
    call(user, "claude", "PreToolUse", { tool_name: "Write", tool_input: { file_path, content } });
  whileInstalled(user, "claude", [], () => {
    expect(call(user, "claude", "UserPromptSubmit", { cwd: project.replace("C:", "c:") })).toContain("thé.md");
    expect(write(respelled(memory.path("a")).concat(".md"), token())).toContain('"deny"');
    expect(write(respelled(home.path(".claude/projects/D--other/memory/MEMORY.md")), token())).toContain('"deny"');
    expect(write(`${project}\\a.md`, token())).toBe("");
    expect(write(`${onDrive(memory.dir)}\\memory.md`, `${BROKEN["MEMORY.md"]}- More\n`)).toBe("");
    expect(doctor().stdout).toMatch(/My App.*Claude Code: live/s);
  });
});

test("Codex: a named folder reaches the reminder through PowerShell, and a patch is guarded", () => {
  const user = windowsUser();
  const memory = user.home
    .at("-Agent’s `notes")
    .write({ ...HEALTHY, ...limits({ readOnlyFiles: ["persona.md"] }), "notes/tea.md": note("tea", "[Thé](thé.md)") });
  const command = `*** Begin Patch\n*** Delete File: ${respelled(memory.path("persona.md"))}\n*** End Patch\n`;
  whileInstalled(user, "codex", [onDrive(memory.dir)], () => {
    expect(call(user, "codex", "UserPromptSubmit")).toContain("thé.md");
    expect(call(user, "codex", "PreToolUse", { tool_name: "apply_patch", tool_input: { command } })).toMatch(
      /"deny".*persona\.md/,
    );
  });
});

test("Gemini CLI: the memory is found by the project's lower-cased key", () => {
  const user = windowsUser();
  const { home, project } = user;
  home.write({ ".gemini/projects.json": JSON.stringify({ projects: { [project.toLowerCase()]: "my-app" } }) });
  const memory = home.at(".gemini/tmp/my-app/memory").write(BROKEN);
  const tool_input = { file_path: respelled(memory.path("MEMORY.md")), old_string: "Thé", new_string: token() };
  whileInstalled(user, "gemini", [], () => {
    expect(call(user, "gemini", "BeforeAgent")).toContain("thé.md");
    expect(call(user, "gemini", "BeforeTool", { tool_name: "replace", tool_input })).toContain('"deny"');
  });
});

/** Loads an installed module in Node for Windows, and gives the replies that a stand-in for its harness collects. */
function hosted({ start }, module, host, ...args) {
  const script = `import(url.pathToFileURL(process.argv[1])).then(async (module) =>
    console.log(JSON.stringify(await (${host})(module.default, ...process.argv.slice(2)))))`;
  const { stdout, stderr } = start(NODE, ["-e", script, onDrive(module), ...args]);
  // This Windows has no git, which the person is told.
  expect(stderr.replace(/^memfs-doctor: .* The journal is not working in full: git is not installed.*\n/, "")).toBe("");
  return JSON.parse(stdout);
}

test("Letta Code: the mod reminds and refuses", () => {
  const user = windowsUser();
  const memory = user.home
    .at(".letta/agents/agent-1/memory")
    .write({ ...HEALTHY, "notes/tea.md": note("tea", "[Thé](thé.md)") });
  const host = async (activate, memoryDir, file_path, content) => {
    const handlers = {};
    activate({
      capabilities: { events: { turns: true } },
      events: { on: (name, handler) => Object.assign(handlers, { [name]: handler }) },
      permissions: { register: ({ check }) => Object.assign(handlers, { check }) },
    });
    const [context, write] = [{ memfs: { memoryDir } }, { toolName: "Write", args: { file_path, content } }];
    return [await handlers.turn_start({ input: [] }, context), await handlers.check(write, context)];
  };
  whileInstalled(user, "letta", [], () => {
    const args = [onDrive(memory.dir), respelled(memory.path("human.md")), note("human", token())];
    expect(hosted(user, user.home.path(".letta/mods/memfs-doctor.mjs"), host, ...args)).toMatchObject([
      { input: [{ content: expect.stringContaining("thé.md") }] },
      { decision: "deny" },
    ]);
  });
});

test("OpenClaw: the plugin reminds and refuses", () => {
  const user = windowsUser();
  const memory = user.home.at(".openclaw/workspace").write({ ...BROKEN, "SOUL.md": "Kind.\n", "AGENTS.md": "Help.\n" });
  const host = async ({ register }, workspaceDir, content) => {
    const handlers = {};
    register({
      on: (name, handler) => Object.assign(handlers, { [name]: handler }),
      registerAgentToolResultMiddleware() {},
    });
    const write = { toolName: "write", params: { path: ".\\soul.md", content } };
    return [
      await handlers.before_prompt_build({}, { workspaceDir }),
      await handlers.before_tool_call(write, { workspaceDir }),
    ];
  };
  whileInstalled(user, "openclaw", [], () => {
    const module = user.home.path(".openclaw/extensions/memfs-doctor/index.mjs");
    expect(hosted(user, module, host, onDrive(memory.dir), token())).toMatchObject([
      { prependContext: expect.stringContaining("thé.md") },
      { block: true, blockReason: expect.stringContaining("SOUL.md") },
    ]);
  });
});
