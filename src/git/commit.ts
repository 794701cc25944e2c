import { statOf } from "../tree/disk.js";
import { DoctorError } from "../util/errors.js";
import { encodeName } from "../util/names.js";
import { pathspec } from "../util/shell.js";
import { git, gitFailure, gitFields, tryGit, withoutRepository } from "./git.js";
import { findCommit, type Repository } from "./repository.js";
import { pathsOf, type Uncommitted } from "./status.js";

/**
 * What `git add` and then `git commit -- PATH` must each be given to commit these paths and no others. `add` rejects a
 * deletion that is already staged, and `commit` a file that was staged and then deleted.
 */
export function commitSteps(files: readonly Uncommitted[]): { add: string[]; commit: string[] } {
  const paths = (test: (code: string) => boolean): string[] => pathsOf(files.filter(({ code }) => test(code)));
  return {
    add: paths((code) => code === "??" || !code.includes(".")),
    commit: paths((code) => code !== "AD"),
  };
}

/**
 * The files that `git commit -- PATH` can commit. It takes a path from the disk, so it cannot delete one that something
 * else now stands at: a file that was untracked and ignored, or a folder of the same name.
 */
export function committableByPath(dir: string, files: readonly Uncommitted[]): Uncommitted[] {
  const untracked = new Set(files.filter(({ code }) => code === "??").map(({ path }) => path));
  const shadowed = files.filter(({ path, mode }) => !mode && !untracked.has(path) && statOf(dir, path));
  return files.filter(({ path }) => !shadowed.some((other) => `${path}/`.startsWith(`${other.path}/`)));
}

export const FROM_LIST = ["--pathspec-file-nul", "--pathspec-from-file"] as const;

export const pathspecList = (paths: readonly string[]): Buffer =>
  Buffer.concat(paths.map((path) => encodeName(`${pathspec(path)}\0`)));

/**
 * Commits some of the memory's paths through the repository's hooks, and gives those that git then has. Whatever else is
 * staged stays staged. If no commit is made, the index is left as it was.
 */
export function commitFiles(repository: Repository, files: readonly Uncommitted[], message: string): string[] {
  // The person's own hooks run, so they get the person's own environment; but never their approval.
  const { MEMFS_DOCTOR_APPROVE, LETTA_MEMORY_CONSTRAINTS_UPDATE, ...env } = withoutRepository(process.env);
  const context = { cwd: repository.dir, env };
  const hasIdentity = tryGit(context, ["var", "GIT_COMMITTER_IDENT"]).status === 0;
  const identity = hasIdentity ? [] : ["-c", "user.name=memfs-doctor", "-c", "user.email=memfs-doctor@localhost"];
  const on = (paths: readonly string[], args: string[]): Parameters<typeof git> => [
    context,
    [...args, ...FROM_LIST, "-"],
    { input: pathspecList(paths) },
  ];

  const before = findCommit(repository, "HEAD");
  const untracked = pathsOf(files.filter(({ code }) => code === "??"));
  if (untracked.length > 0) git(...on(untracked, ["add", "--intent-to-add"]));
  const result = tryGit(...on(pathsOf(files), [...identity, "commit", "--quiet", "-m", message]));
  const after = findCommit(repository, "HEAD");
  if (result.status === 0 && after && after !== before) {
    const made = gitFields(context, [
      "diff-tree",
      "-r",
      "-z",
      "--root",
      "--relative",
      "--name-only",
      "--no-commit-id",
      after,
    ]);
    const committed = new Set(made);
    return pathsOf(files).filter((path) => committed.has(path));
  }
  if (untracked.length > 0) tryGit(...on(untracked, ["rm", "--cached", "--quiet"]));
  throw result.status === 0 ? new DoctorError("git commit left no commit") : gitFailure(["commit"], result);
}

export function initRepository(dir: string): void {
  git({ cwd: dir, env: withoutRepository(process.env) }, ["init", "--quiet", "--initial-branch=main"]);
}
