// One thing is broken at a time, and every hook is then called as a harness calls it.
import { readdirSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guard, health, remind, restore } from "../src/index.js";
import { notes, prose } from "./journal/support.js";
import { BIN, folder, repository } from "./support/folder.js";
import { person, SETTINGS } from "./support/home.js";
import { seeded, token } from "./support/random.js";

/** Permissions mean nothing to root, unless it gives up the right to pass them. */
const UNPRIVILEGED = process.getuid() === 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search " : "";
const FILES = { ...notes(4), "old/n9.md": prose(9) };

function agent() {
  const { home, project } = person();
  const memory = Object.assign(repository(FILES), { env: home.env });
  expect(memory.doctor("install", "--harness", "claude", memory.dir).status).toBe(0);
  const { hooks } = JSON.parse(home.read(SETTINGS.claude));
  const told = [];
  const shell = { prefix: "" };
  const run = (command, input) =>
    project.sh(`${shell.prefix} ${UNPRIVILEGED}/bin/sh -c "$COMMAND"`, { input, env: { COMMAND: command } });
  function call(event, fields = {}) {
    const input = JSON.stringify({ hook_event_name: event, session_id: "s", cwd: project.dir, ...fields });
    const reply = JSON.parse(run(hooks[event][0].hooks[0].command, input).stdout || "{}");
    told.push(...(reply.systemMessage ? [reply.systemMessage] : []));
    return reply;
  }
  const allows = (path, content) =>
    call("PreToolUse", { tool_name: "Write", tool_input: { file_path: memory.path(path), content } }).hookSpecificOutput
      ?.permissionDecision !== "deny";
  const doctor = (...args) => run([process.execPath, BIN, ...args].join(" "));
  return { home, memory, shell, told, call, allows, doctor };
}

/** Breaks something, and says how to mend it. */
const by = (where, breaking, mending) => (setup) => {
  expect(setup[where].sh(breaking).status).toBe(0);
  return () => setup[where].sh(mending);
};
const withShell = (prefix) => (setup) => {
  setup.shell.prefix = prefix;
  return () => Object.assign(setup.shell, { prefix: "" });
};
const replacing = (file, text) =>
  by("memory", `cp ${file} .git/kept && printf '${text}' > ${file}`, `cp .git/kept ${file}`);

const OUTAGES = {
  "an empty git index": replacing(".git/index", ""),
  "a bad git config": replacing(".git/config", "[core"),
  "dubious ownership": withShell("GIT_TEST_ASSUME_DIFFERENT_OWNER=1"),
  "lost git objects": by(
    "memory",
    "mv .git/objects .git/kept && mkdir .git/objects",
    "rm -r .git/objects; mv .git/kept .git/objects",
  ),
  "no git": withShell(`PATH=${folder({ setpriv: "-> /usr/bin/setpriv" }).dir}`),
  "an unreadable folder": by("memory", "chmod 0 old", "chmod 755 old"),
  "an unreadable note": by("memory", "chmod 0 n3.md", "chmod 644 n3.md"),
  "a read-only home": by("home", "chmod -R a-w .local", "chmod -R u+w .local"),
  "a full disk": withShell("ulimit -f 0;"),
};

/** No found secret is written, and no text is destroyed that cannot be brought back. */
function expectSafe(setup, breakIt, seed) {
  const { memory, call, allows, doctor } = setup;
  call("UserPromptSubmit");
  const unsaved = prose(50 + seed, 8);
  memory.append("n1.md", unsaved);
  const mend = breakIt(setup);
  expect(allows("n2.md", `${FILES["n2.md"]}Use ${token(seed)}.\n`)).toBe(false);
  expect(allows("n2.md", `${FILES["n2.md"]}One more line.\n`)).toBe(true);
  if (allows("n1.md", "Wiped.\n") || allows("n1.md", "Wiped.\n")) memory.write({ "n1.md": "Wiped.\n" });
  for (const event of ["Stop", "UserPromptSubmit", "Stop"]) call(event);
  const view = doctor(memory.dir).output;
  mend();
  if (!memory.read("n1.md").includes(unsaved)) doctor("restore", memory.dir, "--path", "n1.md");
  expect(memory.read("n1.md")).toContain(unsaved);
  return view;
}

test.each(Object.keys(OUTAGES))("with %s, nothing leaks or is lost, and the person hears of it", (name) => {
  const setup = agent();
  const view = expectSafe(setup, OUTAGES[name], name.length);
  const notices = setup.told.filter((text) => text.includes("not fully protected"));
  expect(notices.length).toBeGreaterThan(0);
  // Only a disk that takes nothing cannot note that they were told.
  if (!/read-only|full/.test(name)) expect(new Set(notices).size).toBe(notices.length);
  if (name !== "a full disk") expect(view).toMatch(/failed at its last run|cannot be written|no journal is kept/);

  setup.told.length = 0;
  setup.allows("n2.md", `${FILES["n2.md"]}Another line.\n`);
  for (const event of ["UserPromptSubmit", "Stop"]) setup.call(event);
  expect(setup.told.join()).not.toContain("not fully protected");
  expect(setup.doctor(setup.memory.dir).output).not.toContain("failed at its last run");
});

test.each([0, 1, 2, 3, 4, 5].map((each) => each + Number(process.env.SEED ?? 0) * 6))(
  "with a stored file damaged, nothing leaks or is lost, and the hook still refuses a secret (seed %i)",
  (seed) => {
    const { pick } = seeded(seed);
    const setup = agent();
    const { home, memory } = setup;
    const places = [
      home.at(".local/share/memfs-doctor/journals"),
      home.at(".local/state"),
      memory.at(".git/memfs-doctor-cache"),
    ];
    function damageOne() {
      const place = places[seed % places.length];
      const files = readdirSync(place.dir, { recursive: true }).filter((path) => statSync(place.path(path)).isFile());
      place.write({ [pick(files.sort())]: pick([null, "", "\0\0\0\0", "{}"]) });
      return () => {};
    }
    expectSafe(setup, damageOne, seed);
    expect(memory.commit({ "n2.md": `${FILES["n2.md"]}Use ${token(seed)}.\n` }).output).toContain("GitHub token");
  },
);

test("a secret is the turn's own also when git is so slow that the time is up", () => {
  const { memory, shell, call } = agent();
  const git = memory.sh("command -v git").stdout.trim();
  const slow = folder({ git: `#!/bin/sh\ncase "$*" in *fast-import*) sleep 1.1 ;; esac\nexec ${git} "$@"\n` });
  call("UserPromptSubmit");
  memory.append("n1.md", `Use ${token()}.\n`);
  shell.prefix = `PATH=${slow.dir}:$PATH`;
  expect(JSON.stringify(call("Stop"))).toContain("SECRET IN MEMORY");
});

describe.each([
  ["folder", "memory", "memory/2026-01-05.md"],
  ["note", "MEMORY.md", "MEMORY.md"],
])("with a linked %s", (_, link, path) => {
  function workspace() {
    const synced = folder({ [path]: prose(1, 12) });
    const files = { "SOUL.md": "Calm.\n", "AGENTS.md": "Read first.\n", [link]: `-> ${synced.path(link)}` };
    return { synced, memory: folder(files) };
  }

  test("a check of a stranger's memory does not follow it, and says so", () => {
    const { synced, memory } = workspace();
    synced.append(path, `Use ${token()}.\n`);
    expect(memory.found()).toEqual([`regular-file ${link}`]);
    expect(health(memory.dir).verdict).toBe("unhealthy");
  });

  test("an agent's own is guarded, journaled, checked and restored", () => {
    const { synced, memory } = workspace();
    remind(memory.dir);
    expect(guard(memory.dir, { path, content: "# Other\n" }).allow).toBe(false);
    remind(synced.write({ [path]: "# Other\n" }) && memory.dir);
    restore(memory.dir, { path });
    expect(synced.read(path)).toContain(prose(1, 12));
    synced.append(path, `Use ${token()}.\n`);
    expect(memory.found()).toEqual([`secret ${path}`]);
  });
});

test("any other symlink that leads out is named as unchecked", () => {
  const memory = folder({ "SOUL.md": "Calm.\n", "AGENTS.md": "Read first.\n", projects: `-> ${folder().dir}` });
  expect(health(memory.dir).unchecked).toContain("what these symlinks lead to: projects");
});
