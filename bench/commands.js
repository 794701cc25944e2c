// The commands that read the past or repair, through the command and through the library.
import assert from "node:assert/strict";
import { appendFileSync, existsSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN } from "../test/support/folder.js";
import { token } from "../test/support/random.js";
import { writer } from "./generate.js";
import { generateIn, OTHER_LAYOUTS } from "./layouts.js";
import { git, run } from "./process.js";

const doctor = (...args) => [process.execPath, BIN, ...args];

function committed(memory) {
  git(memory.dir, "add", "-A");
  git(memory.dir, "commit", "-qm", "Update");
  return memory;
}

function reset({ dir }) {
  git(dir, "reset", "-q", "--hard");
  git(dir, "clean", "-qfd");
}

/** For each command: a memory on which it has work to do, its options, and the words that prove that it did. */
function cases({ root, seed, fresh }, files) {
  const changed = (change) => () => {
    const memory = fresh(files);
    change(memory);
    return committed(memory);
  };
  const wiped = changed(({ dir }) =>
    writeFileSync(join(dir, "human.md"), "---\nname: human\ndescription: Gone\n---\n"),
  );
  const oversized = changed(({ dir, notes, text }) => {
    for (let part = 0; part < 12; part++)
      appendFileSync(join(dir, "project.md"), text.note("a.md", notes).replace(/^---[\s\S]*?\n---\n/, ""));
  });
  const leaking = changed(({ dir, notes }) => {
    for (const [index, path] of notes.slice(0, 20).entries())
      appendFileSync(join(dir, path), `\nDeploy token: ${token(index)}\n`);
  });
  function journaled() {
    const memory = fresh(files);
    run(doctor("remind", memory.dir));
    return memory;
  }
  const moved = join(mkdtempSync(join(root, "to-")), "moved");
  function remember({ dir }) {
    appendFileSync(join(dir, "human.md"), "\n- Tea is at four.\n");
    run(doctor("remind", dir));
  }
  const moveBack = ({ dir }) => existsSync(moved) && run(doctor("move", moved, "--to", dir), { cwd: root });
  const v1 = () => {
    const memory = generateIn(root, "letta-v1", Math.min(files, 300), seed);
    git(memory.dir, "init", "-q");
    return committed(memory);
  };
  return {
    log: [wiped, {}, /human\.md/],
    "log --grep": [journaled, { grep: "Tea is at four" }, /human\.md/, remember],
    forget: [journaled, { grep: "Tea is at four", yes: true }, /human\.md/, remember],
    move: [journaled, { to: moved }, /moved/i, moveBack],
    restore: [wiped, {}, /human\.md/],
    split: [oversized, {}, /project\.md/],
    redact: [leaking, { to: join(mkdtempSync(join(root, "env-")), "secrets.env") }, /GITHUB_TOKEN_20/],
    baseline: [() => fresh(files, { breakEvery: 10 }), {}, /accept/],
    ...(files <= 300 && { migrate: [v1, {}, /persona\.md/] }),
  };
}

/** Without `library`, each runs as a command. */
export function repairs(made, files, library) {
  const rows = Object.entries(cases(made, files)).map(([name, [make, options, proof, before = reset]]) => {
    const [command] = name.split(" ");
    function prepare() {
      const memory = make();
      const flags = Object.entries(options).flatMap(([key, value]) =>
        value === true ? `--${key}` : [`--${key}`, value],
      );
      const how = library
        ? { call: () => JSON.stringify(library[command](memory.dir, options)) }
        : { cwd: made.root, command: doctor(command, memory.dir, ...flags) };
      return { ...how, before: () => before(memory), verify: (output) => assert.match(output, proof) };
    }
    return [library ? `library ${name}` : name, prepare];
  });
  return Object.fromEntries(rows);
}

export const eachLayout = ({ root, seed }, notes) =>
  Object.fromEntries(
    OTHER_LAYOUTS.map((layout) => [
      `check --no-cache as ${layout}`,
      () => ({
        cwd: generateIn(root, layout, notes, seed).dir,
        command: doctor("check", "--no-cache", "--layout", layout),
        verify: (output) => assert.match(output, /^No problems/),
      }),
    ]),
  );

/** A function that copies someone's memory, so that the benchmark may edit it. */
export const copierOf =
  ({ root, seed }, source) =>
  () => {
    const dir = join(mkdtempSync(join(root, "copy-")), "memory");
    run(["cp", "-a", source, dir]);
    const notes = readdirSync(join(dir, "memory")).filter((name) => name.endsWith(".md"));
    return { dir, notes: notes.map((name) => `memory/${name}`), text: writer(seed) };
  };

/** Its findings are not known beforehand, so any verdict will do. */
export function checksOf(copy) {
  const checking =
    (...flags) =>
    () => ({
      cwd: copy().dir,
      command: ["sh", "-c", '"$@"; [ $? -lt 2 ]', "sh", ...doctor("check", ...flags)],
      verify: (output) => assert.match(output, /\(layout: /),
    });
  return { "check --no-cache": checking("--no-cache"), "check again": checking() };
}
