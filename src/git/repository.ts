import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { DoctorError } from "../util/errors.js";
import { listIfPresent, readIfPresent } from "../util/files.js";
import { type Command, pathspec } from "../util/shell.js";
import { shown } from "../util/text.js";
import {
  type GitContext,
  GitMissing,
  gitAnswer,
  gitFailure,
  readingEnvironment,
  tryGit,
  withoutRepository,
} from "./git.js";

/** The repository around a memory. Git runs at its top, since the memory's folder need not exist in every commit. */
export interface Repository extends GitContext {
  /** The memory's folder. */
  dir: string;
  /** The way from the top to the memory: "" or "a/b/". */
  prefix: string;
  gitDir: string;
  /** The git directory that linked worktrees share. */
  commonDir: string;
  bare: boolean;
}

/** Arguments that limit a git command to the memory. */
export const memoryPathspec = ({ prefix }: Repository): string[] => (prefix ? ["--", pathspec(prefix)] : ["--"]);

export function requireFolder(dir: string): string {
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) throw new DoctorError(`${shown(dir)} ${stats ? "is not a folder" : "does not exist"}`);
  return realpathSync.native(dir);
}

function nearestWith(name: string, dir: string): string | undefined {
  if (existsSync(join(dir, name))) return dir;
  return dirname(dir) === dir ? undefined : nearestWith(name, dirname(dir));
}

function askGit(context: GitContext): string[] | undefined {
  // Most memories have no repository, work tree or bare, and starting git would be most of a quiet turn.
  if (!nearestWith(".git", context.cwd) && !nearestWith("HEAD", context.cwd)) return undefined;
  const options = ["--absolute-git-dir", "--git-common-dir", "--is-inside-work-tree", "--show-cdup"];
  const args = ["rev-parse", ...options];
  try {
    const result = tryGit(context, args);
    if (result.status === 0) return result.stdout.toString().split("\n");
    if (result.stderr.includes("not a git repository (or any")) return undefined;
    throw gitFailure(args, result);
  } catch (error) {
    if (error instanceof GitMissing && !nearestWith(".git", context.cwd)) return undefined;
    throw error;
  }
}

/** On macOS, git gives composed names for those that the disk holds decomposed. */
function asGitSpells(context: GitContext, path: string): string {
  if (process.platform !== "darwin" || path === path.normalize()) return path;
  return gitAnswer(context, ["config", "--type=bool", "core.precomposeUnicode"]) === "true" ? path.normalize() : path;
}

/** The repository that holds `folder`, if there is one and it does not ignore the folder. */
export function findRepository(folder: string, { evenIfIgnored = false } = {}): Repository | undefined {
  const existing = nearestWith(".", resolve(folder)) ?? resolve(folder);
  const start = requireFolder(existing);
  const dir = join(start, relative(existing, resolve(folder)));

  const env = withoutRepository(readingEnvironment());
  const { GIT_INDEX_FILE } = process.env;
  const [gitDir, commonDir, inWorkTree, wayUp = ""] = askGit({ cwd: start, env }) ?? [];
  if (!gitDir || !commonDir) return undefined;
  if (GIT_INDEX_FILE) {
    const index = resolve(GIT_INDEX_FILE);
    if (relative(dirname(index), gitDir) === "" || !existsSync(join(dirname(index), "HEAD")))
      env.GIT_INDEX_FILE = index;
  }

  const bare = inWorkTree !== "true";
  const cwd = bare ? resolve(gitDir) : resolve(start, wayUp);
  const prefix = cwd === dir ? "" : asGitSpells({ cwd, env }, `${relative(cwd, dir).replaceAll(sep, "/")}/`);
  const repository = { cwd, env, dir, prefix, gitDir: resolve(gitDir), commonDir: resolve(start, commonDir), bare };
  const ignored =
    prefix && !bare && !evenIfIgnored && gitAnswer(repository, ["check-ignore", "--", `./${prefix.slice(0, -1)}`]);
  return ignored ? undefined : repository;
}

export function requireRepository(dir: string, neededBy: string): Repository {
  const repository = findRepository(dir);
  if (!repository) throw new DoctorError(`${neededBy} needs a git repository, and ${shown(dir)} is not tracked in one`);
  return repository;
}

export const findCommit = (repository: Repository, revision: string): string | undefined =>
  gitAnswer(repository, ["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`]);

/** The commits at which a shallow clone's history is cut off. A fetch can change them, and leave HEAD as it is. */
export const shallowCommits = ({ commonDir }: Repository): string => readIfPresent(join(commonDir, "shallow")) ?? "";

export const isShallow = (repository: Repository): boolean => shallowCommits(repository) !== "";

export const DEEPEN = ": this is a shallow clone. Run git fetch --unshallow (in GitHub Actions, set fetch-depth: 0)";

export function requireCommit(repository: Repository, revision: string, advice = ""): string {
  const commit = findCommit(repository, revision);
  if (commit) return commit;
  throw new DoctorError(
    `${shown(revision)} is not a commit in this repository${isShallow(repository) ? DEEPEN : advice}`,
  );
}

export const mergeBase = (repository: Repository, a: string, b: string): string | undefined =>
  gitAnswer(repository, ["merge-base", a, b]);

/** Whether git would have to fetch some old file from a remote. */
export function isPartialClone(repository: Repository): boolean {
  const packs = listIfPresent(join(repository.commonDir, "objects/pack"));
  if (!packs.some((name) => name.endsWith(".promisor"))) return false;
  if (!gitAnswer(repository, ["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"]))
    return false;
  const objects = ["rev-list", "--objects", "--quiet", "--missing=print", "HEAD"];
  return !!gitAnswer(repository, objects);
}

/** A repository whose places are known, so that git need not be asked. `cwd` is the top of its work tree. */
export function knownRepository(cwd: string, prefix: string, commonDir: string, gitDir = commonDir): Repository {
  return { cwd, env: readingEnvironment(), dir: resolve(cwd, prefix), prefix, gitDir, commonDir, bare: false };
}

/** A git command for the agent or the person to run, from any folder. */
export const gitIn = ({ dir }: Repository, ...args: string[]): Command => ["git", "-C", dir, ...args];
