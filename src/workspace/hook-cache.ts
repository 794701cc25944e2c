import { readdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { knownSecrets } from "../engine/known-secrets.js";
import { unlessNoMemory } from "../engine/open.js";
import { detectAll } from "../engine/run-rules.js";
import type { Repository } from "../git/repository.js";
import { findTreeAt } from "../git/trees.js";
import { unlessMissing } from "../util/errors.js";
import { withCache } from "./cache.js";
import { openTree } from "./open.js";
import { statePath } from "./store.js";
import { located } from "./workspace.js";

/** Without it, the first commit that adds or deletes a note, or has a finding, would read every file. */
export function warmHookCache(repository: Repository): void {
  const { dir } = repository;
  const head = findTreeAt(repository, "HEAD");
  const memory = head && unlessNoMemory(() => openTree(located(head, dir, repository)));
  if (memory) withCache(memory, { dir, repository, of: "index" }, () => [detectAll(memory, []), knownSecrets(memory)]);
}

export function removeHookCache(repository: Repository): void {
  const file = statePath("index", repository.dir, repository);
  rmSync(file, { force: true });
  if (unlessMissing(() => readdirSync(dirname(file)))?.length === 0) rmSync(dirname(file), { recursive: true });
}
