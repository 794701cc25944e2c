import { lstatSync, statSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { install } from "../../src/api/install.js";
import { uninstall } from "../../src/api/uninstall.js";
import { projectSlug } from "../../src/harness/claude/slug.js";
import { DoctorError } from "../../src/util/errors.js";
import { BIN, folder, HEALTHY, note, repository } from "../support/folder.js";
import { continuation, told } from "../support/home.js";
import { token } from "../support/random.js";

const HARNESSES = {
  claude: { file: ".claude/settings.json", start: "UserPromptSubmit", end: "Stop", timeout: 10 },
  codex: { file: ".codex/hooks.json", start: "UserPromptSubmit", end: "Stop", timeout: 10 },
  gemini: { file: ".gemini/settings.json", start: "BeforeAgent", end: "AfterAgent", timeout: 10_000 },
};

function withHome(place, files = {}) {
  const home = folder(files);
  place.env.HOME = home.dir;
  return home;
}

/** For calls of the library. */
function atHome(files) {
  const home = folder(files);
  vi.stubEnv("HOME", home.dir);
  return home;
}

afterEach(() => vi.unstubAllEnvs());

describe.each(Object.entries(HARNESSES))("%s", (name, { file, start, end, timeout }) => {
  /** Installs, and returns a function that calls the installed entry as the harness would. */
  function installed(repo) {
    const home = withHome(repo);
    expect(repo.doctor("install", "--harness", name, repo.dir).status).toBe(0);
    return (event, fields = {}) => {
      const [hook] = JSON.parse(home.read(file)).hooks[event][0].hooks;
      const input = JSON.stringify({ hook_event_name: event, session_id: "s", cwd: home.dir, ...fields });
      const { status, stdout, stderr } = home.sh(hook.command, { input, env: repo.env });
      expect([status, stderr, hook.timeout]).toEqual([0, "", timeout]);
      return stdout && JSON.parse(stdout);
    };
  }

  test("a turn is continued once, by our own state, and the person is told after three", () => {
    const repo = repository();
    const call = installed(repo);
    expect([call(start), call(end), call(start)]).toEqual(["", "", ""]);
    repo.write({ "a.md": note("a") });
    const first = call(end);
    expect(first).toEqual(continuation(name, expect.stringContaining("MEMORY COMMIT NEEDED")));
    expect([call(start, { prompt: told(first) }), call(end, { stop_hook_active: false })]).toEqual(["", ""]);
    expect(call(start)).toEqual({ hookSpecificOutput: { hookEventName: start, additionalContext: told(first) } });
    // What an earlier turn left undone continues no later one.
    expect(call(end)).toBe("");
    call(start);
    expect(call(end)).toEqual({ systemMessage: expect.stringMatching(/ignored.*a\.md/) });
    expect([call(start), call(end)]).toEqual(["", ""]);
  });

  test("a new secret reaches the model even as something else escalates", () => {
    const repo = repository().write({ "a.md": note("a") });
    const call = installed(repo);
    for (let turn = 0; turn < 3; turn++) call(start);
    repo.write({ "a.md": note("a", token()) });
    expect(call(end)).toEqual({
      ...continuation(name, expect.stringContaining("SECRET")),
      systemMessage: expect.not.stringContaining("secret"),
    });
  });

  test("advice never continues a turn, and is kept for the next one", () => {
    const repo = repository();
    const call = installed(repo);
    call(start);
    repo.append("human.md", "[x](gone.md)\n").force();
    expect(call(end)).toBe("");
    expect(call(start).hookSpecificOutput.additionalContext).toMatch(/gone.md/);
  });

  test.each([
    undefined,
    "{}\n",
    `{"hooks": {"${end}": []}}`,
    '{\n  "hooks": {\n  }\n}',
    '{\n    "model": "x"\n}',
    `{\r\n\t"env": { "A": "b" },\r\n\t"hooks": {\r\n\t\t"${end}": [\r\n\t\t\t{ "hooks": [{ "type": "command", "command": "mine" }] }\r\n\t\t]\r\n\t}\r\n}\r\n`,
    '\ufeff{"model":"x"}',
  ])("the settings %j are kept, and come back byte for byte", async (text) => {
    const home = atHome({ [file]: text ?? null });
    await install(undefined, { harness: name });
    const after = home.read(file);
    const { hooks = {}, ...rest } = JSON.parse(text?.trim() ?? "{}");
    expect(JSON.parse(after.trim())).toMatchObject({
      ...rest,
      hooks: { [end]: [...(hooks[end] ?? []), {}], [start]: [{}] },
    });
    await install(undefined, { harness: name });
    expect(home.read(file)).toBe(after);
    await uninstall(undefined, { harness: name });
    expect(home.files()).toEqual(text ? { [file]: text } : {});
  });

  test("in a memory, one entry is for that and one for the harness's own, and a purge leaves nothing", () => {
    const repo = repository();
    const home = withHome(repo, { [file]: "{}\n" });
    repo.doctor("install", "--harness", name);
    const after = home.read(file);
    expect(JSON.parse(after).hooks).toMatchObject({ [end]: [{}, {}], [start]: [{}, {}] });
    repo.doctor("install", "--harness", name);
    expect(home.read(file)).toBe(after);
    repo.doctor("uninstall", "--harness", name, "--purge", "--yes");
    expect([home.files(), repo.has(".git/memfs-doctor")]).toEqual([{ [file]: "{}\n" }, false]);
  });

  test.each(["{ broken", "[]", '{"hooks": []}', `{"hooks": {"${end}": 1}}`])(
    "the settings %j are left alone, and so is all else",
    async (text) => {
      const [repo, home] = [repository(), atHome({ [file]: text })];
      const error = await install(repo.dir, { harness: name }).catch((each) => each);
      expect([error instanceof DoctorError, error.message]).toEqual([true, expect.stringContaining("left alone")]);
      expect([home.files(), repo.has(".git/memfs-doctor")]).toEqual([{ [file]: text }, false]);
    },
  );
});

test.each([
  ["a missing folder", ["claude", "nowhere"], '{"hook_event_name": "Stop"}'],
  ["input that is not JSON", ["gemini"], "{"],
  ["no input", ["codex"], ""],
  ["an unknown option", ["claude", "--unknown"], "{}"],
])("hook mode exits 0 in silence on %s", (_, args, input) => {
  expect(folder().run(process.execPath, [BIN, "remind", "--harness", ...args], { input })).toMatchObject({
    status: 0,
    stdout: "",
  });
});

test("a Letta mod that sends no event gets plain text", () => {
  const repo = repository().write({ "a.md": note("a") });
  expect(repo.doctor("remind", "--harness", "letta").stdout).toMatch(/^memfs-doctor[\s\S]*MEMORY COMMIT NEEDED/);
});

test("Letta's agents are found, each gets the hook, and uninstall undoes it", () => {
  const place = folder();
  const home = withHome(place);
  const agent = home.at(".letta/lc-local-backend/memfs/agent-1/memory").write(HEALTHY);
  agent.git("init", "-q");
  place.doctor("install", "--harness", "letta");
  expect(place.doctor(agent.dir).stdout).toMatch(/Hook +live\nReminder +Letta Code: live/);
  place.doctor("uninstall", "--harness", "letta");
  expect([home.has(".letta/mods/memfs-doctor.mjs"), agent.has(".git/memfs-doctor")]).toEqual([false, false]);
});

test("Claude Code's memory is found at each turn, from any subfolder of the project", () => {
  const project = repository({ "src/a.js": "" });
  const home = withHome(project);
  project.doctor("install", "--harness", "claude");
  home.write({
    [`.claude/projects/${projectSlug(project.dir)}/memory/MEMORY.md`]: token(),
    "custom/MEMORY.md": "[x](gone.md)",
  });
  const { command } = JSON.parse(home.read(".claude/settings.json")).hooks.Stop[0].hooks[0];
  const call = (cwd) =>
    project.sh(command, { input: JSON.stringify({ hook_event_name: "UserPromptSubmit", cwd }) }).stdout;
  expect(call(project.path("src"))).toContain("secret is in MEMORY.md");
  expect(call(project.write({ ".claude/settings.local.json": '{"autoMemoryDirectory": "~/custom"}' }).dir)).toContain(
    "gone.md",
  );
  expect(project.has(".git/memfs-doctor")).toBe(false);
});

test("settings behind a symlink stay there with their mode, and Gemini's comments stay too", () => {
  const repo = repository();
  const home = withHome(repo, {
    "dotfiles/gemini.json": '{\n  // Mine\n  "a": 1\n}\n',
    ".gemini/settings.json": "-> ../dotfiles/gemini.json",
  });
  home.sh("chmod 600 dotfiles/gemini.json");
  repo.doctor("install", "--harness", "gemini", "--auto-commit");
  expect(home.read("dotfiles/gemini.json")).toMatch(/\/\/ Mine[\s\S]*--auto-commit/);
  expect([
    lstatSync(home.path(".gemini/settings.json")).isSymbolicLink(),
    statSync(home.path("dotfiles/gemini.json")).mode & 0o777,
  ]).toEqual([true, 0o600]);
});

test("the health view knows an entry that the harness would skip", () => {
  const repo = repository();
  withHome(repo, { ".claude/settings.json": '{"disableAllHooks": true}' });
  for (const name of ["claude", "codex", "gemini"]) repo.doctor("install", "--harness", name);
  expect(repo.doctor().stdout).toMatch(
    /Claude Code: not live: disableAllHooks.*\n.*Codex: not live.*trust.*\n.*Gemini CLI: live, in the folders that Gemini CLI trusts/,
  );
});
