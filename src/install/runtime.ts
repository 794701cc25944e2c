import { existsSync, readFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unique } from "../util/collections.js";
import { ensureFile } from "../util/files.js";
import { shellWord } from "../util/shell.js";
import { RUNTIME } from "./hook-paths.js";

/** Hooks run a copy of the bundle, so that they outlive the package, an npx cache and an upgrade. */
export function copyRuntime(into: string): boolean {
  return ensureFile(join(into, RUNTIME), readFileSync(fileURLToPath(new URL(RUNTIME, import.meta.url)), "utf8"));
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
