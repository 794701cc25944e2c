import { APPROVAL_VARIABLE } from "../config/settings.js";
import { type Result, resultOf } from "../engine/findings.js";
import { secretsInHistory } from "../engine/history.js";
import { lint, lintWhole } from "../engine/judge.js";
import { openMemory } from "../engine/open.js";
import { readBlobs } from "../git/blobs.js";
import { changesIn, EVERY_VERSION } from "../git/history.js";
import {
  DEEPEN,
  findCommit,
  findRepository,
  isShallow,
  mergeBase,
  type Repository,
  requireCommit,
  requireRepository,
} from "../git/repository.js";
import { commitTree, stagedChange } from "../git/trees.js";
import { openWorkspace, type Workspace } from "../git/work-tree.js";
import type { LayoutName } from "../layouts/index.js";
import type { Memory } from "../memory/memory.js";
import { DoctorError } from "../util/errors.js";
import { shown } from "../util/text.js";
import { survey } from "../workspace/cache.js";

export interface CheckOptions {
  /** Judge the git index, as the hook would. */
  staged?: boolean | undefined;
  /** Check this commit instead of the work tree. */
  ref?: string | undefined;
  /** Keep only what the change since this commit answers for. */
  since?: string | undefined;
  /** Search every past commit for secrets. */
  history?: boolean | undefined;
  layout?: LayoutName | undefined;
  /** Set to false to check every file anew. */
  cache?: boolean | undefined;
  /** Called as a search of the history goes on. */
  onProgress?(done: number, total: number): void;
}

export const isApproved = (): boolean => process.env[APPROVAL_VARIABLE] === "1";

export function checkWorkspace(workspace: Workspace, memory: Memory, cache = true): Result {
  // In a subfolder, links also depend on files outside it, which the cache does not follow.
  return cache && !memory.tree.place?.enclosing ? resultOf(memory, survey(workspace, memory)) : lintWhole(memory);
}

/** Where the change began: what `since` has gained meanwhile is not the change's doing. */
function forkPoint(repository: Repository, since: string, tip: string | undefined): string {
  const commit = requireCommit(repository, since);
  const fork = tip && mergeBase(repository, commit, tip);
  if (tip && !fork && isShallow(repository))
    throw new DoctorError(`the history back to ${shown(since)} is missing${DEEPEN}`);
  return fork || commit;
}

function checkHistory(repository: Repository, { ref, since, layout, onProgress }: CheckOptions): Result {
  if (isShallow(repository) && !since) throw new DoctorError(`--history needs every commit${DEEPEN}`);
  const tip = requireCommit(repository, ref ?? "HEAD");
  const start = since && requireCommit(repository, since);
  if (since) forkPoint(repository, since, tip);
  const range = [...(ref || since ? [tip] : ["--all"]), ...(start ? [`^${start}`] : [])];
  const terms = openMemory(
    ref || repository.bare ? commitTree(repository, tip) : openWorkspace(repository.dir).tree(),
    { layout },
  );
  const changes = changesIn(repository, [...EVERY_VERSION, ...range]);
  function* read(ids: string[]): ReturnType<typeof readBlobs> {
    let done = 0;
    for (const blob of readBlobs(repository, ids)) {
      onProgress?.(++done, ids.length);
      yield blob;
    }
  }
  return secretsInHistory(terms, changes, read, start ? commitTree(repository, start) : undefined);
}

/** Checks the memory in a folder: its work tree, unless the options name something else. */
export function check(dir: string, options: CheckOptions = {}): Result {
  const { staged, ref, since, history, layout } = options;
  if (staged && (ref !== undefined || history)) throw new DoctorError("--staged goes with neither --ref nor --history");
  if (ref === "" || since === "") throw new DoctorError(`--${ref === "" ? "ref" : "since"} needs a commit`);
  const needsGit = (["history", "staged", "ref", "since"] as const).find((option) => options[option]);
  if (!needsGit) {
    const workspace = openWorkspace(dir);
    return checkWorkspace(workspace, openMemory(workspace.tree(), { layout }), options.cache);
  }

  const repository = requireRepository(dir, `--${needsGit}`);
  if (history) return checkHistory(repository, options);
  if (staged && repository.bare) throw new DoctorError("--staged needs a work tree");
  const stage = staged ? stagedChange(repository) : undefined;
  if (stage && !since) return lint(stage.tree, stage.base, { layout, asCommit: true, approved: isApproved() });

  const tip = ref || repository.bare ? requireCommit(repository, ref ?? "HEAD") : undefined;
  const base = since
    ? commitTree(repository, forkPoint(repository, since, tip ?? findCommit(repository, "HEAD")))
    : undefined;
  return lint(stage?.tree ?? (tip ? commitTree(repository, tip) : openWorkspace(dir).tree()), base, { layout });
}

/** The way from the top of the enclosing repository to a memory, for outputs whose paths start there. */
export const prefixOf = (dir: string): string | undefined => findRepository(dir)?.prefix;
