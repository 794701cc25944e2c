import { describe, expect, test } from "vitest";
import { secretsVersion } from "../src/engine/known-secrets.js";
import { newOrTouched } from "../src/engine/new-problems.js";
import { reviewOf } from "../src/engine/open.js";
import { checkWhole } from "../src/engine/result.js";
import { detectAll } from "../src/engine/run-rules.js";
import { detectInScope } from "../src/engine/scope.js";
import { indexOf, useIndex } from "../src/index/memory-index.js";
import { Tables } from "../src/index/tables.js";
import { check, commitTree, guard, health, indexTree, lint, memoryTree, remind, workTree } from "../src/index.js";
import { journalHistory } from "../src/journal/history.js";
import { LAYOUT_NAMES } from "../src/layouts/index.js";
import { rulesOf } from "../src/memory/rule.js";
import { openPending, openTree, withFolderIndex, withOurRules } from "../src/workspace/open.js";
import { openWorkspace } from "../src/workspace/workspace.js";
import { randomFiles } from "./support/any-layout.js";
import { damage, wordyMemory } from "./support/damage.js";
import { treeOf } from "./support/engine.js";
import { folder, HEALTHY, note, repository } from "./support/folder.js";
import { seeded, token } from "./support/random.js";

const options = { layout: "letta" };

test("a change to a healthy memory answers for exactly what a whole check finds", () => {
  for (let seed = 0; seed < 600; seed++) {
    const random = seeded(seed);
    const { files, words } = wordyMemory();
    const after = treeOf(
      random.times(1 + random.below(3), () => 0).reduce((state) => damage(state, random, words), files),
    );
    const places = ({ findings }) =>
      findings.filter(({ rule }) => rule !== "rewrite").map(({ rule, path, line }) => `${rule} ${path}:${line}`);
    expect(places(lint(after, treeOf(files), options)), `seed ${seed}`).toEqual(
      places(lint(after, undefined, options)),
    );
  }
});

test("an edit reads its own file and little else, however large the memory", () => {
  const many = Object.fromEntries(
    Array.from({ length: 500 }, (_, index) => [`notes/${index}.md`, note("a", "[t](tea.md)")]),
  );
  const read = new Set();
  const watched = (files) => {
    const tree = treeOf({ ...HEALTHY, ...many, ...files });
    for (const [path, entry] of tree.files) entry.id = tree.read(path).bytes.toString();
    return { ...tree, read: (path) => read.add(path) && tree.read(path) };
  };
  const result = lint(watched({ "notes/7.md": note("a", "New [x](8.md) [t](tea.md)") }), watched({}), options);
  expect(result.findings).toEqual([]);
  expect([...read]).toEqual(["notes/7.md"]);
});

const withSteps = (files, changes) =>
  Object.fromEntries(Object.entries({ ...files, ...changes }).filter(([, content]) => content !== null));

/** A file that has only just been written is never taken from the cache, which would leave that untested. */
const settled = () => new Promise((done) => setTimeout(done, 15));

describe.each(LAYOUT_NAMES)("in %s", (layout) => {
  test("a scoped check finds all that a change adds to a whole one, and nothing else", () => {
    for (let seed = 0; seed < 60; seed++) {
      const random = randomFiles(seeded(seed));
      const before = random.start();
      const after = withSteps(before, random.step(before));
      const review = reviewOf(treeOf(after), treeOf(before), "refuse", withOurRules({ layout }));
      const places = (detections) =>
        detections.map(({ rule, problem }) => `${rule.id} ${problem.path} ${problem.start}`).sort();
      const scoped = newOrTouched(review.change, detectInScope(review.change, rulesOf(review.change.after)));
      expect(places(scoped), `seed ${seed}`).toEqual(
        places(newOrTouched(review.change, detectAll(review.change.after))),
      );
    }
  });

  test.each(["no git", "git", "a subfolder"])("the cache never changes a result, with %s", async (kind) => {
    const seed = LAYOUT_NAMES.indexOf(layout) * 10 + kind.length + Number(process.env.SEED ?? 0) * 1000;
    const choices = seeded(seed);
    const random = randomFiles(choices);
    let files = random.start();
    const top = kind === "no git" ? folder() : repository({ "README.md": "A project\n" });
    const place = top.at(kind === "a subfolder" ? "memory" : ".").write(files);
    for (let step = 0; step < 6; step++) {
      const changes = random.step(files);
      files = withSteps(files, changes);
      place.write(changes);
      if (choices.chance(0.2))
        top.write({ "src/pot.js": choices.pick(["", null]), "kettle.md": choices.pick(["", null]) });
      if (choices.chance(0.15)) top.write({ ".gitignore": choices.pick(["private/\n", "pot.md\n", null]) });
      await settled();
      const same = (options) =>
        expect(check(place.dir, { layout, ...options }), `seed ${seed}, step ${step}`).toEqual(
          check(place.dir, { layout, ...options, cache: false }),
        );
      same({});
      if (kind === "no git" || choices.chance(0.3)) continue;
      top.git("add", "-A");
      same({ staged: true });
      top.force();
    }
  });
});

test("a second check takes what has not changed from the cache", async () => {
  const place = folder({ ...HEALTHY, "a.md": note("a", "[x](gone.md)") });
  await settled();
  const read = () => {
    const paths = [];
    const workspace = openWorkspace(place.dir);
    const memory = openTree(
      { ...workspace.tree(), read: (path) => paths.push(path) && workspace.tree().read(path) },
      options,
    );
    withFolderIndex(workspace, memory, () => checkWhole(memory));
    return paths;
  };
  expect(read()).toHaveLength(6);
  expect(read()).toEqual([]);
  place.append("notes/tea.md", "More.\n");
  expect(read().filter((path) => path.includes("/"))).toEqual(["notes/tea.md"]);
});

/** So many that the index goes by git's status, and not by the times of every file. */
const MANY = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`data/${index}.txt`, ""]));

test.each(["git", "a subfolder"])("the cache of a large memory never changes a result, with %s", async (kind) => {
  const choices = seeded(kind.length + Number(process.env.SEED ?? 0) * 1000);
  const random = randomFiles(choices);
  const committed = random.start();
  const place = repository({ "README.md": "A project\n" }).at(kind === "git" ? "." : "memory");
  place.write({ ...committed, ...MANY }).force();
  let files = committed;
  for (let step = 0; step < 20; step++) {
    const undone = Object.keys({ ...committed, ...files }).filter((path) => files[path] !== committed[path]);
    const changes = choices.chance(0.3)
      ? Object.fromEntries(undone.map((path) => [path, committed[path] ?? null]))
      : random.step(files);
    files = withSteps(files, changes);
    place.write(changes);
    if (choices.chance(0.15)) place.git("add", "-A");
    if (choices.chance(0.8)) await settled();
    expect(check(place.dir, options), `step ${step}`).toEqual(check(place.dir, { ...options, cache: false }));
  }
});

test.each([
  ["--assume-unchanged", (repo) => repo.git("update-index", "--assume-unchanged", "notes/tea.md")],
  ["--skip-worktree", (repo) => repo.git("update-index", "--skip-worktree", "notes/tea.md")],
  [
    "a filter",
    (repo) =>
      repo.write({ ".git/info/attributes": "tea.md filter=cut" }).git("config", "filter.cut.clean", "grep -v gone"),
  ],
])("an edit that %s hides from git is not hidden from the cache", async (_, hide) => {
  const repo = repository({ ...HEALTHY, ...MANY });
  hide(repo);
  await settled();
  expect(repo.found()).toEqual([]);
  repo.append("notes/tea.md", "[x](gone.md)\n").run("git", ["add", "-A"]);
  expect(repo.git("status", "--porcelain")).toBe("");
  await settled();
  expect(repo.found()).toEqual(["broken-link notes/tea.md"]);
  // Of the same size, and with no write to git's index.
  repo.write({ "notes/tea.md": repo.read("notes/tea.md").replace("[x](gone.md)", " x  gone.md ") });
  expect(repo.git("--no-optional-locks", "status", "--porcelain")).toBe("");
  expect(repo.found()).toEqual([]);
});

test("in a large memory, the journal sees a write that takes a note back to its committed text", async () => {
  const repo = repository({ ...HEALTHY, ...MANY });
  await settled();
  remind(repo.dir);
  for (const content of [`${HEALTHY["notes/tea.md"]}Oolong needs longer.\n`, HEALTHY["notes/tea.md"]]) {
    expect(guard(repo.dir, { path: "notes/tea.md", content, quoted: true }).allow).toBe(true);
    repo.write({ "notes/tea.md": content });
  }
  remind(repo.dir);
  expect(journalHistory(repo.dir).versions()).toHaveLength(3);
});

test("a large memory's cache holds no name that is a secret, and still reports it", async () => {
  const name = token();
  const repo = repository({ ...HEALTHY, ...MANY }).write({ [`${name}.txt`]: "" });
  await settled();
  for (const _ of [1, 2]) expect(repo.found()).toEqual([expect.stringMatching(/^secret /)]);
  expect(repo.sh(`grep -rl ${name} .git/memfs-doctor-cache`)).toMatchObject({ status: 1, output: "" });
});

test("the cache holds no secret, also one that only a later note gives away", async () => {
  const password = token().slice(4, 18);
  const repo = repository({ ...HEALTHY, "a.md": note("a", `[x](${password}.md) [[${password}]]`) });
  await settled();
  repo.found();
  repo.write({ "b.md": note("b", `password: ${password}`) }).found();
  expect(repo.sh(`grep -rli ${password} .git/memfs-doctor-cache`)).toMatchObject({ status: 1, output: "" });
});

test("a cache that is damaged, outdated by settings, or for a commit that is gone changes no result", () => {
  const repo = repository({ ...HEALTHY, "a.md": note("a", token()), ".memfs-doctor.json": '{"ignore": ["a.md"]}' });
  expect(repo.found()).toEqual([]);
  expect(repo.write({ ".memfs-doctor.json": null }).found()).toEqual(["secret a.md"]);
  expect(repo.force().found()).toEqual(["secret a.md"]);
  repo.sh("sed -i s/a.md/b.md/ .git/memfs-doctor-cache/*");
  expect(repo.found()).toEqual(["secret a.md"]);
  repo.sh("git commit -q --amend -m Other && git reflog expire --expire=now --all && git gc -q --prune=now");
  expect(repo.found()).toEqual(["secret a.md"]);
});

test("a result is not taken for current after the time has run out", () => {
  const tables = new Tables();
  function open(text) {
    const files = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`${index}.md`, text]));
    const memory = openTree(memoryTree(files), { layout: "plain" });
    useIndex(memory, () => tables);
    return memory;
  }
  const clean = secretsVersion(open("Tea.\n"));
  const leaky = open(`Use ${token()}.\n`);
  expect(indexOf(leaky).until(0, () => secretsVersion(leaky))).toBe(false);
  expect(secretsVersion(leaky)).not.toBe(clean);
});

test("--no-cache stores nothing", () => {
  const repo = repository();
  repo.doctor("check", "--no-cache");
  expect(repo.has(".git/memfs-doctor-cache")).toBe(false);
});

test("the work tree, the index, a commit and files in memory are one kind of tree", () => {
  const files = { ...HEALTHY, "a.md": `Bad ${token()} [x](gone.md)`, "b.md": "-> a.md" };
  const { dir } = repository(files);
  const expected = lint(treeOf(files));
  expect(expected.findings).toHaveLength(4);
  for (const tree of [workTree(dir), indexTree(dir), commitTree(dir)]) expect(lint(tree)).toEqual(expected);
});

test("what a shallow clone fetches of its past is not hidden by the cache", async () => {
  const origin = repository({ "src/pot.ts": "" });
  const cites = note("a", "See `src/pot.ts` and [b](b.md).");
  origin.at("memory").write({ ...HEALTHY, "a.md": cites, "b.md": note("b", "Beans.") });
  origin.force().force({ "src/pot.ts": null, "memory/b.md": null, "memory/c.md": note("b", "Beans.") });
  const clone = folder();
  clone.git("clone", "-q", "--depth=1", `file://${origin.dir}`, ".");
  const { dir } = clone.at("memory");
  await settled();
  expect(check(dir, options).findings.map(({ rule }) => rule)).not.toContain("stale-path");
  clone.git("fetch", "-q", "--deepen=1");
  expect(check(dir, options).findings.map(({ rule }) => rule)).toContain("stale-path");
  expect(check(dir, options)).toEqual(check(dir, { ...options, cache: false }));
});

test("a loss that a shallow clone lacked is in the health view once it is fetched", async () => {
  const facts = Array.from({ length: 8 }, (_, index) => `- Pot ${index} holds ${index + 2} cups of green tea`);
  const origin = repository({ ...HEALTHY, "notes/tea.md": note("tea", facts.join("\n")) });
  origin.force({ "notes/tea.md": note("tea", "") });
  const clone = folder();
  clone.git("clone", "-q", "--depth=1", `file://${origin.dir}`, ".");
  await settled();
  const problems = () => health(clone.dir).concerns.map(({ problem }) => problem);
  expect(problems().join()).not.toContain("lost 8 facts");
  clone.git("fetch", "-q", "--unshallow");
  expect(problems().join()).toContain("lost 8 facts");
});

test("a note that git calls modified, though it has the commit's very bytes, is no change", () => {
  const repo = repository(HEALTHY);
  repo.git("config", "core.autocrlf", "true");
  repo.write({ "notes/tea.md": null }).git("checkout", ".");
  const touched = () => [...openPending(openWorkspace(repo.dir)).touched];
  repo.write({ "notes/tea.md": HEALTHY["notes/tea.md"] });
  expect(repo.git("--no-optional-locks", "status", "--porcelain")).toContain("M notes/tea.md");
  expect(touched()).toEqual([]);
  repo.append("notes/tea.md", "More.\n");
  expect(touched()).toEqual(["notes/tea.md"]);
});

test.each([
  ["input", []],
  ["false", ["notes/tea.md"]],
])("with autocrlf=%s, a note that is saved with CRLF changes %j", (setting, touched) => {
  const repo = repository(HEALTHY).write({ "notes/tea.md": HEALTHY["notes/tea.md"].replaceAll("\n", "\r\n") });
  repo.git("config", "core.autocrlf", setting);
  expect([...openPending(openWorkspace(repo.dir)).touched]).toEqual(touched);
});
