import { readFileSync } from "node:fs";
import { join } from "node:path";
import { token } from "../test/support/random.js";
import { CORE } from "./generate.js";
import { git, run } from "./process.js";

/** Adds one-file commits to a generated memory. The one in the middle leaks a token, and the next takes it out. */
export function addHistory({ dir, notes, text }, commits) {
  const middle = Math.floor(commits / 2);
  const stream = Array.from({ length: commits }, (_, index) => {
    const path = index === middle || index === middle + 1 ? notes[0] : text.pick(index % 5 ? notes : CORE);
    const leak = index === middle ? `\n${token()}\n` : "";
    const content = readFileSync(join(dir, path), "utf8") + text.addition(path, notes) + leak;
    return [
      "commit refs/heads/main",
      `committer Agent <agent@example.com> ${1_750_000_000 + index * 3600} +0000`,
      "data 6\nUpdate",
      ...(index === 0 ? ["from refs/heads/main^0"] : []),
      `M 100644 inline ${path}`,
      `data ${Buffer.byteLength(content)}\n${content}\n`,
    ].join("\n");
  });
  run(["git", "fast-import", "--quiet"], { cwd: dir, input: stream.join("") });
  git(dir, "reset", "-q", "--hard");
  git(dir, "repack", "-adq");
  return { dir, leak: git(dir, "rev-parse", `HEAD~${commits - 1 - middle}`) };
}
