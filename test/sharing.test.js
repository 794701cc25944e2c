import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PROJECT, repository } from "./support/folder.js";
import { claudeMemory, claudeNote, claudeNotes } from "./support/views.js";

const page = readFileSync(`${PROJECT}/docs/move.md`, "utf8");
const [renamed, first, second, change] = Array.from(page.matchAll(/^```sh\n([\s\S]*?)^```/gm), ([, code]) => code);

function laptop(remote, files, script) {
  const machine = claudeMemory(files);
  Object.assign(machine.project.env, { MEMORY: machine.memory.dir, REMOTE: remote.dir });
  const { status, output } = machine.project.sh(`set -e\n${script}`);
  expect(status, output).toBe(0);
  return machine;
}

/** Follows the page's last step, and gives each verdict on the way. */
function catchUp({ project }) {
  const verdicts = [];
  while (verdicts.length < 8 && verdicts.at(-1) !== "Healthy.") {
    const { stdout } = project.sh(change);
    verdicts.push(/^Verdict +(.*)/m.exec(stdout)[1]);
    if (verdicts.at(-1) !== "Healthy.") project.sh(/^Next +(.*)/m.exec(stdout)[1]);
  }
  expect(verdicts.at(-1), verdicts.join("\n")).toBe("Healthy.");
  return verdicts;
}

const learn = ({ memory }, name) =>
  memory.write({ [`${name}.md`]: claudeNote(name) }).append("MEMORY.md", `- [${name}](${name}.md)\n`);

test("the manual's line takes a memory to a renamed project", () => {
  const { home } = claudeMemory(claudeNotes(2), "code/old-name");
  home.sh("mv code/old-name code/new-name");
  expect(home.sh(renamed).status).toBe(0);
  expect(home.at("code/new-name").doctor("context").stdout).toContain("note-1.md");
});

test("the manual's steps share a memory between two homes, through a bare remote", () => {
  const remote = repository(null, "--bare");
  const [desk, travel] = [laptop(remote, claudeNotes(2), first), laptop(remote, {}, second)];
  expect([travel.memory.files(), catchUp(travel)]).toEqual([claudeNotes(2), ["Healthy."]]);

  learn(desk, "tea");
  catchUp(desk);
  expect(catchUp(travel)).toEqual(["Needs attention: it is 1 commit behind its remote.", "Healthy."]);

  learn(desk, "rice");
  learn(travel, "trains");
  for (const machine of [desk, travel, desk]) catchUp(machine);
  expect(desk.memory.read("MEMORY.md")).toMatch(/tea[\s\S]*trains[\s\S]*rice/);
  expect(desk.memory.files()).toEqual(travel.memory.files());

  const used = laptop(remote, { "MEMORY.md": "- [Maps](maps.md)\n", "maps.md": claudeNote("maps") }, second);
  for (const machine of [used, desk]) catchUp(machine);
  expect(Object.keys(desk.memory.files())).toContain("maps.md");
}, 120_000);
