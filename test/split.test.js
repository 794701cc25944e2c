import { chmodSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check, split } from "../src/index.js";
import { linksOf, lostFrom, rulesBroken, sections, v1Note, wordSource } from "./support/cures.js";
import { folder, guarded, HEALTHY, limits, note, repository, settings } from "./support/folder.js";
import { token } from "./support/random.js";
import { claudeNotes } from "./support/views.js";

const words = wordSource();
const small = limits({ maxFileCharacters: 3000, maxCoreMemoryCharacters: 5000 });
const letta = (files) => folder({ ...HEALTHY, ...small, ...files });
const large = () => sections(words, ["Food"], 900) + sections(words, ["Travel"], 2500);
const run = ({ dir }, options) => split(dir, { journal: false, ...options });

test("the command says what moved", () => {
  const index = folder(claudeNotes(230));
  const { stdout } = index.doctor("split", ".", "--layout", "claude");
  const titles = Array.from(
    index.read("memory-older-entries.md").matchAll(/^- \[(.*?)\]/gm),
    ([, title]) => `"${title}"`,
  );
  expect(stdout).toContain(
    `Moved the ${titles.length} oldest entries from MEMORY.md to memory-older-entries.md: ${titles.slice(0, 5).join(", ")} and ${titles.length - 5} more\n`,
  );
  expect(letta({ "human.md": note("human", large()) }).doctor("split", "--dry-run").stdout).toContain(
    "Would move Travel from human.md to notes/human-travel.md\n",
  );
});

describe("a file over its limit", () => {
  test("is refused by the hook, whose command cures it", () => {
    const repo = guarded({ ...HEALTHY, ...small });
    const { status, output } = repo.append("human.md", `\n${large()}`).commit();
    expect(status).not.toBe(0);
    const cured = repo.sh(/run: (.* split .*)/.exec(output)[1]);
    expect(cured.output).toMatch(/human\.md now has [\d,]+ characters, \d+% of its limit of 3,000/);
    expect(cured.status).toBe(0);
    expect(repo.commit()).toMatchObject({ status: 0, output: "" });
  });

  test("loses a whole section to an indexed note, and keeps a line for it", () => {
    const travel = sections(words, ["Travel: Asia"], 2000);
    const memory = letta({ "human.md": note("human", `## Food\n\n${words(160)}\n\n${travel}\n## Work\n\nCompilers.`) });
    expect(run(memory, { path: "human.md", section: "Travel: Asia" }).moved).toEqual([
      { from: "human.md", to: "notes/human-travel-asia.md", title: "Travel Asia" },
    ]);
    expect(memory.read("notes/human-travel-asia.md")).toBe(
      `---\nname: human-travel-asia\ndescription: Travel Asia (from human.md)\n---\n${travel}`,
    );
    expect(memory.read("human.md")).toContain(
      "z\n\nRead when needed: [Travel Asia](notes/human-travel-asia.md)\n\n## Work",
    );
    expect(linksOf(memory.files(), "notes/MEMORY.md")).toContain("notes/human-travel-asia.md");
  });

  test("gets a folder and an index where there is none, and a name that no other note has", () => {
    const memory = folder({
      ...small,
      "MEMORY.md": "",
      "human.md": note("human", large()),
      "skills/a/Human_Travel.md": "x",
    });
    run(memory);
    expect(linksOf(memory.files(), "MEMORY.md")).toEqual(["reference/MEMORY.md"]);
    expect(linksOf(memory.files(), "reference/MEMORY.md")).toEqual(["reference/human-travel-2.md"]);
  });

  test("is cut between lines if it is a single paragraph", () => {
    const body = Array.from({ length: 300 }, () => words()).join("\n");
    const memory = letta({ "notes/tea.md": note("tea", body) });
    run(memory);
    expect(rulesBroken(memory)).toEqual([]);
    expect(lostFrom([body], memory.files())).toEqual([]);
  });

  test("keeps its standing orders, though they are its largest section", () => {
    const text = sections(words, ["Hard rules"], 2000) + sections(words, ["Food", "Travel"], 1100);
    const memory = folder({ "USER.md": text });
    run(memory, { layout: "openclaw" });
    expect(memory.read("USER.md")).toContain("## Hard rules");
  });

  test("keeps its other sections if the standing orders must go anyway", () => {
    const memory = folder({ "USER.md": sections(words, ["Safety"], 5000) + sections(words, ["Food", "Travel"], 1100) });
    expect(run(memory, { layout: "openclaw" }).moved.map(({ title }) => title)).toEqual(["Safety"]);
  });

  test("is not written in a dry run", () => {
    const memory = letta({ "human.md": note("human", large()) });
    const before = memory.files();
    expect(run(memory, { dryRun: true }).diff).toContain("+++ b/notes/human-travel.md");
    expect(memory.files()).toEqual(before);
  });
});

describe("a file just over its cap", () => {
  const words = wordSource(1000);
  const list = (lines) => Array.from({ length: lines }, () => `- ${words(8)}\n`).join("");
  const headed = (title, lines) => `${title}\n\n${list(lines)}\n`;

  test.each([
    ["one large section", () => headed("## Name", 6) + headed("## Context", 66)],
    [
      "a large section among small ones",
      () => ["A", "B", "C"].map((title) => headed(`## ${title}`, 8)).join("") + headed("## D", 48),
    ],
    [
      "one large subsection",
      () => headed("## Name", 4) + headed("## Work", 2) + headed("### Old", 62) + headed("### New", 4),
    ],
    ["standing orders alone", () => headed("## Name", 2) + headed("## Safety", 70)],
    ["lines with no blank between", () => `## Name\n\nAna\n\n## Context\n\n${list(74).replaceAll("- ", "")}`],
    ["CRLF", () => (headed("## Name", 6) + headed("## Context", 66)).replaceAll("\n", "\r\n")],
  ])("loses little more than it must: %s", (_, body) => {
    const text = `# User\n\n${body()}`;
    expect(text.length).toBeGreaterThan(3500);
    const memory = folder({ "USER.md": text });
    run(memory, { layout: "openclaw" });
    expect(memory.read("USER.md").length).toBeLessThan(3200);
    expect(memory.read("USER.md").length).toBeGreaterThan(2700);
    expect(lostFrom([text], memory.files())).toEqual([]);
  });

  test("says what the agent will no longer see", () => {
    const memory = folder({ "USER.md": `## Context\n\n${list(66)}- Allergic to nuts.\n` });
    const { unseen } = run(memory, { layout: "openclaw", dryRun: true });
    expect(unseen[0].starts.at(-1)).toBe("- Allergic to nuts.");
    const { stdout } = memory.doctor("split", "--layout", "openclaw");
    expect(stdout).toMatch(
      /The agent will no longer see [\d,]+ characters of USER.md, unless it follows the link:\n {2}\| - w/,
    );
    for (const start of unseen[0].starts) expect(memory.read("USER.md")).not.toContain(start);
  });
});

describe("what cannot be brought under", () => {
  const fence = `\`\`\`\n${words(600)}\n\`\`\``;
  const over = { "human.md": note("human", large()) };

  test.each([
    ["one block", { "human.md": note("human", `Tea.\n\n${fence}`) }, "is never cut"],
    ["the agent's identity", { "persona.md": note("persona", large()) }, "--path persona.md"],
    ["a read-only file", { ...over, ...settings({ readOnly: ["human.md"] }) }, "read-only"],
    ["a memory without folders", { ...over, ...limits({ maxFileCharacters: 3000, maxDepth: 0 }) }, "maxDepth"],
  ])("%s stays as it is, and the reason is given", (_, files, reason) => {
    const memory = letta(files);
    const before = memory.files();
    expect(memory.doctor("split")).toMatchObject({ status: 1, stdout: expect.stringContaining(reason) });
    expect(memory.files()).toEqual(before);
  });

  test("nor is a write-protected file changed, or one with read_only", () => {
    const memory = letta(over);
    chmodSync(memory.path("human.md"), 0o444);
    const frozen = folder({ "system/a.md": v1Note(large(), "limit: 3000\nread_only: true\n") });
    for (const each of [memory, frozen]) expect(run(each)).toMatchObject({ files: [], remaining: [{ cap: 3000 }] });
  });

  test("other files are not emptied for an identity that fills the core", () => {
    const memory = letta({
      ...limits({ maxCoreMemoryCharacters: 5000 }),
      "persona.md": note("persona", sections(words, ["Voice", "Past"], 2700)),
      "human.md": note("human", sections(words, ["Food", "Travel"], 400)),
    });
    expect(run(memory).files).toEqual([]);
    expect(run(memory, { path: "persona.md" }).remaining).toEqual([]);
  });

  test("a harness's own format is refused", () => {
    expect(() => run(folder({ "MEMORY.md": words(900) }), { layout: "hermes" })).toThrow("never changed");
  });
});

describe("--section", () => {
  const body = `## Tea\n\nGreen.\n\n### Pots\n\nClay, see [work](#work).\n\n## Work\n\nCompilers.\n\n## Tea\n\nBlack.`;
  const files = { "human.md": note("human", body) };

  test("moves it with its subsections, and links follow both ways, also to a repeated title", () => {
    const links = "[a](../human.md#pots) [b](../human.md#tea-1) [[human#Pots|c]] `[d](../human.md#pots)`";
    const memory = letta({ ...files, "notes/tea.md": note("tea", links) });
    run(memory, { path: "./human.md", section: "#tea" });
    expect(memory.read("notes/human-tea.md")).toContain("see [work](../human.md#work)");
    expect(memory.read("notes/tea.md")).toContain(
      "[a](human-tea.md#pots) [b](../human.md#tea) [[notes/human-tea#Pots|c]] `[d](../human.md#pots)`",
    );
  });

  test("does nothing the second time", () => {
    const memory = letta(files);
    expect(run(memory, { path: "human.md", section: "## Work" }).moved).toHaveLength(1);
    expect(run(memory, { path: "human.md", section: "## Work" }).files).toEqual([]);
  });

  test("keeps an anchor that a read-only file links to", () => {
    const memory = letta({
      ...files,
      "rules.md": note("rules", "[a](human.md#work)"),
      ...settings({ readOnly: ["rules.md"] }),
    });
    run(memory, { path: "human.md", section: "Work" });
    expect(memory.read("rules.md")).toContain("(human.md#work)");
    expect(rulesBroken(memory)).toEqual([]);
  });

  test("never makes a daily note", () => {
    const memory = folder({ "memory/2026-01-02.md": body });
    const { moved } = run(memory, { layout: "openclaw", path: "memory/2026-01-02.md", section: "Work" });
    expect(moved[0].to).toBe("memory/from-2026-01-02-work.md");
  });

  test.each([
    [{ section: "Work" }, "needs --path"],
    [{ path: "humn.md" }, "did you mean human.md"],
    [{ path: "../human.md" }, "not a note of this memory"],
    [{ path: "human.md", section: "Wrok" }, "did you mean Work"],
    [{ path: "human.md", section: "Tea" }, "'#tea', '#tea-1'"],
  ])("refuses %j", (options, message) => expect(() => run(letta(files), options)).toThrow(message));
});

test("a secret in a heading gets into no name, pointer, index or output", () => {
  const memory = letta({
    "human.md": note("human", sections(words, ["Food"], 900) + sections(words, [`Key ${token()}`], 2500)),
  });
  const { output } = memory.doctor("split");
  const value = token().slice(4, 16).toLowerCase();
  const holders = Object.entries(memory.files()).filter((entry) => entry.join().toLowerCase().includes(value));
  expect(holders.map(([path, text]) => [path, text.toLowerCase().split(value).length - 1])).toEqual([
    ["notes/human-more.md", 1],
  ]);
  expect(output.toLowerCase()).not.toContain(value);
});

test("text goes where git treats it as it did before", () => {
  const repo = repository({ ".gitignore": "memory/\n", "USER.md": sections(words, ["Food", "Travel"], 2200) });
  expect(run(repo, { layout: "openclaw" }).moved[0].to).toMatch(/^notes\//);
});

test("text that git ignores never moves to a note that it would commit", () => {
  const repo = repository({ ".gitignore": "USER.md\n", "USER.md": sections(words, ["Food", "Travel"], 2200) });
  expect(run(repo, { layout: "openclaw" })).toMatchObject({
    files: [],
    remaining: [{ reason: expect.stringContaining("git ignores") }],
  });
});

test("so many sections that a line for each would not fit share their notes", () => {
  const memory = folder({ "USER.md": sections(words, Array(150).fill("Log"), 400) });
  expect(run(memory, { layout: "openclaw" }).remaining).toEqual([]);
});

test("a definition is not copied into a fence that is never closed", () => {
  const memory = folder({
    "a.md": "A\n",
    "USER.md": `## A\n\n[a]\n\n[a]: a.md\n\n## B\n\n[a]\n\n\`\`\`\n${words(700)}`,
  });
  const [{ to }] = run(memory, { layout: "openclaw", path: "USER.md", section: "B" }).moved;
  for (const path of ["USER.md", to]) expect(linksOf(memory.files(), path)).toContain("a.md");
});

describe("Claude Code's index", () => {
  const names = (count) => Array.from({ length: count }, (_, index) => `n${index}.md`);
  const entries = (count) => names(count).map((name) => `- [${name}](${name})`);
  const claude = (count, index) => ({
    ...Object.fromEntries(names(count).map((name) => [name, note(name)])),
    "MEMORY.md": index,
  });
  const layout = "claude";

  test("loses blank lines first, but not those that matter", () => {
    const head = "One.\n\nTwo.\n\n```\na\n\nb\n```\n\n";
    const memory = folder(claude(120, `${head}${entries(120).join("\n\n")}\n`));
    expect(run(memory, { layout }).moved).toEqual([]);
    expect(memory.read("MEMORY.md")).toBe(`${head}${entries(120).join("\n")}\n`);
  });

  test("then prose, also where it stands between the entries", () => {
    const index = entries(120).map((entry) => `${entry}\n- ${words()}\n`);
    const memory = folder(claude(120, index.join("")));
    run(memory, { layout });
    expect(linksOf(memory.files(), "MEMORY.md")).toEqual([...names(120), "memory-remarks.md"]);
    expect(check(memory.dir, { layout }).findings).toEqual([]);
  });

  test("then the entries whose files are oldest, under their headings", () => {
    const lines = entries(210);
    const memory = folder(
      claude(210, ["# Index", ...lines.slice(0, 200), "## Old", ...lines.slice(200), ""].join("\n")),
    );
    for (const [index, name] of names(210).entries()) utimesSync(memory.path(name), 1e9 - index, 1e9 - index);
    run(memory, { layout });
    const kept = linksOf(memory.files(), "MEMORY.md");
    expect(kept).toEqual([...names(kept.length - 1), "memory-older-entries.md"]);
    expect(memory.read("MEMORY.md")).not.toContain("## Old");
    expect(memory.read("memory-older-entries.md")).toContain("## Old\n- [n200.md]");
  });

  test("where the history counts for more than the files' times", () => {
    const repo = repository(null);
    repo.env = { GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" };
    repo.force(claude(210, `${entries(210).join("\n")}\n`)).env = {};
    repo.force({ "n3.md": note("n3", "New.") });
    utimesSync(repo.path("n3.md"), 1, 1);
    run(repo, { layout });
    expect(linksOf(repo.files(), "MEMORY.md")).toContain("n3.md");
    expect(linksOf(repo.files(), "MEMORY.md")).not.toContain("n4.md");
  });
});
