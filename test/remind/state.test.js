import { afterEach, expect, test, vi } from "vitest";
import { remindAt } from "../../src/api/remind.js";
import { detectAll } from "../../src/engine/run-rules.js";
import { FACTS, folder, HEALTHY, note, repository } from "../support/folder.js";
import { token } from "../support/random.js";
import { claudeNotes, conversation, EDIT, kinds, later, OVERWRITE, obey, remind, SILENCE, turns } from "./support.js";

vi.mock("../../src/engine/run-rules.js", { spy: true });

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.doUnmock("../../src/version.js");
});

test("a turn that changed nothing checks nothing again, whatever is uncommitted or wrong", () => {
  // Early in an hour, since a look is kept until the next.
  vi.setSystemTime(Math.ceil(Date.now() / 3_600_000) * 3_600_000 + 5000);
  const sick = { "a.md": note("a", `[x](gone.md) ${token()}`) };
  for (const place of [repository().write({ ...EDIT, ...sick }), folder({ ...claudeNotes(3), ...sick })]) {
    const agent = conversation(place, "s", { autoCommit: true });
    const [first] = agent.turn();
    detectAll.mockClear();
    expect(first.text).toContain("a.md");
    agent.turn();
    expect(detectAll).not.toHaveBeenCalled();
    agent.turn();
    agent.turn();
    detectAll.mockClear();
    agent.turn();
    expect(detectAll).not.toHaveBeenCalled();
    agent.turn(() => place.append("a.md", "More.\n"));
    expect(detectAll).toHaveBeenCalled();
  }
});

test("a second edit of an uncommitted file is seen, though git's status is the same", () => {
  const repo = repository().write(EDIT);
  later(1);
  turns(repo, 2);
  expect(kinds(remind(repo.append("human.md", token()).dir))).toEqual(["secret", "commit"]);
});

test("another build finds the counts, and what was yet to be told", async () => {
  const repo = repository();
  const agent = conversation(repo, "s");
  agent.start();
  repo.force(OVERWRITE);
  remindAt(repo.dir, {}, { at: "end", harness: "claude", session: "s", continued: true });
  vi.resetModules();
  vi.doMock("../../src/version.js", async (original) => ({ ...(await original()), BUILD_ID: "another" }));
  const upgraded = await import("./support.js");
  expect(kinds(upgraded.conversation(repo, "s").start())).toEqual(["lost-text"]);
});

test("so does the state that version 0.1 left, once", () => {
  const repo = repository();
  const head = repo.git("rev-parse", "HEAD");
  const lost = {
    kind: "lost-text",
    paths: ["human.md"],
    keys: ["1kq3zmo"],
    heading: "MEMORY TEXT LOST. Unless that was meant, restore the old text with the line below.",
    details: ["this change drops 100% of the text of human.md: 19 of 19 words"],
    command: `git -C ${repo.dir} checkout ${head.slice(0, 12)} -- human.md`,
  };
  repo.force(OVERWRITE);
  const state = { head: repo.git("rev-parse", "HEAD"), backlog: [lost], said: { turns: {}, due: {} }, turns: [] };
  repo.write({ ".git/memfs-doctor-cache/ztntfp-reminder": `1b2c3d\n${JSON.stringify(state)}\n` });
  repo.force({ "a.md": note("a", token()) }).force({ "a.md": note("a") });
  const [first, second] = turns(repo, 2);
  expect([kinds(first), second]).toEqual([["past-hook", "lost-text"], SILENCE]);
  obey(first);
  expect(repo.read("human.md")).toContain(FACTS);
});

test("a memory in git counts its turns even where the home folder does not last", () => {
  const repo = repository(HEALTHY).write(EDIT);
  const flags = Array.from({ length: 4 }, () => vi.stubEnv("HOME", folder().dir) && remind(repo.dir).escalate);
  expect(flags).toEqual([false, false, false, true]);
});

test("a turn is not continued if that cannot be remembered", () => {
  const place = folder(claudeNotes(1));
  vi.stubEnv("XDG_STATE_HOME", folder({ file: "" }).path("file"));
  const agent = conversation(place, "s");
  agent.start();
  place.append("n0.md", token());
  expect([agent.end().text, kinds(agent.start())[0]]).toEqual(["", "secret"]);
});
