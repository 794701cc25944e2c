import { rmSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { log, restore } from "../../src/index.js";
import { folder, repository } from "../support/folder.js";
import { token } from "../support/random.js";
import { journaled, notes, prose, sentence, turn, typed } from "./support.js";

const FILES = notes();
const grown = (path, ...seeds) => ({ [path]: FILES[path] + seeds.map((seed) => `${sentence(seed)}\n`).join("") });
const summary = (place, options) =>
  log(place.dir, options).entries.map(
    ({ source, files }) => `${source} ${files.length > 3 ? "all" : files.map(({ path }) => path)}`,
  );

afterEach(() => vi.useRealTimers());

test("each file has its status and words, and moved text is not lost", () => {
  const memory = journaled();
  const [first, ...rest] = prose(3).split(/(?<=\n)/);
  turn(memory, {
    "n0.md": null,
    "sub/n0.md": FILES["n0.md"],
    "n1.md": typed("n1", "Likes tea.\n"),
    "n2.md": typed("n2", first),
    "n3.md": `${FILES["n3.md"]}\n${rest.join("")}`,
    "n4.md": null,
    "new.md": "Three new words\n",
  });
  const { version, entries } = memory.json("log", ".");
  expect([version, entries.length]).toEqual([1, 1]);
  expect(entries[0]).toMatchObject({ source: "journal", by: "claude (conversation one)", stillLost: true });
  expect(Date.now() - Date.parse(entries[0].time)).toBeLessThan(600_000);
  expect(entries[0].files.map((file) => [file.path, file.status, file.wordsAdded, file.wordsLost, file.loss])).toEqual([
    ["n1.md", "changed", 2, 30, "note"],
    ["n2.md", "changed", 0, 0, undefined],
    ["n3.md", "changed", 0, 0, undefined],
    ["n4.md", "removed", 0, 30, "note"],
    ["new.md", "added", 3, 0, undefined],
    ["sub/n0.md", "moved", 0, 0, undefined],
  ]);
});

test("an edit that a commit and the journal both hold is listed once, in order", () => {
  const memory = journaled(FILES, { git: true });
  turn(memory.force(grown("n1.md", 1)));
  turn(memory, grown("n2.md", 2));
  memory.force();
  turn(memory, grown("n3.md", 3));
  turn(memory, grown("n3.md", 3, 4));
  turn(
    memory
      .force()
      .force(grown("n4.md", 5))
      .force(grown("n4.md", 5, 6)),
  );
  turn(memory.force({ "n5.md": `${FILES["n5.md"]}Token: ${token()}\n` }));
  memory.write(grown("n6.md", 7));
  expect(summary(memory)).toEqual([
    ...["journal n6.md", "commit n5.md", "commit n4.md", "commit n4.md"],
    ...["journal n3.md", "journal n3.md", "commit n2.md", "commit n1.md", "commit all"],
  ]);
});

test("--since takes a time ago, a date, a commit and an id of the journal", () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 100 * 86_400_000 });
  const memory = journaled();
  const { id } = turn(memory, grown("n1.md", 1));
  vi.useRealTimers();
  turn(memory, grown("n2.md", 2));
  for (const since of ["7d", new Date(Date.now() - 2 * 86_400_000).toISOString().slice(0, 10), id.slice(0, 12)]) {
    expect(summary(memory, { since })).toEqual(["journal n2.md"]);
  }
  expect(summary(memory)).toHaveLength(2);
  const repo = repository(FILES).force(grown("n1.md", 1)).force(grown("n2.md", 2));
  expect(summary(repo, { since: "HEAD~1" })).toEqual(["commit n2.md"]);
  expect(repo.doctor("log", ".", "--since", "soon")).toMatchObject({ status: 2 });
});

test("--lost keeps losses, and marks a habit and an accident", () => {
  const memory = journaled();
  turn(memory, grown("n1.md", 1));
  for (const seed of [101, 102, 103]) turn(memory, { "n2.md": prose(seed) });
  turn(memory, { "MEMORY.md": prose(104) });
  turn(memory, { "MEMORY.md": FILES["MEMORY.md"] });
  const losses = log(memory.dir, { lost: true }).entries.map(({ files: [file] }) => [
    file.loss,
    file.accident,
    file.stillLost,
  ]);
  expect(losses).toEqual([
    ["core", undefined, true],
    ["core", "replaced", false],
    ["habit", undefined, true],
    ["note", "replaced", true],
    ["note", "replaced", true],
  ]);
});

test("the text names the loss and the line that undoes it, until it is undone", () => {
  const memory = journaled();
  const { id } = turn(memory, { "MEMORY.md": "Likes \x1b[31mtea.\n" });
  const { stdout } = memory.doctor("log", ".", "--lost", "--patch");
  expect(stdout).toContain("MEMORY.md, looks like an accident");
  expect(stdout).toContain("    +Likes \\u{1b}[31mtea.");
  expect(stdout).toContain(`memfs-doctor restore ${memory.dir} --from ${id.slice(0, 12)} --lost`);
  restore(memory.dir);
  expect(memory.doctor("log", ".", "--lost").stdout).toContain("the text is back");
});

test("a patch hides a value that only a deleted note showed to be a password", () => {
  const value = ["Kv7", "rq2Lm", "9xT"].join("");
  const repo = repository({ ...FILES, "login.md": `password: ${value}\n` });
  repo
    .force({ "n1.md": `${FILES["n1.md"]}Try ${value} first.\n` })
    .force({ "login.md": null, "n1.md": FILES["n1.md"] });
  expect(repo.doctor("log", ".", "--patch").output).not.toContain(value);
});

test("without any history it says so, and starts no journal", () => {
  const memory = folder(FILES);
  for (const _ of [1, 2]) expect(memory.doctor("log", ".").stderr).toContain("no commits and no journal");
});

test("text that came back and was lost again is missing only from the later change", () => {
  const memory = journaled();
  turn(memory, { "n0.md": null });
  restore(memory.dir);
  turn(memory, { "n0.md": null });
  expect(log(memory.dir, { lost: true }).entries.map(({ stillLost }) => stillLost)).toEqual([true, false]);
});

test("a repository that lacks a blob still has its other changes listed and restored", () => {
  const repo = repository(FILES).force(grown("n0.md", 1));
  const id = repo.git("rev-parse", "HEAD:n0.md");
  repo.force(grown("n0.md", 1, 2));
  rmSync(repo.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
  expect(repo.doctor("restore", ".")).toMatchObject({ status: 2, stderr: expect.stringContaining(id) });
  repo.force({ "n1.md": null });
  expect(summary(repo)).toEqual(["commit n1.md", "commit all"]);
  expect(repo.doctor("log", ".")).toMatchObject({ status: 0, stderr: expect.stringContaining("lacks 2 changes") });
  restore(repo.dir);
  expect(repo.files()["n1.md"]).toBe(FILES["n1.md"]);
});
