import { tryGit } from "./git.js";
import type { Repository } from "./repository.js";

/** For a file with an unresolved conflict, the text that both sides started from. */
export function mergeBaseOf(repository: Repository, path: string): string | undefined {
  const { status, stdout } = tryGit(repository, ["cat-file", "blob", `:1:${repository.prefix}${path}`]);
  return status === 0 ? stdout.toString() : undefined;
}
