import { expect } from "vitest";
import { folder } from "./folder.js";

export const BAD = { "bad.md": "No frontmatter\n" };
export const refused = (rule) => ({ status: 1, output: expect.stringContaining(`block ${rule}:`) });
export const passed = { status: 0, stderr: "" };
export const logging = (name) => `#!/bin/sh\necho ${name} >> "$HOOK_LOG"\n`;

/** Makes the repository's hooks write to a log. Returns a function that reads and clears it. */
export function hookLog(repo) {
  const log = folder({ log: "" });
  repo.env.HOOK_LOG = log.path("log");
  return () => {
    const lines = log.read("log").split("\n").filter(Boolean);
    log.write({ log: "" });
    return lines;
  };
}

/** Gives a repository an empty remote, and returns that. */
export function withRemote(repo) {
  const remote = folder();
  remote.git("init", "-q", "--bare");
  repo.git("remote", "add", "origin", remote.dir);
  return remote;
}
