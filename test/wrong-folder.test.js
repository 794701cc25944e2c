import { expect, test } from "vitest";
import { folder } from "./support/folder.js";
import { person, SETTINGS } from "./support/home.js";
import { claudeMemory, claudeNotes, prose, withHome } from "./support/views.js";

const NOTES = claudeNotes(6, (index) => prose(8, index));
const suggested = ({ stderr }) => /run: (.*)/.exec(stderr)[1];

function overwritten() {
  const places = claudeMemory(NOTES);
  places.project.doctor("install", "--harness", "claude");
  places.memory.write({ "note-1.md": "Gone.\n", "note-2.md": "Gone.\n" });
  return places;
}

test("a note's name in place of the folder gets the line with --path, and the other options", () => {
  const { project, memory } = overwritten();
  for (const name of ["note-1.md", "note-1"]) {
    for (const command of ["restore", "split"])
      expect(suggested(project.doctor(command, name, "--dry-run"))).toBe(
        `memfs-doctor ${command} --path note-1.md --dry-run`,
      );
  }
  expect(project.doctor("restore", "elsewhere").stderr).toContain("elsewhere does not exist");
  project.sh(suggested(project.doctor("restore", memory.path("note-1.md"))), { cwd: project.env.HOME });
  expect([memory.read("note-1.md"), memory.read("note-2.md")]).toEqual([
    expect.stringContaining(prose(8, 1)),
    "Gone.\n",
  ]);
});

test("log shows one note's changes, and the line that restores only that note", () => {
  const { project, memory } = overwritten();
  const { stdout } = project.sh(suggested(project.doctor("log", "note-1.md")));
  expect(stdout.match(/(?<=^ {2})[\w-]+\.md/gm)).toEqual(["note-1.md"]);
  expect(stdout).toContain("looks like an accident");
  project.sh(/text back: (.*)/.exec(stdout)[1]);
  expect([memory.read("note-1.md"), memory.read("note-2.md")]).toEqual([
    expect.stringContaining(prose(8, 1)),
    "Gone.\n",
  ]);
});

test("outside any memory, a deleted one is named with the line that restores it", () => {
  const home = folder();
  const files = { "SOUL.md": prose(3), "AGENTS.md": prose(3, 2) };
  const workspace = withHome(home, home).at(".openclaw/workspace").write(files);
  home.doctor("install", "--harness", "openclaw");
  home.write({ ".openclaw/workspace": null });
  const line = `memfs-doctor restore ${workspace.dir}`;
  expect([suggested(home.doctor("restore")), suggested(home.doctor("log"))]).toEqual([line, line]);
  expect(home.doctor().stdout).toContain(line);
  home.sh(line);
  expect(workspace.files()).toEqual(files);
});

test("before there is a memory, the health view says whether the install is live", () => {
  const { home, project } = person();
  expect(project.doctor()).toMatchObject({ status: 2, stdout: expect.stringContaining("install --harness") });
  project.doctor("install", "--harness", "claude");
  expect(project.doctor()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No memory exists yet.*Reminder +Claude Code: live\nGuard +Claude Code: live\n$/s),
  });
  project.write({ [SETTINGS.claude]: '{ "disableAllHooks": true }' });
  expect(project.doctor().stdout).toMatch(/Guard +Claude Code: not live: .*disableAllHooks/);
  home.write({ ".hermes/memories/MEMORY.md": "Tea\n" });
  expect(project.doctor().stdout).toMatch(/Hermes Agent.*Guard +Claude Code: not live/s);
});
