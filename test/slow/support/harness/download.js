// The pinned harnesses are installed once, into the system's temporary folder.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HARNESSES } from "./harnesses.js";

const CACHE = join(tmpdir(), "memfs-doctor-harness");
const LOUD = { stdio: ["ignore", 2, 2] };

/** Installs beside the final folder and renames, so that another run never sees half of it. */
export function executableOf(name) {
  const { package: packageName, version, installScripts = false } = HARNESSES[name];
  const dir = join(CACHE, `${name}-${version}`);
  if (!existsSync(dir)) {
    mkdirSync(CACHE, { recursive: true });
    const staging = mkdtempSync(`${dir}.`);
    try {
      const flags = ["--no-audit", "--no-fund", "--loglevel=error", `--ignore-scripts=${!installScripts}`];
      execFileSync("npm", ["install", "--prefix", staging, ...flags, `${packageName}@${version}`], LOUD);
      renameSync(staging, dir);
    } catch (error) {
      if (!existsSync(dir)) throw error;
    } finally {
      rmSync(staging, { recursive: true, force: true });
    }
  }
  return join(dir, "node_modules/.bin", name);
}

/** This Node if it is new enough for the harness, otherwise one from conda-forge. */
export function nodeFor(name) {
  const { node: least = "0" } = HARNESSES[name];
  if (process.versions.node.localeCompare(least, "en", { numeric: true }) >= 0) return process.execPath;
  const major = Number.parseInt(least, 10);
  const prefix = join(CACHE, `node-${major}`);
  const node = join(prefix, "bin/node");
  if (!existsSync(node))
    spawnSync(
      "micromamba",
      ["create", "-yq", "-p", prefix, "-c", "conda-forge", `nodejs>=${least},<${major + 1}`],
      LOUD,
    );
  if (!existsSync(node))
    throw new Error(`${name} needs Node ${least}: run the tests with it, or put micromamba on PATH`);
  return node;
}
