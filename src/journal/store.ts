// The journal as a bare git repository: one branch, one commit a version.

import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GitMissing, git, tryGit } from "../git/git.js";
import type { Repository } from "../git/repository.js";
import { sum } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { orNothing } from "../util/errors.js";
import { readIfPresent } from "../util/files.js";

export const BRANCH = "refs/heads/main";

/** Starts the message of a version that names the memory's own last commit. */
export const AFTER = "After commit ";

const FOLDERS = ["objects/pack", "refs/heads"];
const SEAL = "seal";
/** Each version is a pack of its own, and takes two blocks of the disk until the packs are joined. */
const MAX_PACKS = 50;

/** Without `unpackLimit`, git would start a second git to write each object to a file of its own. */
const CONFIG = `[core]
	repositoryFormatVersion = 0
	bare = true
	sharedRepository = 0600
	fsync = pack,pack-metadata,reference
	protectNTFS = false
	protectHFS = false
[fastimport]
	unpackLimit = 0
[pack]
	writeReverseIndex = false
[repack]
	writeBitmaps = false
`;

/** What `git init --bare` would make, without starting git or copying the user's templates. */
export function createStore(journal: string): void {
  for (const folder of FOLDERS) mkdirSync(join(journal, folder), { recursive: true, mode: 0o700 });
  writeFileSync(join(journal, "config"), CONFIG, { mode: 0o600, flush: true });
  writeFileSync(join(journal, "HEAD"), `ref: ${BRANCH}\n`, { mode: 0o600, flush: true });
  seal(journal);
}

/** None of the user's git settings or variables apply to it. */
export function repositoryAt(journal: string): Repository {
  // Backup tools drop empty folders, without which git sees no repository.
  for (const folder of FOLDERS.map((each) => join(journal, each)))
    if (!existsSync(folder) && existsSync(journal))
      orNothing(() => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!EXEC_PATH$)/i.test(name));
  const own = { GIT_DIR: journal, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1", LC_ALL: "C" };
  const env = { ...Object.fromEntries(inherited), ...own };
  return { cwd: journal, env, dir: journal, prefix: "", gitDir: journal, commonDir: journal, bare: true };
}

/** The newest version, read without starting git. A person's `git gc` moves it to `packed-refs`. */
export const tipOf = (journal: string): string | undefined =>
  readIfPresent(join(journal, BRANCH))?.trim() ??
  readIfPresent(join(journal, "packed-refs"))?.match(new RegExp(`^\\w+(?= ${BRANCH}$)`, "m"))?.[0];

/** For each version up to `tip` that names one: the memory's own last commit at the time. */
export function commitsBefore(journal: string, tip: string): Map<string, string> {
  const lines = git(repositoryAt(journal), ["log", "--format=%H%s", tip, "--"]).toString().split("\n");
  return new Map(lines.filter((line) => line.includes(AFTER)).map((line) => line.split(AFTER) as [string, string]));
}

/** Removes what a git that was killed, or met a full disk, left behind. Only for the holder of the lock. */
export function removeGitLeftovers(journal: string): void {
  for (const folder of ["", "objects/pack", "refs/heads"]) {
    for (const name of readdirSync(join(journal, folder))) {
      if (/^(\.?tmp[-_]|fast_import_crash_)|\.(lock|keep|tmp)$/.test(name))
        rmSync(join(journal, folder, name), { force: true });
    }
  }
}

/** Joins the small packs once there are many. The work follows their size, not the journal's. */
export function packIfDue(journal: string): void {
  if (readdirSync(join(journal, "objects/pack")).length < 2 * MAX_PACKS) return;
  removeGitLeftovers(journal);
  tryGit(repositoryAt(journal), ["repack", "-d", "-q", "-n", "--geometric=2"]);
}

/** A git that is on the PATH can still be a stub that only offers to install one. */
export function requireGit(): void {
  const { status } = tryGit({ cwd: dirname(process.execPath), env: process.env }, ["version"]);
  if (status !== 0) throw new GitMissing("git does not run");
}

/** Whether every version can be read. */
export function isIntact(journal: string): boolean {
  requireGit();
  const repository = repositoryAt(journal);
  // Git would take a journal that has lost its branch for an empty one, and all its versions for litter.
  if (!tipOf(journal) && readdirSync(join(journal, "objects/pack")).some((name) => name.endsWith(".pack")))
    return false;
  return tryGit(repository, ["fsck", "--no-dangling", "--no-progress"]).status === 0;
}

/** Tells whether anything but our own writing has touched the journal, without starting git. */
function sealOf(journal: string): string {
  const packs = orNothing(() => readdirSync(join(journal, "objects/pack"))) ?? [];
  const marks = ["HEAD", "config", ...packs.map((name) => `objects/pack/${name}`)].map((path) => {
    const stats = statSync(`${journal}/${path}`, { throwIfNoEntry: false });
    return stats ? stats.size + (stats.ctimeMs % 1e9) : 0;
  });
  return digest([tipOf(journal), existsSync(join(journal, "refs/heads")), marks.length, sum(marks)].join());
}

/** Whether the journal is as it was when it was last known to be intact. */
export const isSealed = (journal: string): boolean => !!readIfPresent(join(journal, SEAL))?.startsWith(sealOf(journal));

/** Its length never changes. To cut the file first would make some file systems wait for the disk. */
export const seal = (journal: string): void =>
  writeFileSync(join(journal, SEAL), sealOf(journal), {
    mode: 0o600,
    flag: existsSync(join(journal, SEAL)) ? "r+" : "w",
  });
