import type { Uncommitted } from "../git/status.js";
import { digest } from "../util/digest.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";
import { autoCommit } from "./auto-commit.js";
import { fileKey, heldByOthers } from "./conversations.js";
import { commitKey } from "./git-items.js";
import { type Observation, type ObserveOptions, observe } from "./observe.js";
import { isOverdue } from "./repetition.js";

/** Lets `--auto-commit` act on the requests to commit that were ignored for too long, and looks again. */
export function afterBackstop(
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
