// What `install --harness` writes, whether that is live, and how `uninstall` undoes it.
import { afterEach, describe, expect, test, vi } from "vitest";
import { harnessStatuses } from "../../src/harness/status.js";
import { codexTrustFor } from "../support/codex-trust.js";
import { BIN, HEALTHY } from "../support/folder.js";
import { person, SETTINGS, told } from "../support/home.js";

afterEach(() => vi.unstubAllEnvs());

const COPY = ".local/share/memfs-doctor";
const MOD = ".letta/mods/memfs-doctor.mjs";
const OPENCLAW = ".openclaw/openclaw.json";

/** "live", or else why not, for the reminder and the guard. */
function liveness(home, memory) {
  vi.stubEnv("HOME", home.dir);
  const [{ reminder, guard }] = harnessStatuses(memory.dir);
  return [reminder, guard].map(({ live, reason }) => (live ? "live" : reason)).join(" ");
}

const change = (home, path, from, to) => home.write({ [path]: home.read(path).replaceAll(from, to) });

describe("live or not", () => {
  test("in Claude Code", () => {
    const { home, project, claudeMemory } = person();
    const now = () => liveness(home, claudeMemory);
    claudeMemory.write({ "MEMORY.md": "Tea.\n" });
    expect(now()).toBe("not-installed not-installed");
    project.doctor("install", "--harness", "claude");
    expect(now()).toBe("live live");
    project.write({ ".claude/settings.local.json": '{"disableAllHooks": true}' });
    expect(now()).toBe("disabled disabled");
    project.write({ ".claude/settings.local.json": '{"autoMemoryDirectory": "~/moved"}' });
    expect(now()).toBe("disabled live");
    project.write({ ".claude": null });
    change(home, SETTINGS.claude, "Write|", "");
    expect(now()).toBe("live broken");
    change(home, SETTINGS.claude, '"Stop"', '"Other"');
    expect(now()).toBe("broken broken");
    project.doctor("install", "--harness", "claude");
    expect(now()).toBe("live live");
    home.sh(`chmod -x ${COPY}/claude/memfs-doctor`);
    expect(now()).toBe("broken broken");
  });

  test("in Codex, by its trust hash", () => {
    const { home, project } = person({ ".codex/memories/memory_summary.md": "v1\n" });
    const now = () => liveness(home, home.at(".codex/memories"));
    expect(project.doctor("install", "--harness", "codex").stdout).toMatch(/not live yet.*trust/);
    expect(now()).toBe("untrusted untrusted");
    const trust = codexTrustFor(home.path(SETTINGS.codex));
    home.write({ ".codex/config.toml": trust });
    expect(now()).toBe("live live");
    project.doctor("install", "--harness", "codex", "--auto-commit");
    expect(now()).toBe("untrusted live");
    home.write({ ".codex/config.toml": `${trust}enabled = false\n` });
    expect(now()).toBe("untrusted disabled");
    home.write({ ".codex/config.toml": `features.hooks = false\n${trust}` });
    expect(now()).toBe("disabled disabled");
  });

  test("in Gemini CLI, only in a folder that it trusts", () => {
    const { home, project } = person({ ".gemini/tmp/app/memory/MEMORY.md": "Tea.\n" });
    home.write({ ".gemini/projects.json": JSON.stringify({ projects: { [project.dir]: "app" } }) });
    project.doctor("install", "--harness", "gemini");
    const given = (rules) =>
      liveness(home.write({ ".gemini/trustedFolders.json": JSON.stringify(rules) }), home.at(".gemini/tmp/app/memory"));
    expect(given({})).toBe("untrusted untrusted");
    expect(given({ [home.dir]: "TRUST_FOLDER" })).toBe("live live");
    expect(given({ [home.path("other")]: "TRUST_PARENT" })).toBe("live live");
    expect(given({ [project.dir]: "DO_NOT_TRUST", [home.dir]: "TRUST_FOLDER" })).toBe("untrusted untrusted");
    change(home, SETTINGS.gemini, '"hooks": {', '"security": { "folderTrust": { "enabled": false } }, "hooks": {');
    expect(given({})).toBe("live live");
  });

  test("in Letta Code, which does not load LETTA_MODS_DIR", () => {
    const { home, project } = person();
    const memory = home.at(".letta/agents/a1/memory").write(HEALTHY);
    home.env.LETTA_MODS_DIR = home.path("elsewhere");
    vi.stubEnv("LETTA_MODS_DIR", home.path("elsewhere"));
    project.doctor("install", "--harness", "letta");
    expect(liveness(home, memory)).toBe("live live");
    for (const [name, value, expected] of [
      ["LETTA_DISABLE_MODS", "true", "disabled disabled"],
      ["LETTA_DISABLE_MODS", "0", "live live"],
      ["LETTA_DISABLE_EXTENSIONS", " ON", "disabled disabled"],
    ]) {
      vi.stubEnv(name, value);
      expect(liveness(home, memory)).toBe(expected);
    }
    home.write({ "elsewhere/memfs-doctor.mjs": home.read(MOD), [MOD]: null });
    expect(liveness(home, memory)).toBe("broken broken");
    project.doctor("install", "--harness", "letta");
    expect([home.has(MOD), home.has("elsewhere/memfs-doctor.mjs")]).toEqual([true, false]);
  });

  test("in OpenClaw", () => {
    const { home, project } = person({ ".openclaw/workspace/SOUL.md": "Kind.\n" });
    const now = () => liveness(home, home.at(".openclaw/workspace"));
    project.doctor("install", "--harness", "openclaw");
    expect(now()).toBe("live live");
    change(home, OPENCLAW, '"allowConversationAccess": true', "");
    expect(now()).toBe("broken live");
    change(home, OPENCLAW, '"entries"', "allow: ['other'], entries");
    expect(now()).toBe("broken broken");
    project.doctor("install", "--harness", "openclaw");
    expect(now()).toBe("live live");
    change(home, OPENCLAW, "allow:", "deny:");
    expect(now()).toBe("disabled disabled");
  });
});

test.each([
  undefined,
  "// Mine\n{}\n",
  "{ // Nothing yet\n}",
  "{\n  gateway: { port: 0x10 }, // the port\n}\n",
  "{\r\n\tplugins: {\r\n\t\tallow: ['a' /* first */], entries: { a: {} } // more\r\n\t}\r\n}",
  "{plugins:{allow:[],entries:{}}}",
])("OpenClaw's config %j keeps every comment, and comes back byte for byte", (text) => {
  const { home, project } = person({ [OPENCLAW]: text ?? null, ".openclaw/workspace/SOUL.md": "Kind.\n" });
  const before = home.files();
  project.doctor("install", "--harness", "openclaw");
  expect(liveness(home, home.at(".openclaw/workspace"))).toBe("live live");
  for (const [comment] of text?.matchAll(/\/[/*].*?(\*\/|$)/gm) ?? []) expect(home.read(OPENCLAW)).toContain(comment);
  expect(home.read(OPENCLAW)).not.toMatch(/allow:\[\s*"/);
  project.doctor("uninstall", "--harness", "openclaw", "--purge", "--yes");
  expect(home.files()).toEqual(before);
});

describe("install and uninstall", () => {
  test("the layout is pinned and the journal begun, with no git init, and only --purge deletes it", () => {
    const { home, project } = person();
    const memory = home.at("notes").write({ "MEMORY.md": "- [Tea](tea.md)\n", "tea.md": "Green.\n" });
    project.doctor("install", "--harness", "claude", memory.dir);
    expect([memory.has(".git"), memory.json("check")]).toMatchObject([false, { layout: "claude", assumed: false }]);
    const [, journal] = /journal of .* stays in (\S+\.git)/.exec(
      project.doctor("uninstall", "--harness", "claude", memory.dir).stdout,
    );
    expect(home.git("--git-dir", journal, "grep", "Green", "HEAD")).toContain("tea.md");
    expect(memory.json("check").assumed).toBe(true);
    home.write({ notes: null });
    expect(project.doctor("uninstall", "--purge", memory.dir).stdout).toContain("Deleted the journal");
    expect(home.has(journal.slice(home.dir.length))).toBe(false);
  });

  test("--purge lists the journals that the person did not name, and needs a yes", () => {
    const { home, project, claudeMemory } = person({ ".claude/projects/-other/memory/MEMORY.md": "Milk.\n" });
    claudeMemory.write({ "MEMORY.md": "Tea.\n" });
    project.doctor("install", "--harness", "claude");
    const before = home.files();
    for (const args of [["--harness", "claude"], []]) {
      const { status, stdout, stderr } = project.doctor("uninstall", "--purge", ...args);
      expect([status, stdout.includes(claudeMemory.dir), stdout.includes("-other")]).toEqual([
        2,
        true,
        args.length > 0,
      ]);
      expect(stderr).toContain("--yes");
    }
    const onTerminal = (input) =>
      project.run("script", ["-qec", `${process.execPath} ${BIN} uninstall --purge`, "/dev/null"], { input }).stdout;
    const hasTerminal = process.platform === "linux";
    if (hasTerminal) expect(onTerminal("\n")).toContain("Nothing was changed");
    expect(home.files()).toEqual(before);
    if (hasTerminal) expect(onTerminal("y\n")).toContain(`Deleted the journal of ${claudeMemory.dir}`);
    expect(project.doctor("uninstall", "--purge", "--harness", "claude", "--yes").stdout).toMatch(/Deleted.*-other/);
  });

  test("a memory keeps its git hook while another harness uses it, and Codex's own gets none", () => {
    const { home, project } = person();
    const [memory, own] = [
      home.at("notes").write(HEALTHY),
      home.at(".codex/memories").write({ "memory_summary.md": "v1\n" }),
    ];
    for (const repository of [memory, own]) repository.git("init", "-q");
    for (const args of [["codex"], ["codex", memory.dir], ["gemini", memory.dir]])
      project.doctor("install", "--harness", ...args);
    project.doctor("uninstall", "--harness", "codex", memory.dir);
    expect([memory.has(".git/memfs-doctor"), own.has(".git/memfs-doctor")]).toEqual([true, false]);
    project.doctor("uninstall", "--harness", "gemini");
    expect([memory.has(".git/memfs-doctor"), home.has(SETTINGS.gemini), home.has(SETTINGS.codex)]).toEqual([
      false,
      false,
      true,
    ]);
  });

  test("in a project, a memory whose folder was deleted is reported and restored", () => {
    const { project, claudeMemory, call } = person();
    claudeMemory.write({ "MEMORY.md": "- [Human](human.md)\n", "human.md": HEALTHY["human.md"] });
    project.doctor("install", "--harness", "claude");
    call("claude", "UserPromptSubmit");
    claudeMemory.write({ ".": null });
    expect(told(call("claude", "Stop"))).toContain(" restore ");
    expect(project.doctor("restore").status).toBe(0);
    expect(claudeMemory.read("human.md")).toBe(HEALTHY["human.md"]);
  });

  test("all means each harness that has been run, and one that cannot be set up stops no other", () => {
    const { home, project } = person({ ".claude/x": "", ".qwen/x": "", ".codex/hooks.json": "{", ".hermes/x": "" });
    expect(project.doctor("install").stderr).toMatch(/Claude Code, Codex, Qwen Code, Hermes Agent.*--harness all/);
    const before = home.files();
    const { status, stdout } = project.doctor("install", "--harness", "all");
    expect([status, stdout.match(/(?<=journal for )\w+|Left out \w+/g)]).toEqual([
      1,
      ["Claude", "Left out Codex", "Qwen", "Hermes"],
    ]);
    project.doctor("uninstall", "--harness", "all");
    expect(home.files()).toEqual(before);
  });

  test("run inside another memory, it protects that and the harness's own", () => {
    const { home, claudeMemory } = person();
    const other = home.at("other").write(HEALTHY);
    claudeMemory.write({ "MEMORY.md": "Tea.\n" });
    other.doctor("install", "--harness", "claude");
    expect([liveness(home, other), liveness(home, claudeMemory)]).toEqual(["live live", "live live"]);
    other.doctor("uninstall", "--harness", "claude");
    expect(home.has(SETTINGS.claude)).toBe(false);
  });

  test("a project's own MEMORY.md is not taken for its agent's memory", () => {
    const { home, project } = person({ "my_app.v2/MEMORY.md": "# Decisions\n" });
    expect(project.doctor("install", "--harness", "claude").status).toBe(0);
    expect(home.read(SETTINGS.claude)).not.toContain(project.dir);
  });
});

describe("what version 0.1.0 installed", () => {
  const EVENTS = {
    claude: ["UserPromptSubmit", "Stop"],
    codex: ["UserPromptSubmit", "Stop"],
    gemini: ["BeforeAgent", "AfterAgent"],
  };

  function released(name) {
    const made = person();
    const { home } = made;
    const memory = home.at("my memory").write(HEALTHY);
    const command = `${home.dir}/${COPY}/${name}/memfs-doctor remind --harness ${name} --auto-commit '${memory.dir}' || true`;
    const groups = [{ hooks: [{ type: "command", command, timeout: name === "gemini" ? 10_000 : 10 }] }];
    const hooks = Object.fromEntries(EVENTS[name].map((event) => [event, groups]));
    home.write({
      [SETTINGS[name]]: `${JSON.stringify({ hooks }, undefined, 2)}\n`,
      [`${COPY}/${name}/memfs-doctor`]: `#!/bin/sh\n# Written by \`memfs-doctor install --harness ${name}\`.\n`,
      [`${COPY}/${name}/memfs-doctor.empty-parts`]: "/",
      [`${COPY}/${name}/start.cjs`]: "// Another build",
      [`${COPY}/${name}/main.cjs`]: "// Another build",
    });
    return { ...made, memory, hooks };
  }

  test.each(Object.keys(EVENTS))("in %s is outdated, and an upgrade leaves its entries as they are", (name) => {
    const { home, project, memory, hooks } = released(name);
    expect(liveness(home, memory)).toBe("outdated not-installed");
    if (name === "codex") home.write({ ".codex/config.toml": codexTrustFor(home.path(SETTINGS.codex)) });
    project.doctor("install", "--harness", name, "--auto-commit", memory.dir);
    expect(JSON.parse(home.read(SETTINGS[name])).hooks).toMatchObject(hooks);
    expect(liveness(home, memory)).toBe(name === "codex" ? "live untrusted" : "live live");
    project.doctor("uninstall", "--harness", name);
    expect([home.read(SETTINGS[name]), home.has(`${COPY}/${name}`)]).toEqual(["{}\n", false]);
  });

  test("is uninstalled with no upgrade", () => {
    const { home, project, memory } = released("gemini");
    project.doctor("uninstall", "--harness", "gemini", memory.dir);
    expect([home.read(SETTINGS.gemini), home.has(`${COPY}/gemini`)]).toEqual(["{}\n", false]);
  });

  test.each(["install", "uninstall"])("among Letta's older extensions is removed by %s", (command) => {
    const old = ".letta/extensions/memfs-doctor.mjs";
    const header =
      "// Written by `memfs-doctor install --harness letta`, and removed by `memfs-doctor uninstall --harness letta`.";
    const { home, project } = person({ [old]: `${header}\nimport { execFile } from "node:child_process";\n` });
    project.doctor(command, "--harness", "letta");
    expect([home.has(old), home.has(MOD)]).toEqual([false, command === "install"]);
  });
});

describe("what version 0.2.0 installed", () => {
  const GUARDS = {
    claude: ["PreToolUse", "Write|Edit|MultiEdit", "UserPromptSubmit", "Stop", "SubagentStart", "SubagentStop"],
    codex: ["PreToolUse", "apply_patch", "UserPromptSubmit", "Stop"],
    gemini: ["BeforeTool", "write_file|replace|run_shell_command", "BeforeAgent", "AfterAgent"],
  };

  test.each(Object.entries(GUARDS))("in %s keeps its entries and its record", (name, [event, matcher, ...turns]) => {
    const { home, project } = person();
    const removed = home.at("unhooked").write(HEALTHY);
    const group = (verb, matcher) => {
      const command = `${home.dir}/${COPY}/${name}/memfs-doctor ${verb} --harness ${name} || true`;
      return { matcher, hooks: [{ type: "command", command, timeout: name === "gemini" ? 10_000 : 10 }] };
    };
    const hooks = {
      ...Object.fromEntries(turns.map((each) => [each, [group("remind")]])),
      [event]: [group("guard", matcher)],
    };
    const record = { version: 1, memories: [removed.dir], keepLettaHook: true };
    home.write({
      [SETTINGS[name]]: JSON.stringify({ hooks }),
      [`${COPY}/${name}/setup.json`]: JSON.stringify(record),
      [`${COPY}/${name}/start.cjs`]: "// Another build",
    });
    project.doctor("install", "--harness", name);
    const upgraded = JSON.parse(home.read(SETTINGS[name])).hooks;
    // Codex's trust goes by an entry's text and position.
    for (const [key, [first]] of Object.entries(hooks)) expect(upgraded[key][0]).toEqual(first);
    expect(JSON.parse(home.read(`${COPY}/${name}/setup.json`))).toEqual(record);
    expect(project.doctor("install", "--harness", name).stdout).toContain("already installed");
    project.doctor("uninstall", "--harness", name);
    expect(home.has(SETTINGS[name])).toBe(false);
  });
});
