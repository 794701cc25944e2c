// What a call costs, in counts that the debug switch prints. They must not grow with the memory.
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { generate } from "../bench/generate.js";
import { BIN, folder } from "./support/folder.js";

const DEBUG = { MEMFS_DOCTOR_DEBUG: "1" };

function costOf({ output }) {
  const total = (pattern) =>
    Array.from(output.matchAll(pattern), ([, size]) => Number(size)).reduce((a, b) => a + b, 0);
  return {
    git: output.match(/(?<=ran git )\S+/g) ?? [],
    files: output.match(/read a file/g)?.length ?? 0,
    loaded: total(/loaded (\d+) bytes/g),
    saved: total(/saved (\d+) bytes/g),
  };
}

describe.each([100, 1000])("in a memory of %i files with a tenth of its links broken", (size) => {
  const memory = folder();
  const { notes } = generate(memory.dir, size, 1, { breakEvery: 10 });
  const doctor = (args, input) => costOf(memory.run(process.execPath, [BIN, ...args], { env: DEBUG, input }));
  const call = (verb, event, fields) =>
    doctor(
      [verb, "--harness", "claude", memory.dir],
      JSON.stringify({ hook_event_name: event, session_id: "s", ...fields }),
    );
  // A file that has only just been written is read again whatever its stamp says.
  const edit = (path) => memory.append(path, "\nTea is at four.\n") && setTimeout(25);

  test("a quiet turn reads no note", async () => {
    await setTimeout(25);
    memory.doctor("install", "--harness", "claude", memory.dir);
    for (const event of ["UserPromptSubmit", "Stop"]) call("remind", event);
    const cost = call("remind", "UserPromptSubmit");
    expect(cost).toMatchObject({ git: ["status", "ls-tree"], files: 0 });
    expect(cost.loaded + cost.saved).toBeLessThan(60_000 + 200 * size);
  });

  test("a guarded write reads its own note and little else, and starts no git", () => {
    const write = { file_path: memory.path(notes[1]), content: `${memory.read(notes[1])}More.\n` };
    const cost = call("guard", "PreToolUse", { tool_name: "Write", tool_input: write });
    expect(cost.git).toEqual([]);
    expect(cost.files).toBeLessThan(5);
  });

  test("a turn with one edit, and a check after another, read that note and little else", async () => {
    await edit(notes[2]);
    const turn = call("remind", "Stop");
    await edit(notes[3]);
    const check = doctor(["check"]);
    expect(turn.git).toEqual(["status", "ls-tree", "fast-import"]);
    expect(check.git).toEqual(["status", "ls-tree"]);
    for (const { files, loaded, saved } of [turn, check]) {
      expect(files).toBeLessThan(10);
      expect(loaded).toBeLessThan(60_000 + 500 * size);
      expect(saved).toBeLessThan(60_000 + 80 * size);
    }
  });

  test("the commit of an edit leaves the index shut", () => {
    memory.git("add", notes[2]);
    // The hook's script drops what its program writes to stderr.
    memory.write({ ".git/MESSAGE": "Update\n" });
    const hook = [".git/memfs-doctor/start.cjs", "commit-msg", ".git/MESSAGE", "all", ""];
    const cost = costOf(memory.run(process.execPath, hook, { env: { ...DEBUG, GIT_EDITOR: ":" } }));
    expect(cost).toEqual({ git: ["ls-tree", "diff-index", "cat-file"], files: 0, loaded: 0, saved: 0 });
  });
});
