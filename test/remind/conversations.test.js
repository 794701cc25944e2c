import { execFile } from "node:child_process";
import { afterEach, describe, expect, test, vi } from "vitest";
import { noteWrite } from "../../src/remind/writes.js";
import { openWorkspace } from "../../src/workspace/workspace.js";
import { BIN, folder, note, repository } from "../support/folder.js";
import { token } from "../support/random.js";
import { claudeNotes, conversation, EDIT, kinds, later, OPENCLAW, OVERWRITE, remind, turns } from "./support.js";

afterEach(() => vi.useRealTimers());

const commits = (repo) => Number(repo.git("rev-list", "--count", "HEAD"));
const pair = (place, options) => ["a", "b"].map((session) => conversation(place, session, options));

describe("two conversations", () => {
  test("an open turn's edit is not told to another, nor committed for it; its author is told", () => {
    const repo = repository();
    const [a, b] = pair(repo, { autoCommit: true });
    a.start();
    repo.write(EDIT);
    for (let turn = 0; turn < 5; turn++) expect(b.turn()).toEqual([]);
    turns(repo, 5, { autoCommit: true });
    expect(commits(repo)).toBe(1);
    expect(a.end().items).toEqual([{ kind: "commit", paths: ["human.md"] }]);
  });

  test("each is told of its own file, where the guard saw who wrote it", () => {
    const repo = repository();
    const [a, b] = pair(repo);
    a.start();
    b.start();
    for (const session of ["a", "b"]) {
      noteWrite(openWorkspace(repo.dir), { harness: "claude", session }, [`${session}.md`]);
      repo.write({ [`${session}.md`]: note(session) });
    }
    const told = b.end();
    expect(told.items).toEqual([{ kind: "commit", paths: ["b.md"] }]);
    expect(told.text).not.toContain("a.md");
    expect(a.end().items).toEqual([{ kind: "commit", paths: ["a.md"] }]);
  });

  test("an edit that either may have made goes to the last to finish, and a loss to both", () => {
    const repo = repository();
    const [a, b] = pair(repo);
    a.start();
    b.start();
    repo.write(OVERWRITE);
    expect(kinds(b.end())).toEqual(["lost-text"]);
    b.end();
    expect(kinds(a.end())).toEqual(["commit", "lost-text"]);
  });

  test("a loss and a secret wait for the turn that caused them, without git too", () => {
    const place = folder(claudeNotes(5));
    const [a, b] = pair(place);
    a.start();
    place.write({ "n0.md": "" }).append("n1.md", token());
    expect(b.turn()).toEqual([]);
    expect(kinds(a.end())).toEqual(expect.arrayContaining(["secret", "lost-text"]));
    a.end();
    expect(b.turn().flatMap(kinds)).not.toContain("lost-text");
  });

  test("an open turn's unfinished merge is left to it", () => {
    const repo = repository();
    repo.git("checkout", "-qb", "other");
    repo.force({ "a.md": note("a") }).git("checkout", "-q", "main");
    const [a, b] = pair(repo);
    a.start();
    repo.git("merge", "--no-commit", "--no-ff", "other");
    expect(b.turn()).toEqual([]);
    expect(kinds(a.end())).toEqual(["merge"]);
  });

  test("ignored turns are counted for each, and the person is told once", () => {
    const repo = repository().write(EDIT);
    const [a, b] = pair(repo);
    const notices = [a, b, a, b, a, b].map((each) => each.turn().filter(({ notice }) => notice).length);
    expect(notices).toEqual([0, 0, 0, 0, 1, 0]);
    expect([a.turn(), b.turn()]).toEqual([[], []]);
  });

  test("where every prompt is a new conversation, three of them count as three turns", () => {
    const repo = repository().write(EDIT);
    const after = ["a", "b", "c", "d"].map((session) => {
      conversation(repo, session, { autoCommit: true }).turn();
      return commits(repo);
    });
    expect(after).toEqual([1, 1, 1, 2]);
  });

  test("a turn that was killed holds its work, and its loss, for twenty minutes", () => {
    const repo = repository();
    const [a, b] = pair(repo);
    a.start();
    repo.write({ ...OVERWRITE, "notes/tea.md": null });
    expect(b.turn()).toEqual([]);
    later(21);
    expect(kinds(b.start())).toEqual(["commit", "lost-text", "broken-link"]);
  });

  test("turns that start at the same moment are all remembered", async () => {
    const repo = repository();
    const start = (session) =>
      new Promise((resolve) => {
        const child = execFile(process.execPath, [BIN, "remind", "--harness", "claude", repo.dir], resolve);
        child.stdin.end(JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: session }));
      });
    const sessions = ["a", "b", "c", "d"];
    await Promise.all(sessions.map(start));
    repo.write(EDIT);
    expect(sessions.map((session) => kinds(conversation(repo, session).end()))).toEqual([[], [], [], ["commit"]]);
  });
});

describe("one conversation", () => {
  test("after a tool it hears once of what is urgent or lost, and of no advice", () => {
    const place = folder(OPENCLAW);
    const agent = conversation(place, "s", { harness: "openclaw" });
    agent.start();
    place.write({ "a.md": `[x](gone.md)\n\n${token()}\n` });
    expect([kinds(agent.tool()), agent.tool().text]).toEqual([["secret"], ""]);
    place.write({ "memory/2026-01-05.md": "Evening.\n" });
    expect(kinds(agent.tool())).toEqual(["lost-text"]);
    place.write({ "SOUL.md": "" });
    // The harness would drop it here.
    expect(agent.end().text).toBe("");
    expect(kinds(agent.start())).toEqual(["secret", "lost-text", "broken-link"]);
  });

  test("a prompt that quotes an old reminder is a new turn", () => {
    const repo = repository().write(EDIT);
    const agent = conversation(repo, "s");
    const [{ text }] = agent.turn();
    expect(kinds(agent.start({ prompt: `What is this? ${text}` }))).toEqual(["commit"]);
  });

  test("a day after escalating it is told again, and the flag never drops", () => {
    const repo = repository().write(EDIT);
    turns(repo, 5);
    later(25 * 60);
    expect(remind(repo.dir)).toMatchObject({ text: expect.stringContaining("COMMIT NEEDED"), escalate: true });
  });
});
