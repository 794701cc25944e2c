import { afterEach, expect, test, vi } from "vitest";
import { FACTS, guarded, HEALTHY, note, repository } from "../support/folder.js";
import { token } from "../support/random.js";
import { conversation, EDIT, OVERWRITE, remind, SILENCE, turns } from "./support.js";

afterEach(() => vi.useRealTimers());

const ignore = (repo) => turns(repo, 4, { autoCommit: true }).at(-1);

test("waits three turns, repairs, and commits through the hooks, saying so", () => {
  const repo = guarded().write({
    ...EDIT,
    "ops/deploy.md": "Tag, then push.\n",
    ".git/hooks/post-commit": "#!/bin/sh\ntouch .git/ran\n",
  });
  turns(repo, 3, { autoCommit: true });
  expect(repo.git("rev-list", "--count", "HEAD")).toBe("1");
  expect(remind(repo.dir, { autoCommit: true })).toMatchObject({ escalate: true, items: [{ kind: "auto-commit" }] });
  expect(repo.git("log", "-1", "--format=%B")).toContain("--auto-commit");
  expect([repo.git("status", "--short"), repo.found(), repo.has(".git/ran")]).toEqual(["", [], true]);
  expect(remind(repo.dir, { autoCommit: true })).toEqual(SILENCE);
});

test("never commits a secret, a rewrite or the settings, even without a hook or with those rules off", () => {
  const repo = repository({ ...HEALTHY, ".memfs-doctor.json": '{"rules": {"secret": "off", "rewrite": "off"}}' });
  ignore(
    repo.write({ ...OVERWRITE, "key.md": note("key", token()), "safe.md": note("safe"), ".memfs-doctor.json": "{}" }),
  );
  expect(repo.git("show", "--name-only", "--format=")).toBe("safe.md");
});

test("does not commit a move of text without the file that it moved to", () => {
  const repo = repository().write({ ...OVERWRITE, "key.md": note("key", `${FACTS}\n${token()}`) });
  ignore(repo);
  expect(repo.git("rev-list", "--count", "HEAD")).toBe("1");
});

test("gives a new edit its three turns, though another file is stuck", () => {
  const repo = repository().write({ "key.md": note("key", token()) });
  ignore(repo);
  expect(remind(repo.write(EDIT).dir, { autoCommit: true }).text).toContain("human.md");
  expect(repo.git("rev-list", "--count", "HEAD")).toBe("1");
});

test("does nothing during a merge", () => {
  const repo = repository();
  repo.git("checkout", "-qb", "other");
  repo.force({ "a.md": note("a") }).git("checkout", "-q", "main");
  repo.git("merge", "--no-commit", "--no-ff", "other");
  expect(ignore(repo.write(EDIT))).toMatchObject({ escalate: true, items: [{ kind: "merge" }] });
  expect(repo.git("rev-list", "--count", "HEAD")).toBe("1");
});

test("leaves things as they were when another hook refuses", () => {
  const repo = repository().write({ "a.md": note("a"), ".git/hooks/pre-commit": "#!/bin/sh\necho No >&2; exit 1\n" });
  expect(ignore(repo).text).toContain("AUTO-COMMIT FAILED");
  expect(repo.git("status", "--short")).toBe("?? a.md");
});

const SAFE = { "safe.md": note("safe") };
const lastCommit = (repo) => repo.git("show", "--name-only", "--format=");

test.each([
  ["was edited again", (repo) => repo.write(EDIT), "human.md"],
  ["was put back", (repo) => repo.write(HEALTHY), "human.md"],
  ["is new, and was deleted", (repo) => repo.write({ "new.md": null }), "new.md"],
])("keeps the staged text of a file that %s, and does not claim it", (_, then, path) => {
  const repo = repository().write({ [path]: note("a", `${FACTS}\nOnly in the index.`) });
  repo.git("add", path);
  const { items } = ignore(then(repo).write(SAFE));
  expect(items).toContainEqual({ kind: "auto-commit", paths: ["safe.md"] });
  expect([lastCommit(repo), repo.git("show", `:${path}`)]).toEqual(["safe.md", expect.stringContaining("Only in")]);
});

test("reports no commit when there is none", () => {
  const added = repository().write(SAFE);
  added.git("add", "safe.md");
  expect(ignore(added.write({ "safe.md": null })).text).not.toContain("AUTO-COMMITTED");
  const undone = repository().write({ ...SAFE, ".git/hooks/post-commit": "#!/bin/sh\ngit reset -q HEAD~\n" });
  expect(ignore(undone).text).toContain("AUTO-COMMIT FAILED");
});

test("neither repairs nor commits on a detached HEAD, and the agent is told of that", () => {
  const repo = repository().write({ "a.md": "No frontmatter.\n" });
  repo.git("checkout", "-q", "--detach");
  expect(ignore(repo).text).toContain("No branch is checked out");
  expect([repo.git("rev-list", "--count", "HEAD"), repo.read("a.md")]).toEqual(["1", "No frontmatter.\n"]);
});

test("nor where the layout is only assumed", () => {
  const repo = repository({ "MEMORY.md": "# Memory\n" }).write({ "a.md": "No frontmatter.\n" });
  expect(repo.json("check").assumed).toBe(true);
  expect(ignore(repo).text).not.toContain("without effect");
  expect([repo.git("rev-list", "--count", "HEAD"), repo.read("a.md")]).toEqual(["1", "No frontmatter.\n"]);
});

test.each([
  ["a note that was emptied", { "notes/tea.md": "" }],
  ["a note that kept only its frontmatter", { "notes/tea.md": note("tea", "") }],
  ["a note that was overwritten", { "notes/tea.md": note("tea", "Black.") }],
  ["a note of three words that was emptied", { "persona.md": note("persona", "") }],
  ["a note that was deleted", { "notes/tea.md": null }],
  ["a binary file with a token", { "cache.bin": Buffer.from(`\0\x01\x02${token()}\0`) }],
  ["a link whose target is a token", { link: `-> ${token()}` }],
  ["the scratch file of a killed run", { ".memfs-doctor-1.tmp": "Half a no" }],
])("leaves out %s", (_, files) => {
  const repo = repository();
  ignore(repo.write({ ...files, ...SAFE }));
  expect(lastCommit(repo)).toBe("safe.md");
});

test("commits a note that was moved, in a subfolder and before anyone has an identity", () => {
  const outer = repository(Object.fromEntries(Object.entries(HEALTHY).map(([path, text]) => [`m/${path}`, text])));
  outer.git("config", "user.useConfigOnly", "true");
  outer.git("config", "user.name", "");
  const repo = outer.at("m").write({ "human.md": null, "user.md": HEALTHY["human.md"] });
  expect(ignore(repo).items).toEqual([{ kind: "auto-commit", paths: ["human.md", "user.md"] }]);
  expect(outer.git("status", "--short")).toBe("");
});

test("does not repair its way into a file that another turn is writing", () => {
  const repo = repository().write({ "notes/milk.md": note("milk") });
  const [a, b] = [conversation(repo, "a"), conversation(repo, "b", { autoCommit: true })];
  b.turn();
  a.start();
  const index = repo.append("notes/MEMORY.md", "- half a li").read("notes/MEMORY.md");
  expect([...b.turn(), ...b.turn()].at(-1).notice).toContain("Committed for it: notes/milk.md");
  expect([lastCommit(repo), repo.read("notes/MEMORY.md")]).toEqual(["notes/milk.md", index]);
});
