import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, renameSync, statSync, truncateSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { afterEach, expect, test, vi } from "vitest";
import { guard, log, remind, restore } from "../../src/index.js";
import { findJournal, purgeJournal } from "../../src/journal/place.js";
import { journalStatus } from "../../src/journal/status.js";
import { BIN, Folder, folder, settings } from "../support/folder.js";
import { everythingIn, journaled, journalOf, notes, open, prose, sentence, turn } from "./support.js";

const FILES = notes();
const GIT = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
const stateOf = (memory) => journalStatus(open(memory)).state;
const entriesIn = ({ dir }) => readdirSync(dir, { recursive: true }).map((path) => statSync(`${dir}/${path}`));

/** Puts a script in git's place. */
function wrapGit(script) {
  const bin = folder({ git: `#!/bin/sh\n${script}\nexec ${GIT} "$@"\n` });
  vi.stubEnv("PATH", `${bin.dir}:${process.env.PATH}`);
  return bin;
}

function expectRestorable(memory) {
  expect(turn(memory, { "n1.md": null }).failure).toBeUndefined();
  restore(memory.dir, { path: "n1.md" });
  expect([memory.read("n1.md"), stateOf(memory)]).toEqual([FILES["n1.md"], "kept"]);
}

afterEach(() => vi.unstubAllEnvs());

test("it holds notes alone, outside the folder, for the user's eyes only", () => {
  const others = { "run.py": "print(1)\n", "node_modules/a/README.md": "Vendored.\n", "link.md": "-> /etc/passwd" };
  const memory = journaled({ ...FILES, ...others });
  const journal = journalOf(memory);
  expect(journal.git("ls-tree", "-r", "--name-only", "HEAD").split("\n")).toEqual(Object.keys(FILES).sort());
  expect(memory.has(".git")).toBe(false);
  expect([statSync(journal.dir), ...entriesIn(journal)].filter(({ mode }) => mode & 0o077)).toEqual([]);
});

test("none is kept if the settings or the caller say so", () => {
  const [set, asked] = [journaled({ ...FILES, ...settings({ journal: false }) }), folder(FILES)];
  remind(asked.dir, { journal: false });
  expect([findJournal(set.dir), findJournal(asked.dir), stateOf(set)]).toEqual([undefined, undefined, "off"]);
});

test("a version costs one git call, with the old text, and no change costs none", () => {
  const memory = journaled();
  const bin = wrapGit('echo "$*" >> "$0.calls"');
  const calls = () =>
    bin
      .read("git.calls")
      .split("\n")
      .filter((call) => call && !call.includes("rev-parse"));
  expect(turn(memory, { "n1.md": "New.\n" }).since().before.document("n1.md").text).toBe(FILES["n1.md"]);
  turn(memory);
  turn(memory, { "n2.md": FILES["n2.md"] });
  expect(calls()).toEqual([expect.stringContaining("fast-import")]);
});

test("the user's git settings and variables do not reach it", () => {
  const memory = journaled();
  const hooks = folder({ "reference-transaction": "#!/bin/sh\nexit 1\n" });
  const config = `[core]\nhooksPath = ${hooks.dir}\nautocrlf = true\n[commit]\ngpgSign = true\n[safe]\nbareRepository = explicit\n[log]\nshowSignature = true\n`;
  const elsewhere = folder({ config });
  vi.stubEnv("GIT_CONFIG_GLOBAL", elsewhere.path("config"));
  vi.stubEnv("GIT_OBJECT_DIRECTORY", elsewhere.dir);
  vi.stubEnv("GIT_NAMESPACE", "other");
  vi.stubEnv("GIT_CONFIG_PARAMETERS", `'core.hooksPath=${hooks.dir}'`);
  expectRestorable(memory);
  expect(readdirSync(elsewhere.dir)).toEqual(["config"]);
});

test("twenty writers at once lose no version, and invent no loss", async () => {
  const memory = folder({ ...FILES, ...settings({ layout: "claude" }) });
  const writers = Array.from({ length: 20 }, async (_, index) => {
    await setTimeout(index * 20);
    memory.write({ [`w${index}.md`]: prose(100 + index) });
    await promisify(execFile)(process.execPath, [BIN, "remind", memory.dir]);
  });
  await Promise.all(writers);
  expect(journalOf(memory).git("ls-tree", "--name-only", "HEAD").match(/^w/gm)).toHaveLength(20);
  expect(
    log(memory.dir)
      .entries.flatMap(({ files }) => files)
      .filter(({ status }) => status !== "added"),
  ).toEqual([]);
  expectRestorable(memory);
});

test("a kill, with the locks held and git's input cut short, harms nothing", async () => {
  const memory = journaled();
  const bin = wrapGit(
    `case "$*" in *fast-import*) head -c 300 | ${GIT} "$@"; touch refs/heads/main.lock "$0.stopped"; sleep 60;; esac`,
  );
  const writer = spawn(process.execPath, [BIN, "log", memory.write({ "n2.md": prose(70, 20) }).dir], {
    detached: true,
  });
  while (!bin.has("git.stopped")) await setTimeout(20);
  process.kill(-writer.pid, "SIGKILL");
  await once(writer, "exit");
  vi.unstubAllEnvs();
  expect(journalOf(memory).has("writer")).toBe(true);
  expectRestorable(memory);
  expect(Object.keys(journalOf(memory).files()).filter((path) => /tmp|crash|lock|writer/.test(path))).toEqual([]);
});

test("a disk that takes no more costs no turn, is reported, and the journal goes on afterwards", () => {
  const memory = journaled().write({ "n2.md": FILES["n2.md"] + prose(70, 100) });
  wrapGit("ulimit -f 1");
  expect(memory.doctor("remind", ".")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("The journal is not"),
  });
  expect(memory.doctor("remind", ".")).toMatchObject({ status: 0, stderr: "" });
  expect(stateOf(memory)).toBe("unwritable");
  expect(() => restore(memory.write({ "n1.md": prose(71) }).dir, { exact: true })).toThrow("nothing was changed");
  vi.unstubAllEnvs();
  expectRestorable(memory.write({ "n1.md": FILES["n1.md"] }));
});

test.each([
  ["missing", () => vi.stubEnv("PATH", folder().dir)],
  ["a stub", () => wrapGit('case "$*" in *rev-parse*) ;; *) exit 1;; esac')],
])("where git is %s it says so, and keeps what it has", (_, breakGit) => {
  const memory = journaled();
  breakGit();
  expect(turn(memory, { "n2.md": "New.\n" }).failure).toMatch(/^git /);
  expect(stateOf(memory)).toBe("no-git");
  expect(() => restore(memory.dir)).toThrow(/git (is not installed|does not run)/);
  vi.unstubAllEnvs();
  expectRestorable(memory);
});

test.each([
  [
    "packs",
    (journal) =>
      Object.keys(journal.files())
        .filter((path) => path.endsWith(".pack"))
        .map((path) => [chmodSync(journal.path(path), 0o600), truncateSync(journal.path(path), 40)]),
  ],
  ["branch", (journal) => journal.write({ "refs/heads/main": null })],
  ["label", (journal) => journal.write({ "journal.json": "\0\0" })],
])("with damaged %s it is set aside and reported, and a new one protects the memory", (_, damage) => {
  const memory = journaled();
  damage(journalOf(memory));
  expect(stateOf(memory)).toBe("damaged");
  expect(turn(memory, { "new.md": "New.\n" }).failure).toBeUndefined();
  turn(memory, { "n1.md": null });
  restore(memory.dir);
  expect([memory.read("n1.md"), stateOf(memory)]).toEqual([FILES["n1.md"], "damaged"]);
  expect(purgeJournal(memory.dir)).toHaveLength(2);
});

test("damage is found by the next call, so the loss after it can be undone", () => {
  const memory = journaled();
  journalOf(memory).sh('for pack in objects/pack/*.pack; do chmod u+w "$pack"; truncate -s 40 "$pack"; done');
  expect(remind(memory.dir).notice).toContain("it was damaged");
  turn(memory, { "n1.md": null });
  restore(memory.dir);
  expect(memory.read("n1.md")).toBe(FILES["n1.md"]);
});

test("damage that a call meets which cannot tell the person is told by the next that can", () => {
  const memory = journaled();
  journalOf(memory).write({ "refs/heads/main": null });
  guard(memory.dir, { path: "n1.md", content: `${FILES["n1.md"]}More.\n` }, { noticeLater: true });
  expect([1, 2].map(() => remind(memory.dir).notice)).toEqual([expect.stringContaining("it was damaged"), undefined]);
});

test("a note that is too large to keep can be added to, and not wiped", () => {
  const text = sentence(1).concat("\n").repeat(125_000);
  const memory = journaled({ ...FILES, "big.md": text });
  const allows = (content) => guard(memory.dir, { path: "big.md", content }).allow;
  expect([allows("Gone.\n"), allows("Gone.\n"), allows(`${text}More.\n`)]).toEqual([false, false, true]);
});

test("one whose empty folders a backup dropped is kept whole", () => {
  const memory = journaled();
  turn(memory, { "n2.md": null });
  journalOf(memory).sh("git gc -q && find . -type d -empty -delete");
  expect(journalOf(memory).has("refs")).toBe(false);
  restore(memory.dir);
  expect(memory.read("n2.md")).toBe(FILES["n2.md"]);
  expectRestorable(memory);
});

test.each([String(process.pid), ""])("a lock that is dated in the future stops nothing", (holder) => {
  const memory = journaled();
  journalOf(memory).write({ writer: holder }).sh("touch -d tomorrow writer");
  expectRestorable(memory);
});

test("a first pass that runs out of time keeps its progress, and its rest is no change", async () => {
  const memory = folder(notes(129));
  await setTimeout(20);
  remind(memory.dir, { journal: false });
  const recorded = () => journalOf(memory).git("ls-tree", "--name-only", "HEAD").split("\n").length;
  const late = () => [turn(memory, {}, { deadline: 0 }).changed.length, recorded()];
  expect([late(), late(), late()]).toEqual([
    [50, 50],
    [0, 100],
    [0, 130],
  ]);
  expect(turn(memory, { "new.md": "New.\n" }).changed).toEqual(["new.md"]);
});

test("a newer format is refused, and left as it is", () => {
  const memory = journaled();
  const before = journalOf(memory).write({ "journal.json": '{"format":2}' }).files();
  expect(turn(memory, { "n1.md": null }).failure).toContain("needs a newer memfs-doctor");
  for (const command of [log, restore]) expect(() => command(memory.dir)).toThrow("needs a newer memfs-doctor");
  expect([stateOf(memory), journalOf(memory).files()]).toEqual(["newer", before]);
});

test("a renamed folder keeps its history under both names, and a purge takes both", () => {
  const old = journaled();
  turn(old, { "n1.md": null });
  const renamed = new Folder(`${old.dir}-renamed`);
  renameSync(old.dir, renamed.dir);
  expect(restore(renamed.dir).files).toEqual([{ path: "n1.md", status: "added" }]);
  expect(everythingIn(old)).toContain(sentence(2000));
  expect(purgeJournal(renamed.dir).filter((path) => !existsSync(path))).toHaveLength(2);
  expect([findJournal(old.dir), findJournal(folder(FILES).dir)]).toEqual([undefined, undefined]);
});

test("it packs itself, and survives git gc", () => {
  const memory = journaled(notes(100));
  const onDisk = () => entriesIn(journalOf(memory)).reduce((total, { blocks }) => total + blocks * 512, 0);
  for (let index = 0; index < 100; index++) turn(memory.append(`n${2 + (index % 50)}.md`, `${sentence(index)}\n`));
  expect(onDisk()).toBeLessThan(400_000);
  journalOf(memory).git("gc", "-q");
  expect(log(memory.dir).entries).toHaveLength(100);
  expectRestorable(memory);
});
