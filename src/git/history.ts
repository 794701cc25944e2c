import type { Entry } from "../tree/tree.js";
import { gitFields } from "./git.js";
import { rawChanges } from "./raw-diff.js";
import { memoryPathspec, type Repository } from "./repository.js";

export interface PastChange {
  commit: string;
  path: string;
  /** Absent for a deletion. */
  entry: Entry | undefined;
  /** Set for a rename. */
  from: string | undefined;
}

/** A selection that leaves out no version of any file, even one that only a merge made. Oldest first. */
export const EVERY_VERSION = ["--no-renames", "-c", "--full-history", "--topo-order", "--reverse"];

/** The changes to the memory's files in the commits that `selection` names to `git log`. */
export function changesIn(repository: Repository, selection: readonly string[]): PastChange[] {
  // Each of these overrides a setting that would hide a change or alter the format.
  const format = [
    "--raw",
    "-z",
    "--no-abbrev",
    "--format=%H",
    "--root",
    "--no-show-signature",
    "--no-relative",
    "--no-color",
  ];
  const log = gitFields(repository, [
    "-c",
    "log.follow=false",
    "log",
    ...format,
    ...selection,
    ...memoryPathspec(repository),
  ]);
  const local = (path: string): string => path.slice(repository.prefix.length);
  return Array.from(rawChanges(log), ({ commit, path, entry, from }) => ({
    commit,
    path: local(path),
    entry,
    from: from && local(from),
  }));
}
