// Where a memory's index and state are kept, and a job that runs with the index open.

import { readdirSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { knownSecrets, secretsVersion } from "../engine/known-secrets.js";
import type { Repository } from "../git/repository.js";
import { indexOf, useIndex } from "../index/memory-index.js";
import { Tables } from "../index/tables.js";
import type { Memory } from "../memory/memory.js";
import { unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { orNothing } from "../util/errors.js";
import { removeFile } from "../util/files.js";
import { stateHome } from "../util/homes.js";
import { looseName } from "../util/paths.js";
import { elapsed } from "../util/system.js";

/** Apart from the installed hook, so that deleting it is harmless. */
export function statePath(name: string, dir: string, repository: Repository | undefined): string {
  if (repository) return join(repository.gitDir, "memfs-doctor-cache", `${digest(repository.prefix)}-${name}`);
  return join(stateHome(), `${digest(dir)}-${name}`);
}

/** Deletes the state whose names start so. By default all of it, since it can quote the notes. */
export function removeState(dir: string, repository: Repository | undefined, name = "", except?: RegExp): void {
  for (const prefix of unique([repository, undefined]).map((each) => statePath(name, dir, each))) {
    const folder = dirname(prefix);
    const names = orNothing(() => readdirSync(folder)) ?? [];
    const own = names.filter((each) => each.startsWith(basename(prefix)) && !except?.test(each));
    for (const each of own) rmSync(join(folder, each), { recursive: true, force: true });
    if (own.length > 0 && own.length === names.length) orNothing(() => rmdirSync(folder));
  }
}

export interface IndexPlace {
  dir: string;
  repository?: Repository | undefined;
  /** Files on disk and git's objects have different stamps, so each have an index of their own. */
  of: "work-tree" | "index";
}

/** Runs a job that may open the stored tables. If they turn out to be damaged, it is run again. */
export function withTables<T>(
  { dir, repository, of }: IndexPlace,
  job: (open: () => Tables) => T,
  beforeSaving?: (tables: Tables) => boolean,
): T {
  const path = statePath(of, dir, repository);
  for (let round = 0; ; round++) {
    let tables: Tables | undefined;
    const open = (): Tables => {
      // The first time, another process may merely have replaced them meanwhile.
      if (round === 2) orNothing(() => removeFile(path));
      tables ??= round < 2 ? Tables.load(path) : new Tables();
      return tables;
    };
    try {
      const result = job(open);
      if (tables?.isDamaged) continue;
      const isChanged = round === 0 && tables?.all().some(([, table]) => table.isChanged);
      if (isChanged) orNothing(() => tables?.save(path, beforeSaving?.(tables)));
      if (tables?.isDamaged) orNothing(() => removeFile(path));
      return result;
    } catch (error) {
      if (!tables?.isDamaged) throw error;
    }
  }
}

/** Keeps every secret out of the index, in any of the spellings that a link can give it. Says whether they have changed. */
function withholdSecrets(memory: Memory, tables: Tables): boolean {
  const index = indexOf(memory);
  // Until every file has been searched for secrets, nothing is stored but paths.
  if (index.isBehind && !index.until(elapsed() + 100, () => secretsVersion(memory))) return false;
  const version = secretsVersion(memory);
  const isNew = version !== tables.get("meta").get("secrets");
  if (isNew) tables.get("meta").set("secrets", version);
  const loose = knownSecrets(memory).respelled((value) => looseName(JSON.stringify(value).slice(1, -1)));
  if (!loose.isEmpty) index.withhold((row) => loose.spansIn(looseName(JSON.stringify(row))).length > 0, isNew);
  return isNew;
}

/** Runs a job on a memory with what earlier runs found out. The index is opened only if the job has use for it. */
export const withIndex = <T>(memory: Memory, place: IndexPlace, job: () => T): T =>
  withTables(
    place,
    (open) => {
      useIndex(memory, open);
      return job();
    },
    (tables) => withholdSecrets(memory, tables),
  );
