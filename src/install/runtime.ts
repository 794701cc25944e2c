import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { unique } from "../util/collections.js";
import { ensureFile } from "../util/files.js";
import { bundleFolder } from "../util/program.js";
import { shellWord } from "../util/shell.js";

/** Hooks run a copy of the bundles, so that they outlive the package, an npx cache and an upgrade. */
export function copyRuntime(into: string): boolean {
  const folder = bundleFolder();
  const copy = (name: string): boolean => ensureFile(join(into, name), readFileSync(join(folder, name), "utf8"));
  return readdirSync(folder)
    .filter((name) => name.endsWith(".cjs"))
    .map(copy)
    .includes(true);
}

/** Shell words for the Nodes to try: this one, the link to it that an upgrade keeps, and whatever is on PATH then. */
export function nodeCandidates(): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const onPath = folders.map((folder) => join(folder, "node")).find(existsSync);
  return unique([process.execPath, onPath ?? "node", "node"])
    .map(shellWord)
    .join(" ");
}

/** Neither is of use to us. Extra certificates alone more than double Node's start. */
export const QUIET_NODE = "NODE_OPTIONS= NODE_EXTRA_CA_CERTS=";
