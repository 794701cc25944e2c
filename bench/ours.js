import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, note } from "../test/support/folder.js";
import { addHistory } from "./history.js";
import { committing, edit, proveGuarded, settle } from "./memories.js";
import { git, run } from "./process.js";

const SICK = { breakEvery: 10 };

const doctor = (...args) => [process.execPath, BIN, ...args];
const says = (pattern) => (output) => assert.match(output, pattern);
const isSilent = (output) => assert.equal(output, "");
const job = ({ dir }, args, verify, status) => ({ cwd: dir, command: doctor(...args), verify, status });

function guarded(memory) {
  run(doctor("install", memory.dir));
  proveGuarded(memory);
  return memory;
}

function checking(memory, ...args) {
  return job(memory, ["check", "--format", "json", ...args], (output) => {
    const { findings, summary } = JSON.parse(output);
    assert.deepEqual(findings, []);
    assert.ok(summary.files > memory.notes.length, "not every file was checked");
  });
}

const deleteNote = ({ dir, notes }) => rmSync(join(dir, notes.pop()));

function editMany(memory) {
  for (const path of memory.notes.slice(0, 500)) edit(memory, path);
}

function overwritten(memory) {
  const { dir, notes } = memory;
  for (const path of notes.slice(0, 500)) writeFileSync(join(dir, path), note("entry", `See ${path}.`));
  git(dir, "add", "-A");
  return job(memory, ["check", "--staged"], says(/rewrite/));
}

/** Each time another file, since the reminder stops repeating itself. */
function remindingOfEdit(memory) {
  let path;
  const before = () => {
    git(memory.dir, "checkout", "-q", ".");
    path = edit(memory, memory.notes.pop());
  };
  return { ...job(memory, ["remind"], (output) => assert.ok(output.includes(path), output)), before };
}

function fixing(memory) {
  const verify = () => assert.notEqual(git(memory.dir, "status", "--porcelain"), "", "nothing was repaired");
  return { ...job(memory, ["fix"], verify), before: () => git(memory.dir, "checkout", "-q", ".") };
}

function reporting(memory, root) {
  const out = join(root, "report.html");
  const verify = () => assert.match(readFileSync(out, "utf8"), /note-0\.md/);
  return { ...job(memory, ["report", "--out", out], verify), before: () => rmSync(out, { force: true }) };
}

/** Each of these gives, by name, the functions that prepare a job. */
export const atEverySize = ({ fresh, shared }, files) => ({
  hook: () => committing(guarded(fresh(files)), edit),
  "commit with no hook": () => committing(fresh(files), edit),
  "check --no-cache": () => checking(shared(files), "--no-cache"),
  "check again": () => checking(shared(files)),
  remind: () => job(shared(files), ["remind"], isSilent),
});

export const otherCommands = ({ root, fresh, shared }, files) => ({
  "remind of one edit": () => remindingOfEdit(fresh(files)),
  "hook on a delete": () => committing(guarded(fresh(files)), deleteNote, says(/broken-link/)),
  ...(files > 500 && { "hook on 500 edits": () => committing(guarded(fresh(files)), editMany) }),
  ...(files > 500 && { "check --staged of 500 overwrites": () => overwritten(fresh(files)) }),
  "sick check --no-cache": () => job(fresh(files, SICK), ["check", "--no-cache"], says(/broken-link/), 1),
  "sick check again": () => job(fresh(files, SICK), ["check"], says(/broken-link/), 1),
  "sick check after an edit": () => {
    const memory = fresh(files, SICK);
    return { ...job(memory, ["check"], says(/broken-link/), 1), before: () => settle(edit(memory)) };
  },
  "sick fix": () => fixing(fresh(files, { ...SICK, broken: (href) => href.replace(/\.md$/, ".MD") })),
  health: () => job(shared(files), [], says(/core/i)),
  context: () => job(shared(files), ["context"], says(/persona\.md/)),
  report: () => reporting(shared(files), root),
});

export const scaling = ({ shared }, files) => ({ "check --no-cache": () => checking(shared(files), "--no-cache") });

export function longHistory({ root, fresh, once }, commits) {
  const memory = () => once("history", () => addHistory(fresh(300), commits));
  const namesLeak = (output) => assert.equal(JSON.parse(output).findings[0].commit, memory().leak);
  return {
    "check --history": () => job(memory(), ["check", "--history", "--format", "json"], namesLeak, 1),
    report: () => reporting(memory(), root),
  };
}

export function fleet({ root, fresh, once }, count) {
  const dirs = () => once("fleet", () => Array.from({ length: count }, (_, index) => fresh(30, {}, index).dir));
  const verify = (output) => assert.equal(JSON.parse(output).filter(({ summary }) => summary.files > 0).length, count);
  const checkingAll = (...args) => job({ dir: root }, ["check", "--format", "json", ...args, ...dirs()], verify);
  return { "check --no-cache": () => checkingAll("--no-cache"), "check again": () => checkingAll() };
}

export function inProcess({ shared }, files, { check, remind }) {
  const calling = (call, verify) => () => {
    const { dir } = shared(files);
    return { call: () => call(dir), verify };
  };
  const isClean = ({ findings }) => assert.deepEqual(findings, []);
  return {
    "library check, no cache": calling((dir) => check(dir, { cache: false }), isClean),
    "library check again": calling(check, isClean),
    "library remind": calling(remind, ({ text }) => isSilent(text)),
  };
}
