import { isUtf8 } from "node:buffer";
import type { SpawnSyncReturns } from "node:child_process";
import { sep } from "node:path";
import { once } from "../util/collections.js";
import { debug } from "../util/debug.js";
import { codeOf, DoctorError } from "../util/errors.js";
import { childProcess } from "../util/lazy.js";
import { decodeName } from "../util/names.js";
import { findOnPath } from "../util/system.js";

/** Where, and with what environment, git is started. */
export interface GitContext {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

interface RunOptions {
  input?: string | Buffer;
  /** Git is stopped when its output passes this size. */
  maxBuffer?: number;
}

export class GitMissing extends DoctorError {}

/** A file system monitor is a program that the repository's own config names. */
const PINNED = ["-c", "core.fsmonitor=false", "--no-replace-objects"];

const WITHOUT = ["GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"];

/** An environment in which git takes no lock to read, and answers in English. */
export function readingEnvironment(): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
  for (const name of WITHOUT) delete env[name];
  return env;
}

const MISSING = "git is not installed, or is not on PATH";

/** Given a bare name, Windows would first try a `git.exe` in the folder where git is to run: in the memory. */
export const gitProgram = once((): string => {
  const program = sep === "/" ? "git" : findOnPath("git.exe");
  if (!program) throw new GitMissing(MISSING);
  return program;
});

export function tryGit(
  { cwd, env }: GitContext,
  args: readonly string[],
  { input, maxBuffer = Number.POSITIVE_INFINITY }: RunOptions = {},
): SpawnSyncReturns<Buffer> {
  debug(() => `ran git ${args.find((each) => /^[a-z-]+$/.test(each) && !each.startsWith("-"))}`);
  const result = childProcess().spawnSync(gitProgram(), [...PINNED, ...args], {
    cwd,
    env,
    input,
    maxBuffer,
    windowsHide: true,
  });
  if (codeOf(result.error) === "ENOENT") throw new GitMissing(MISSING);
  if (result.error && !result.stdout) throw result.error;
  return result;
}

export function gitFailure(args: readonly string[], { stderr }: SpawnSyncReturns<Buffer>): DoctorError {
  const lines = stderr.toString().trim().split("\n");
  return new DoctorError(
    `git ${args[0]} failed: ${lines.find((line) => /^(fatal|error):/.test(line)) ?? lines.at(-1)}`,
  );
}

/** Git's output. Only its exit status says that it failed: a warning on stderr does not. */
export function git(context: GitContext, args: readonly string[], options?: RunOptions): Buffer {
  const result = tryGit(context, args, options);
  if (result.status !== 0) throw gitFailure(args, result);
  return result.stdout;
}

/** The one line that git prints, or nothing when it exits 1, which is its "no". */
export function gitAnswer(context: GitContext, args: readonly string[]): string | undefined {
  const result = tryGit(context, args);
  if (result.status === 1) return undefined;
  if (result.status !== 0) throw gitFailure(args, result);
  return result.stdout.toString().replace(/\n$/, "");
}

/** The fields of `-z` output. */
export function fieldsOf(output: Buffer): string[] {
  const fields = isUtf8(output)
    ? output.toString().split("\0")
    : output
        .toString("latin1")
        .split("\0")
        .map((field) => decodeName(Buffer.from(field, "latin1")));
  fields.pop();
  return fields;
}

export const gitFields = (context: GitContext, args: readonly string[]): string[] => fieldsOf(git(context, args));

/** Inside a git hook these name the repository that runs the hook, which need not be the one that we are asked about. */
export function withoutRepository(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const { GIT_DIR, GIT_WORK_TREE, GIT_COMMON_DIR, GIT_INDEX_FILE, ...rest } = environment;
  return rest;
}
