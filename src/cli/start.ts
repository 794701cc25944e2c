// What the command and the hooks start. It runs a bundle beside it from V8's compiled code, which saves a hook a fifth
// of its time. Node has a compile cache of its own only from version 22.
import { accessSync, constants, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";
import { orNothing } from "../util/errors.js";
import { BUILD_ID } from "../version.js";

const [, program = "", command = "", ...args] = process.argv;
// Only a copy that `install` made takes the hooks' own commands.
const isGitHook = ["pre-commit", "commit-msg", "pre-push", "relink"].includes(command) && program.endsWith("start.cjs");
const isFrequent = ["remind", "guard", "check"].includes(command);
const entry = program.endsWith("guard.cjs")
  ? "filter"
  : isGitHook
    ? "hook"
    : isFrequent
      ? `${command}-command`
      : "main";

/** Every module that this run has required, and those that the runs which made the caches did. */
const [required, cached] = [new Set<string>(), new Set<string>()];

/** V8 would crash on damaged code, so the file holds it twice. Comparing those costs less than loading a checksum. */
function readCache(file: string): Buffer | undefined {
  const stored = orNothing(() => readFileSync(file)) ?? Buffer.alloc(0);
  const start = stored.indexOf("\n") + 1;
  const [id, ...names] = stored.toString("latin1", 0, start).trim().split(" ");
  const code = stored.subarray(start, (start + stored.length) / 2);
  if (id !== BUILD_ID || !stored.subarray(start + code.length).equals(code)) return undefined;
  for (const name of names) cached.add(name);
  return code;
}

function writeCache(file: string, script: Script): void {
  const temporary = `${file}.${process.pid}`;
  accessSync(__dirname, constants.W_OK);
  try {
    const [header, code] = [
      `${[BUILD_ID, ...new Set([...cached, ...required])].join(" ")}\n`,
      script.createCachedData(),
    ];
    writeFileSync(temporary, Buffer.concat([Buffer.from(header), code, code]));
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

const scripts = new Map<string, Script>();
const modules = new Map<string, { exports: unknown }>();
let isCacheStale = false;

/** `require`, with a cache for each of our bundles. */
function load(name: string): unknown {
  required.add(name);
  if (!name.startsWith("./")) return require(name);
  if (modules.has(name)) return modules.get(name)?.exports;
  const filename = `${__dirname}${name.slice(1)}`;
  const cacheFile = `${filename}.${entry === "main" ? entry : command}.code-cache`;
  const cachedData = readCache(cacheFile);
  const source = `(function (require, module, __dirname, __filename) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  const module = { exports: {} };
  scripts.set(cacheFile, script);
  modules.set(name, module);
  isCacheStale ||= !cachedData || !!script.cachedDataRejected;
  script.runInThisContext()(load, module, __dirname, filename);
  return module.exports;
}

// At exit, the code includes every function that this run needed. A run that needed a new module took new paths too.
process.once("exit", () => {
  if (!isCacheStale && [...required].every((name) => cached.has(name))) return;
  for (const [file, script] of scripts) orNothing(() => writeCache(file, script));
});

// Compiled code cannot `import()` a team's rules.
(args.some((each) => each.startsWith("--rules")) ? require : load)(`./${entry}.cjs`);
