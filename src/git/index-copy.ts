// Git reads anew every file whose times its index cannot vouch for, as after a clone or a copy, until it may write the
// index. To lock the real one could fail the agent's commit, so git is given a copy to write.
import { existsSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../util/digest.js";
import { writeAtomically } from "../util/files.js";
import type { Repository } from "./repository.js";
import { readStatus, type Status } from "./status.js";

/** The index of some hundreds of files. To read fewer costs less than the copy. */
const MIN_BYTES = 50_000;

/** Writing an index would otherwise run a hook, and could add a file beside the real one. */
const QUIETLY = ["-c", "core.hooksPath=/dev/null", "-c", "core.splitIndex=false"];

function copyOfIndex({ gitDir }: Repository, folder: string): string | undefined {
  const index = join(gitDir, "index");
  const { size, mtimeMs } = statSync(index);
  if (size < MIN_BYTES) return undefined;
  const bytes = readFileSync(index);
  const copy = join(folder, digest(bytes));
  if (existsSync(copy)) return copy;
  rmSync(folder, { recursive: true, force: true });
  const fresh = `${copy}.new`;
  writeAtomically(fresh, bytes, { flush: false });
  // Git trusts only the files that are older than the index.
  const seconds = Math.floor(mtimeMs / 1000);
  utimesSync(fresh, seconds, seconds);
  renameSync(fresh, copy);
  return copy;
}

/** `readStatus`, for a caller that comes back on every turn. `folder` is for the copy alone. */
export function readStatusAgain(repository: Repository, folder: string): Status {
  try {
    const copy = repository.env.GIT_INDEX_FILE ? undefined : copyOfIndex(repository, folder);
    const env = { ...repository.env, GIT_INDEX_FILE: copy, GIT_OPTIONAL_LOCKS: "1" };
    const status = copy && readStatus({ ...repository, env }, QUIETLY);
    // Git takes a missing index for an empty one.
    if (status && existsSync(copy)) return status;
  } catch {
    // No index yet, a damaged copy, or a disk that cannot be written.
  }
  return readStatus(repository);
}
