// What `install` does once, so that no hook has to.

import { knownSecrets } from "../engine/known-secrets.js";
import { unlessNoMemory } from "../engine/open.js";
import { checkWhole } from "../engine/result.js";
import { detectAll } from "../engine/run-rules.js";
import { tryGit } from "../git/git.js";
import type { Repository } from "../git/repository.js";
import { findTreeAt } from "../git/trees.js";
import { type JournalOptions, record } from "../journal/record.js";
import type { Memory } from "../memory/memory.js";
import { withIndex } from "./indexed.js";
import { openTree, withFolderIndex } from "./open.js";
import { located, type Workspace } from "./workspace.js";

/** Without it, the first commit that adds or deletes a note, or has a finding, would read every file. */
export function warmHookIndex(repository: Repository): void {
  const { dir } = repository;
  const head = findTreeAt(repository, "HEAD");
  const memory = head && unlessNoMemory(() => openTree(located(head, dir, repository)));
  if (memory) withIndex(memory, { dir, repository, of: "index" }, () => [detectAll(memory, []), knownSecrets(memory)]);
}

/** The same for the reminder and the guard, with the journal's first version. Gives the reason if that cannot be kept. */
export function warmFolderIndex(workspace: Workspace, memory: Memory, options: JournalOptions): string | undefined {
  const failure = withFolderIndex(workspace, memory, () => {
    const { failure } = record(memory, {}, options);
    checkWhole(memory);
    return failure;
  });
  // After a clone or a copy, git reads every file at each status until it may note their times, which no hook lets it.
  if (workspace.git) tryGit(workspace.git.repository, ["update-index", "-q", "--refresh"]);
  return failure;
}
