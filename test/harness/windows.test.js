// The entries that are written for Windows. Only the platform's name is changed here, so paths stay as they are.
import { expect, test } from "vitest";
import { BIN, HEALTHY, note } from "../support/folder.js";
import { person, SETTINGS } from "../support/home.js";
import { token } from "../support/random.js";

const AS_WINDOWS = "data:text/javascript,Object.defineProperty(process,'platform',{value:'win32'})";

function onWindows(name) {
  const { home, project } = person();
  const memory = home.at("Tom's & Jerry's $5").write(HEALTHY);
  return {
    home,
    project,
    memory,
    copy: home.path(`.local/share/memfs-doctor/${name}`),
    doctor: (...args) => project.run(process.execPath, ["--import", AS_WINDOWS, BIN, ...args]),
    hooksOf: (event) => JSON.parse(home.read(SETTINGS[name])).hooks[event].flatMap(({ hooks }) => hooks),
  };
}

test("Claude Code is given a list of arguments, in place of an earlier entry for sh", () => {
  const { home, project, memory, copy, doctor, hooksOf } = onWindows("claude");
  project.doctor("install", "--harness", "claude", memory.dir);
  doctor("install", "--harness", "claude", memory.dir);
  const args = [`${copy}/start.cjs`, "remind", "--harness", "claude", memory.dir];
  expect(hooksOf("Stop")).toEqual([{ type: "command", command: process.execPath, args, timeout: 10 }]);

  const [guard] = hooksOf("PreToolUse");
  const tool_input = { file_path: memory.path("a.md"), content: note("a", token()) };
  const input = JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Write", tool_input });
  expect(project.run(guard.command, guard.args, { input }).stdout).toContain('"permissionDecision":"deny"');
  doctor("uninstall", "--harness", "claude", memory.dir);
  expect(home.has(SETTINGS.claude)).toBe(false);
});

test("Codex is given a PowerShell line that cannot fail, and that keeps its Node while that lasts", () => {
  const { home, memory, copy, doctor, hooksOf } = onWindows("codex");
  const install = () => doctor("install", "--harness", "codex", memory.dir);
  const line = (node) =>
    `try { & ${node} ${copy}/start.cjs remind --harness codex '${home.dir}/Tom''s & Jerry''s $5' } catch {}; exit 0`;
  install();
  expect(hooksOf("Stop")).toMatchObject([{ command: line(process.execPath) }]);

  const other = `'${home.path("Program Files/node.exe")}'`;
  home.write({ "Program Files/node.exe": `-> ${process.execPath}` });
  home.write({ [SETTINGS.codex]: home.read(SETTINGS.codex).replaceAll(process.execPath, other) });
  install();
  expect(hooksOf("Stop")).toMatchObject([{ command: line(other) }]);
  home.write({ "Program Files": null });
  expect(doctor(memory.dir).stdout).toMatch(/not live.*node\.exe/);
  install();
  expect(hooksOf("Stop")).toMatchObject([{ command: line(process.execPath) }]);
});

test("Gemini CLI's projects are found by their lower-cased keys, and the reply is ASCII", () => {
  const { home } = person({ ".gemini/tmp/app/memory/MEMORY.md": "[Tea](thé.md)\n", "App/a.js": "" });
  home.write({ ".gemini/projects.json": JSON.stringify({ projects: { [home.path("App").toLowerCase()]: "app" } }) });
  const input = JSON.stringify({ hook_event_name: "BeforeAgent", cwd: home.path("App") });
  const { stdout } = home.run(process.execPath, ["--import", AS_WINDOWS, BIN, "remind", "--harness", "gemini"], {
    input,
  });
  expect(stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain("thé.md");
});
