import { describe, expect, test } from "vitest";
import { folder, guarded, HEALTHY, note, repository } from "../support/folder.js";
import { token } from "../support/random.js";
import { claudeNotes, EDIT, kinds, OPENCLAW, obey, remind, SILENCE, turns } from "./support.js";

describe("when a commit is asked for", () => {
  test.each([
    ".DS_Store",
    "notes/._tea.md",
    "Thumbs.db",
    "desktop.ini",
    ".human.md.swp",
    "human.md~",
    ".memfs-doctor-1.tmp",
  ])("never for %s", (path) => {
    const repo = repository().write({ [path]: "\0" });
    expect(remind(repo.dir)).toEqual(SILENCE);
    obey(remind(repo.write(EDIT).dir));
    expect(repo.git("show", "--name-only", "--format=")).toBe("human.md");
  });

  test("where writes take effect at once, only once the person commits this memory", () => {
    const repo = repository(null).write(OPENCLAW);
    expect(turns(repo, 4, { autoCommit: true })).toEqual(Array(4).fill(SILENCE));
    expect(kinds(remind(repo.force().append("SOUL.md", "Be kind.\n").dir))).toEqual(["commit"]);
  });

  test("never where the harness owns the repository", () => {
    const repo = repository({ "memory_summary.md": "v1\n", "MEMORY.md": "# Memory\n" });
    expect(turns(repo.append("MEMORY.md", "More.\n"), 4, { autoCommit: true })).toEqual(Array(4).fill(SILENCE));
  });

  test("a note that git ignores is checked, but is never uncommitted or past the hook", () => {
    const repo = repository({ ...claudeNotes(2), ".gitignore": "private.md\n" });
    turns(repo, 2);
    repo.write({ "private.md": `${token()}\n<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n` });
    expect(kinds(remind(repo.dir))).toEqual(["secret", "unindexed", "other"]);
  });

  test("the line leaves out a secret even where our hook is live, since a harness may turn hooks off", () => {
    const repo = guarded().write({ ...EDIT, "key.md": note("key", token()) });
    const line = remind(repo.dir).text.split("\n").at(-1);
    repo.sh(line.replaceAll("git -C", "git -c core.hooksPath=none -C"));
    expect(repo.git("show", "--name-only", "--format=")).toBe("human.md");
  });
});

/** Two branches that have changed one file. */
function forked(repo, path = "persona.md") {
  repo.git("checkout", "-qb", "other");
  repo.force({ [path]: note("a", "Theirs") }).git("checkout", "-q", "main");
  return repo.force({ [path]: note("a", "Ours") });
}

describe("an unfinished operation", () => {
  const hasReftable = folder().run("git", ["init", "--ref-format=reftable"]).status === 0;

  test.each([
    ["cherry-pick", "other", "CHERRY_PICK_HEAD"],
    ["revert", "other", "REVERT_HEAD"],
  ])("a %s is seen where git keeps no file for it", (operation, commit, ref) => {
    const repo = forked(hasReftable ? repository(HEALTHY, "--ref-format=reftable") : repository());
    repo.run("git", [operation, commit]);
    repo.write({ "persona.md": note("a", "Both") }).git("add", "persona.md");
    // A git before 2.45 has no reftable. It finds the ref under refs/ too, so this is what a newer one would show us.
    if (!hasReftable) repo.sh(`mkdir .git/reftable && mv .git/${ref} .git/refs/`);
    expect(repo.has(`.git/${ref}`)).toBe(false);
    const reminder = remind(repo.dir);
    expect(reminder.text).toContain(`MEMORY ${operation.toUpperCase()} UNFINISHED`);
    if (!hasReftable) repo.sh(`mv .git/refs/${ref} .git/`);
    obey(reminder);
    expect(repo.git("status", "--short")).toBe("");
  });

  test.each(["merge", "rebase"])(
    "in a %s, the line lets fix resolve an index to which both sides added",
    (operation) => {
      const adding = (name) => ({
        "notes/MEMORY.md": `${HEALTHY["notes/MEMORY.md"]}- [${name}](${name}.md)\n`,
        [`notes/${name}.md`]: note(name),
      });
      const repo = repository({ ...HEALTHY, "notes/unlisted.md": note("unlisted"), "old.md": "No frontmatter.\n" });
      repo.git("checkout", "-qb", "other");
      repo.force(adding("milk")).git("checkout", "-q", "main");
      repo.force(adding("cocoa")).run("git", [operation, "other"]);
      const reminder = remind(repo.dir);
      expect(reminder.text).not.toContain("delete the conflict markers");
      obey(reminder);
      expect(repo.git("show", "main:notes/MEMORY.md")).toMatch(/^(?=[^<]*milk.md)(?=[^<]*cocoa.md)[^<]*$/);
      expect(kinds(remind(repo.dir))).not.toContain("merge");
    },
  );

  test("the picks that remain after one was committed by hand are seen", () => {
    const repo = forked(repository());
    repo.git("checkout", "-q", "other");
    repo.force({ "b.md": note("b") }).git("checkout", "-q", "main");
    repo.run("git", ["cherry-pick", "other~", "other"]);
    obey(remind(repo.force({ "persona.md": note("a", "Both") }).dir));
    expect([repo.has("b.md"), remind(repo.dir)]).toEqual([true, SILENCE]);
  });
});
