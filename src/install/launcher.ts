import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { HarnessName } from "../harness/harnesses.js";
import { ensureFile } from "../util/files.js";
import { hasRuntime, START } from "./hook-paths.js";
import type { Liveness } from "./hook-status.js";
import { copyRuntime, nodeCandidates, QUIET_NODE } from "./runtime.js";

// A harness calls this script. Its path never changes, so Codex's trust in the entry outlives upgrades of Node and of us.

const folder = (harness: HarnessName): string =>
  join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "memfs-doctor", harness);

export const launcherPath = (harness: HarnessName): string => join(folder(harness), "memfs-doctor");

export const hasLauncher = (harness: HarnessName): boolean =>
  existsSync(launcherPath(harness)) && hasRuntime(folder(harness));

export function installLauncher(harness: HarnessName): boolean {
  const script = `#!/bin/sh
# Written by \`memfs-doctor install --harness ${harness}\`.
for node in ${nodeCandidates()}; do
  command -v "$node" >/dev/null && ${QUIET_NODE} exec "$node" "\${0%/*}/${START}" "$@"
done
`;
  return [copyRuntime(folder(harness)), ensureFile(launcherPath(harness), script, 0o755)].includes(true);
}

export const removeLauncher = (harness: HarnessName): void => rmSync(folder(harness), { recursive: true, force: true });

/** Whether an entry that calls the launcher is live, given what else stands in its way. */
export function launcherStatus(harness: HarnessName, obstacle: string | undefined): Liveness {
  const note = obstacle ?? (hasLauncher(harness) ? undefined : "its launcher is missing");
  return { live: !note, note };
}
