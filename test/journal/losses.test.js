import { expect, test } from "vitest";
import { guard } from "../../src/index.js";
import { lossesIn } from "../../src/memory/lost-text.js";
import { FACTS, HEALTHY, note, repository, settings } from "../support/folder.js";
import { journaled, notes, prose, turn } from "./support.js";

const lossesOf = (memory, files) =>
  Object.fromEntries(lossesIn(turn(memory, files).since()).map(({ path, kind }) => [path, kind]));
const workspace = (files) => journaled({ ...settings({ layout: "openclaw" }), ...notes(), ...files });

test("the commit that restores a text is no loss, but a second wipe is", () => {
  const wipe = { "human.md": note("human", "Likes tea in a small cup, with milk and no sugar.") };
  const repo = repository().force(wipe).force(HEALTHY);
  expect(repo.found("--since", "HEAD~1")).toEqual([]);
  expect(repo.force(wipe).found("--since", "HEAD~1")).toEqual(["rewrite human.md"]);
});

test.each([false, true])("text that was copied to another note first is not lost (git: %s)", (git) => {
  const memory = journaled({ ...notes(), ...settings({ layout: "claude" }), "MEMORY.md": FACTS }, { git });
  const cut = { path: "MEMORY.md", content: "See [the user](user.md).\n" };
  expect(guard(memory.dir, { ...cut, content: "Nothing.\n" }).allow).toBe(false);
  expect(guard(memory.write({ "user.md": FACTS }).dir, cut).allow).toBe(true);
  turn(memory);
  expect(lossesOf(memory, { [cut.path]: cut.content })).toEqual({});
});

test("a note is lost though an older one has the same text", () => {
  expect(lossesOf(journaled({ ...notes(), "a.md": FACTS, "b.md": FACTS }), { "a.md": null })).toEqual({
    "a.md": "note",
  });
});

test("a small note counts only if nothing is left of it", () => {
  const memory = journaled({ ...notes(), "a.md": "Likes tea.\n", "b.md": "Likes cake.\n" });
  expect(lossesOf(memory, { "a.md": "Prefers coffee.\n", "b.md": "" })).toEqual({ "b.md": "note" });
});

test("a rewording is routine, and a replacement is not", () => {
  const reworded = prose(50, 6).split(/\W+/).reverse().join(" ");
  const memory = journaled({ ...notes(), "a.md": prose(50, 6), "b.md": prose(51, 6) });
  expect(lossesOf(memory, { "a.md": reworded, "b.md": prose(52, 6) })).toEqual({ "a.md": "habit", "b.md": "note" });
});

test("in a workspace, an uninstalled skill and a rotated backup are routine", () => {
  const backups = Object.fromEntries([1, 2, 3].map((day) => [`memory/backups/${day}.md`, prose(60 + day)]));
  const memory = workspace({ "skills/tea/SKILL.md": prose(50), "memory/people.md": prose(51), ...backups });
  expect(lossesOf(memory, { "skills/tea/SKILL.md": null, "memory/people.md": null })).toEqual({
    "memory/people.md": "note",
    "skills/tea/SKILL.md": "habit",
  });
  expect(Object.keys(backups).map((path) => lossesOf(memory, { [path]: null })[path])).toEqual([
    "note",
    "note",
    "habit",
  ]);
});
