// Hooks run a copy of the program, so that they outlive the package, an npx cache and an upgrade.

import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { unique } from "../util/collections.js";
import { unlessMissing } from "../util/errors.js";
import { ensureFile, readIfPresent } from "../util/files.js";
import { bundleFolder, START } from "../util/program.js";
import { shellWord } from "../util/shell.js";
import { findOnPath, isWindows } from "../util/system.js";
import { gitPath } from "./hook-paths.js";

const isBundle = (name: string): boolean => name.endsWith(".cjs");

/** The start file holds the build's id. It comes last, so that a copy that was cut short does not look whole. */
const bundles = (): string[] => [
  ...readdirSync(bundleFolder()).filter((name) => isBundle(name) && name !== START),
  START,
];

const original = (name: string): string => readIfPresent(join(bundleFolder(), name)) ?? "";

/** Says whether that changed anything. */
export function copyRuntime(into: string): boolean {
  const names = bundles();
  const changed = names.map((name) => ensureFile(join(into, name), original(name))).includes(true);
  const isStale = (name: string): boolean =>
    isBundle(name) ? !names.includes(name) : changed && name.endsWith(".code-cache");
  for (const name of readdirSync(into).filter(isStale)) rmSync(join(into, name), { force: true });
  return changed;
}

/** How the copy in a folder compares with the running program. `other` is a copy of another build. */
export function runtimeIn(folder: string): "missing" | "damaged" | "other" | "current" {
  const copyOf = (name: string): string | undefined => readIfPresent(join(folder, name));
  if (copyOf(START) === undefined) return "missing";
  if (!copyOf(START) || !statSync(join(folder, "main.cjs"), { throwIfNoEntry: false })?.size) return "damaged";
  if (copyOf(START) !== original(START)) return "other";
  // As bytes, since decoding them takes ten times as long.
  const isCopied = (name: string): boolean =>
    !!unlessMissing(() => readFileSync(join(folder, name)).equals(readFileSync(join(bundleFolder(), name))));
  return bundles().every(isCopied) ? "current" : "damaged";
}

/** Whether something that was installed would really run. */
export interface Liveness {
  live: boolean;
  /** `install` cures the first three. For the others, `note` says what to do. */
  reason?: "not-installed" | "outdated" | "broken" | "untrusted" | "disabled" | undefined;
  note?: string | undefined;
}

export const broken = (note: string): Liveness => ({ live: false, reason: "broken", note });

const NODE = isWindows ? "node.exe" : "node";

/** The Nodes to try: this one, the link to it that an upgrade keeps, and whatever is on PATH then. */
export const nodes = (): string[] => unique([process.execPath, findOnPath(NODE) ?? NODE, NODE]);

/** Whether one of those is still there. */
export const hasNode = (candidates: readonly string[]): boolean =>
  candidates.some((node) => (isAbsolute(node) ? existsSync(node) : findOnPath(NODE)));

/** A path for `sh`, which under Git for Windows runs a program only if its path has forward slashes. */
export const shellPath = (path: string): string => shellWord(gitPath(path));

export const nodeCandidates = (): string => nodes().map(shellPath).join(" ");

/** Neither is of use to us. Extra certificates alone more than double Node's start. */
export const QUIET_NODE = "NODE_OPTIONS= NODE_EXTRA_CA_CERTS=";
