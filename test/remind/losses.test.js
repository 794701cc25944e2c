import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { guard, log } from "../../src/index.js";
import { findJournal } from "../../src/journal/place.js";
import { folder, HEALTHY, note, repository } from "../support/folder.js";
import { token } from "../support/random.js";
import {
  claudeNotes,
  commandsIn,
  conversation,
  kinds,
  OPENCLAW,
  OVERWRITE,
  prose,
  remind,
  SILENCE,
  turns,
} from "./support.js";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

const KEPT = { "without git": folder, "in git": repository };

/** Runs the reminder's one line for a loss, with nothing but git on the PATH. */
function restore(reminder) {
  const lines = commandsIn(reminder).filter((line) => line.includes(" restore "));
  const shell = folder({ git: `-> ${folder().sh("command -v git").stdout.trim()}` });
  expect(lines).toHaveLength(1);
  expect(shell.sh(lines[0], { env: { PATH: shell.dir } })).toMatchObject({ status: 0 });
}

const gone = (files) => Object.fromEntries(Object.keys(files).map((path) => [path, null]));

describe.each(Object.entries(KEPT))("lost text, %s", (_, kept) => {
  test("52 of 55 notes deleted are told in the same turn, and one line brings them and the index back", () => {
    const [files, few] = [claudeNotes(55), claudeNotes(3)];
    const place = kept(files);
    const agent = conversation(place, "s");
    agent.start();
    place.write({ ...gone(files), ...few, "MEMORY.md": files["MEMORY.md"] });
    // The guard records a version in the middle of the turn.
    guard(place.dir, { path: "MEMORY.md", content: few["MEMORY.md"] });
    const told = agent.end(place.write(few));
    expect(told.text.length).toBeLessThanOrEqual(2000);
    expect(told.items.filter(({ kind }) => kind === "lost-text")).toHaveLength(1);
    restore(told);
    expect(place.files()).toEqual(files);
    expect([agent.end().text, agent.turn()]).toEqual(["", []]);
  });

  test("a folder that was deleted whole is told of, and comes back", () => {
    const place = kept(claudeNotes(4));
    const agent = conversation(place, "s");
    agent.start();
    rmSync(place.dir, { recursive: true });
    const told = agent.end();
    expect(kinds(told)).toEqual(["lost-text"]);
    restore(told);
    expect(place.files()).toEqual(claudeNotes(4));
  });

  test("an ordinary note that is overwritten is told once, and keeps its new words", () => {
    const place = kept(claudeNotes(5));
    remind(place.dir);
    const overwritten = place.read("n0.md").replace(prose("n0"), "Something new.");
    const [first, second] = turns(place.write({ "n0.md": overwritten }), 2);
    expect([kinds(first).includes("lost-text"), kinds(second).includes("lost-text")]).toEqual([true, false]);
    restore(first);
    for (const text of [prose("n0"), "Something new."]) expect(place.read("n0.md")).toContain(text);
  });

  test("nothing of moved text, nor of a note that is always rewritten", () => {
    const place = kept(claudeNotes(5));
    const isTold = (files) => kinds(remind(place.write(files).dir)).includes("lost-text");
    remind(place.dir);
    expect(isTold({ "n0.md": null, "moved.md": place.read("n0.md") })).toBe(false);
    const rewrites = ["a", "b", "c", "d"].map((name) => isTold({ "n1.md": `# ${name}\n\n${prose(name)}` }));
    expect(rewrites).toEqual([true, true, false, false]);
  });

  test("a loss between turns is told, as something that the person may have meant", () => {
    const place = kept(claudeNotes(5));
    const agent = conversation(place, "s");
    agent.turn();
    expect(agent.start(place.write({ "n0.md": "" }) && {}).text).toMatch(/TEXT LOST.*between turns.*ask them/);
  });

  test("an evening entry that replaces a morning's that was never committed", () => {
    const place = kept(OPENCLAW);
    remind(place.write({ "memory/2026-01-06.md": `${prose("early")}\n` }).dir);
    restore(remind(place.write({ "memory/2026-01-06.md": "Evening.\n" }).dir));
    expect(place.read("memory/2026-01-06.md")).toMatch(/earlyx19[\s\S]*Evening/);
  });
});

describe("the journal", () => {
  test("a version names the harness and the conversation whose turn made it", () => {
    const place = folder(claudeNotes(2));
    const [a, b] = [conversation(place, "first"), conversation(place, "second", { harness: "gemini" })];
    a.start();
    place.append("n0.md", "More.\n");
    b.turn();
    expect(log(place.dir).entries[0].by).toBe("claude (conversation first)");
  });

  test("with none, by option or by a setting that is not yet committed, git still gives a core file back", () => {
    const [repo, other] = [repository(), repository().write({ ".memfs-doctor.json": '{"journal": false}' })];
    remind(other.dir);
    const told = remind(repo.write(OVERWRITE).dir, { journal: false });
    expect([findJournal(repo.dir), findJournal(other.dir)]).toEqual([undefined, undefined]);
    folder().sh(commandsIn(told).at(-1));
    expect(repo.read("human.md")).toContain(HEALTHY["human.md"]);
    expect(kinds(remind(repo.write(OVERWRITE).dir, { journal: false }))).not.toContain("lost-text");
  });

  test.each([
    ["whose objects are gone", (journal) => rmSync(`${journal}/objects`, { recursive: true })],
    ["whose label is garbage", (journal) => writeFileSync(`${journal}/journal.json`, "\0\0")],
    ["in a newer format", (journal) => writeFileSync(`${journal}/journal.json`, '{"format": 99}')],
    ["that cannot be written", () => vi.stubEnv("XDG_DATA_HOME", folder({ file: "" }).path("file"))],
  ])("one %s costs no turn", (_, damage) => {
    const place = folder(claudeNotes(5));
    const agent = conversation(place, "s");
    agent.start();
    damage(findJournal(place.dir));
    place.write({ "n1.md": "" }).append("n0.md", token());
    expect(kinds(agent.end())).toContain("secret");
  });

  test("a harness that owns its memory may condense it between turns", () => {
    const place = folder({ "memory_summary.md": `v1\n${prose("old")}\n`, "MEMORY.md": "# Memory\n" });
    const agent = conversation(place, "s", { harness: "codex" });
    agent.turn();
    place.write({ "memory_summary.md": `v1\n${prose("new")}\n` });
    expect(agent.turn()).toEqual([]);
  });

  test.each([
    ["is only assumed", { "MEMORY.md": "# Memory\n" }, {}],
    ["was named for the call", {}, { layout: "plain" }],
    ["is the harness's own", { "USER.md": "Tea.\n§\nCats.\n", "USER.md.lock": "" }, {}],
  ])("the line runs where the layout %s", (_, signs, options) => {
    const files = { ...signs, "a.md": prose("a") };
    const place = folder(files);
    remind(place.dir, options);
    restore(remind(place.write({ "a.md": "" }).dir, options));
    expect(place.files()).toEqual(files);
  });

  test("checking out another branch loses nothing", () => {
    const repo = repository();
    repo.git("checkout", "-qb", "other");
    remind(repo.force({ "a.md": note("a", prose("a")) }).dir);
    repo.git("checkout", "-q", "main");
    expect(remind(repo.dir)).toEqual(SILENCE);
  });

  test("a folder that never existed is nothing to a harness, and an error to anyone else", () => {
    const home = folder();
    expect(conversation(home.at("none"), "s").start().text).toBe("");
    expect(() => remind(home.path("none"))).toThrow("does not exist");
    expect(readdirSync(home.dir)).toEqual([]);
  });

  test("a lost note's secret, and a name that is one, are never shown or stored", () => {
    const place = folder({ ...claudeNotes(4), [`${token()}.md`]: `${prose("key")} ${token(2)}` });
    const agent = conversation(place, "s");
    const said = [agent.start(), agent.end(), agent.end(place.write({ [`${token()}.md`]: "" })), agent.start()];
    expect(said.flatMap(kinds)).toContain("lost-text");
    const stored = folder().sh('cat "$HOME"/.local/state/memfs-doctor/*').stdout;
    for (const secret of [token(), token(2)]) expect(JSON.stringify(said) + stored).not.toContain(secret);
  });
});

describe("the person's files", () => {
  const settings = (layout) => ({ ".memfs-doctor.json": JSON.stringify({ layout, readOnly: ["rules.md"] }) });
  const files = (layout) => ({ ...settings(layout), "MEMORY.md": "- [Rules](rules.md)\n", "rules.md": note("rules") });

  test.each(["letta", "claude", "openclaw", "gemini", "hermes", "codex", "plain"])(
    "in %s, a change to a read-only note is told, without git and with it",
    (layout) => {
      for (const [kept, kind] of [
        [folder, /protected/],
        [repository, /protected|commit/],
      ]) {
        const place = kept(files(layout));
        const agent = conversation(place, "s");
        agent.start();
        const told = agent.end(place.append("rules.md", "Or not.\n"));
        expect([told.text.includes("rules.md is read-only"), kinds(told)[0]]).toEqual([
          true,
          expect.stringMatching(kind),
        ]);
      }
    },
  );

  test("the line undoes it, the person is told, and undoing is no new offence", () => {
    const place = folder(files("claude"));
    const agent = conversation(place, "s");
    agent.start();
    const told = agent.end(place.append("rules.md", "Or not.\n"));
    expect(told.notice).toContain("rules.md");
    restore(told);
    expect(place.files()).toEqual(files("claude"));
    expect([agent.end().notice, agent.turn()]).toEqual([undefined, []]);
  });

  test("so is a change to the settings, even one that turns the journal off", () => {
    const place = folder(files("claude"));
    const agent = conversation(place, "s");
    agent.start();
    place.write({ ".memfs-doctor.json": '{"journal": false}' });
    expect(agent.end().items[0]).toEqual({ kind: "protected", paths: [".memfs-doctor.json"] });
  });

  test("between turns, the person may change both", () => {
    const place = folder(files("claude"));
    const agent = conversation(place, "s");
    agent.turn();
    place.append("rules.md", "Be brief.\n").append(".memfs-doctor.json", "\n");
    expect(agent.turn()).toEqual([]);
  });
});

describe.each([
  ["the journal", folder, {}],
  ["commits alone", repository, { journal: false }],
])("a change that is too large for a hook to compare, with %s", (_, kept, options) => {
  const long = (name, lines = 30) =>
    Array.from({ length: lines }, (_, line) => `- ${prose(`${name}l${line}`, 5).padEnd(2000, ".")}\n`).join("");
  const notesOf = (count, path, text) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [path(index), text(index)]));
  const archive = (folder, name = "a") =>
    notesOf(
      40,
      (index) => `memory/${folder}/n${index}.md`,
      (index) => long(`${name}${index}`),
    );

  /** What the calls from the end of the turn on say. */
  function answersTo(files, change) {
    const place = kept({ ...OPENCLAW, ...files });
    remind(place.dir, options);
    const agent = conversation(place, "s", options);
    agent.start();
    place.write(change);
    const answers = [agent.end(), agent.start(), agent.end(), agent.start()];
    const lost = answers.find((answer) => kinds(answer).includes("lost-text"));
    return { place, lost, unread: answers.flatMap(({ notice }) => notice?.match(/did not check \d+ notes?/g) ?? []) };
  }

  test("a mass deletion still interrupts, and its line brings back the notes that were not compared too", () => {
    const { place, lost, unread } = answersTo(archive("old"), gone(archive("old")));
    expect([lost.text, unread]).toEqual([expect.stringMatching(/LOST, from \d+ notes or more/), [expect.any(String)]]);
    restore(lost);
    expect(Object.keys(place.files())).toHaveLength(44);
  });

  test("a renamed folder is no loss, and hides none", () => {
    const moved = { ...gone(archive("old")), ...archive("new") };
    const { lost, unread } = answersTo(archive("old"), { ...moved, "memory/2026-01-05.md": "Evening.\n" });
    expect([lost.items.find(({ kind }) => kind === "lost-text").paths, unread]).toEqual([["memory/2026-01-05.md"], []]);
  });

  test("a small edit to a long note hides no loss", () => {
    const text = long("log", 600);
    const edits = { "memory/log.md": `# Log\n${text}- More.\n`, "memory/2026-01-05.md": "Evening.\n" };
    const { lost, unread } = answersTo({ "memory/log.md": text }, edits);
    expect([lost.text, unread]).toEqual([expect.stringContaining("LOST, from 1 note."), []]);
  });

  test("where text may have moved to what was not compared, the person is told once, and nobody is blamed", () => {
    const { place, lost, unread } = answersTo(archive("old"), archive("old", "b"));
    expect([lost, unread]).toEqual([undefined, ["did not check 40 notes"]]);
    expect(place.doctor("status", ".").stdout).toMatch(/Not healthy.*lost [\d,]+ facts/s);
  });
});
