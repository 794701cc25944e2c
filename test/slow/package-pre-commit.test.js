import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { HEALTHY, note, repository } from "../support/folder.js";
import { BARE_NOTE, documented, isMissing, sourceRepository, succeed, under } from "./package-support.js";

describe.skipIf(isMissing("pre-commit"))("the real pre-commit", () => {
  let source;

  beforeAll(() => {
    source = sourceRepository();
    // pre-commit lets npm read its registry settings only from the home folder.
    const { npm_config_userconfig: settings, HOME } = process.env;
    if (existsSync(settings)) symlinkSync(settings, join(HOME, ".npmrc"));
  });

  function configured(prefix, id) {
    const config = documented("repos:")
      .replace(/https:\S+/, source.dir)
      .replace("COMMIT", source.git("rev-parse", "HEAD"))
      .replace("id: memfs-doctor", `id: ${id}`)
      .replace(/ *args: .*\n/, prefix ? "$&" : "");
    // With the Node that is here, it need not download one.
    const files = { ".pre-commit-config.yaml": `default_language_version: { node: system }\n${config}` };
    const repo = repository({ ...files, ...under(prefix, HEALTHY) });
    succeed(repo, "pre-commit", "install", "--install-hooks");
    return repo;
  }

  test.each([
    ["at the top", ""],
    ["in a subfolder", "memory/"],
  ])("guards a memory %s", (_, prefix) => {
    const repo = configured(prefix, "memfs-doctor");
    const commit = (files) => repo.commit(under(prefix, files));
    expect(commit({ "more.md": note("more") }).status).toBe(0);
    expect(commit({ "notes/tea.md": null })).toMatchObject({ status: 0, output: expect.stringMatching(/broken-link/) });
    expect(commit(BARE_NOTE)).toMatchObject({ status: 1, output: expect.stringContaining("bare.md") });

    repo.git("reset", "-q", "--hard");
    repo.write(under(prefix, { "more.md": "No frontmatter.\n" }));
    expect(repo.run("git", ["commit", "-qam", "Update"]).status).toBe(1);
  });

  test("checks the whole memory in CI", () => {
    const repo = configured("memory/", "memfs-doctor-all");
    const status = () => repo.run("pre-commit", ["run", "--hook-stage", "manual", "--all-files"]).status;
    expect(status()).toBe(0);
    repo.force(under("memory/", BARE_NOTE));
    expect(status()).toBe(1);
  });
});
