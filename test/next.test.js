// Whatever has happened to a memory, following `Next` ends at "Healthy", and hides nothing on the way.
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { check, health } from "../src/index.js";
import { folder, HEALTHY, note, repository, settings } from "./support/folder.js";
import { seeded, token } from "./support/random.js";
import { claudeNotes, numbers, prose, withHome } from "./support/views.js";

afterEach(() => vi.unstubAllEnvs());

/** For each layout: where its memory lies in a home, its files, and the note that takes the damage. */
const LAYOUTS = {
  letta: ["agent", HEALTHY, "human.md"],
  "letta-v1": ["agent", { "system/human.md": "---\ndescription: The person\n---\nLikes tea.\n" }, "system/human.md"],
  "letta-shared": ["shared", { "team.md": note("team") }, "team.md"],
  claude: ["notes", claudeNotes(3), "MEMORY.md"],
  gemini: ["notes", { "MEMORY.md": "# Memory\n" }, "MEMORY.md"],
  qwen: ["notes", claudeNotes(2), "note-1.md"],
  openclaw: [
    ".openclaw/workspace",
    { "SOUL.md": "Kind.\n", "AGENTS.md": "Work.\n", "MEMORY.md": "Tea.\n" },
    "MEMORY.md",
  ],
  hermes: [".hermes/memories", { "MEMORY.md": "Tea\n§\nCups\n", "USER.md": "Kind\n" }, "MEMORY.md"],
  codex: [".codex/memories", { "memory_summary.md": "v1\n", "MEMORY.md": "# Tasks\n" }, "MEMORY.md"],
  plain: ["vault", { "Inbox.md": "Tea.\n", "Daily/one.md": "[[Inbox]]\n" }, "Inbox.md"],
};

const ODD = ["a b", "-rf", "it's $(x)", "[1]*", "naïve", "cafe\u0301", "笔记", "a&b<c>", "#1", ":x"];

/** Each damages `place`. `secret()` plants a new token, and `fact()` words that must survive. */
const MISHAPS = {
  "a secret in a note": ({ add, secret }) => add(`The key is ${secret()}`),
  "a secret in a script": ({ place, odd, secret }) => place.write({ [`tools/${odd}.py`]: `key = "${secret()}"\n` }),
  "a secret in a workflow": ({ place, secret }) => place.write({ ".github/ci.yml": `token: ${secret()}\n` }),
  "a secret that git is told to keep": ({ place, secret }) =>
    place.write({ "data/.gitignore": "*\n!.gitignore\n!a.json", "data/a.json": `{"key": "${secret()}"}\n` }),
  "a secret in a project's manual": ({ place, secret }) =>
    place.write({ "app/package.json": "{}", "app/DEPLOY.md": `Use ${secret()}\n` }),
  "a secret in a package": ({ place, secret }) => place.write({ "node_modules/a/README.md": `Use ${secret()}\n` }),
  "a secret in a name": ({ place, pick, secret }) =>
    place.write({ [`key-${secret()}.${pick(["md", "txt"])}`]: note("key") }),
  "a secret in Latin-1": ({ place, secret }) =>
    place.write({ "old.md": Buffer.from(note("old", `Café: ${secret()}`), "latin1") }),
  "a secret in UTF-16": ({ place, secret, fact }) =>
    place.write({ "wide.md": Buffer.from(`\ufeff${note("wide", `${fact()} ${secret()}`)}`, "utf16le") }),
  "a secret in a protected note": ({ place, secret }) =>
    place.write({ ...settings({ readOnly: ["fixed.md"] }), "fixed.md": note("fixed", `Key: ${secret()}`) }),
  "a secret in the history": ({ place, secret, commit }) =>
    commit({ "gone.txt": `${secret()}\n` }) && place.write({ "gone.txt": null }),
  "a password that has lost its label": ({ place, commit }) =>
    commit({ "db.md": note("db", `The password is ${["Tr0ub", "4dor", "&3x"].join("")}`) }) &&
    place.write({ "db.md": note("db", `Try ${["Tr0ub", "4dor", "&3x"].join("")} there.`) }),
  "a secret in a message": ({ place, secret, inGit }) =>
    inGit &&
    place.force({ "a.txt": "a" }).git("commit", "--amend", "--allow-empty", "--no-verify", "-qm", `Use ${secret()}`),
  "an odd name": ({ place, odd, fact }) => place.write({ [`more/${odd}.md`]: `${fact()}\r\n` }),
  "a name that is not UTF-8": ({ place }) =>
    writeFileSync(Buffer.from(place.path("caf\xe9.md"), "latin1"), note("cafe")),
  "many new notes": ({ place, fact }) =>
    place.write(Object.fromEntries(numbers(25).map((index) => [`log/day-${index}.md`, note(`day-${index}`, fact())]))),
  "a broken link": ({ add }) => add("[Pots](pots.md#lids)"),
  "a full prompt": ({ add }) =>
    add(
      numbers(9)
        .map((part) => `## Part ${part}\n\n${prose(50, part)}`)
        .join("\n"),
    ),
  "one huge line": ({ add }) => add("word ".repeat(6000)),
  "hidden text": ({ add }) => add("Tea \u202e cups"),
  "two names that differ in case": ({ place }) => place.write({ "Pots.md": note("big"), "pots.md": note("small") }),
  "a note too deep": ({ place }) => place.write({ "a/b/c/d/e.md": note("e") }),
  "a symlink that leads out": ({ place }) =>
    place.write({ "outside.md": `-> ${folder({ "a.md": "Tea\n" }).path("a.md")}` }),
  "a rewrite": ({ place, commit, fact, inGit, layout }) =>
    inGit &&
    layout !== "codex" &&
    commit({
      "plans.md": note(
        "plans",
        numbers(8)
          .map(() => `- ${fact()}`)
          .join("\n"),
      ),
    }) &&
    place.write({ "plans.md": note("plans", "... (rest unchanged)") }),
  "settings that turn things off": ({ place }) =>
    place.write({ ...settings({ rules: { debris: "off" }, ignore: ["raw.md"] }), "raw.md": "[x](y.md)\n" }),
  "faulty settings": ({ place }) => place.write({ ".memfs-doctor.json": '{"rules": 1}' }),
  litter: ({ place }) => place.write({ ".DS_Store": "\0" }),
};

function clone(top, ...options) {
  const remote = folder();
  remote.git("clone", "-q", "--bare", top.dir, ".");
  remote.git("config", "uploadpack.allowFilter", "true");
  top.write({ ".git": null });
  const fresh = folder();
  fresh.git("clone", "-q", ...options, `file://${remote.dir}`, ".");
  renameSync(fresh.path(".git"), top.path(".git"));
}

/** What becomes of the repository once the damage is committed. */
const HISTORIES = {
  whole() {},
  cloned: (top) => clone(top),
  shallow: (top) => clone(top, "--depth=1"),
  partial: (top) => clone(top, "--filter=blob:none"),
  damaged(top) {
    const blob = top.git("rev-parse", "first:./old.txt");
    top.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
  },
  guarded: (_top, place, layout) => place.doctor("install", "--layout", layout),
};

function damaged(seed) {
  const { pick, chance, times, below } = seeded(seed);
  const layout = Object.keys(LAYOUTS)[seed % Object.keys(LAYOUTS).length];
  const [dir, files, main] = LAYOUTS[layout];
  const home = folder({ ".codex/config.toml": layout === "codex" ? "[features]\nmemories = true\n" : null });
  const place = withHome(home.at(dir), home).write(files);
  const history = pick([undefined, undefined, ...Object.keys(HISTORIES)]);
  const top = dir.startsWith(".") || chance(0.7) ? place : home.at("project");
  const own = top === place ? place : top.at("memory").write(files);
  const commit = (more) => history && own.force(more);
  if (history) {
    top.git("init", "-q");
    top.write({ "old.txt": "Old.\n" }).force().git("tag", "first");
    top.force({ "old.txt": null });
  }
  const [secrets, facts] = [[], []];
  const tools = {
    ...{ place: own, layout, pick, commit, inGit: !!history, odd: pick(ODD) },
    add: (text) => own.append(main, `\n${text}\n`),
    secret: () => secrets[secrets.push(token(100 * seed + secrets.length)) - 1],
    fact: () => facts[facts.push(`Fact${facts.length} about kettle${facts.length} and spoon${facts.length}.`) - 1],
  };
  const names = [...new Set(times(2 + below(4), () => pick(Object.keys(MISHAPS))))];
  for (const name of names.slice(1)) MISHAPS[name](tools);
  if (commit()) HISTORIES[history](top, own, layout);
  MISHAPS[names[0]](tools);
  const story = `${layout} in ${top === place ? "its own" : "a project's"} folder, ${history ?? "no"} history: ${names.join("; ")}`;
  return { home, place: own, layout, history, secrets, facts, story };
}

const matchesMasked = (name, shown) =>
  shown.includes("********")
    ? /ghp_/.test(name) && shown.split("********").every((part) => name.includes(part))
    : name === shown;

/** A person who does just what the step says, at the place that it names. */
function editByHand({ kind, problem, advice, edit }) {
  if (edit.file.includes("caf\ufffd")) return rmSync(Buffer.from(join(dirname(edit.file), "caf\xe9.md"), "latin1"));
  const file = join(
    dirname(edit.file),
    readdirSync(dirname(edit.file)).find((name) => matchesMasked(name, basename(edit.file))),
  );
  if (kind === "settings") return writeFileSync(file, "{}");
  const lines = readFileSync(file, "latin1").split("\n");
  if (advice.endsWith("Rename it:")) return renameSync(file, file.replace(/ghp_(\w{4})\w+/, "$1"));
  if (/^The harness keeps it/.test(advice))
    return writeFileSync(file, lines.filter((line) => !/^(word |- |## )/.test(line)).join("\n"), "latin1");
  if (/^No command can shorten/.test(advice))
    return writeFileSync(file, lines.join("\n").replace(/(word ){50}/g, "$&\n\n"), "latin1");
  if (kind !== "secret" && !/hidden-text|invisible/.test(problem)) return renameSync(file, folder().path("set-aside"));
  writeFileSync(
    file,
    lines
      .with(edit.line - 1, lines[edit.line - 1].replace(/g\0?h\0?p\0?_[\w\0]+|\xe2\x80\xae|Tr0ub\S+/, "$KEY"))
      .join("\n"),
    "latin1",
  );
}

/** Follows `Next`, and gives each step. No command may fail, or leave the view as it was. */
function follow(place, layout) {
  vi.stubEnv("HOME", place.env.HOME);
  const steps = [];
  for (;;) {
    const view = health(place.dir, { layout, forPerson: true });
    const [next] = view.concerns;
    // Codex runs no hook until the person has trusted it there.
    if (!next || view.concerns.every(({ advice }) => /^Only you can change that/.test(advice))) return { view, steps };
    const state = JSON.stringify([view.concerns, view.findings, view.git]);
    const told = `${steps.map(({ command, edit }) => command ?? edit.file).join("\n")}\nThen: ${JSON.stringify(next)}`;
    expect(steps.length < 30 && !steps.some((step) => step.state === state), told).toBe(true);
    expect(next.command ?? next.edit, told).toBeDefined();
    steps.push({ ...next, state });
    if (next.edit) editByHand(next);
    else {
      // Text that the person has just taken out was meant to go.
      const isMeant = next.kind === "lost-text" && steps.some(({ edit, kind }) => edit && kind === "by-hand");
      const { status, output } = place.sh(
        isMeant && next.command.includes(" restore ") ? next.other.command : next.command,
        { cwd: place.env.HOME },
      );
      expect(status, `${told}\n${output}`).toBeLessThan(next.command.startsWith("git") ? 1 : 2);
    }
  }
}

const [FIRST, CASES] = (process.env.NEXT_SEEDS ?? "0,10").split(",").map(Number);

test.each(numbers(CASES).map((index) => FIRST + index))("a damaged memory, seed %i", (seed) => {
  const { place, layout, history, secrets, facts, story } = damaged(seed);
  let followed;
  try {
    followed = follow(place, layout);
  } catch (error) {
    throw Object.assign(error, { message: `${story}\n${error.message}` });
  }
  const { view, steps } = followed;
  expect(check(place.dir, { layout, cache: false }).findings, story).toEqual([]);
  const read = (path) => readFileSync(place.path(path), "latin1").replaceAll("\0", "");
  const ignored = history
    ? place
        .git("-c", "core.quotePath=false", "ls-files", "-z", "--others", "--ignored", "--exclude-standard")
        .split("\0")
    : [];
  const paths = place
    .sh("find . -name .git -prune -o -name node_modules -prune -o -type f -print0")
    .stdout.split("\0")
    .map((path) => path.slice(2));
  const text = paths
    .filter((path) => path && place.has(path) && !ignored.includes(path))
    .map((path) => path + read(path))
    .join();
  expect(secrets.filter((each) => text.includes(each)).length, story).toBe(0);
  const wasSetAside = steps.some(({ edit, kind }) => edit && kind !== "secret");
  expect(wasSetAside ? [] : facts.filter((each) => !text.includes(each)), story).toEqual([]);
  if (!history) return;
  const past = place.run("git", ["log", "-p", "--text", "--", ".", ":(exclude,top)old.txt"]).stdout;
  const wasTold = steps.some(({ kind }) => kind === "past-secret");
  if (secrets.some((each) => past.includes(each))) expect(wasTold, story).toBe(true);
  expect(view.unchecked.join().includes("repository lacks"), story).toBe(history === "damaged" && place.has(".git"));
});

test("a secret is found past an object that is missing, and the gap stays listed until it is filled", () => {
  const repo = withHome(
    repository().force({ "a.txt": "Old.\n", "b.txt": token() }).force({ "a.txt": null, "b.txt": null }),
  );
  const blob = repo.git("rev-parse", "HEAD^:a.txt");
  repo.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
  const { view, steps } = follow(repo);
  expect(steps.map(({ kind }) => kind)).toEqual(["past-secret", "unchecked", "uncommitted", "harness"]);
  expect([view.verdict, view.unchecked]).toEqual(["healthy", ["secrets in 1 old file that the repository lacks"]]);
  repo.run("git", ["hash-object", "-w", "--stdin"], { input: "Old.\n" });
  expect(health(repo.dir).unchecked).toEqual([]);
});

test("an acceptance does not cover a rule that is turned off later", () => {
  const repo = withHome(repository({ ...HEALTHY, ...settings({ rules: { debris: "off" } }) }));
  expect(follow(repo).view.verdict).toBe("healthy");
  expect(health(repo.force(settings({ rules: { debris: "off", secret: "off" } })).dir).verdict).toBe("unchecked");
});

test("an acceptance does not cover a change that becomes unreadable later", () => {
  const repo = withHome(repository(HEALTHY));
  function damage(text) {
    const blob = repo.git("rev-parse", "HEAD:notes/tea.md");
    repo.force({ "notes/tea.md": `${HEALTHY["notes/tea.md"]}${text}\n` });
    repo.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
  }
  damage("Black.");
  expect(follow(repo).view.verdict).toBe("healthy");
  damage("White.");
  expect(health(repo.dir).concerns[0].problem).toContain("whether text was lost");
});

test.each([2, 60])("the line that commits %i notes leaves out litter and secrets", (amount) => {
  const many = Object.fromEntries(numbers(amount).map((index) => [`note-${index}.md`, note("a")]));
  const repo = repository().write({ ...many, "key.md": note("key", token()), ".DS_Store": "" });
  const { git, concerns } = health(repo.dir);
  expect(git.uncommitted).toHaveLength(amount + 1);
  folder().sh(concerns.find(({ kind }) => kind === "uncommitted").command);
  expect(repo.git("status", "--short")).toBe("?? .DS_Store\n?? key.md");
});

test("a loss that cannot be put back is accepted, after those that can", () => {
  const old = Object.fromEntries(numbers(12).map((index) => [`old/${index}.md`, prose(9, 10 + index)]));
  const repo = withHome(repository({ ...old, "new/a.md": "Tea\n", "b.md": prose(9, 4) })).force({ "b.md": "...\n" });
  const { steps } = follow(repo.force({ old: "-> new" }), "plain");
  expect(steps.slice(0, 2).map(({ command }) => command.split(" ")[1])).toEqual(["restore", "baseline"]);
  expect(repo.read("b.md")).toContain(prose(9, 4));
});

test("notes that no harness looks at are moved, and the view of their old folder follows them", () => {
  const home = folder();
  const project = withHome(home.at("shop"), home).write({ "package.json": "{}" });
  project.git("init", "-q");
  const { view, steps } = follow(project.at(".claude/memory").write(claudeNotes(2)).force());
  expect([steps[0].kind, view.verdict, view.dir]).toEqual([
    "not-loaded",
    "healthy",
    expect.stringContaining("/projects/"),
  ]);
});

test("a note whose name no link can hold is not listed again and again", () => {
  const place = withHome(folder(claudeNotes(2)));
  MISHAPS["a name that is not UTF-8"]({ place });
  expect([follow(place, "claude").view.verdict, place.read("MEMORY.md")]).toEqual([
    "healthy",
    claudeNotes(2)["MEMORY.md"],
  ]);
});

test("the settings are approved before the notes are committed, since the hook goes by the committed ones", () => {
  const repo = withHome(repository({ ...HEALTHY, ".memfs-doctor.json": "{" }));
  repo.write(settings({})).append("human.md", "Rows.\n").doctor("install");
  expect(follow(repo).steps.map(({ kind }) => kind)).toEqual(["unapproved", "uncommitted", "harness"]);
});
