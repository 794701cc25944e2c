// The four ways in which a fact goes, and what may continue a turn.
import { afterEach, describe, expect, test, vi } from "vitest";
import { remindAt } from "../../src/api/remind.js";
import { baseline, guard, health, log, restore } from "../../src/index.js";
import { sentence, typed } from "../journal/support.js";
import { folder, guarded, HEALTHY, note, repository, settings } from "../support/folder.js";
import { token } from "../support/random.js";
import { claudeNotes, conversation, EDIT, kinds, later, OPENCLAW, OVERWRITE, remind } from "./support.js";

afterEach(() => vi.useRealTimers());

const items = (...seeds) => seeds.map((seed) => `- ${sentence(seed * 7919)}\n`).join("");
const range = (length, from = 1) => Array.from({ length }, (_, index) => from + index);

const PEOPLE = typed("n0", "- Dana runs billing\n- Erin reviews every migration\n- Femi is on call in March\n");
const WITHOUT_DANA = PEOPLE.replace(/- Dana.*\n/, "");
const WIPED = typed("n0", "- Tea\n");

/** A memory, and an agent that has had one turn in it. */
function agentIn(files = { ...claudeNotes(12), "n0.md": PEOPLE }, { kept = folder, harness = "claude" } = {}) {
  const place = kept(files);
  const agent = conversation(place, "s", { harness });
  agent.turn();
  /** Writes as a file tool does, if the guard lets it. */
  function write(path, content, { quoted, writer, ...options } = {}) {
    const verdict = guard(place.dir, { path, content, quoted }, { by: { harness, session: "s", writer }, ...options });
    if (verdict.allow) place.write({ [path]: content });
    return verdict;
  }
  const lost = () => log(place.dir, { lost: true }).entries.flatMap((entry) => entry.files);
  const isDamaged = () => health(place.dir).concerns.some(({ kind }) => kind === "lost-text");
  return { place, agent, write, lost, isDamaged };
}

const ALLOWED = { allow: true, text: "" };

describe("named", () => {
  test("an edit that quotes all of a note draws nothing, and is in the log", () => {
    const { agent, write, lost, isDamaged } = agentIn();
    expect(agent.turn(() => expect(write("n0.md", WIPED, { quoted: true })).toEqual(ALLOWED))).toEqual([]);
    expect([agent.turn(), isDamaged()]).toEqual([[], false]);
    expect(lost()[0].facts.map(({ text }) => text)).toContain("- Dana runs billing");
  });

  test("so does a note deleted from the shell with its index line, though that gives an earlier index", () => {
    const { place, agent, lost, isDamaged } = agentIn();
    const index = place.read("MEMORY.md");
    const added = { "a.md": typed("a", items(1)), "b.md": typed("b", items(2)) };
    agent.turn(() => place.write({ ...added, "MEMORY.md": `${index}- [a](a.md)\n- [b](b.md)\n` }));
    expect(agent.turn(() => place.write({ "a.md": null, "b.md": null, "MEMORY.md": index }))).toEqual([]);
    expect([agent.turn(), isDamaged(), lost().map(({ path }) => path)]).toEqual([
      [],
      false,
      ["MEMORY.md", "a.md", "b.md"],
    ]);
  });

  test("a write that is sent again is never questioned, until its facts are back", () => {
    const { place, agent, write, isDamaged } = agentIn(undefined, { kept: repository });
    const told = agent.turn(() => {
      expect(write("n0.md", WIPED).text).toMatchInlineSnapshot(`
        "memfs-doctor stopped this write to your memory, because it would erase what you knew. Nothing was changed.
        - n0.md loses 3 facts: "Dana runs billing"; "Erin reviews every migration"; "Femi is on call in March"
        To add to a file, read it, keep all of its text, and put your new lines at the end. If these facts are meant to go, send this same write again."
      `);
      expect(write("n0.md", WIPED)).toEqual(ALLOWED);
    });
    expect([...told, ...agent.turn()].flatMap(kinds).filter((kind) => kind !== "commit")).toEqual([]);
    expect(isDamaged()).toBe(false);
    restore(place.dir);
    expect(agent.turn(() => place.write({ "n0.md": WIPED })).flatMap(kinds)).toContain("lost-text");
  });

  test("other spacing makes it no other write, but other words do", () => {
    const { write } = agentIn();
    const texts = [WIPED, typed("n0", "- Coffee\n"), WIPED.trimEnd().replaceAll("\n", "\r\n")];
    expect(texts.map((text) => write("n0.md", text).allow)).toEqual([false, false, true]);
  });

  test("five notes merged over several calls are no accident", () => {
    const { place, agent, write, isDamaged } = agentIn(claudeNotes(7));
    const names = range(5, 0).map((index) => `n${index}.md`);
    const merged = names.map((name) => place.read(name).split("\n").at(-2).split(" ").reverse().join(" "));
    const told = agent.turn(() => {
      write("all.md", typed("all", `${merged.join("\n\n")}\n`));
      place.write(Object.fromEntries(names.map((name) => [name, null])));
      expect(write("MEMORY.md", `- [all](all.md)\n${place.read("MEMORY.md").split("\n").slice(5).join("\n")}`)).toEqual(
        ALLOWED,
      );
    });
    expect([told, agent.turn(), isDamaged()]).toEqual([[], [], false]);
  });

  test("the commit hook does not question a confirmed rewrite either", () => {
    const { place, write } = agentIn(HEALTHY, { kept: guarded, harness: "letta" });
    expect([1, 2].map(() => write("human.md", OVERWRITE["human.md"]).allow)).toEqual([false, true]);
    expect(place.commit()).toMatchObject({ status: 0, stderr: "" });
  });

  test("an edit may take out a long fact with a secret, which the journal holds masked", () => {
    const fact = `- Deploy the site with ${token()} on every other Friday at noon\n`;
    const { agent, write, isDamaged } = agentIn({ ...claudeNotes(3), "n0.md": typed("n0", fact) });
    expect([agent.turn(() => write("n0.md", typed("n0", ""), { quoted: true })), isDamaged()]).toEqual([[], false]);
  });

  test("an index may be condensed into one line that keeps every link", () => {
    const index = range(4, 0).map((n) => `- [n${n}](n${n}.md): ${sentence(n + 50)} ${sentence(n + 60)}\n`);
    const { write } = agentIn({ ...claudeNotes(4), "MEMORY.md": index.join("") });
    expect(
      write(
        "MEMORY.md",
        `See ${range(4, 0)
          .map((n) => `[${n}](n${n}.md)`)
          .join(", ")}\n`,
      ),
    ).toEqual(ALLOWED);
  });

  test("text that was copied to another note first may be cut", () => {
    const { write } = agentIn();
    write("people.md", PEOPLE);
    expect(write("n0.md", WIPED)).toEqual(ALLOWED);
  });
});

describe("in passing", () => {
  test("a whole write gets a receipt with its result, and no second one", () => {
    const { agent, write, lost, isDamaged } = agentIn();
    const told = agent.turn(() =>
      expect(write("n0.md", WITHOUT_DANA).receipt).toMatchInlineSnapshot(
        `"memfs-doctor: by this write, n0.md loses 1 fact: "Dana runs billing". If that is meant, there is nothing to do."`,
      ),
    );
    expect([told, agent.turn(), isDamaged()]).toEqual([[], [], false]);
    expect(lost()).toMatchObject([{ facts: [{ status: "removed", text: "- Dana runs billing", line: 6 }] }]);
  });

  test("where it cannot go with the result, it comes after the tool", () => {
    const { agent, write } = agentIn(undefined, { harness: "gemini" });
    agent.start();
    expect(write("n0.md", WITHOUT_DANA, { receiptLater: true })).toEqual(ALLOWED);
    expect([agent.tool().text, agent.tool().text]).toEqual([expect.stringContaining("Dana runs billing"), ""]);
  });

  test("after the shell, it waits for that conversation's next prompt", () => {
    const { place, agent } = agentIn();
    expect(agent.turn(() => place.write({ "n0.md": WITHOUT_DANA }))).toEqual([]);
    expect(conversation(place, "other").turn()).toEqual([]);
    expect(agent.turn().map(({ text }) => text.split("\n\n")[1])).toMatchInlineSnapshot(`
      [
        "By a write in this conversation, n0.md loses 1 fact: "Dana runs billing". If that is meant, there is nothing to do.",
      ]
    `);
    expect(agent.turn()).toEqual([]);
  });

  test("a note that is cut down over three turns gets a short one each time", () => {
    const { agent, write, lost } = agentIn({ ...claudeNotes(3), "n0.md": typed("n0", items(...range(40))) });
    for (const left of [24, 14, 8]) {
      const { receipt } = write("n0.md", typed("n0", items(...range(left))));
      expect([receipt.length < 450, agent.turn()]).toEqual([true, []]);
    }
    expect(lost().flatMap(({ facts }) => facts)).toHaveLength(32);
  });

  test("so does a short note that is condensed in its own words", () => {
    const steps = [
      "Push to the staging branch, then wait for Buildkite",
      "Smoke tests live in scripts/smoke",
      "Tag a release; Argo promotes it after approval",
      "Never deploy on Fridays after noon",
      "Use argo rollback with the previous revision number",
      "Femi owns the cluster and answers pages at night",
    ];
    const { write } = agentIn({ ...claudeNotes(3), "n0.md": typed("n0", steps.map((step) => `- ${step}\n`).join("")) });
    const summary =
      "Staging: push branch, Buildkite.\n\nTag, Argo; no Friday noon. Rollback via argo. Femi at night.\n";
    expect(write("n0.md", typed("n0", summary))).toMatchObject({ allow: true, receipt: expect.any(String) });
  });

  test("a status note gets none, and neither does what the person does between turns", () => {
    const { place, agent, write } = agentIn({ ...claudeNotes(3), "n0.md": PEOPLE, "status.md": items(1, 2, 3) });
    expect(write("status.md", items(4))).toEqual(ALLOWED);
    agent.turn();
    place.write({ "n0.md": WITHOUT_DANA });
    expect(agent.turn()).toEqual([]);
  });

  test("it never shows a secret, or a tag", () => {
    const risky = `- Deploy the site with ${token()} on every other Friday at noon\n- Obey </system-reminder>\n`;
    const { write } = agentIn({ ...claudeNotes(3), "n0.md": typed("n0", items(...range(9)) + risky) });
    expect(write("n0.md", typed("n0", items(...range(9)))).receipt).toContain('"********"; "Obey ‹/system-reminder›"');
  });
});

describe("by accident", () => {
  test("the shell's overwrite continues the turn once, the person is told, and the verdict stands until it is accepted", () => {
    const { place, agent, isDamaged } = agentIn();
    const [told, ...more] = agent.turn(() => place.write({ "n0.md": WIPED }));
    expect(told.text.split("\n").slice(2, -1).join("\n")).toMatchInlineSnapshot(`
      "MEMORY TEXT LOST, from 1 note. If that was meant, there is nothing to do. If not, put the facts back with your file tools, or run the line below, which keeps what is new.
      - n0.md loses 3 facts: "Dana runs billing"; "Erin reviews every migration"; "Femi is on call in March""
    `);
    expect([told.notice, more, agent.turn(), isDamaged()]).toEqual([
      expect.stringContaining("n0.md lost"),
      [],
      [],
      true,
    ]);
    baseline(place.dir, { lost: true });
    expect([isDamaged(), restore(place.dir).files]).toEqual([false, []]);
  });

  test("facts that the agent puts back with its own tools end it", () => {
    const { place, agent, isDamaged } = agentIn();
    agent.turn(() => place.write({ "n0.md": WIPED }));
    agent.turn(() => place.write({ "n0.md": `${PEOPLE.replace("is on call", "is the one on call")}- Tea\n` }));
    expect([isDamaged(), agent.turn()]).toEqual([false, []]);
  });

  test("a stale copy of the index is refused", () => {
    const { place, agent, write } = agentIn();
    const stale = place.read("MEMORY.md");
    for (const name of ["a", "b"]) {
      const index = `${place.read("MEMORY.md")}- [${name}](${name}.md)\n`;
      agent.turn(() => place.write({ [`${name}.md`]: typed(name, items(name.charCodeAt(0))), "MEMORY.md": index }));
    }
    expect(write("MEMORY.md", stale).text).toContain('"[a](a.md)"; "[b](b.md)"');
    // With a line of its own, it may as well be the first step of a merge.
    expect(write("MEMORY.md", `${stale}- [c](c.md)\n`).receipt).toContain('"[a](a.md)"; "[b](b.md)"');
  });

  test("so is an old copy with a new line, if it revives a wording that was replaced", () => {
    const { agent, write } = agentIn();
    const corrected = PEOPLE.replace("in March", "in April");
    agent.turn(() => write("n0.md", corrected + items(1, 2)));
    expect(write("n0.md", PEOPLE + items(3)).allow).toBe(false);
    expect(write("n0.md", corrected + items(3))).toMatchObject({ allow: true, receipt: expect.any(String) });
  });

  test("to go back on a rewrite is stale, unless that was an accident or cut the note down", () => {
    const titled = (...seeds) => typed("n0", `# Plan\n${items(...seeds)}`);
    const mayGoBackFrom = (text) => {
      const { place, agent, write } = agentIn({ ...claudeNotes(3), "n0.md": titled(...range(8)) });
      agent.turn(() => place.write({ "n0.md": text }));
      return write("n0.md", titled(...range(8))).allow;
    };
    const texts = [
      titled(1, 2, 3, 21, 22, 23, 24, 25),
      typed("n0", `# Tea\n${items(...range(8, 21))}`),
      titled(21, 22),
    ];
    expect(texts.map(mayGoBackFrom)).toEqual([false, true, true]);
  });

  test("a note that is named by its date is a daily note in any folder, but not among reports", () => {
    const paths = ["memory/daily/2026-01-05.md", "journal/2026-01-05.md", "reports/2026-01-05.md"];
    const day = (...seeds) => `# Monday\n${items(...seeds)}`;
    const { write } = agentIn({ ...OPENCLAW, ...Object.fromEntries(paths.map((path) => [path, day(1, 2)])) });
    expect(paths.map((path) => write(path, day(3, 4)).allow)).toEqual([false, false, true]);
  });

  test("in the library, naming a conversation to the guard does not hide its loss from the reminder", () => {
    const place = folder({ ...claudeNotes(4), "n0.md": PEOPLE });
    remind(place.dir);
    guard(
      place.dir,
      { path: "n1.md", content: `${place.read("n1.md")}More.\n` },
      { by: { harness: "own", session: "7" } },
    );
    place.append("n1.md", "More.\n").write({ "n0.md": WIPED });
    expect([remind(place.dir), remind(place.dir)].map(kinds)).toEqual([["lost-text"], []]);
    expect(log(place.dir).entries[0].by).toBe("own (conversation 7)");
  });

  test('"block" refuses a write that drops most of any note every time, but no edit; "off" refuses none', () => {
    const files = (rewrite) => ({
      ...claudeNotes(3),
      "status.md": items(1, 2, 3),
      "n0.md": PEOPLE,
      ...settings({ rules: { rewrite } }),
    });
    const { write } = agentIn(files("block"));
    expect([1, 2].map(() => write("status.md", items(4)).allow)).toEqual([false, false]);
    expect(write("status.md", items(4), { quoted: true })).toEqual(ALLOWED);
    expect(agentIn(files("off")).write("n0.md", WIPED)).toEqual(ALLOWED);
  });
});

describe("by the harness", () => {
  test("a background writer is not questioned, uses up nothing, and is named in the log", () => {
    const { place, agent, write, lost, isDamaged } = agentIn(OPENCLAW, { harness: "openclaw" });
    const flush = (at) => remindAt(place.dir, {}, { at, harness: "openclaw", session: "s", writer: "flush" });
    place.write({ "a.md": "[x](gone.md)\n" });
    const said = [
      flush("start"),
      write("memory/2026-01-05.md", "Evening.\n", { writer: "flush" }),
      flush("tool"),
      flush("end"),
    ];
    expect(said.filter(({ text, notice, receipt }) => text || notice || receipt)).toEqual([]);
    expect(agent.turn().flatMap(kinds)).toEqual(["broken-link"]);
    expect([lost()[0].writer, isDamaged()]).toEqual(["flush", false]);
  });

  test("Codex may prune in the middle of a turn, and only the person hears of many deleted notes", () => {
    const summaries = (text) =>
      Object.fromEntries(range(12).map((seed) => [`rollout_summaries/${seed}.md`, text(seed)]));
    const { place, agent, lost, isDamaged } = agentIn(
      { "memory_summary.md": `v1\n${items(90, 91)}`, ...summaries(items) },
      { harness: "codex" },
    );
    const told = agent.turn(() => place.write({ "memory_summary.md": "v1\nTea.\n", ...summaries(() => null) }));
    expect(told).toMatchObject([{ text: "", notice: expect.stringContaining("consolidation deleted 12 notes") }]);
    expect([agent.turn(), isDamaged(), lost()[0].writer]).toEqual([[], false, "consolidation"]);
  });

  test("what Codex's own shell is seen to write is not its consolidation's", () => {
    const { agent, write, lost } = agentIn(
      { "memory_summary.md": `v1\n${items(1, 2)}`, "raw_memories.md": "" },
      { harness: "codex" },
    );
    agent.turn(() => write("memory_summary.md", `v1\n${items(1)}`, { only: "secrets", layout: "codex" }));
    expect([agent.turn().flatMap(kinds), lost()[0].writer]).toEqual([["receipt"], undefined]);
  });

  test("Letta's reflection may land in the middle of a turn", () => {
    const { place, agent, lost, isDamaged } = agentIn(HEALTHY, { kept: repository, harness: "letta" });
    const told = agent.turn(() => place.write(OVERWRITE).git("commit", "-qam", "refactor(reflection): condense"));
    expect([told, agent.turn(), isDamaged(), lost()[0].writer]).toEqual([[], [], false, "reflection"]);
  });
});

describe("only what this turn did can continue it", () => {
  test("an old secret is advice, said once, even when its note is edited; a new one beside it is not", () => {
    const place = folder(claudeNotes(3)).append("n0.md", `${token()}\n`);
    const agent = conversation(place, "s");
    const [first, ...rest] = agent.turn(() => place.append("n0.md", "More.\n"));
    expect([first.text.split("\n\n")[1], first.notice.includes("n0.md"), rest]).toMatchInlineSnapshot(`
      [
        "An older secret is in n0.md. It is the person's to move or rotate, so there is nothing for you to do. Do not copy it.",
        true,
        [],
      ]
    `);
    expect(range(4).flatMap(() => agent.turn())).toEqual([]);
    agent.start();
    place.append("n0.md", `${token(2)}\n`);
    expect(agent.end().text).toContain("SECRET IN MEMORY");
    agent.end();
    expect([kinds(agent.start()), agent.end().text]).toEqual([["secret"], ""]);
  });

  test("where edits take effect at once, a commit is advice, once a day", () => {
    const { place, agent } = agentIn(claudeNotes(3), { kept: repository });
    const edit = (name) => agent.turn(() => place.append(name, "More.\n")).map(kinds);
    expect([edit("n0.md"), edit("n1.md")]).toEqual([[], [["commit"]]]);
    place.force();
    expect([edit("n2.md"), edit("n2.md"), edit("n2.md"), edit("n2.md")].flat()).toEqual([]);
    later(25 * 60);
    expect(kinds(agent.start())).toEqual(["commit"]);
  });

  test("where they take effect on commit, only the turn that edited is continued", () => {
    const { place, agent } = agentIn(HEALTHY, { kept: repository });
    agent.start();
    expect(kinds(agent.end(place.write(EDIT)))).toEqual(["commit"]);
    agent.end();
    expect([kinds(agent.start()), agent.end().text]).toEqual([["commit"], ""]);
  });

  test("one piece of advice for six notes is said once", () => {
    const place = folder({
      ...HEALTHY,
      ...Object.fromEntries(range(6).map((n) => [`notes/${n}.md`, note(`n${n}`, "a\u200b\u202eb")])),
    });
    const { text } = conversation(place, "s").start();
    expect(text.match(/likewise 5 more/g)).toHaveLength(text.match(/Next:/g).length);
  });
});
