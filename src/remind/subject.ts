import { SETTINGS_FILE } from "../config/settings.js";
import { changeTo, unlessNoMemory } from "../engine/open.js";
import type { LayoutName } from "../layouts/index.js";
import type { Change } from "../memory/change.js";
import type { Memory } from "../memory/memory.js";
import { headOf } from "../tree/capabilities.js";
import { EMPTY_TREE } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { openFolder } from "../workspace/open.js";
import type { LayoutChoice, Workspace } from "../workspace/workspace.js";
import type { Committing } from "./git-commands.js";
import { committingOf } from "./pending.js";

export interface SubjectOptions {
  layout?: LayoutChoice;
  /** The layout to go by if the folder no longer shows its own. */
  fallback?: LayoutName | undefined;
  caller?: string | undefined;
  journal?: boolean | undefined;
}

/** The memory that a call is about. */
export interface Subject {
  memory: Memory;
  /** Whether its layout is a guess. */
  isAssumed: boolean;
  keepsJournal: boolean;
  committing: Committing | undefined;
  /** The step from the last commit to the folder. */
  change(): Change;
}

/** A memory that is kept by commits goes by its committed settings, as the hook will. */
export function openSubject(workspace: Workspace, { journal = true, ...given }: SubjectOptions): Subject {
  const options = { ...given, isOwn: true };
  const head = headOf(workspace.tree());
  const base = head?.files.size ? head : undefined;
  const onDisk = once(() => unlessNoMemory(() => openFolder(workspace, options)));
  const asCommitted = base
    ? unlessNoMemory(() => openFolder(workspace, { ...options, base, settingsFrom: base }))
    : onDisk();
  const committing = asCommitted && committingOf(workspace, asCommitted);
  const shown = committing ? asCommitted : onDisk();
  const memory = shown ?? openEvenIfGone(workspace.dir, options).memory;
  // The wish for no journal does not wait for a commit.
  const hasNewSettings = committing?.files.some(({ path }) => path === SETTINGS_FILE);
  return {
    memory,
    isAssumed: !shown || memory.config.certainty === "assumed",
    keepsJournal: journal && !(hasNewSettings && onDisk()?.settings.journal === false),
    committing,
    change: once(() => changeTo(memory, head ?? EMPTY_TREE)),
  };
}
