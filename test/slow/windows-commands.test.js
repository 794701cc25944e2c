// The built command in Node for Windows, without git.
import { chmodSync, copyFileSync, renameSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { HEALTHY, limits, note } from "../support/folder.js";
import { token } from "../support/random.js";
import { NODE, onDrive, onLinux, PACKAGE, SHELLS, startWindows, windowsUser } from "./support/windows.js";

beforeAll(startWindows);

function withMemory(files = {}) {
  const user = windowsUser();
  const memory = user.home.at("Agent Memory").write({ ...HEALTHY, ...files });
  const dir = onDrive(memory.dir);
  const findings = () => JSON.parse(user.doctor("check", dir, "--format", "json").stdout).findings;
  return { ...user, memory, dir, findings, found: () => findings().map(({ rule, path }) => `${rule} ${path}`) };
}

test("check gives the same findings as on Linux, however the folder is spelled", () => {
  const { doctor, memory, dir, findings } = withMemory({
    "notes/MEMORY.md": "# Notes\r\n\r\n- [Tea](Tea.md)\r\n- [Plan](C:\\Work\\plan.md)\r\n",
    "notes/thé.md": note("the", token()),
  });
  const expected = memory.json("check").findings.map(({ fingerprint }) => fingerprint);
  expect(expected.length).toBeGreaterThan(2);
  expect(findings().map(({ fingerprint }) => fingerprint)).toEqual(expected);
  for (const spelling of [dir.toLowerCase().replaceAll("\\", "/"), "..\\agent memory\\", `\\\\?\\${dir}`]) {
    expect(JSON.parse(doctor("check", spelling, "--format", "json").stdout).findings).toEqual(findings());
  }
});

test("fix edits, creates and moves files, and keeps CRLF", () => {
  const { doctor, memory, dir, found } = withMemory({
    "notes/MEMORY.md": "# Notes\r\n\r\n- [Tea](..\\notes\\Tea.md)\r\n",
    "ops/deploy.md": note("deploy"),
    "skills/Ship.md": note("ship"),
  });
  expect(doctor("fix", dir)).toMatchObject({ status: 0, stderr: "" });
  expect(found()).toEqual([]);
  expect(memory.read("notes/MEMORY.md")).toBe("# Notes\r\n\r\n- [Tea](tea.md)\r\n");
  expect(Object.keys(memory.files())).toEqual(expect.arrayContaining(["ops/MEMORY.md", "skills/ship/SKILL.md"]));
});

test("fix leaves a read-only file alone", () => {
  const { doctor, memory, dir } = withMemory({ "persona.md": "I am careful.\n" });
  chmodSync(memory.path("persona.md"), 0o444);
  expect(doctor("fix", dir).status).toBe(1);
  expect(memory.read("persona.md")).toBe("I am careful.\n");
});

test("a write waits for a program that holds the file open", () => {
  const { start, memory, dir } = withMemory({ "persona.md": "I am careful.\n" });
  // It lets go a moment after the new text has been written beside the file.
  const holder = `const [, bin, dir] = process.argv, held = fs.openSync(dir + "/persona.md");
    child_process.spawn(process.execPath, [bin, "fix", dir]).on("exit", process.exit);
    const timer = setInterval(() => {
      if (!fs.readdirSync(dir).some((name) => name.endsWith(".tmp"))) return;
      clearInterval(timer);
      setTimeout(() => fs.closeSync(held), 100);
    }, 2);`;
  expect(start(NODE, ["-e", holder, `${PACKAGE}\\bin\\memfs-doctor.cjs`, dir]).status).toBe(0);
  expect(memory.read("persona.md")).toMatch(/^---\n.*I am careful/s);
});

test("split gives names that Windows can hold", () => {
  const sections = ["CON", 'What? A "plan": <x|y>*', "NUL."].map(
    (title) => `## ${title}\n\n${"Some words. ".repeat(35)}`,
  );
  const { doctor, memory, dir, found } = withMemory({
    ...limits({ maxFileCharacters: 1000 }),
    "notes/tea.md": note("tea", sections.join("\n\n")),
  });
  expect(doctor("split", dir, "--path", `${dir.toLowerCase()}\\notes\\tea.md`)).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(found()).toEqual([]);
  for (const path of Object.keys(memory.files())) expect(path).not.toMatch(/[<>:"|?*]|(^|\/)(con|nul)\./i);
  for (const section of sections) expect(Object.values(memory.files()).join()).toContain(section.trim());
});

test("redact moves a secret to the profile, and never into the memory", () => {
  const secret = token();
  const { doctor, home, memory, dir, found } = withMemory({ "notes/tea.md": note("tea", `Key: ${secret}`) });
  expect(doctor("redact", dir, "--to", `${dir.toUpperCase()}\\a.env`).stderr).toContain("inside the memory");
  expect(doctor("redact", dir, "--to", "~\\.config\\agent.env")).toMatchObject({ status: 0, stderr: "" });
  expect(home.read(".config/agent.env")).toContain(secret);
  expect(memory.read("notes/tea.md")).not.toContain(secret);
  expect(found()).toEqual([]);
});

test("context, prompt, the health view, report and baseline work", () => {
  const { doctor, home, memory, dir, found } = withMemory({ "notes/tea.md": note("tea", "[Gone](gone.md)") });
  for (const command of ["context", "prompt"]) {
    const withoutFolder = ({ stdout }, folder) => stdout.replaceAll(folder, "");
    expect(withoutFolder(doctor(command, dir), dir)).toBe(
      withoutFolder(memory.doctor(command, memory.dir), memory.dir),
    );
  }
  expect(doctor(dir).stdout).toMatch(/gone\.md.*git is not installed/s);
  expect(doctor("report", dir, "--out", "..\\report.html").stderr).toBe("");
  expect(home.read("report.html")).toContain("gone.md");
  expect(doctor("baseline", dir).status).toBe(0);
  expect(found()).toEqual([]);
});

test.each(["restore", "check --staged", "check --history", "install", "init"])("%s says that it needs git", (line) => {
  const { doctor, memory, dir } = withMemory();
  expect(doctor(...line.split(" "), dir)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/git is not installed|needs a git repository/),
  });
  expect(memory.files()).toEqual(HEALTHY);
});

test("log says why it has nothing to show", () => {
  const { doctor, dir } = withMemory();
  expect(doctor("log", dir)).toMatchObject({ stdout: "", stderr: expect.stringContaining("git is not installed") });
});

test("a renamed folder's journal is copied", () => {
  const { doctor, start, home, memory, dir } = withMemory();
  doctor("remind", dir);
  renameSync(memory.dir, home.path("Renamed"));
  // Wine has no time of birth for a file, so a rename would make the folder look new.
  const [label] = Object.keys(home.files()).filter((path) => path.endsWith("journal.json"));
  const ask = "const { ino, birthtimeNs } = fs.statSync('../Renamed', { bigint: true }); ino + ' ' + birthtimeNs";
  home.write({
    [label]: JSON.stringify({ ...JSON.parse(home.read(label)), identity: start(NODE, ["-p", ask]).stdout.trim() }),
  });
  // This Windows has no git, so nothing is added to it.
  expect(doctor("remind", "..\\Renamed")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("git is not installed"),
  });
  expect(Object.values(home.files()).filter((text) => text.includes('"formerly"'))).toHaveLength(1);
});

test("a git.exe in the memory is never started", () => {
  const { doctor, memory, dir } = withMemory({ ".git/HEAD": "ref: refs/heads/main\n" });
  copyFileSync(onLinux("C:\\windows\\system32\\hostname.exe"), memory.path("git.exe"));
  expect(doctor("check", dir).stderr).toContain("git is not installed");
});

test.each(Object.keys(SHELLS))("the line in a reminder runs in %s", (shell) => {
  const { doctor, start, inShell, home, dir, found } = withMemory({
    "ops/deploy.md": note("deploy"),
    ...limits({ maxFileCharacters: 600 }),
    "notes/tea.md": note("tea", ["A", "B"].map((title) => `## ${title}\n\n${"Word. ".repeat(60)}`).join("\n\n")),
  });
  doctor("install", "--harness", "claude", dir);
  const [{ command, args }] = JSON.parse(home.read(".claude/settings.json")).hooks.Stop[0].hooks;
  const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "s" });
  const { additionalContext } = JSON.parse(start(command, args, { input }).stdout).hookSpecificOutput;
  const lines = additionalContext.match(/C:\/'Program Files'.*/g);
  expect(lines, additionalContext).not.toBeNull();
  for (const line of lines) expect(inShell(shell, line).stderr).toBe("");
  expect(found()).not.toContain("file-size notes/tea.md");
});
