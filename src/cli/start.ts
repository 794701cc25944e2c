// What the command and the hooks start. It runs the runtime beside it from V8's compiled code, which saves a hook a fifth of its time.
// Node has a compile cache of its own only from version 22.
import { accessSync, constants, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";
import { BUILD_ID } from "../version.js";

const GIT_HOOKS = ["pre-commit", "commit-msg", "pre-push", "relink"];

const command = process.argv[2] ?? "";
const stamp = Buffer.from(BUILD_ID);

/** V8 would crash on damaged code, so the file holds it twice. Comparing those costs less than loading a checksum. */
function readCache(file: string): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    const code = stored.subarray(stamp.length, (stamp.length + stored.length) / 2);
    const isIntact =
      stored.subarray(0, stamp.length).equals(stamp) && stored.subarray(stamp.length + code.length).equals(code);
    return isIntact ? code : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(file: string, script: Script): void {
  const temporary = `${file}.${process.pid}`;
  try {
    accessSync(__dirname, constants.W_OK);
    const code = script.createCachedData();
    writeFileSync(temporary, Buffer.concat([stamp, code, code]));
    renameSync(temporary, file);
  } catch {
    // Without a cache, it is only slower.
    if (existsSync(temporary)) rmSync(temporary);
  }
}

const scripts = new Map<string, Script>();
const modules = new Map<string, { exports: unknown }>();
let isCacheStale = false;

/** `require`, with a cache for each of our bundles. */
function load(name: string): unknown {
  // The other commands stay with Node, since cached code cannot `import()` a team's rules.
  if (!name.startsWith("./") || name === "./main.cjs") return require(name);
  if (modules.has(name)) return modules.get(name)?.exports;
  const filename = `${__dirname}${name.slice(1)}`;
  const cacheFile = `${filename}.${command}.code-cache`;
  const cachedData = readCache(cacheFile);
  const source = `(function (require, module, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  const module = { exports: {} };
  scripts.set(cacheFile, script);
  modules.set(name, module);
  isCacheStale ||= !cachedData || !!script.cachedDataRejected;
  script.runInThisContext()(load, module, __dirname);
  return module.exports;
}

// At exit, the code includes every function that this run needed. One that needed a new library took new paths too.
if ([...GIT_HOOKS, "remind", "guard", "check"].includes(command)) {
  process.once("exit", () => {
    if (isCacheStale) for (const [file, script] of scripts) writeCache(file, script);
  });
}
// Only a copy that `install` made takes the hooks' own commands.
load(GIT_HOOKS.includes(command) && process.argv[1]?.endsWith("start.cjs") ? "./hook.cjs" : "./runtime.cjs");
