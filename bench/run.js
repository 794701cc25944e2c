import { randomInt } from "node:crypto";
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checksOf, copierOf, eachLayout, repairs } from "./commands.js";
import { measure } from "./measure.js";
import { memories } from "./memories.js";
import { atEverySize, fleet, inProcess, longHistory, otherCommands, scaling } from "./ours.js";
import { peers } from "./peers.js";
import { printHeader, printResults, printTargets } from "./print.js";
import { git, isolate } from "./process.js";
import { turnsIn, turnsWithGit, turnsWithoutGit } from "./turns.js";

const USAGE = `Usage: npm run build && npm run bench -- [--seed N] [--only PATTERN] [--no-peers] [--workspace DIR]

  --seed N        generate the same memories as an earlier run (default: a new seed)
  --only PATTERN  only the rows whose name matches this regular expression, such as "^hook, 300 "
  --no-peers      leave out Letta's hook, remark-validate-links, lychee and gitleaks
  --workspace DIR also time a copy of this OpenClaw workspace

It exits 1 if a timed command gave a wrong result. A missed target is only printed.`;

const LIBRARY = new URL("../dist/index.js", import.meta.url);

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: String(randomInt(1e9)) },
    only: { type: "string", default: "" },
    "no-peers": { type: "boolean" },
    workspace: { type: "string" },
    help: { type: "boolean" },
  },
});
if (options.help || !/^\d+$/.test(options.seed) || !existsSync(LIBRARY)) {
  console.log(USAGE);
  process.exit(options.help ? 0 : 2);
}

const results = new Map();

function group(size, jobs) {
  const rows = Object.entries(jobs)
    .map(([name, prepare]) => ({ name: `${name}, ${size}`, prepare }))
    .filter(({ name }) => new RegExp(options.only).test(name));
  if (rows.length === 0) return;
  const measured = measure(rows);
  printResults(measured);
  for (const [name, result] of measured) results.set(name, result);
}

const root = realpathSync(mkdtempSync(join(tmpdir(), "memfs-doctor-bench-")));
try {
  isolate(root);
  const made = memories(root, Number(options.seed));
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
  console.log(`Seed ${options.seed}; Node ${process.version}; ${git(root, "--version")}; ${machine}\n`);
  printHeader();

  for (const files of [30, 300, 3000]) {
    group(`${files} files`, { ...atEverySize(made, files), ...(!options["no-peers"] && peers(made, files)) });
  }
  group("80 notes", turnsWithoutGit(made, 80));
  group("3000 files", turnsWithGit(made, 3000));
  group("30000 files", scaling(made, 30_000));
  for (const files of [300, 3000]) group(`${files} files`, otherCommands(made, files));
  for (const files of [300, 3000]) group(`${files} files`, repairs(made, files));
  group("150 notes", eachLayout(made, 150));
  if (options.workspace) {
    const copy = copierOf(made, options.workspace);
    group("workspace", { ...checksOf(copy), ...turnsIn(made, copy) });
  }
  group("2000 commits", longHistory(made, 2000));
  group("200 memories", fleet(made, 200));
  // Last, because it grows this process, and a larger process is slower to start another.
  const library = await import(LIBRARY);
  for (const files of [300, 3000])
    group(`${files} files`, { ...inProcess(made, files, library), ...repairs(made, files, library) });

  printTargets(results, { measuredOnly: options.only !== "" });
  if (results.size === 0) console.error(`No row matches ${options.only}`);
  if (results.size === 0 || [...results.values()].some(({ failure }) => failure)) process.exitCode = 1;
} finally {
  rmSync(root, { recursive: true, force: true });
}
