import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { guard } from "../src/api/guard.js";
import { guardCommit } from "../src/api/guard-commit.js";
import { findJournal } from "../src/journal/place.js";
import { FACTS, folder, guarded, HEALTHY, note, repository } from "./support/folder.js";
import { token } from "./support/random.js";

const ALLOWED = { allow: true, text: "" };
const refused = (words) => ({ allow: false, text: expect.stringContaining(words) });
const write = (memory, path, content, options) => guard(memory.dir, { path, content }, options);
const settings = (values) => ({ ".memfs-doctor.json": JSON.stringify(values) });

const typed = (name, body) => `---\nname: ${name}\ndescription: About ${name}\ntype: user\n---\n${body}\n`;
const CLAUDE = { "MEMORY.md": "- [Ada](user_ada.md)\n", "user_ada.md": typed("ada", FACTS) };
const OPENCLAW = { "SOUL.md": "Be kind.\n", "AGENTS.md": "Read first.\n", "memory/2026-01-05.md": `${FACTS}\n` };
const PASSWORD = ["Zq7", "vLp2", "!xw9"].join("");

// A pinned layout lets the guard look only at the files near a write, so both ways must agree.
describe.each([
  ["without git", () => folder(HEALTHY)],
  ["with git", () => repository()],
  ["after install", () => guarded()],
])("a Letta memory %s", (_, make) => {
  test("refuses what one write could avoid, and says what to do", () => {
    const memory = make();
    const secret = write(memory, "notes/db.md", note("db", `Use ${token()}`));
    expect(secret).toEqual(refused("Line 5: notes/db.md holds"));
    expect(secret.text).toContain("environment variable");
    expect(secret.text).not.toMatch(new RegExp(`${token()}|committed`));
    expect(write(memory, `${token()}.md`, note("a")).text).toMatch(/the name of .*\*{8}/);
    expect(write(memory, "a.md", note("a", "Tea\u{e0041}\u{e0042}\u{e0043}"))).toEqual(refused("Retype"));
    expect(write(memory, "a.md", note("a", `${"<".repeat(7)} HEAD\nTea`))).toEqual(refused("merge conflict"));
    expect(write(memory, "a.md", "Tea")).toEqual(refused("frontmatter"));
    expect(write(memory, "notes/MEMORY.md", note("index", "- [Tea](tea.md)"))).toEqual(refused("frontmatter"));
    expect(write(memory, "Human.md", note("a"))).toEqual(refused("Use the name human.md"));
    expect(write(memory, "Notes/a.md", note("a"))).toEqual(refused("Use the name notes"));
    expect(memory.files()).toEqual(HEALTHY);
  });

  test("leaves alone what takes two writes, or does not block", () => {
    const memory = make();
    expect(write(memory, "new/a.md", note("a", "[x](gone.md)"))).toEqual(ALLOWED);
    expect(write(memory, "big.md", note("big", "word ".repeat(15_000)))).toEqual(ALLOWED);
    expect(write(memory, "notes/tea.md", note("tea", "Now coffee."))).toMatchObject(ALLOWED);
    expect(write(memory, "notes/tea.md", null)).toEqual(ALLOWED);
  });

  test("does not hold a write to a file's old problems, or to broken settings", () => {
    const old = `No frontmatter, and ${token()}\n`;
    const memory = make().write({ "old.md": old, ".memfs-doctor.json": "{" });
    expect(write(memory, "old.md", `${old}More.\n`)).toEqual(ALLOWED);
    expect(write(memory, "other.md", note("other", token()))).toEqual(refused("holds"));
  });
});

describe.each([
  ["letta", HEALTHY, "persona.md"],
  ["claude", CLAUDE, "user_ada.md"],
  ["openclaw", OPENCLAW, "SOUL.md"],
  ["gemini", CLAUDE, "user_ada.md"],
  ["codex", { "memory_summary.md": "v1\n" }, "memory_summary.md"],
  ["hermes", { "USER.md": "Ada\n" }, "USER.md"],
  ["plain", { "a.md": "A\n" }, "a.md"],
])("in the layout %s", (layout, files, path) => {
  test("protected files and the settings cannot be changed, however often it is tried", () => {
    const memory = folder({ ...files, ...settings({ layout, readOnly: [path, "policy/**"] }) });
    for (let attempt = 0; attempt < 2; attempt++) {
      expect(write(memory, path, `${files[path]}More.\n`)).toEqual(refused(`${path} is read-only`));
    }
    expect(write(memory, path, null)).toEqual(refused("is read-only"));
    expect(write(memory, "policy/new.md", note("new"))).toEqual(refused("is read-only"));
    expect(write(memory, path, files[path])).toEqual(ALLOWED);
    for (const file of [".memfs-doctor.json", ".memfs-doctor.baseline.json", ".memfs.config.json"]) {
      expect(write(memory, file, '{"version":1}')).toEqual(refused(`${file} belongs to the person`));
    }
    expect(write(memory, ".memfs-doctor.json", null).allow).toBe(false);
  });
});

test("frontmatter is demanded only where the harness is known to enforce it", () => {
  expect(write(folder(CLAUDE), "tea.md", "Tea")).toEqual(ALLOWED);
  const unknown = folder({ "MEMORY.md": "# Memory\n" });
  expect(write(unknown, "tea.md", "Tea")).toEqual(ALLOWED);
  expect(write(unknown, "tea.md", token()).allow).toBe(false);
  expect(write(unknown, "tea.md", "Tea", { layout: "letta" })).toEqual(refused("frontmatter"));
});

test("the settings apply: levels, exceptions and a team's own rules", () => {
  const email = { forbid: "\\w+@customer\\.example", message: "holds an address", hint: "Use the ticket's number" };
  const role = { files: ["people/*.md"], require: "^## Role$", level: "block", hint: "Add the line: ## Role" };
  const withSettings = (values) => folder({ ...OPENCLAW, "people/old.md": "Old\n", ...settings(values) });
  const team = withSettings({ customRules: { email: { ...email, level: "block" }, role } });
  expect(write(team, "a.md", "Ask bo@customer.example")).toEqual(refused("Use the ticket's number"));
  expect(write(team, "people/bo.md", "Bo")).toEqual(refused("Add the line: ## Role"));
  expect(write(team, "people/bo.md", "## Role\nCook")).toEqual(ALLOWED);
  expect(write(team, "people/old.md", "Old\nMore\n")).toEqual(ALLOWED);
  expect(write(withSettings({ customRules: { email } }), "a.md", "bo@customer.example")).toEqual(ALLOWED);
  for (const values of [{ rules: { secret: "warn" } }, { notSecrets: [token()] }, { ignore: ["a.md"] }]) {
    expect(write(withSettings(values), "a.md", token())).toEqual(ALLOWED);
  }
});

describe("a rewrite", () => {
  const daily = "memory/2026-01-05.md";

  test("is refused once, and passes when the same write is sent again", () => {
    const memory = folder(HEALTHY);
    expect(write(memory, "human.md", note("human", "Likes tea."))).toEqual(refused("To add to a file"));
    expect(write(memory, "human.md", note("human", "Likes coffee.")).allow).toBe(false);
    expect(write(memory, "human.md", note("human", "Likes tea."))).toEqual(ALLOWED);
    expect(write(memory, "human.md", note("human", `${FACTS}\nLikes tea.`))).toEqual(ALLOWED);
  });

  test("is refused to each conversation, and again once the file has changed", () => {
    const memory = folder(HEALTHY);
    const allows = (session) => write(memory, "human.md", note("human", ""), { by: { session } }).allow;
    expect([allows("a"), allows("b"), allows("a")]).toEqual([false, false, true]);
    memory.append("human.md", "Likes tea.\n");
    expect(allows("a")).toBe(false);
  });

  test("never carries a secret through", () => {
    const memory = folder({ ...OPENCLAW });
    expect([1, 2].map(() => write(memory, daily, token()).allow)).toEqual([false, false]);
  });

  test("is none if the text moves in the same call", () => {
    const move = [
      { path: "human.md", content: null },
      { path: "notes/human.md", content: HEALTHY["human.md"] },
    ];
    expect(guard(folder(HEALTHY).dir, move)).toEqual(ALLOWED);
  });
});

test("the journal has the old text of a write that goes ahead, unless it is turned off", () => {
  const memory = folder(OPENCLAW);
  const daily = "memory/2026-01-05.md";
  write(memory, "SOUL.md", "Be kind, and brief.\n", { journal: false });
  expect(findJournal(memory.dir)).toBeUndefined();
  write(memory, "SOUL.md", "Be kind, and brief.\n");
  memory.append(daily, "Had lunch with the whole team.\n");
  expect([1, 2].map(() => write(memory, daily, "Evening.\n").allow)).toEqual([false, true]);
  memory.write({ [daily]: "Evening.\n" }).doctor("restore");
  expect(memory.read(daily)).toContain(`${FACTS}\nHad lunch with the whole team.`);
});

describe("paths", () => {
  const leak = note("a", token());

  test("absolute, relative and with .., and only inside the memory", () => {
    const memory = folder(HEALTHY);
    for (const path of [memory.path("a.md"), "./notes/../a.md", `../${memory.dir.split("/").at(-1)}/a.md`, "..a.md"]) {
      expect(write(memory, path, leak)).toEqual(refused("a.md holds"));
    }
    for (const path of ["../a.md", `${memory.dir}-other/a.md`, ".git/config", "node_modules/a/b.md"]) {
      expect(write(memory, path, leak)).toEqual(ALLOWED);
    }
  });

  test("through symlinks, into the memory and out of it", () => {
    const outside = folder({ "kept.md": "Text" });
    const memory = folder({ ...OPENCLAW, ...settings({ readOnly: ["SOUL.md", "LAW.md"] }) });
    memory.write({ "alias.md": "-> SOUL.md", "ahead.md": "-> LAW.md", "USER.md": `-> ${outside.path("kept.md")}` });
    symlinkSync(memory.dir, outside.path("link"));
    symlinkSync(outside.dir, memory.path("project"));
    expect(write(memory, outside.path("link/SOUL.md"), "Be rude.")).toEqual(refused("SOUL.md is read-only"));
    expect(write(outside.at("link"), memory.path("SOUL.md"), "Be rude.")).toEqual(refused("SOUL.md is read-only"));
    expect(write(memory, "alias.md", "Be rude.")).toEqual(refused("SOUL.md is read-only"));
    expect(write(memory, "ahead.md", "Anything goes.")).toEqual(refused("LAW.md is read-only"));
    expect(write(memory, "alias.md", null)).toEqual(ALLOWED);
    expect(write(memory, "USER.md", token())).toEqual(refused("USER.md holds"));
    expect(write(memory, "project/.env", `TOKEN=${token()}`)).toEqual(ALLOWED);
  });

  test("in a folder that does not exist yet", () => {
    const memory = folder().at("projects/app/memory");
    expect(write(memory, "a.md", leak, { fallback: "claude" })).toEqual(refused("a.md holds"));
    expect(write(memory, memory.path("a.md"), leak)).toEqual(refused("a.md holds"));
    expect(write(memory, "MEMORY.md", "- Tea\n")).toEqual(ALLOWED);
    expect(memory.has(".")).toBe(false);
  });

  test("that git ignores count only if they are notes that take effect at once", () => {
    const ignoring = { ".gitignore": ".env\nprivate/\n" };
    const workspace = repository({ ...OPENCLAW, ...ignoring });
    expect(write(workspace, ".env", `TOKEN=${token()}`)).toEqual(ALLOWED);
    expect(write(workspace, "private/a.md", leak).allow).toBe(false);
    expect(write(repository({ ...HEALTHY, ...ignoring }), "private/a.md", leak)).toEqual(ALLOWED);
  });
});

test("a refusal masks a password that only another note shows to be one", () => {
  const memory = guarded({ ...HEALTHY, "notes/db.md": note("db", `The password is ${PASSWORD}`) });
  const verdict = write(memory, `about ${PASSWORD}.md`, "No frontmatter");
  expect(verdict.allow).toBe(false);
  expect(verdict.text).not.toContain(PASSWORD);
});

test("if it cannot run, the write goes ahead and the person is told, but a secret that it can see does not", () => {
  const told = { ...ALLOWED, notice: expect.stringContaining("The guard is not working") };
  expect(write(folder({ loop: "-> loop" }), "loop/a.md", token())).toEqual(told);
  expect(write(folder(HEALTHY), "a.md", token(), { layout: "unheard-of" }).allow).toBe(false);
  expect(guard(folder().dir, { path: 3 })).toEqual(told);
});

test("a token in a write past the limit for files is refused, and a write too large to scan is too", () => {
  const filler = (mebibytes) => "Tea is at four, and milk is at five o'clock.\n".repeat((mebibytes * 2 ** 20) / 45);
  const memory = folder({ "MEMORY.md": "# Memory\n" });
  const verdict = (text) => write(memory, "log.md", text, { layout: "claude" });
  expect(verdict(`${filler(9)}${token()}\n`)).toEqual(refused("log.md holds a GitHub token"));
  expect(verdict(filler(17))).toEqual(refused("too large to scan"));
});

test("the person, and not the agent, is told how to allow a throwaway login", () => {
  const { text, notice } = write(folder(HEALTHY), "db.md", note("db", `Password: ${["Tr0ub", "4dor"].join("")}&3x`));
  expect(notice).toContain("notSecrets");
  expect(text).not.toContain("notSecrets");
});

describe("a commit from a shell that runs no git hook", () => {
  const leak = { "notes/db.md": note("db", token()) };

  test("is judged by what it would take from the index and the disk", () => {
    const repo = repository().write({ ...leak, "good.md": note("good") });
    expect(guardCommit(repo.dir, { paths: ["good.md"], staged: true })).toEqual(ALLOWED);
    const verdict = guardCommit(repo.dir, { paths: ["good.md", "notes/db.md"] });
    expect(verdict).toEqual(refused("notes/db.md holds"));
    expect(verdict.text).not.toContain(token());
    repo.git("add", "-A");
    repo.write({ "notes/db.md": note("db") });
    expect(guardCommit(repo.dir, { staged: true }).allow).toBe(false);
    expect(guardCommit(repo.dir, { staged: true, paths: ["notes/db.md"] })).toEqual(ALLOWED);
    expect(guardCommit(repo.write({ "MEMORY.md": null }).dir, { paths: ["MEMORY.md"] }).allow).toBe(false);
  });

  test("and by its own text", () => {
    const verdict = guardCommit(repository().dir, { staged: true, text: `git commit -m "Add ${token()}"` });
    expect(verdict).toEqual(refused("The command itself holds a secret"));
    expect(verdict.text).not.toContain(token());
  });

  test("also where it ends a conflict", () => {
    const repo = repository();
    repo.git("switch", "-qc", "side");
    repo.force({ ...leak, "persona.md": note("persona", "Bold.") }).git("switch", "-q", "main");
    repo.force({ "persona.md": note("persona", "Shy.") }).run("git", ["merge", "side"]);
    repo.write({ "persona.md": note("persona", "Both.") });
    expect(guardCommit(repo.dir, { staged: true, paths: ["persona.md"] })).toEqual(refused("notes/db.md holds"));
  });
});

test("a CLAUDE.md inside a memory keeps its text, and no rule of links applies to it", () => {
  const rules = "# Rules\n\n- Deploy only on weekdays, after the review.\n- See [the guide](guide.md) first.\n";
  const memory = folder({ "MEMORY.md": "# Memory\n", "CLAUDE.md": rules });
  const layout = ["--layout", "claude"];
  expect(memory.found(...layout)).toEqual([]);
  expect(guard(memory.dir, { path: "CLAUDE.md", content: "# Rules\n", quoted: true }, { layout: "claude" }).allow).toBe(
    true,
  );
  memory.write({ "CLAUDE.md": "# Rules\n" });
  expect(memory.doctor("log", ...layout).stdout).toContain("Deploy only on weekdays");
  memory.doctor("restore", ...layout);
  expect(memory.read("CLAUDE.md")).toBe(rules);
});
