import { planRepairs } from "../edit/plan.js";
import { writePlan } from "../edit/write.js";
import { type Masked, mask, masked, namedList } from "../engine/mask.js";
import { commitFiles } from "../git/commit.js";
import { pathsOf, type Uncommitted } from "../git/status.js";
import { recordAround } from "../journal/record.js";
import type { Memory } from "../memory/memory.js";
import { digest } from "../util/digest.js";
import { messageOf } from "../util/errors.js";
import { clip, printable } from "../util/text.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";
import { fileKey, heldByOthers } from "./conversations.js";
import { commitKey } from "./git-items.js";
import { amount, type Item, maskedPaths } from "./item.js";
import { type Observation, type ObserveOptions, observe } from "./observe.js";
import { isOverdue } from "./repetition.js";
import { safeToCommit, withoutStagedVersions } from "./safe-to-commit.js";
import { openSubject, type Subject, type SubjectOptions } from "./subject.js";

const MESSAGE = `Auto-commit memory that the agent left uncommitted

memfs-doctor made this commit (remind --auto-commit), after the agent had ignored its reminder for three turns.`;

/** What to tell the agent. With neither, there was nothing safe to commit. */
interface CommitAttempt {
  committed?: Item;
  failure?: Item;
}

const report = (heading: Masked, paths: Masked[], keys: string[]): Item => ({
  kind: "auto-commit",
  paths,
  keys,
  heading,
  details: [],
});

/** Repairs the files that are due, unless that means editing one whose own edit is not. */
function repair(
  dir: string,
  subject: Subject,
  due: ReadonlySet<string>,
  reopen: () => Memory,
): { written: string[]; repairs: number } {
  const plan = planRepairs(subject.memory, due);
  const isBusy = ({ path }: Uncommitted): boolean => plan.changes.has(path) && !due.has(path);
  if (plan.changes.size === 0 || subject.committing?.files.some(isBusy)) return { written: [], repairs: 0 };
  const journal = subject.keepsJournal;
  const { written, skipped } = recordAround(subject.memory, "fix", () => writePlan(dir, plan), reopen, { journal });
  return { written, repairs: skipped.length > 0 ? 0 : plan.fixed.length };
}

/** Repairs the files that the agent has ignored, and commits those that are safe to commit. */
function autoCommit(
  workspace: Workspace,
  options: SubjectOptions,
  isDue: (file: Uncommitted) => boolean,
): CommitAttempt {
  const { dir } = workspace;
  const first = openSubject(workspace, options);
  // A commit on no branch is lost at the next checkout.
  if (first.isAssumed || !first.committing?.status.branch || first.committing.unfinished) return {};
  const due = pathsOf(withoutStagedVersions(dir, first.committing.files).filter(isDue));
  const reopen = (): Subject => openSubject(openWorkspace(dir), options);
  const { written, repairs } = repair(dir, first, new Set(due), () => reopen().memory);

  const { memory, committing, change } = written.length > 0 ? reopen() : first;
  if (!committing) return {};
  const wanted = new Set([...due, ...written]);
  const safe = new Set(safeToCommit(change(), pathsOf(committing.files.filter(({ path }) => wanted.has(path)))));
  if (safe.size === 0) return {};
  try {
    const files = committing.files.filter(({ path }) => safe.has(path));
    const paths = commitFiles(committing.repository, files, MESSAGE);
    const after = repairs > 0 && masked`, after ${amount(repairs, "repair")}`;
    const heading = masked`MEMORY AUTO-COMMITTED for you${after}: ${namedList(paths, memory)}. Commit your own edits from now on.`;
    return paths.length > 0 ? { committed: report(heading, maskedPaths(paths, memory), []) } : {};
  } catch (error) {
    const reason = clip(printable(mask(messageOf(error), memory)), 200);
    return {
      failure: report(masked`MEMORY AUTO-COMMIT FAILED: ${reason}`, [], [digest(`failed ${committing.status.head}`)]),
    };
  }
}

/** Lets `--auto-commit` act on the requests to commit that were ignored for too long, and observes again. */
export function afterAutoCommit(
  workspace: Workspace,
  seen: Observation,
  options: ObserveOptions,
  now: number,
): Observation {
  const { items, conversations, checkpoint } = seen;
  const requests = items.flatMap(({ kind, keys }) => (kind === "commit" ? keys : []));
  const overdue = new Set(requests.filter((key) => isOverdue(conversations, key)));
  const held = new Set(heldByOthers(conversations));
  const attempt = checkpoint.version && digest([checkpoint.version, ...overdue, ...held].join());
  if (overdue.size === 0 || (attempt && attempt === checkpoint.attempt)) return seen;

  const isDue = (file: Uncommitted): boolean => overdue.has(commitKey(file)) && !held.has(fileKey(file.path));
  const { committed, failure } = autoCommit(workspace, options, isDue);
  // What it changed is no conversation's doing.
  const again = observe(openWorkspace(workspace.dir), checkpoint, { ...conversations, active: [] }, options, now);
  return {
    ...again,
    items: failure ? [...again.items, failure] : again.items,
    notices: seen.notices,
    events: [...seen.events, ...again.events, ...(committed ? [{ item: committed, authors: [] }] : [])],
    checkpoint: { ...again.checkpoint, attempt: failure ? undefined : attempt },
  };
}
