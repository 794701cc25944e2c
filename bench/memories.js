import assert from "node:assert/strict";
import { appendFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate } from "./generate.js";
import { git, run } from "./process.js";

/** Memories are made when a row asks for one. Rows that only read share theirs. */
export function memories(root, seed) {
  const made = new Map();
  const fresh = (files, options, offset = 0) =>
    generate(mkdtempSync(join(root, "memory-")), files, seed + offset, options);
  const once = (key, make) => made.get(key) ?? made.set(key, make()).get(key);
  return { root, seed, fresh, once, shared: (files) => once(files, () => fresh(files)) };
}

/** A file that has only just been written is read again whatever its stamp says, as it would not be after a model's answer. */
export const settle = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25);

export function edit({ dir, notes, text }, path = text.pick(notes)) {
  appendFileSync(join(dir, path), text.addition(path, notes));
  return path;
}

/** A real `git commit` of whatever `change` does. Staging is not timed. */
export function committing(memory, change, verify) {
  let parent;
  return {
    cwd: memory.dir,
    command: ["git", "commit", "-qm", "Update"],
    before() {
      parent = git(memory.dir, "rev-parse", "HEAD");
      change(memory);
      git(memory.dir, "add", "-A");
    },
    verify(output) {
      assert.equal(git(memory.dir, "rev-parse", "HEAD^"), parent, "the commit did not land");
      verify?.(output);
    },
  };
}

/** A hook that is not running would be the fastest of all, so each must first refuse a note without frontmatter. */
export function proveGuarded({ dir }) {
  writeFileSync(join(dir, "bare.md"), "No frontmatter.\n");
  git(dir, "add", "bare.md");
  assert.match(run(["git", "commit", "-qm", "Bad"], { cwd: dir, status: 1 }), /frontmatter/i);
  git(dir, "rm", "-qf", "bare.md");
}
