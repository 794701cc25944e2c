import { existsSync, realpathSync } from "node:fs";
import type { Result } from "../engine/result.js";
import { checkWhole } from "../engine/result.js";
import { pathsOf, unfinishedOperation } from "../git/status.js";
import { HARNESS_NAMES, type HarnessName } from "../harness/harnesses.js";
import { claudeMemories, lettaMemories } from "../harness/homes.js";
import { reminderSetup } from "../harness/reminder.js";
import { hookStatus, type Liveness } from "../install/hook-status.js";
import type { LayoutName } from "../layouts/index.js";
import { type Core, coreOf } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import { openFolder, withFolderCache } from "../workspace/open.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";

export interface Health {
  workspace: Workspace;
  memory: Memory;
  result: Result;
  core: Core;
  uncommitted: string[];
  operation: string | undefined;
  /** Absent without a repository. */
  hook: Liveness | undefined;
  reminders: (Liveness & { harness: HarnessName })[];
  /** The harness that keeps its memory in this folder. */
  owner: HarnessName | undefined;
}

export const memoriesOnThisMachine = (): string[] => [...lettaMemories(), ...claudeMemories()];

function ownerOf(dir: string): HarnessName | undefined {
  const isHere = (each: string): boolean => existsSync(each) && realpathSync(each) === dir;
  if (lettaMemories().some(isHere)) return "letta";
  if (claudeMemories().some(isHere)) return "claude";
  return /\/\.gemini\/tmp\/[^/]+\/memory$/.test(dir) ? "gemini" : undefined;
}

export function healthOf(folder: string, layout?: LayoutName): Health {
  const workspace = openWorkspace(folder);
  const { dir, git } = workspace;
  const memory = openFolder(workspace, { layout });
  const owner = ownerOf(dir);
  return {
    workspace,
    memory,
    result: withFolderCache(workspace, memory, () => checkWhole(memory)),
    core: coreOf(memory),
    uncommitted: pathsOf(git?.status.uncommitted),
    operation: git && unfinishedOperation(git.repository),
    hook: git && hookStatus(git.repository),
    reminders: HARNESS_NAMES.flatMap((harness) => {
      const status = reminderSetup(harness).status(dir, harness === owner);
      return status ? { ...status, harness } : [];
    }),
    owner,
  };
}
