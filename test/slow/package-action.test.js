import { readFileSync } from "node:fs";
import { join } from "node:path";
import matter from "gray-matter";
import { beforeAll, describe, expect, test } from "vitest";
import { HEALTHY, note, PROJECT, repository } from "../support/folder.js";
import { token } from "../support/random.js";
import { BARE_NOTE, documented, isMissing, networkEnv, SICK, sourceRepository, under } from "./package-support.js";

const ACTION_TEXT = readFileSync(join(PROJECT, "action.yml"), "utf8");
const { inputs, runs } = matter(`---\n${ACTION_TEXT}---\n`, {}).data;
const [build, check] = runs.steps;

let checkout;

/** Runs a step as a runner would. */
function runStep({ run, env }, workspace, given = {}) {
  const fill = (value) =>
    value.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => given[name] ?? inputs[name].default);
  const stepEnv = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value)]));
  return workspace.run("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", run], {
    env: { ...networkEnv(), ...stepEnv, GITHUB_ACTION_PATH: checkout.dir, CI: "true", NODE_ENV: "production" },
  });
}

describe("the Action's steps", () => {
  beforeAll(() => {
    // A runner unpacks an archive, so there is no repository around an action.
    checkout = sourceRepository().write({ ".git": null });
    const { status, output } = runStep(build, repository());
    expect(status, output).toBe(0);
  });

  test("pass a healthy memory, and annotate a sick one", () => {
    expect(runStep(check, repository())).toMatchObject({ status: 0, output: "" });
    const { status, stdout } = runStep(check, repository(SICK));
    expect(status).toBe(1);
    expect(stdout).toContain("::error file=bare.md,");
    expect(stdout).not.toContain(token().slice(8));
  });

  test("take a fleet, and write SARIF although the check fails", () => {
    const repo = repository({ ...under("agent one/", HEALTHY), ...under("-two/", { ...HEALTHY, ...BARE_NOTE }) });
    const given = { path: "agent one\n-two\n", "sarif-file": "out/memory.sarif" };
    expect(runStep(check, repo, given)).toMatchObject({ status: 1, stdout: expect.stringContaining("file=-two/bare") });
    expect(JSON.parse(repo.read("out/memory.sarif")).runs[0].results).toMatchObject([{ ruleId: "frontmatter" }]);
  });

  test("take since, and check everything on a branch's first push", () => {
    const repo = repository(SICK).force({ "more.md": note("more") });
    expect(runStep(check, repo, { since: "HEAD^", history: "true" }).status).toBe(0);
    expect(runStep(check, repo, { since: "0".repeat(40) }).status).toBe(1);
  });

  test("search the history as well as the files", () => {
    const repo = repository(SICK).force({ ...HEALTHY, "bare.md": null });
    expect(runStep(check, repo).status).toBe(0);
    expect(runStep(check, repo, { history: "true" }).status).toBe(1);
    expect(runStep(check, repository({ ...HEALTHY, ...BARE_NOTE }), { history: "true" }).status).toBe(1);
  });

  test("take strict, layout and format", () => {
    const repo = repository({ ...HEALTHY, "notes/lost.md": note("lost") });
    expect(runStep(check, repo).status).toBe(0);
    expect(runStep(check, repo, { strict: "true" }).status).toBe(1);
    expect(JSON.parse(runStep(check, repo, { layout: "plain", format: "json" }).stdout).layout).toBe("plain");
  });

  test.each(Object.keys(inputs))("run no shell code from %s", (name) => {
    const repo = repository();
    const { status } = runStep(check, repo, { [name]: '"; touch ran; $(touch ran) #' });
    expect(status).toBe(name === "sarif-file" ? 0 : 2);
    expect(repo.has("ran")).toBe(false);
  });
});

test("no expression reaches a script of the Action", () => {
  for (const { run } of runs.steps) expect(run).not.toContain("${{");
});

test.skipIf(isMissing("actionlint"))("actionlint accepts the Action in the documented workflow", () => {
  const workflow = documented("runs-on:").replace("OWNER/memfs-doctor@main", "./");
  const lint = (text) =>
    repository({ "action.yml": ACTION_TEXT, ".github/workflows/memory.yml": text }).run("actionlint");
  expect(lint(workflow)).toMatchObject({ status: 0, output: "" });
  // Shows that it did read the Action.
  expect(lint(workflow.replace("history:", "histroy:")).output).toContain('input "histroy" is not defined');
});
