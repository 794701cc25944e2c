// What hooks start. It runs the runtime beside it from V8's compiled code, which saves a hook a fifth of its time.
// Node has a compile cache of its own only from version 22.
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";
import { BUILD_ID } from "../version.js";

const filename = `${__dirname}/runtime.cjs`;
const command = process.argv[2] ?? "";
const cacheFile = `${__dirname}/${command}.code-cache`;
const stamp = Buffer.from(BUILD_ID);

/** V8 would crash on damaged code, so the file holds it twice. Comparing those costs less than loading a checksum. */
function readCache(): Buffer | undefined {
  try {
    const stored = readFileSync(cacheFile);
    const code = stored.subarray(stamp.length, (stamp.length + stored.length) / 2);
    const isIntact =
      stored.subarray(0, stamp.length).equals(stamp) && stored.subarray(stamp.length + code.length).equals(code);
    return isIntact ? code : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(code: Buffer): void {
  const temporary = `${cacheFile}.${process.pid}`;
  try {
    writeFileSync(temporary, Buffer.concat([stamp, code, code]));
    renameSync(temporary, cacheFile);
  } catch {
    // Without a cache, it is only slower.
    rmSync(temporary, { force: true });
  }
}

const cachedData = readCache();
const script = new Script(`(function (require, __dirname) {${readFileSync(filename, "utf8")}\n})`, {
  filename,
  cachedData,
});
// At exit, the code includes every function that this run needed.
const runsOften = ["pre-commit", "commit-msg", "pre-push", "remind", "guard"].includes(command);
if (runsOften && (!cachedData || script.cachedDataRejected))
  process.once("exit", () => writeCache(script.createCachedData()));
script.runInThisContext()(require, __dirname);
