import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { health } from "../src/index.js";
import { healthLines } from "../src/report/health.js";
import { NO_PAINT } from "../src/report/paint.js";
import { FACTS, folder, HEALTHY, note, repository } from "./support/folder.js";
import { token } from "./support/random.js";
import {
  claudeMemory,
  claudeNote,
  claudeNotes,
  commitAt,
  LOST_LINE,
  numbers,
  prose,
  wiped,
  withHome,
} from "./support/views.js";

const letta = (files = HEALTHY) => withHome(repository(files));
const printed = (place, ...args) => place.doctor(...args).stdout;

afterEach(() => vi.unstubAllEnvs());

/** What `status` prints, worked out in this process. */
function view(place, layout) {
  for (const [name, value] of Object.entries(place.env)) if (name !== "TZ") vi.stubEnv(name, value);
  return healthLines(health(place.dir, { layout }), NO_PAINT).join("\n");
}

const row = (text, label) => new RegExp(`^${label} +(.*(?:\\n {10}.*)*)`, "m").exec(text)?.[1].replace(/\n +/g, "\n");
const verdict = (place) => row(view(place), "Verdict").split("\n")[0];

/** Runs the one command as it is printed, from another folder. */
function doNext(place) {
  const line = row(view(place), "Next");
  const { status, output } = place.sh(line, { cwd: place.env.HOME });
  expect(status, `${line}\n${output}`).toBeLessThan(2);
  return line;
}

function protectedLetta() {
  const repo = letta();
  expect(repo.doctor("install", "--harness", "letta", ".").status).toBe(0);
  return repo;
}

function withRemote(repo) {
  const remote = repository(null, "--bare");
  repo.git("remote", "add", "origin", remote.dir);
  return remote;
}

test("it answers the four questions in order, on one screen", () => {
  const { status, stdout } = wiped().doctor();
  expect(stdout).toMatch(
    /^Verdict +Not healthy: human.md lost \d+ facts?[\s\S]*^Next +memfs-doctor restore[\s\S]*^Changes[\s\S]*^Core/m,
  );
  expect(row(stdout, "Changes")).toMatch(
    /tea.md +1 fact added\n.*human.md .*\[in every prompt\] +\[text lost\]\n.* restore /,
  );
  expect(row(stdout, "Core")).toMatch(
    /of 65,536 characters\n3 files in every prompt: \d+ characters, about \d+ tokens/,
  );
  expect([status, stdout.split("\n").length < 36]).toEqual([1, true]);
});

describe("the one command runs as printed, and mends the first thing", () => {
  test("step by step, from a sick memory to a healthy one", () => {
    const big = numbers(6).map((index) => `## Part ${index}\n\n${prose(60, index)}`);
    const repo = letta({ ...HEALTHY, "a.md": "Bad", "notes/tea.md": note("tea", big.join("\n")) });
    withRemote(repo);
    const steps = [];
    while (verdict(repo) !== "Healthy." && steps.length < 8) steps.push(doNext(repo));
    expect(steps.map((line) => /\b(fix|split|commit|push|install)\b/.exec(line)?.[1])).toEqual([
      ...["fix", "split", "commit", "push", "install"],
    ]);
    expect(row(view(repo), "Next")).toBe("nothing to do");
  });

  test.each([
    ["committed", wiped],
    ["uncommitted", () => letta().write({ "human.md": note("human", "Likes tea.") })],
  ])("lost text, %s", (_name, make) => {
    const repo = make();
    doNext(repo);
    expect(repo.read("human.md")).toContain(LOST_LINE);
    expect(repo.read("human.md")).toContain("Likes tea.");
    expect(verdict(repo)).toBe("Needs attention: human.md is not committed.");
  });

  test("a secret in the files, and then in the history", () => {
    const repo = letta({ ...HEALTHY, "notes/tea.md": note("tea", `The shop's key is ${token()}`) });
    withRemote(repo);
    expect(doNext(repo)).toContain("redact");
    expect(repo.read("notes/tea.md")).not.toContain(token());
    repo.force();
    expect(verdict(repo)).toMatch(/^Not healthy: the history still holds a secret, in notes\/tea.md of commit \w{7}/);
    expect(health(repo.dir).concerns.find(({ kind }) => kind === "unpushed").command).toBeUndefined();
    doNext(repo);
    expect(view(repo)).not.toMatch(/Not healthy|secret/);
  });

  test("a secret in a script, which stays as it is", () => {
    const script = { "tools/sync [1].py": `key = "${token()}"\n` };
    const repo = protectedLetta().force({ ...script, ".gitignore": "*.log" });
    const steps = numbers(3).map(() => doNext(repo));
    expect(steps.join("\n")).toMatch(/ redact .* --untrack\n.* baseline .* --history\n.* commit /);
    expect([repo.files(), repo.git("ls-files", "tools")]).toEqual([expect.objectContaining(script), ""]);
    expect(repo.read(".gitignore")).toBe("*.log\n/tools/sync \\[1\\].py\n");
    expect(repo.git("status", "--short")).toBe("?? .memfs-doctor.baseline.json");
  });

  test("notes that no harness wrote are settled as plain ones, before their secrets", () => {
    const vault = Object.fromEntries(numbers(30).map((index) => [`n${index}.md`, index ? "Tea\n" : token()]));
    expect(row(view(withHome(folder({ ...vault, "MEMORY.md": "Tea\n" }))), "Next")).toMatch(/ --layout plain$/);
  });

  test("an unfinished merge", () => {
    const repo = letta();
    repo.git("checkout", "-qb", "other");
    repo.force({ "persona.md": note("persona", "I am quick.") }).git("checkout", "-q", "main");
    repo.force({ "persona.md": note("persona", "I am slow.") }).run("git", ["merge", "other"]);
    expect(row(view(repo), "Verdict")).toMatch(/^Not healthy: a git merge is unfinished.\nIn persona.md, keep/);
    doNext(repo.write({ "persona.md": note("persona", "I am quick and slow.") }));
    expect(row(view(repo), "Git")).toMatch(/^all committed/);
  });

  test("a remote that has diverged, and then commits that it lacks", () => {
    const repo = protectedLetta();
    const remote = withRemote(repo);
    repo.force({ "a.md": note("a") }).git("push", "-qu", "origin", "main");
    repo.git("reset", "-q", "--hard", "HEAD^");
    repo.force({ "b.md": note("b") });
    expect([doNext(repo), doNext(repo)]).toEqual([expect.stringContaining(" merge "), expect.stringMatching(/ push$/)]);
    expect([verdict(repo), remote.git("rev-parse", "main")]).toEqual(["Healthy.", repo.git("rev-parse", "HEAD")]);
  });

  test("a pristine OpenClaw workspace, and one with notes that no index is meant to list", () => {
    const home = folder();
    const workspace = withHome(home.at(".openclaw/workspace"), home);
    workspace.write(
      Object.fromEntries(
        ["AGENTS", "SOUL", "IDENTITY", "USER", "BOOTSTRAP"].map((name) => [`${name}.md`, `# ${name}\n`]),
      ),
    );
    workspace.git("init", "-q");
    expect(doNext(workspace)).toContain("install --harness openclaw");
    expect(verdict(workspace)).toBe("Healthy.");
    expect(verdict(workspace.write({ "MEMORY.md": "Tea.\n", "TOOLS.md": "A saw.\n" }))).toBe("Healthy.");
  });

  test("repairs come first, and then what only a hand can mend can be accepted", () => {
    const repo = letta({ ...HEALTHY, "notes/tea.md": note("tea", "[Pots](pots.md)"), "notes/cups.md": note("cups") });
    expect(row(view(repo), "Verdict")).toMatch(/^Not healthy: .*pots.md does not exist.*\nFirst, no index leads to/);
    const steps = numbers(4).map(() => doNext(repo));
    expect(steps.map((line) => / (fix|baseline|commit|install) /.exec(line)[1])).toEqual([
      "fix",
      "baseline",
      "commit",
      "install",
    ]);
    expect(row(view(repo), "Findings")).toBe("none; the baseline accepts 1 more");
    expect(verdict(repo)).toBe("Healthy.");
  });

  test("a baseline that git would ignore", () => {
    const repo = letta({ ...HEALTHY, ".gitignore": "*.json\n", "notes/tea.md": note("tea", "[Pots](pots.md)") });
    for (const _ of numbers(3)) doNext(repo);
    expect([verdict(repo), repo.git("ls-files", "*.json")]).toEqual(["Healthy.", ".memfs-doctor.baseline.json"]);
  });

  test("sections that stand many times, word for word", () => {
    const text = `## Pots\n\n${prose(3)}\n## Cups\n\n${prose(3, 2)}`;
    const repo = letta({
      ...HEALTHY,
      "notes/tea.md": note(
        "tea",
        numbers(25)
          .map(() => text)
          .join("\n"),
      ),
    });
    doNext(repo);
    expect(repo.read("notes/tea.md").trim()).toBe(note("tea", text).trim());
  });

  test("a note that fell out of its index", () => {
    const repo = protectedLetta().force({ "notes/MEMORY.md": "# Notes\n" });
    expect(doNext(repo)).toMatch(/ fix .* --index$/);
    expect(health(repo.dir).notes.unreachable).toBe(0);
  });

  test("a persona that alone fills the prompt", () => {
    const repo = letta({ ...HEALTHY, "persona.md": note("persona", prose(400)) });
    expect(doNext(repo)).toMatch(/ split .* --path persona.md$/);
    expect(health(repo.dir).findings).toEqual([]);
  });

  test("uncommitted notes, beside settings that the hook would refuse", () => {
    const repo = protectedLetta().write({ ".memfs-doctor.json": "{}", "a.md": note("a") });
    doNext(repo);
    expect(repo.git("status", "--short")).toBe("?? .memfs-doctor.json");
    expect(verdict(repo)).toBe("Needs attention: a change to .memfs-doctor.json is not committed.");
    expect(view(repo)).not.toMatch(/CONSTRAINTS_UPDATE|APPROVE/);
    const { command } = health(repo.dir, { forPerson: true }).concerns.find(({ kind }) => kind === "unapproved");
    expect(command).toContain("MEMFS_DOCTOR_APPROVE=1 git");
    expect([repo.sh(command).status, verdict(repo)]).toEqual([0, "Healthy."]);
  });

  test("uncommitted notes, beside an edit to a read-only file", () => {
    const repo = protectedLetta().force({ ".memfs-doctor.json": '{"readOnly": ["persona.md"]}' });
    doNext(repo.write({ "persona.md": `${HEALTHY["persona.md"]}More.\n`, "a.md": note("a") }));
    expect(repo.git("diff", "--name-only", "HEAD")).toBe("persona.md");
    expect(verdict(repo)).toBe("Needs attention: persona.md is read-only, and changed since the last commit.");
  });

  test("a repository in which a commit deleted every note", () => {
    const repo = letta();
    repo.git("rm", "-rq", ".");
    expect(verdict(repo.force())).toMatch(/^Not healthy: .* lost \d+ facts?/);
    doNext(repo);
    expect(repo.files()).toEqual(HEALTHY);
  });

  test("a hook that was overwritten", () => {
    const repo = protectedLetta();
    repo.write({
      [`${repo.git("rev-parse", "--git-path", "hooks").replace(`${repo.dir}/`, "")}/pre-commit`]: "#!/bin/sh\n",
    });
    expect(verdict(repo)).toMatch(/^Needs attention: the git hook is not live/);
    doNext(repo);
    expect(verdict(repo)).toBe("Healthy.");
  });

  test("a guard that is missing, and a folder that was deleted", () => {
    const { home, memory } = claudeMemory(claudeNotes(3));
    expect(verdict(memory)).toBe("Needs attention: the guard and the reminder for Claude Code are not installed.");
    doNext(memory);
    expect(verdict(memory)).toBe("Healthy.");
    rmSync(memory.dir, { recursive: true });
    expect(printed(home)).toMatch(/Not healthy: the memory's folder is gone/);
    doNext(memory);
    expect(memory.files()).toEqual(claudeNotes(3));
  });

  test("it names no repair that would refuse or do nothing", () => {
    const next = (files) => row(view(withHome(folder(files))), "Next");
    expect(next({ ...HEALTHY, "a.md": note("a", "word ".repeat(5000)) })).toMatch(/^by hand, at line 1 of \S+\/a.md$/);
    expect(next({ "MEMORY.md": `${token()}\n§\nTea\n` })).toMatch(/^by hand, at line 1 of \S+\/MEMORY.md$/);
    expect(next({ "MEMORY.md": "[a](a.md)\n", "a.md": "Bad" })).toMatch(/ --layout letta$/);
  });
});

test("the view, check and redact count the same secrets, and those hide no other finding", () => {
  const lines = numbers(323).map((index) => `Use ${token(index % 53)}\n\n`);
  const others = Object.fromEntries(numbers(13).map((index) => [`z${index}.md`, "No frontmatter"]));
  const place = withHome(
    folder({
      ...HEALTHY,
      ...others,
      "a.md": note("a", lines.slice(0, 150).join("")),
      "b.md": note("b", lines.slice(150).join("")),
    }),
  );
  expect(printed(place, "status")).toMatch(/there are 323 secrets[\s\S]*block secret +323 /);
  const checked = printed(place, "check");
  expect([checked.match(/^block frontmatter/gm).length, checked]).toEqual([13, expect.stringContaining("323 secret")]);
  expect(printed(place, "redact", "--to", folder().path("a.env"))).toContain("Moved 323 secrets (53 different values)");
});

describe("lost text", () => {
  test("counts after many later changes, and in a memory that has been quiet since", () => {
    const busy = wiped();
    for (const index of numbers(25)) busy.append("notes/tea.md", `Cup ${index}.\n`).force();
    expect(verdict(busy)).toMatch(/^Not healthy: human.md lost/);
    expect(row(view(busy), "Changes")).toContain("[text lost]");

    const quiet = commitAt(commitAt(letta(null), 400, HEALTHY), 300, { "human.md": note("human", "Tea.") });
    expect(verdict(quiet)).toMatch(/^Needs attention: human.md lost/);
  });

  test.each([true, false])(
    "that was meant can be accepted, and the next loss counts again (committed: %s)",
    (first) => {
      const repo = protectedLetta().write({ "human.md": note("human", prose(8, 1)) });
      if (first) repo.force();
      expect(view(repo)).toMatch(/Not healthy: human.md lost[\s\S]*^Or .*memfs-doctor baseline .* --lost$/m);
      repo.doctor("baseline");
      expect(verdict(repo)).toMatch(/^Not healthy/);
      expect(repo.doctor("baseline", "--lost").stdout).toContain("lost from human.md as meant");
      repo.doctor("baseline");
      expect(verdict(repo.force())).toBe("Healthy.");
      expect(verdict(repo.force({ "human.md": note("human", "Tea.") }))).toMatch(/^Not healthy: human.md lost/);
    },
  );

  test.each([{ rules: { rewrite: "off" } }, { ignore: ["human.md"] }])("does not count under the settings %j", (own) =>
    expect(verdict(wiped().force({ ".memfs-doctor.json": JSON.stringify(own) }))).not.toContain("lost"),
  );

  test("counts in an ordinary note too, and text that moved is not lost", () => {
    const repo = protectedLetta().force({ "notes/tea.md": note("tea", prose(8)) });
    repo.force({ "human.md": note("human", "See tea."), "notes/tea.md": note("tea", prose(8) + FACTS) });
    expect(view(repo)).not.toContain("human.md lost");
    expect(verdict(repo.force({ "notes/tea.md": note("tea", "Gone.") }))).toMatch(/^Not healthy: notes\/tea.md lost/);
  });

  test("is seen in a folder without git, before the journal has recorded it", () => {
    const { memory } = claudeMemory(claudeNotes(3, (index) => prose(8, index)));
    memory.doctor("install", "--harness", "claude");
    expect(verdict(memory.write({ "note-1.md": claudeNote("note-1") }))).toMatch(/note-1.md lost/);
    doNext(memory);
    expect(memory.read("note-1.md")).toContain(prose(8, 1));
  });
});

test("an accident comes before the findings that it caused, and a deleted note is none", () => {
  const { memory } = claudeMemory(claudeNotes(4, (index) => prose(8, index)));
  memory.doctor("install", "--harness", "claude");
  expect(verdict(memory.write({ "note-1.md": "One line.\n" }))).toMatch(/^Not healthy: note-1.md lost/);
  expect(doNext(memory)).toContain(" restore ");
  expect(verdict(memory)).toBe("Healthy.");
  expect(row(view(memory), "Changes")).toContain("  memfs-doctor restore  ");
  const index = memory.read("MEMORY.md").replace(/.*note-2.*\n/, "");
  expect(verdict(memory.write({ "note-2.md": null, "MEMORY.md": index }))).toBe("Healthy.");
});

describe("the verdict says nothing of what was not checked", () => {
  test.each([
    ["an assumed layout", { "MEMORY.md": "Tea\n" }, [], /only assumed/],
    [
      "the prompt of plain notes",
      { "a.md": "Tea\n" },
      ["plain"],
      /Unchecked +what is in the prompt[\s\S]*Core +unknown/,
    ],
    [
      "reach without an index",
      { "SOUL.md": "Kind\n", "AGENTS.md": "Work\n", "a.md": "Tea\n" },
      [],
      /Unchecked +whether the agent can find/,
    ],
    [
      "a rule that is off",
      { ...HEALTHY, ".memfs-doctor.json": '{"rules":{"secret":"off"}}' },
      [],
      /settings turn off: secret/,
    ],
    ["losses without a history", HEALTHY, [], /Unchecked +whether text was lost/],
  ])("%s", (_name, files, args, expected) => {
    const text = view(withHome(folder(files)), ...args);
    expect(text).toMatch(expected);
    expect(text).not.toMatch(/healthy/i);
  });

  test("a hook that Gemini CLI's agent never runs", () => {
    const repo = letta();
    repo.doctor("install", "--harness", "gemini", ".");
    expect(row(view(repo), "Hook")).toMatch(/^live, but Gemini CLI's agent runs no git hook/);
  });

  test("a journal that is damaged, or cannot be written", () => {
    const repo = protectedLetta();
    const journals = join(repo.env.HOME, ".local/share/memfs-doctor/journals");
    rmSync(join(journals, readdirSync(journals)[0], "objects"), { recursive: true });
    expect(verdict(repo)).toBe("Needs attention: the journal is damaged.");
    rmSync(journals, { recursive: true });
    repo.sh(`: > '${journals}'`);
    expect(verdict(repo)).toBe("Needs attention: the journal cannot be written.");
  });
});

describe("what the model sees", () => {
  const sections = (amount, lines) =>
    numbers(amount)
      .map((index) => `## Part ${index}\n\n${prose(lines, index)}`)
      .join("\n");

  test.each([
    ["letta-v1", { "system/persona.md": "---\ndescription: Me\n---\nKind.\n" }, /^1 file in every prompt.*; no cap/],
    ["letta-shared", { "a.md": note("a") }, /^nothing is in every prompt/],
    ["gemini", { "MEMORY.md": sections(2, 2) }, /^1 file in every prompt.*; no cap\nlargest sections: "Part/],
    ["hermes", { "MEMORY.md": "Tea\n", "USER.md": "x".repeat(1100) }, /80% +1,100 of 1,375 characters in USER.md/],
    [
      "claude",
      { "MEMORY.md": sections(3, 77) },
      /119% +239 of 200 lines[\s\S]*never loaded of MEMORY.md: .*part of "Part 2"/,
    ],
    [
      "codex",
      { "memory_summary.md": sections(5, 50) },
      /of 10,000 bytes[\s\S]*never loaded of memory_summary.md: .*middle.* "Part 2"/,
    ],
    [
      "openclaw",
      { "SOUL.md": sections(12, 50), "USER.md": "Tea\n" },
      /20,000 characters in SOUL.md\n.*of 60,000 characters\n[\s\S]*never loaded of SOUL.md: .* "Part 7"/,
    ],
  ])("in the layout %s", (layout, files, expected) => {
    expect(row(view(withHome(folder(files)), layout), "Core")).toMatch(expected);
  });

  test("counts only what is loaded, and every note past the cut as unreachable", () => {
    const { memory } = claudeMemory(claudeNotes(230));
    const { core, notes } = health(memory.dir, { layout: "claude" });
    expect(core.characters).toBe(memory.read("MEMORY.md").split("\n").slice(0, 200).join("\n").length);
    expect(notes).toEqual({ total: 231, core: 1, unreachable: 30, unchecked: 0 });
  });

  test("is the last commit, for Letta", () => {
    const repo = letta();
    const committed = health(repo.dir).core.characters;
    repo.append("human.md", prose(200));
    expect(health(repo.dir).core.characters).toBe(committed);
    expect(row(view(repo), "Core")).toMatch(/without the edits on disk, which bring it to [1-9]\d%/);
  });
});

test("looking changes nothing, and never sends the person to remind", () => {
  const { home, memory } = claudeMemory({ ...claudeNotes(3), "MEMORY.md": claudeNotes(3)["MEMORY.md"] + prose(20) });
  memory.git("init", "-q");
  memory.force().doctor("install", "--harness", "claude");
  memory.doctor("remind");
  memory.write({ "MEMORY.md": claudeNotes(3)["MEMORY.md"] });
  const stored = () =>
    readdirSync(home.dir, { recursive: true })
      .filter((path) => statSync(home.path(path)).isFile() && !/-(work-tree|view|history|past-secrets)$/.test(path))
      .map(
        (path) =>
          `${path} ${createHash("sha1")
            .update(readFileSync(home.path(path)))
            .digest("hex")}`,
      );
  const before = stored();
  const out = folder();
  const texts = [
    view(memory),
    printed(home),
    printed(memory, "report", "--out", out.path("r.html")),
    out.read("r.html"),
  ];
  expect(stored()).toEqual(before);
  expect(texts.join()).not.toMatch(/memfs-doctor remind\b/);
  expect(printed(memory, "remind")).toMatch(/restore/);
});

describe("without a folder", () => {
  test("in a project, it shows that project's memory", () => {
    const { project, memory } = claudeMemory(claudeNotes(1));
    expect(row(printed(project), "Memory")).toBe(`shop, in ${memory.dir}`);
  });

  test("elsewhere, it lists each harness's memories by name, and says whose project is gone", () => {
    const { home, project } = claudeMemory({ "MEMORY.md": "[x](gone.md)\n" });
    home.write({
      ".letta/agents/agent-1/memory/MEMORY.md": "",
      ".codex/memories/memory_summary.md": "v1\n",
      ".hermes/memories/MEMORY.md": "Tea\n",
      ".openclaw/workspace/SOUL.md": "Kind\n",
      ".gemini/tmp/cafe/memory/MEMORY.md": "Tea\n",
    });
    renameSync(project.dir, home.path("moved"));
    const { status, stdout } = home.doctor();
    expect(stdout.match(/^\w[\w ]*$/gm)).toEqual([
      "Letta Code",
      "Claude Code",
      "Codex",
      "Gemini CLI",
      "OpenClaw",
      "Hermes Agent",
    ]);
    expect(stdout).toMatch(
      /^ {2}shop +Not healthy: .*gone.md does not exist.*its project's folder is gone\n.*-shop\/memory$/m,
    );
    expect([status, /Could not/.test(stdout)]).toEqual([0, false]);
  });
});

test("a second look gives the same view, and the next edit shows", () => {
  const repo = wiped();
  expect(view(repo)).toBe(view(repo));
  repo.git("checkout", "HEAD~2", "--", "human.md");
  expect(view(repo.force())).toMatch(/^Verdict +Needs attention[\s\S]*\[text lost, now back\]/);
});

test("a history that git cannot read whole is said to be unchecked, and the rest is shown", () => {
  const repo = letta().force({ "notes/tea.md": note("tea", "Black.") });
  const blob = repo.git("rev-parse", "HEAD^:notes/tea.md");
  repo.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
  expect(row(view(repo), "Unchecked")).toMatch(
    /^whether text was lost, since git cannot read.*\nsecrets in 1 old file that the repository lacks$/,
  );
  expect(repo.doctor("report", "--out", folder().path("r.html")).status).toBe(0);
});

test("a history that is made whole again is read at once", async () => {
  const repo = letta();
  const [text, blob] = [repo.read("notes/tea.md"), repo.git("rev-parse", "HEAD:notes/tea.md")];
  repo.force({ "notes/tea.md": note("tea", "Black.") });
  repo.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
  // Nothing is kept of a file that has only just been written.
  await new Promise((done) => setTimeout(done, 15));
  expect(health(repo.dir).unchecked).toHaveLength(2);
  repo.run("git", ["hash-object", "-w", "--stdin"], { input: text });
  expect(health(repo.dir).unchecked).toEqual([]);
});
