// Each harness runs its own copy of the program, which outlives the package, an npx cache and an upgrade.

import { accessSync, constants, existsSync, rmSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { copyRuntime, nodeCandidates, nodes, QUIET_NODE, runtimeIn } from "../../install/runtime.js";
import { orNothing } from "../../util/errors.js";
import { ensureFile, removeFile } from "../../util/files.js";
import { dataHome } from "../../util/homes.js";
import { START } from "../../util/program.js";
import type { Command } from "../../util/shell.js";
import { isWindows } from "../../util/system.js";
import { broken, type Liveness } from "../harness.js";

export type Verb = "remind" | "guard";

/** The guard's own entry is small, since most writes are outside any memory. */
const ENTRIES = { remind: START, guard: "guard.cjs" };

export const copyFolder = (harness: string): string => join(dataHome(), harness);

const launcherOf = (harness: string): string => join(copyFolder(harness), "memfs-doctor");

export const emptyPartsFile = (harness: string): string => `${launcherOf(harness)}.empty-parts`;

/** Its path never changes, so Codex's trust in an entry outlives upgrades of Node and of us. */
const launcherScript = (harness: string): string => `#!/bin/sh
# Written by \`memfs-doctor install --harness ${harness}\`.
case $1 in guard) entry=${ENTRIES.guard} ;; *) entry=${ENTRIES.remind} ;; esac
for node in ${nodeCandidates()}; do
  command -v "$node" >/dev/null && ${QUIET_NODE} exec "$node" "\${0%/*}/$entry" "$@"
done
[ -e "$0.told" ] || { : >"$0.told"; echo '{"systemMessage":"memfs-doctor finds no Node, so the memory is not protected. Run: memfs-doctor install --harness ${harness}"}'; }
`;

/** What starts the copy. Windows runs no script without a shell's own quoting, so there it is Node itself. */
export const programFor = (harness: string, verb: Verb, node = nodes()[0] as string): Command =>
  isWindows ? [node, join(copyFolder(harness), ENTRIES[verb])] : [launcherOf(harness)];

export function installCopy(harness: string): boolean {
  removeFile(`${launcherOf(harness)}.told`);
  const copied = copyRuntime(copyFolder(harness));
  return (!isWindows && ensureFile(launcherOf(harness), launcherScript(harness), 0o755)) || copied;
}

export const removeCopy = (harness: string): void => rmSync(copyFolder(harness), { recursive: true, force: true });

export const hasCopy = (harness: string): boolean => existsSync(copyFolder(harness));

export const isRunnable = (program: string): boolean =>
  isAbsolute(program) && orNothing(() => accessSync(program, constants.X_OK) ?? true) === true;

/** Why this program of the copy would not run as ours does. */
export function copyFault(harness: string, program: string | undefined): Liveness | undefined {
  const state = runtimeIn(copyFolder(harness));
  if (state === "other") return { live: false, reason: "outdated", note: "it runs another version of memfs-doctor" };
  if (state !== "current") return broken(`its copy of memfs-doctor is ${state}`);
  return program && !isRunnable(program) ? broken(`${program} cannot be run`) : undefined;
}
