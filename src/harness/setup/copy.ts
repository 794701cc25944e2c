// Each harness runs its own copy of the program, which outlives the package, an npx cache and an upgrade.

import { accessSync, constants, existsSync, rmSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import {
  broken,
  copyRuntime,
  type Liveness,
  nodeCandidates,
  nodes,
  QUIET_NODE,
  runtimeIn,
} from "../../install/runtime.js";
import { orNothing } from "../../util/errors.js";
import { ensureFile, removeFile } from "../../util/files.js";
import { dataHome } from "../../util/homes.js";
import { START } from "../../util/program.js";
import type { Command } from "../../util/shell.js";
import { isWindows } from "../../util/system.js";
import type { Harness } from "../harness.js";

export type Verb = "remind" | "guard";

/** The guard's own entry is small, since most writes are outside any memory. */
const ENTRIES = { remind: START, guard: "guard.cjs" };

export const folderOfCopy = (harness: string): string => join(dataHome(), harness);

const launcherOf = (harness: string): string => join(folderOfCopy(harness), "memfs-doctor");

export const emptyPartsFile = (harness: string): string => `${launcherOf(harness)}.empty-parts`;

/** A command that has none of these puts nothing into a file, as far as we can see. JSON may escape the `>`. */
const WRITING = ["'>'", "u003e", "tee", "apply_patch", "commit"].map((part) => `*${part}*`).join("|");

/** Its path never changes, so Codex's trust in an entry outlives upgrades of Node and of us. */
function launcherScript({ name, hooks: { shellTools, setup } }: Harness): string {
  const idle = setup.kind === "commands" ? setup.idleEnding : undefined;
  const notice = `memfs-doctor finds no Node, so the memory is not protected. Run: memfs-doctor install --harness ${name}`;
  return `#!/bin/sh
# Written by \`memfs-doctor install --harness ${name}\`.
case $1 in guard) entry=${ENTRIES.guard} ;; *) entry=${ENTRIES.remind} ;; esac
run() {
  for node in ${nodeCandidates()}; do
    command -v "$node" >/dev/null && ${QUIET_NODE} exec "$node" "\${0%/*}/$entry" "$@"
  done
  [ -e "$0.told" ] || { : >"$0.told"; echo '{"systemMessage":"${notice}"}'; }
  exit
}
${idle ? "" : '[ "$1" = guard ] || run "$@"\n'}# Most events need no answer, and Node takes long to start.
event=$(command -p cat)
case $event in
  *'"tool_name":"${shellTools[0]}"'*) case $event in ${WRITING}) ;; *) exit ;; esac ;;${idle ? `\n  *'${idle}') exit ;;` : ""}
esac
printf %s "$event" | run "$@"
`;
}

/** What starts the copy. Windows runs no script without a shell's own quoting, so there it is Node itself. */
export const programFor = (harness: string, verb: Verb, node = nodes()[0] as string): Command =>
  isWindows ? [node, join(folderOfCopy(harness), ENTRIES[verb])] : [launcherOf(harness)];

export function installCopy(harness: Harness): boolean {
  const launcher = launcherOf(harness.name);
  removeFile(`${launcher}.told`);
  const copied = copyRuntime(folderOfCopy(harness.name));
  return (!isWindows && ensureFile(launcher, launcherScript(harness), 0o755)) || copied;
}

export const removeCopy = (harness: string): void => rmSync(folderOfCopy(harness), { recursive: true, force: true });

export const hasCopy = (harness: string): boolean => existsSync(folderOfCopy(harness));

export const isRunnable = (program: string): boolean =>
  isAbsolute(program) && orNothing(() => accessSync(program, constants.X_OK) ?? true) === true;

/** Why the copy would not run as our program does. It reads all of both. */
export function copyFault(harness: string): Liveness | undefined {
  const state = runtimeIn(folderOfCopy(harness));
  if (state === "other") return { live: false, reason: "outdated", note: "it runs another version of memfs-doctor" };
  return state === "current" ? undefined : broken(`its copy of memfs-doctor is ${state}`);
}
