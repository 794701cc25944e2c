import { git } from "./git.js";
import { memoryPathspec, type Repository } from "./repository.js";
import type { Status } from "./status.js";

export interface Unpushed {
  /** Of the commits that change the memory. */
  count: number;
  /** The arguments of `git` that push them. */
  push: string[];
}

/** The commits of this branch that no remote has. Nothing if there is none, or no remote. */
export function unpushedCommits(
  repository: Repository,
  { head, branch, upstream, ahead }: Status,
): Unpushed | undefined {
  if (!head || branch === "(detached)" || (upstream && ahead === 0)) return undefined;
  const remotes = upstream ? [] : git(repository, ["remote"]).toString().split("\n").filter(Boolean);
  const remote = remotes.includes("origin") ? "origin" : remotes[0];
  if (!upstream && !remote) return undefined;
  const range = [head, "--not", upstream ? "@{upstream}" : "--remotes"];
  const count = Number(git(repository, ["rev-list", "--count", ...range, ...memoryPathspec(repository)]));
  return count > 0 ? { count, push: remote ? ["push", "-u", remote, "HEAD"] : ["push"] } : undefined;
}
