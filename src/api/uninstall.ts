import { existsSync, rmSync } from "node:fs";
import { findRepository, type Repository, requireRepository } from "../git/repository.js";
import type { HarnessName } from "../harness/harnesses.js";
import { readSetupRecord } from "../harness/setup/record.js";
import { setupOf } from "../harness/status.js";
import { uninstallHook } from "../install/git-hook.js";
import { pinFile } from "../install/pin.js";
import { unique } from "../util/collections.js";
import { type SetupResult, said, together } from "./install.js";
import { requireHarness, targetsFor } from "./targets.js";

export interface UninstallOptions {
  harness?: HarnessName | undefined;
}

async function unhook(repository: Repository): Promise<SetupResult> {
  const removed = await uninstallHook(repository);
  return said(
    removed,
    `${removed ? "Removed the pre-commit hook of" : "There is no pre-commit hook of ours in"} ${repository.dir}`,
  );
}

/** Undoes `install`. */
export async function uninstall(dir?: string, options: UninstallOptions = {}): Promise<SetupResult> {
  if (!options.harness) return unhook(requireRepository(dir ?? ".", "the hook"));
  const harness = requireHarness(options.harness);
  const { named, dirs } = targetsFor(harness, dir);
  const all = unique([...dirs, ...(named ? [] : readSetupRecord(harness.name).memories)]);
  const { file, remove } = setupOf(harness);
  const removed = remove(named);
  const results = [
    said(
      removed,
      removed ? `Removed the reminder and the guard from ${file}` : `${harness.title} has no such reminder.`,
    ),
  ];
  for (const each of all) {
    rmSync(pinFile(each, undefined), { force: true });
    const repository = existsSync(each) && findRepository(each);
    if (repository && (named || !repository.prefix)) results.push(await unhook(repository));
  }
  return together(results);
}
