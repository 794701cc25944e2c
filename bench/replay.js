// Replays the git history of real memories, one commit a turn, and counts how often the guard and the reminder speak.
// Usage: npm run build && node bench/replay.js [--show] [--layout NAME] FOLDER...
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { context, guard, lint, log, memoryTree, remind } from "../dist/index.js";
import { isolate } from "./process.js";

const { values, positionals } = parseArgs({
  options: { show: { type: "boolean" }, layout: { type: "string" } },
  allowPositionals: true,
});

const gitIn = (cwd, ...args) => execFileSync("git", args, { cwd, maxBuffer: 2 ** 30, stdio: "pipe" });

/** Oldest first. A file without an id is deleted, or is no regular file. */
function commitsOf(folder) {
  const format = ["--raw", "-z", "--no-abbrev", "--no-renames", "--relative", "--format=%x01%H"];
  const output = gitIn(folder, "log", "--first-parent", "-m", "--reverse", ...format, "--", ".").toString();
  return output
    .split("\x01")
    .slice(1)
    .map((commit) => ({
      id: commit.slice(0, commit.indexOf("\0")),
      files: Array.from(commit.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)/g), ([, mode, id, path]) => ({
        path,
        id: mode.startsWith("100") && id,
      })),
    }));
}

/** Other files matter only by their names. A clone may lack a file, which is then left out. */
function contentOf(folder, { path, id }) {
  try {
    return path.endsWith(".md") ? gitIn(folder, "cat-file", "blob", id) : Buffer.alloc(0);
  } catch {
    return undefined;
  }
}

function verdictOn(dir, path, content, layout) {
  const { allow, text } = guard(dir, { path, content: content.toString() }, { layout });
  const { findings } = lint(memoryTree({ [path]: content }), undefined, { layout });
  return { path, refusal: allow ? undefined : text, hasSecret: findings.some(({ rule }) => rule === "secret") };
}

/** Notes are written with a file tool, past the guard, and deleted from the shell. The first commit is the install. */
function replay(folder, dir) {
  const layout = values.layout ?? context(folder).layout;
  const turns = commitsOf(folder).map(({ id, files }, index) => {
    for (const { path } of files.filter((file) => !file.id)) rmSync(join(dir, path), { force: true, recursive: true });
    const writes = files.flatMap((file) => {
      const content = file.id && contentOf(folder, file);
      if (!content) return [];
      const verdict = index > 0 && file.path.endsWith(".md") ? verdictOn(dir, file.path, content, layout) : [];
      const path = join(dir, file.path);
      mkdirSync(dirname(path), { recursive: true });
      rmSync(path, { force: true, recursive: true });
      writeFileSync(path, content);
      return verdict;
    });
    mkdirSync(dir, { recursive: true });
    const lost = remind(dir, { layout }).items.flatMap(({ kind, paths }) => (kind === "lost-text" ? paths : []));
    return { id, paths: files.map(({ path }) => path), writes, lost };
  });
  // Only notes count: Markdown in code and vendored folders would flatter both figures.
  const notes = new Set(
    log(dir, { layout }).entries.flatMap(({ files }) => files.flatMap(({ path, from }) => [path, from])),
  );
  return turns
    .slice(1)
    .filter(({ paths }) => paths.some((path) => notes.has(path)))
    .map((turn) => ({ ...turn, writes: turn.writes.filter(({ path }) => notes.has(path)) }));
}

function summary(name, turns) {
  const all = turns.flatMap((turn) => turn.writes);
  const writes = all.filter(({ hasSecret }) => !hasSecret);
  const share = (part, whole) =>
    `${part.length} of ${whole.length} (${((100 * part.length) / (whole.length || 1)).toFixed(1)}%)`;
  const refused = share(
    writes.filter(({ refusal }) => refusal),
    writes,
  );
  const told = share(
    turns.filter(({ lost }) => lost.length > 0),
    turns,
  );
  return `${name}: writes refused ${refused}, turns told of a loss ${told}, writes with a secret ${all.length - writes.length}`;
}

const root = mkdtempSync(join(tmpdir(), "memfs-doctor-replay-"));
try {
  isolate(root);
  const all = positionals.flatMap((folder, index) => {
    const turns = replay(resolve(folder), join(root, String(index)));
    console.log(summary(folder, turns));
    for (const { id, writes, lost } of values.show ? turns : []) {
      for (const { refusal, hasSecret } of writes)
        if (refusal && !hasSecret) console.log(`  ${id} refused: ${refusal.split("\n")[1]}`);
      if (lost.length > 0) console.log(`  ${id} lost (${lost.length}): ${lost.slice(0, 4).join(", ")}`);
    }
    return turns;
  });
  console.log(summary("all", all));
} finally {
  rmSync(root, { recursive: true, force: true });
}
