import { existsSync } from "node:fs";
import { judgeWrite } from "../engine/judge-write.js";
import { record } from "../journal/record.js";
import { listedName } from "../memory/listed-name.js";
import { type Memory, treeOf } from "../memory/memory.js";
import type { Problem, Review } from "../memory/rule.js";
import { noteWrite } from "../remind/writes.js";
import { ALLOWED, refusedRewrite, refusedWrite, type Verdict } from "../report/guard.js";
import { statOf } from "../tree/disk.js";
import type { Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { realPath } from "../util/real-path.js";
import { treeNear } from "../workspace/near.js";
import { openFolder, withFolderCache } from "../workspace/open.js";
import { isFirstRefusal } from "../workspace/refusals.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";
import { type Changes, changesOf, orAsPlain, reviewWrite, type Write, withoutIgnored } from "../workspace/write.js";
import { failingOpen, type GuardOptions, openOptionsOf, reasonsOf } from "./verdict.js";

export type { GuardOptions, Write };

interface Whole {
  workspace: Workspace;
  memory: Memory;
}

const wording = ({ beforeWrite, message, hint }: Problem): string => beforeWrite ?? `${message}. ${hint}`;

function verdictOn(dir: string, review: Review, changes: Changes, { by }: GuardOptions): Verdict {
  const { after } = review.change;
  const { faults, losses } = judgeWrite(review);
  if (faults.length > 0) return refusedWrite(...reasonsOf(after, faults, wording));
  // The same write is another attempt once the file has changed, or when another conversation sends it.
  const attempt = Array.from(changes, ([path, bytes]) => [path, statOf(dir, path)?.mtimeMs, bytes?.toString("latin1")]);
  if (losses.length === 0 || !isFirstRefusal(dir, [by?.session, attempt])) return ALLOWED;
  return refusedRewrite(...reasonsOf(after, losses, ({ message }) => message));
}

function openWhole(dir: string, options: GuardOptions): Whole {
  const workspace = openWorkspace(dir);
  return { workspace, memory: orAsPlain(openOptionsOf(options), (each) => openFolder(workspace, each)) };
}

/** Only the whole memory knows what git ignores, and every secret to mask. */
function judgeInFull({ workspace, memory }: Whole, near: Tree, all: Changes, options: GuardOptions): Verdict {
  // Git may know a file by another spelling than the disk.
  const known = (path: string): string => (near.files.has(path) ? listedName(memory, path) : path);
  const changes = withoutIgnored(memory, new Map(Array.from(all, ([path, bytes]) => [known(path), bytes])));
  const review = reviewWrite(treeOf(memory), changes, openOptionsOf(options));
  const job = (): Verdict => verdictOn(workspace.dir, review, changes, options);
  return withFolderCache(workspace, review.change.after, job, { readOnly: true });
}

function keepOldText(near: Memory, whole: () => Whole, only: string[], { by = {}, journal }: GuardOptions): void {
  if (only.length === 0 || !record(near, by, { journal, only }).needsAll) return;
  const { workspace, memory } = whole();
  withFolderCache(workspace, memory, () => record(memory, by, { journal }));
}

function judgeWrites(folder: string, writes: readonly Write[], options: GuardOptions): Verdict {
  const changes = changesOf(folder, writes);
  if (changes.size === 0) return ALLOWED;
  const [dir, paths] = [realPath(folder), [...changes.keys()]];
  const { tree, repository } = treeNear(dir, paths, options.layout);
  const review = reviewWrite(tree, changes, openOptionsOf(options));
  if (!existsSync(dir)) return verdictOn(dir, review, changes, options);

  // Nearly every write is cleared by the files near it.
  const { faults, losses } = judgeWrite(review);
  const whole = once(() => openWhole(dir, options));
  const verdict = faults.length + losses.length > 0 ? judgeInFull(whole(), tree, changes, options) : ALLOWED;
  if (!verdict.allow) return verdict;
  const near = review.change.after.at(tree);
  keepOldText(near, whole, paths.filter(near.isNote), options);
  noteWrite({ dir, git: repository && { repository } }, options.by ?? {}, paths);
  return ALLOWED;
}

/**
 * Says whether a write to a memory should go ahead and, if so, first saves the old text in the journal. Give the writes
 * of one tool call together, as a list.
 */
export const guard = (dir: string, write: Write | readonly Write[], options: GuardOptions = {}): Verdict =>
  failingOpen(() => judgeWrites(dir, [write].flat(), options));
