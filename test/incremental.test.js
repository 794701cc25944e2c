import { expect, test } from "vitest";
import { check, commitTree, indexTree, lint, workTree } from "../src/index.js";
import { damage, wordyMemory } from "./support/damage.js";
import { treeOf } from "./support/engine.js";
import { HEALTHY, note, repository } from "./support/folder.js";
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

test("the cache never changes a result, as commits and edits go on", () => {
  for (let seed = 0; seed < 8; seed++) {
    const random = seeded(seed);
    let { files, words } = wordyMemory();
    const repo = repository(files);
    for (let step = 0; step < 10; step++) {
      const next = step === 6 ? wordyMemory().files : damage(files, random, words);
      repo.write({ ...Object.fromEntries(Object.keys(files).map((path) => [path, null])), ...next });
      files = next;
      if (random.chance(0.6)) repo.force();
      expect(check(repo.dir, options), `seed ${seed}, step ${step}`).toEqual(
        check(repo.dir, { ...options, cache: false }),
      );
    }
    expect(repo.has(".git/memfs-doctor-cache")).toBe(true);
  }
});

test("nor does one that is damaged, outdated by settings, or for a commit that is gone", () => {
  const repo = repository({ ...HEALTHY, "a.md": note("a", token()), ".memfs-doctor.json": '{"ignore": ["a.md"]}' });
  expect(repo.found()).toEqual([]);
  expect(repo.write({ ".memfs-doctor.json": null }).found()).toEqual(["secret a.md"]);
  expect(repo.force().found()).toEqual(["secret a.md"]);
  repo.sh("sed -i s/a.md/b.md/ .git/memfs-doctor-cache/*");
  expect(repo.found()).toEqual(["secret a.md"]);
  repo.sh("git commit -q --amend -m Other && git reflog expire --expire=now --all && git gc -q --prune=now");
  expect(repo.found()).toEqual(["secret a.md"]);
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
