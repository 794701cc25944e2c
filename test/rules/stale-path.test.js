import { readFileSync, realpathSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findProject } from "../../src/git/project.js";
import { LAYOUT_NAMES } from "../../src/layouts/index.js";
import { ON_MACHINE, PROJECT } from "../../src/tree/capabilities.js";
import { once } from "../../src/util/collections.js";
import { folder, repository } from "../support/folder.js";
import { casesFor, ruleTester } from "../support/rule-tester.js";

const day = (number) => new Date(Date.UTC(2026, 0, number));

function commitOn(repo, number, files) {
  repo.env.GIT_COMMITTER_DATE = day(number).toISOString();
  return repo.force(files);
}

/** Its files are added on the 10th, and some go on the 20th. */
function history(repo = repository(null)) {
  const code = [
    "src/pot.ts",
    "src/old/cup.ts",
    "src/lid.ts",
    "a/x/twin.ts",
    "b/x/twin.ts",
    "out/app.js",
    "lib/src/tap.ts",
  ];
  commitOn(repo, 1, { "README.md": "" });
  commitOn(repo, 10, Object.fromEntries([...code, "src/tap.ts", "src/kept.ts"].map((path) => [path, path])));
  const gone = Object.fromEntries(
    ["src/pot.ts", "src/old", "src/lid.ts", "a", "b", "out", "src/tap.ts"].map((path) => [path, null]),
  );
  return commitOn(repo, 20, { ...gone, "src/cover.ts": "src/lid.ts", ".gitignore": "out/\n" });
}

const project = once(() => findProject(history().dir));
const written = (text, on = 15, path = "a.md") => ({
  layout: "plain",
  files: { [path]: text },
  origin: {
    dir: "memory",
    ...PROJECT.is(project),
    ...ON_MACHINE.is({ owner() {}, modifiedAt: () => day(on).getTime() }),
  },
});

ruleTester("stale-path", {
  valid: {
    ...casesFor(
      [
        ...["`src/kept.ts`", "`src/never.ts`", "src/pot.ts", "`pot.ts`", "`cat src/pot.ts`", "```\n`src/pot.ts`\n```"],
        ...["`out/app.js`", "`x/twin.ts`", "`src/tap.ts`", "Removed `src/pot.ts`."],
      ],
      written,
    ),
    "a line from after the deletion": written("See `src/pot.ts`.", 25),
    "a plan from before the file was there": written("Make `src/pot.ts`.", 5),
    "a log": written("`src/pot.ts`", 15, "sessions/a.md"),
    "a dated note": written("`src/pot.ts`", 15, "2026-01-15.md"),
  },
  invalid: {
    ...casesFor(
      [
        ["`src/pot.ts`", "cites src/pot.ts,"],
        ["`./src/pot.ts:12-30`", "cites src/pot.ts,"],
        ["`src/old/`", "cites src/old,"],
        ["`old/cup.ts`", "cites old/cup.ts,"],
        ["`src/pot.ts` and\n`src/lid.ts`", "cites src/pot.ts, src/lid.ts,"],
      ],
      (text, cause) => ({ ...written(text), findings: { "a.md:1": cause } }),
    ),
    "a note whose name only has log in it": {
      ...written("`src/pot.ts`", 15, "login.md"),
      findings: { "login.md:1": "cites" },
    },
  },
  // No example can hold a project's history.
  examples: Object.fromEntries(
    LAYOUT_NAMES.filter((name) => !name.endsWith("instructions")).map((name) => [name, null]),
  ),
});

const stale = (place, ...args) => {
  const [cached, fresh] = [[], ["--no-cache"]].map((more) => place.json("check", ...args, ...more).findings);
  expect(cached).toEqual(fresh);
  return cached.filter(({ rule }) => rule === "stale-path").map(({ path, line, hint }) => `${path}:${line} ${hint}`);
};

describe("in the repository around a memory", () => {
  const start = () => repository({ "src/pot.ts": "Pot", "src/lid.ts": "Lid", "m/MEMORY.md": "Use `src/pot.ts`.\n" });
  const args = ["m", "--layout", "claude"];

  test("the order of commits decides, even within one second, and the cache follows", () => {
    const repo = start();
    expect(stale(repo, ...args)).toEqual([]);
    repo.write({ "src/pot.ts": null, "src/jug.ts": "Pot" });
    expect(stale(repo, ...args)).toEqual([]);
    repo.force().force({ "m/MEMORY.md": "# New\nUse `src/pot.ts`.\n" });
    expect(stale(repo, ...args)).toEqual(["MEMORY.md:2 Change src/pot.ts to src/jug.ts"]);
    repo.force({ "src/lid.ts": null, "m/MEMORY.md": "We did without `src/lid.ts`.\nUse `src/pot.ts`.\n" });
    expect(stale(repo, ...args)).toEqual(["MEMORY.md:2 Change src/pot.ts to src/jug.ts"]);
    expect(stale(repo.write({ "src/pot.ts": "Back" }), ...args)).toEqual([]);
  });

  test("only the commits since the last check are searched, unless the branch was reset or merged", () => {
    const repo = start().force({ "src/pot.ts": null });
    expect(stale(repo, ...args)).toHaveLength(1);
    repo.force({ "src/lid.ts": "A lid" }).force({ ":odd name": "" });
    repo.env.GIT_TRACE = folder().path("trace");
    expect(repo.found(...args)).toEqual(["stale-path MEMORY.md"]);
    expect(readFileSync(repo.env.GIT_TRACE, "utf8")).not.toContain("--diff-filter");

    repo.git("branch", "later");
    repo.git("reset", "-q", "--hard", "HEAD~3");
    expect(stale(repo, ...args)).toEqual([]);
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", "later");
    expect(stale(repo, ...args)).toHaveLength(1);
  });

  test("the hook leaves it out, and a check of an unchanged memory reads no history", () => {
    const repo = start().force({ "src/pot.ts": null });
    repo.append("m/MEMORY.md", "More.\n").git("add", "-A");
    expect(repo.found(...args, "--staged")).toEqual([]);
    expect(stale(repo, ...args)).toHaveLength(1);
    repo.env.GIT_TRACE = folder().path("trace");
    expect(repo.found(...args)).toEqual(["stale-path MEMORY.md"]);
    expect(readFileSync(repo.env.GIT_TRACE, "utf8")).not.toMatch(/git (log|blame)/);
  });
});

test("a Claude memory's project is the one that it belongs to, though it lies elsewhere", () => {
  const [repo, home] = [history(), folder()];
  const place = `.claude/projects/${realpathSync(repo.dir).replace(/[^a-z\d]/gi, "-")}`;
  home.env = { HOME: home.dir, CLAUDE_CONFIG_DIR: home.path(".claude") };
  home.write({ [`${place}/a.jsonl`]: `${JSON.stringify({ cwd: realpathSync(repo.dir) })}\n` });
  const memory = home.at(`${place}/memory`).write({ "MEMORY.md": "Use `src/lid.ts`.\n" });
  expect(stale(memory, ".")).toEqual([]);
  utimesSync(memory.path("MEMORY.md"), day(15), day(15));
  expect(stale(memory, ".")).toEqual(["MEMORY.md:1 Change src/lid.ts to src/cover.ts"]);

  // Its own history knows that the line is older than the file's last edit.
  memory.git("init", "-q");
  commitOn(memory, 15, {}).append("MEMORY.md", "Also `src/pot.ts`.\n");
  expect(stale(memory, ".")).toEqual(["MEMORY.md:1 Change src/lid.ts to src/cover.ts"]);
});
