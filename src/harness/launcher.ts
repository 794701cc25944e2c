import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hasRuntime } from "../install/hook-paths.js";
import type { Liveness } from "../install/hook-status.js";
import { copyRuntime, nodeCandidates, QUIET_NODE } from "../install/runtime.js";
import { ensureFile } from "../util/files.js";
import { dataHome } from "../util/homes.js";
import { START } from "../util/program.js";
import type { HarnessName } from "./harnesses.js";

// A harness calls this script. Its path never changes, so Codex's trust in the entry outlives upgrades of Node and of us.

const folder = (harness: HarnessName): string => join(dataHome(), harness);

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
