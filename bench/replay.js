// Replays the git history of real memories, one commit a turn, and counts how often a loss interrupts the agent.
// Usage: npm run build && node bench/replay.js [--show] [--layout NAME] [--accidents FILE] FOLDER...
// FILE lists the ids of the commits that were labelled as accidents.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { context, guard, log, remind } from "../dist/index.js";
import { isolate } from "./process.js";

const { values, positionals } = parseArgs({
  options: { show: { type: "boolean" }, layout: { type: "string" }, accidents: { type: "string" } },
  allowPositionals: true,
});
const accidents = new Set(values.accidents && readFileSync(values.accidents, "utf8").split(/\s+/));

const gitIn = (cwd, ...args) => execFileSync("git", args, { cwd, maxBuffer: 2 ** 30, stdio: "pipe" }).toString();

/** Oldest first, each with the Markdown files that it writes. A `content` of `null` deletes one. */
function commitsOf(folder) {
  const format = ["--raw", "-z", "--no-abbrev", "--no-renames", "--relative", "--format=%x01%H"];
  const commits = gitIn(folder, "log", "--first-parent", "-m", "--reverse", ...format, "--", "*.md").split("\x01");
  return commits.slice(1).map((commit) => ({
    id: commit.slice(0, commit.indexOf("\0")),
    writes: () =>
      Array.from(commit.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)/g), ([, mode, blob, path]) => ({
        path,
        content: mode.startsWith("100") ? gitIn(folder, "cat-file", "blob", blob) : null,
      })),
  }));
}

const squeezed = (text) => text.replace(/^[\s>]*(?:[-*+•]|\d+[.)])\s/gm, "").replace(/^\s*>|\s/gm, "");

/** Without our own reading of facts: each line of prose that no written file holds any more. */
function linesGone(writes, files) {
  const written = squeezed(writes.map(({ content }) => content ?? "").join("\n"));
  const kept = new Set(writes.flatMap(({ content }) => content?.split("\n") ?? []));
  return writes.flatMap(({ path }) =>
    (files.get(path) ?? "")
      .split("\n")
      .filter((line, index, lines) => !kept.has(line) && !/^[\s|:-]*\|[\s|:-]*$/.test(lines[index + 1] ?? ""))
      .filter(
        (line) => /\p{L}/u.test(line) && !/^\s*(#|```|modified:|originSessionId:|node_type:|metadata:)/.test(line),
      )
      .map((line) => ({ path, line: squeezed(line) }))
      .filter(({ line }) => !written.includes(line)),
  );
}

/** Each commit's notes are written whole in one call of a file tool, and deleted from the shell. The first is the install. */
function replay(folder, dir) {
  const layout = values.layout ?? context(folder).layout;
  const files = new Map();
  mkdirSync(dir);
  const turns = commitsOf(folder).map(({ id, writes: read }) => {
    const writes = read();
    const whole = writes.filter(({ content }) => content !== null);
    const first = files.size > 0 ? guard(dir, whole, { layout }) : { text: "" };
    const isRefused = first.text.includes("erase what you knew");
    if (isRefused) guard(dir, whole, { layout });
    const gone = linesGone(writes, files);
    for (const { path, content } of writes) {
      mkdirSync(dirname(join(dir, path)), { recursive: true });
      if (content === null) rmSync(join(dir, path), { force: true });
      else writeFileSync(join(dir, path), content);
      files.set(path, content);
    }
    const kinds = remind(dir, { layout }).items.map(({ kind }) => kind);
    const hasReceipt = !!first.receipt || kinds.includes("receipt");
    return { id, gone, isInterrupted: isRefused || kinds.includes("lost-text"), hasReceipt };
  });

  const logged = log(dir, { layout }).entries.flatMap((entry) => entry.files);
  const texts = new Map();
  for (const { path, facts } of logged)
    for (const { status, text, was, from = path } of facts)
      if (status !== "added") texts.set(from, `${texts.get(from) ?? ""}${squeezed(was ?? text)}\n`);
  const isUnlisted = ({ path, line }) => !texts.get(path)?.includes(line);
  return turns.slice(1).map((turn) => {
    const unlisted = turn.gone.filter(isUnlisted);
    // The log withholds a line that holds a secret.
    const withheld = unlisted.filter(({ path }) => texts.get(path)?.includes("********"));
    return { ...turn, withheld, unlisted: unlisted.filter((line) => !withheld.includes(line)) };
  });
}

function summary(name, turns) {
  const share = (part, whole) => `${part} of ${whole} (${((100 * part) / (whole || 1)).toFixed(1)}%)`;
  const number = (test) => turns.filter(test).length;
  const lines = (key) => turns.flatMap((turn) => turn[key]).length;
  const [interrupted, labelled] = [number((turn) => turn.isInterrupted), number(({ id }) => accidents.has(id))];
  const caught = number(({ id, isInterrupted }) => isInterrupted && accidents.has(id));
  return [
    `${name}: commits interrupted ${share(interrupted, turns.length)}`,
    `with a receipt ${number(({ hasReceipt }) => hasReceipt)}`,
    ...(values.accidents
      ? [
          `accidents interrupted ${share(caught, labelled)}`,
          `interruptions that are accidents ${share(caught, interrupted)}`,
        ]
      : []),
    `removed lines ${lines("gone")}, not in the log ${lines("unlisted")}, perhaps withheld ${lines("withheld")}`,
  ].join(", ");
}

const root = mkdtempSync(join(tmpdir(), "memfs-doctor-replay-"));
try {
  isolate(root);
  const all = positionals.flatMap((folder, index) => {
    const turns = replay(resolve(folder), join(root, String(index)));
    console.log(summary(folder, turns));
    for (const { id, isInterrupted, unlisted } of values.show ? turns : []) {
      if (isInterrupted !== accidents.has(id)) console.log(`  ${id} ${isInterrupted ? "interrupted" : "missed"}`);
      if (unlisted.length > 0)
        console.log(`  ${id} not in the log: ${unlisted.length} lines, as of ${unlisted[0].path}`);
    }
    return turns;
  });
  console.log(summary("all", all));
} finally {
  rmSync(root, { recursive: true, force: true });
}
