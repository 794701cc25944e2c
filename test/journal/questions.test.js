// What did it learn, where is that from, and undo it.

import { describe, expect, test, vi } from "vitest";
import { remindAt } from "../../src/api/remind.js";
import { guard, log, remind, restore } from "../../src/index.js";
import { folder } from "../support/folder.js";
import { token } from "../support/random.js";
import { journaled, notes, prose, sentence, turn, typed } from "./support.js";

const people = (...lines) => ({ "people.md": typed("people", lines.map((line) => `- ${line}\n`).join("")) });

function story() {
  const memory = journaled({ ...notes(2), ...people("Dana joined in 2019", "Erin likes tea") });
  turn(memory, people("Dana joined in 2019", "Erin likes tea", "Dana sits in Oslo", "Femi is on call"));
  turn(memory, people("Dana joined in 2019", "Dana sits in Lima", "Femi is on call", "Gil runs billing"));
  return memory;
}

const plain = ({ stdout }) =>
  stdout
    .replace(/\d{4}-\d\d-\d\d \w+/g, "DAY")
    .replace(/\d\d:\d\d/g, "TIME")
    .replace(/\b[\da-f]{12}\b/g, "ID");

test("the log gives the facts by day and note, without what was there at the start", () => {
  const memory = story();
  expect(plain(memory.doctor("log", "."))).toMatchInlineSnapshot(`
    "DAY
      people.md  TIME by claude, ID (the last of 2 changes)
        removed Erin likes tea
        edited  Dana sits in Lima
            was Dana sits in Oslo
        added   Gil runs billing
        added   Dana sits in Oslo (earlier, at TIME)
        added   Femi is on call (earlier, at TIME)
    "
  `);
  expect(memory.json("log", ".").entries[0].files[0].facts).toEqual([
    { status: "removed", text: "- Erin likes tea", line: 7 },
    { status: "edited", text: "- Dana sits in Lima", was: "- Dana sits in Oslo", line: 7 },
    { status: "added", text: "- Gil runs billing", line: 9 },
  ]);
});

test("--grep says when each fact came, from whom, and whether it stands", () => {
  expect(plain(story().doctor("log", ".", "--grep", "dANA"))).toMatchInlineSnapshot(`
    "DAY
      people.md  TIME by claude (conversation one), ID
        edited  Dana sits in Lima (still stands)
            was Dana sits in Oslo
      people.md  TIME by claude (conversation one), ID
        added   Dana sits in Oslo (no longer stands)

    Older than the history, and still standing
      people.md:6  Dana joined in 2019
    "
  `);
});

test("--grep does not give away a secret", () => {
  const memory = journaled(notes(2), { git: true }).force(people(`Dana's key is ${token()}`));
  expect(log(memory.dir, { grep: token().slice(0, 9) })).toMatchObject({ entries: [], older: [] });
});

test("a busy day is cut to fit, and --lost leaves out no fact", () => {
  const memory = journaled({ ...notes(2), "big.md": prose(1, 200).replaceAll("\n", "\n\n") });
  turn(memory, { "big.md": null });
  expect(memory.doctor("log", ".").stdout).toContain("and 192 more removed");
  expect(memory.doctor("log", ".", "--lost").stdout.match(/^ +removed /gm)).toHaveLength(200);
});

test("--all, or no memory at hand, covers every memory, and one that cannot be read is named", () => {
  vi.stubEnv("XDG_DATA_HOME", folder().dir);
  const [a, b, broken] = [story(), story(), story().write({ ".git": "gitdir: nowhere" })];
  const { entries, note } = log(undefined, { all: true, grep: "Gil" });
  expect(
    entries
      .map(({ dir }) => dir)
      .filter((dir) => dir !== broken.dir)
      .sort(),
  ).toEqual([a.dir, b.dir].sort());
  expect(entries.some(({ dir }) => dir === broken.dir) || note.includes(broken.dir)).toBe(true);
  expect(folder().doctor("log", "--since", "7d").stdout).toContain(`Memory ${b.dir}`);
  expect(folder().doctor("log", a.dir, "--all").status).toBe(2);
  vi.unstubAllEnvs();
});

test.each([
  ["an edit", "lima", ["Dana joined in 2019", "Dana sits in Oslo", "Femi is on call", "Gil runs billing"]],
  [
    "a removal",
    "ERIN",
    ["Dana joined in 2019", "Erin likes tea", "Dana sits in Lima", "Femi is on call", "Gil runs billing"],
  ],
  ["an addition", "on call", ["Dana joined in 2019", "Dana sits in Lima", "Gil runs billing"]],
])("restore --grep undoes %s, and nothing else of its change", (_, grep, lines) => {
  const memory = story();
  restore(memory.dir, { grep });
  expect(memory.read("people.md")).toBe(people(...lines)["people.md"]);
});

test("restore --grep takes one fact out of a deleted note, and says when there is none", () => {
  const memory = story();
  turn(memory, { "people.md": null });
  restore(memory.dir, { grep: "Gil" });
  expect(memory.read("people.md")).toBe(people("Gil runs billing")["people.md"]);
  const { status, stdout } = memory.doctor("restore", ".", "--grep", "nobody");
  expect([status, stdout]).toEqual([1, expect.stringContaining("No change touched a fact with that text")]);
  expect(() => restore(memory.dir, { grep: " " })).toThrow("needs some text");
});

test("a deleted note comes back whole, though another of its form came with that change", () => {
  const customer = (name) => `# ${name}\n\n- Contact: ${name} Jones\n- Plan: Pro\n- ${sentence(1)}\n`;
  const memory = journaled({ ...notes(), "acme.md": customer("Acme") });
  turn(memory, { "acme.md": null, "globex.md": customer("Globex") });
  restore(memory.dir);
  expect([memory.read("acme.md"), memory.read("globex.md")]).toEqual([customer("Acme"), customer("Globex")]);
});

test("restore says so when a committed secret comes back", () => {
  const memory = journaled({ ...notes(), "n1.md": typed("n1", `${prose(2)}Deploy with ${token()}\n`) }, { git: true });
  turn(memory, { "n1.md": null });
  const { stdout } = memory.doctor("restore", ".");
  expect([
    stdout.includes("A secret came back with the text, from a commit, into n1.md"),
    stdout.includes(token()),
  ]).toEqual([true, false]);
});

describe("after the agent's own writes", () => {
  const by = { harness: "claude", session: "s" };
  function write(memory, path, content, quoted) {
    expect(guard(memory.dir, { path, content, quoted }, { by, layout: "claude" }).allow).toBe(true);
    remind(memory.write({ [path]: content }).dir, { layout: "claude" });
  }

  test("the first note of a folder that did not exist is in the log", () => {
    const memory = folder().at("memory");
    write(memory, "tea.md", typed("tea", "- Likes oolong.\n"));
    expect(log(memory.dir).entries.flatMap(({ files }) => files)).toMatchObject([{ path: "tea.md", status: "added" }]);
  });

  test("undoing a note's only fact takes its index line too", () => {
    const memory = journaled();
    write(memory, "tea.md", typed("tea", "- Likes oolong.\n"));
    write(memory, "MEMORY.md", `${memory.read("MEMORY.md")}- [Tea](tea.md): drinks\n`);
    restore(memory.dir, { grep: "oolong" });
    expect(memory.files()).toEqual(notes());
  });

  test("a write that was allowed and never happened excuses no later wipe", () => {
    const memory = journaled();
    const at = (moment) => remindAt(memory.dir, {}, { ...by, at: moment });
    at("start");
    guard(memory.dir, { path: "n1.md", content: "", quoted: true }, { by, layout: "claude" });
    at("start");
    memory.write({ "n1.md": "# Other\n" });
    expect(at("end").text).toContain("MEMORY TEXT LOST");
  });

  test.each(["restore", "the agent"])("a fact that %s brought back counts in a later accident", (who) => {
    const text = typed("n1", `- The office is in Lisbon, by the river.\n\n${prose(2, 6)}`);
    const memory = journaled({ ...notes(), "n1.md": text });
    write(memory, "n1.md", text.replace("Lisbon", "Porto"), true);
    if (who === "restore") restore(memory.dir, { grep: "Porto" });
    else write(memory, "n1.md", text, true);
    expect(guard(memory.dir, { path: "n1.md", content: "# Other\n" }, { by }).text).toContain("Lisbon");
  });
});
