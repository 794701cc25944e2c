import { cpSync, readdirSync, readFileSync, renameSync, statSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { forgettingText } from "../src/edit/forget.js";
import { check, forget, log, remind } from "../src/index.js";
import { Document } from "../src/markdown/document.js";
import { contentOf } from "../src/tree/tree.js";
import { Folder, folder, HEALTHY, note, repository } from "./support/folder.js";
import { interrupted } from "./support/interrupted.js";
import { claudeMemory, claudeNote, prose, withHome } from "./support/views.js";

function without(wanted, text) {
  const document = new Document("a.md", contentOf(Buffer.from(text)));
  return document.edited(forgettingText(wanted, [], []).erasureOf(document).edits).toString();
}

test.each([
  ["an item with its second line", "- Tea\n- Met DANA\n  in Porto\n- Rice\n", "- Tea\n- Rice\n"],
  ["a paragraph", "Tea.\n\nWe met Dana and\nher dog.\n\nRice.\n", "Tea.\n\nRice.\n"],
  ["one of several statements", "Likes tea.\nKnows Dana.\nEats rice.\n", "Likes tea.\nEats rice.\n"],
  ["a row", "| a | b |\n| - | - |\n| Dana | 1 |\n| Eli | 2 |\n", "| a | b |\n| - | - |\n| Eli | 2 |\n"],
  ["a column's name", "| a | Dana |\n| - | - |\n| 1 | 2 |\n", "| a | … |\n| - | - |\n| 1 | 2 |\n"],
  ["a code block", "Tea.\n\n```\nssh dana@host\nls\n```\n\nRice.\n", "Tea.\n\nRice.\n"],
  ["a field", "---\nname: a\ndescription: About\n  Dana\n---\nTea.\n", "---\nname: a\ndescription: …\n---\nTea.\n"],
  ["a heading over other facts", "## Dana's team\n\n- Four people\n", "## …'s team\n\n- Four people\n"],
  ["a heading that is left bare", "## Dana\n\n- Dana rows\n\n## Tea\n\nGreen.\n", "## Tea\n\nGreen.\n"],
  ["an item over others", "- Eli\n- Dana\n  - rows\n", "- Eli\n- …\n  - rows\n"],
  ["entries of Hermes", "Dana rows\n§\nTea\n§\nAsk Dana\n§\nRice\n§\nDana again\n", "Tea\n§\nRice\n"],
  ["CRLF and a BOM", "\ufeff- Tea\r\n- Dana\r\n- Rice", "\ufeff- Tea\r\n- Rice"],
])("it erases %s", (_, before, after) => expect(without("dana", before)).toBe(after));

test.each([
  ["\ufeff---\r\nname: Erin\r\nmetadata:\r\n  type: user\r\n---\r\nErin rows.\r\n", undefined],
  ["---\nname: Erin\nblood:\n  type: AB\n---\nErin rows.\n", "forgotten.md"],
  ["", "forgotten.md"],
])("of the note %j, what is left is %s", (text, path) => {
  const versions = [new Document("erin.md", contentOf(Buffer.from(text)))];
  expect(forgettingText("erin", [], versions).pathOf("erin.md")).toBe(path);
});

test("it finds a text that is wrapped, quoted, decomposed or spelled as a name", () => {
  const text = `> Ask José\n> Reyes.\n\n- ${"José Reyes".normalize("NFD")}\n- See josé_reyes.md\n- José Silva\n`;
  expect(without("josé reyes", text)).toBe("- José Silva\n");
});

test("a space at either end of the text stands for the end of a word", () => {
  const text = "- Ann rows\n- Planned for May\n- Annual leave\n- Ask Ann.\n";
  expect([without(" ann ", text), without(" ann", text)]).toEqual([
    "- Planned for May\n- Annual leave\n",
    "- Planned for May\n",
  ]);
});

/** Each file below a folder that holds a word, in its name, its bytes or any object of a journal. */
function holders(home, word) {
  const holds = (text) => text.toLowerCase().includes(word);
  return readdirSync(home.dir, { recursive: true }).filter((path) => {
    if (path.startsWith("bin") || /\.c?js$|code-cache$/.test(path)) return false;
    if (statSync(home.path(path)).isFile()) return holds(path + readFileSync(home.path(path), "latin1"));
    return (
      /journals\/[^/]+$/.test(path) &&
      holds(home.run("git", ["--git-dir", path, "cat-file", "--batch-all-objects", "--batch"]).stdout)
    );
  });
}

const NOTES = {
  "MEMORY.md": "- [Team](team.md): Quillon and the others\n- [Health](health.md)\n- [Q](about-quillon.md)\n",
  "team.md": claudeNote(
    "team",
    "- Quillon leads the payments work.\n- Releases go out on Fridays.\n- See [[health]], too.",
  ),
  "health.md": claudeNote("health", "- Takes metformin twice a day.\n- [Clinic](gone.md)"),
  "about-quillon.md": claudeNote("about-quillon", "- Prefers short meetings."),
};

/** A memory with three versions in its journal, a reminder's state, an index and a baseline. */
function lived() {
  const machine = claudeMemory({
    ...NOTES,
    "team.md": claudeNote(
      "team",
      "- Quillon joined in May.\n- Releases go out on Mondays.\n- Takes metformin twice a day.",
    ),
  });
  const { project, memory } = machine;
  project.doctor("install", "--harness", "claude");
  memory.write(NOTES).doctor("remind");
  memory.append("about-quillon.md", "[x](nowhere.md)\n").doctor("baseline");
  for (const command of ["remind", "status"]) memory.doctor(command);
  return machine;
}

describe("after a yes", () => {
  test("no byte of the facts is left, the rest of the history is, and nothing asks for them back", () => {
    const { home, project, memory } = lived();
    expect(holders(home, "quillon").length).toBeGreaterThan(4);
    const before = memory.files();
    const asked = project.doctor("forget", "--grep", "QUILLON");
    expect([asked.status, asked.stderr, memory.files()]).toEqual([2, expect.stringContaining("--yes"), before]);
    expect(asked.stdout).toContain(
      "  team.md\n    - Quillon leads the payments work.\n    - Quillon joined in May. (an earlier version)\n",
    );
    expect(asked.stdout).toContain("It cannot reach:\n  the harness's transcripts");

    expect(project.doctor("forget", "--grep", "QUILLON", "--yes").status).toBe(0);
    expect(holders(home, "quillon")).toEqual([]);
    expect(memory.read("about-forgotten.md")).toContain("Prefers short meetings.");
    expect(memory.found().filter((each) => !each.startsWith("broken-link"))).toEqual([]);
    expect(project.doctor("log", "--patch").stdout).toContain("Mondays");
    expect(project.doctor("log").stdout).toMatch(/MEMORY\.md .* by memfs-doctor forget/);
    expect(memory.doctor("remind").stdout + project.doctor().stdout).not.toMatch(/restore|lost/i);
    expect(holders(home, "quillon")).toEqual([]);
  });

  test("a note that is named after the text goes whole, unless some version of it holds another fact", () => {
    const about = (name, body) => `---\nname: ${name}\ndescription: About ${name}\ntype: user\n---\n${body}\n`;
    const { home, project, memory } = claudeMemory({
      "MEMORY.md": "- [Erin](user_erin.md)\n- [Trip](erin_trip.md)\n- [Desk](erin_desk.md)\n",
      "user_erin.md": about("Erin", "# Profile\n\nErin is on leave."),
      "erin_trip.md": about("Erin", "Erin flies on Monday.\nThe office is shut that day."),
      "erin_desk.md": about("Erin", "The printer is on the second floor."),
    });
    project.doctor("install", "--harness", "claude");
    memory.write({ "erin_desk.md": about("Erin", "Erin sits by the window.") }).doctor("remind");
    expect(project.doctor("forget", "--grep", "erin", "--yes").stdout).toContain("user_erin.md: the whole note");
    expect(Object.keys(memory.files()).sort()).toEqual(["MEMORY.md", "forgotten_desk.md", "forgotten_trip.md"]);
    expect(memory.read("forgotten_trip.md")).toContain("The office is shut");
    expect(project.doctor("log", "--lost").stdout).toContain("The printer");
    expect([holders(home, "erin"), memory.found()]).toEqual([[], []]);
  });

  test("a note goes with its name, its index line, its links, and its facts from where they stood before", () => {
    const { home, project, memory } = lived();
    expect(project.doctor("forget", "--path", "health.md", "--yes").stdout).toContain("Erased 1 note");
    expect([holders(home, "metformin"), holders(home, "health.md"), holders(home, "[[health")]).toEqual([[], [], []]);
    expect(memory.read("team.md")).toContain("- See …, too.");
    expect(memory.doctor("remind").stdout).toBe("");
  });

  test("a renamed folder's old journal, and those that were set aside, are reached", () => {
    const home = withHome(folder());
    home.env.HOME = home.dir;
    const old = home.at("old").write(NOTES);
    home.doctor("remind", "old", "--layout", "claude");
    renameSync(old.dir, home.path("new"));
    home.doctor("remind", "new", "--layout", "claude");
    const journals = home.at(".local/share/memfs-doctor/journals");
    for (const name of readdirSync(journals.dir)) {
      for (const copy of [1, 2])
        cpSync(journals.path(name), journals.path(`${name}.damaged-${copy}`), { recursive: true });
      truncateSync(journals.path(`${name}.damaged-2/HEAD`));
    }
    expect(home.doctor("forget", "--all", "--grep", "metformin", "--yes").status).toBe(0);
    expect([holders(home, "metformin"), holders(journals.at("../.."), "fridays").length]).toEqual([[], 6]);
  });

  test("commits are named as out of reach, and are no reason to bring the facts back", () => {
    const facts = prose(12).replaceAll("- ", "- Quillon: ");
    const repo = withHome(
      repository({ ...HEALTHY, "human.md": note("human", `${facts}- Likes tea.`), "data.csv": "quillon,1\n" }),
    );
    repo.doctor("install", "--harness", "letta", ".");
    const { status, stdout } = repo.doctor("forget", "--grep", "quillon", "--yes");
    expect([status, stdout]).toEqual([1, expect.stringMatching(/cannot reach:\n +data.csv.*\n +the git commits/)]);
    const said = () => repo.doctor("remind").stdout + repo.doctor().stdout;
    expect(said()).not.toMatch(/restore|checkout|lost/i);
    expect(repo.commit()).toMatchObject({ status: 0, output: "" });
    expect(said()).not.toMatch(/restore|checkout|lost/i);
    repo.doctor("restore");
    expect(repo.read("human.md")).toBe(note("human", "- Likes tea."));
  });
});

test("nothing that is stored depends on the words of a forgotten fact", () => {
  const stored = (word) => {
    const repo = withHome(
      repository({ ...HEALTHY, "human.md": note("human", `- Met ${word} in May.\n- Knows ${word}.\n- Likes tea.`) }),
    );
    repo.doctor("remind");
    repo.write({ "human.md": repo.read("human.md").replace(/- Met.*\n/, "") }).doctor("remind");
    repo.doctor("forget", "--grep", word, "--yes");
    return repo.sh('find "$HOME" -name "*excuses" -exec cat {} +').stdout.match(/\b[\da-f]{10}\b/g);
  };
  const marks = stored("Dana");
  expect([new Set(marks).size, stored("Elis")]).toEqual([2, marks]);
});

test("the preview of a long fact shows the text, and says how much goes", () => {
  const memory = folder({ "a.md": `${"Tea and rice. ".repeat(40)}Ask Dana. ${"Pots and cups. ".repeat(40)}\n` });
  const { stdout } = memory.doctor("forget", "--grep", "dana", "--dry-run", "--layout", "plain");
  expect(stdout).toMatch(/- ….*Ask Dana.*… \(all 1,169 characters\)\n/);
});

test("the library erases only with yes", () => {
  const memory = folder(NOTES);
  const options = { grep: "metformin", layout: "claude" };
  expect(forget(memory.dir, options)).toMatchObject({
    dryRun: true,
    memories: [{ facts: [{ path: "health.md", stands: true }] }],
  });
  expect(memory.files()).toEqual(NOTES);
  forget(memory.dir, { ...options, yes: true });
  expect(forget(memory.dir, options).memories).toEqual([]);
});

test.each([[{}], [{ grep: "a", path: "a.md" }], [{ grep: "" }], [{ grep: " e " }], [{ grep: "--" }], [{ path: "." }]])(
  "it refuses %j",
  (options) => expect(() => forget(folder(HEALTHY).dir, { ...options, yes: true })).toThrow(/--grep|--path/),
);

test("a kill at any point leaves a journal that opens and no loss to ask back, and another run finishes the job", async () => {
  const home = new Folder(process.env.HOME);
  let nth = 1;
  for (; ; nth += 2) {
    const word = `zebra${nth}x`;
    const memory = folder({
      ...HEALTHY,
      "human.md": note("human", `- Likes coffee.\n${prose(9).replaceAll("- ", `- ${word} `)}`),
    });
    await remind(memory.dir);
    await remind(memory.write({ "human.md": memory.read("human.md").replace("coffee", "tea") }).dir);
    const { status } = interrupted(memory, nth, "kill", "forget", "--grep", word, "--yes");
    expect(JSON.stringify(log(memory.dir, { patch: true })), `call ${nth}`).toContain("coffee");
    expect((await remind(memory.dir)).text ?? "", `call ${nth}`).not.toMatch(/restore/);
    forget(memory.dir, { grep: word, yes: true });
    expect([holders(home, word), holders(memory, word), check(memory.dir).findings], `call ${nth}`).toEqual([
      [],
      [],
      [],
    ]);
    if (status === 0) break;
  }
  expect(nth).toBeGreaterThan(8);
}, 120_000);
