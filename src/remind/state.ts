import { mask } from "../engine/mask.js";
import { unfinishedOperation } from "../git/status.js";
import type { LayoutName } from "../layouts/index.js";
import { statOf } from "../tree/disk.js";
import { digest } from "../util/digest.js";
import { BUILD_ID } from "../version.js";
import { readState, statePath, writeState } from "../workspace/store.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Item } from "./item.js";
import { NOTHING_SAID, type Said } from "./repetition.js";
import type { Turn } from "./turn.js";

/** What the reminder keeps from one call to the next. */
export interface State {
  /** The commit, and a digest of the branch, at the last turn. */
  head?: string | undefined;
  branch?: string | undefined;
  /** For when a commit has removed all that the layout was told by. */
  layout?: LayoutName | undefined;
  /** Events that have not yet reached the model. */
  backlog: Item[];
  said: Said;
  turns: Turn[];
  /** While the memory's fingerprint is this, and no advice falls due, there is nothing to say. */
  quiet?: string | undefined;
}

const MAX_BACKLOG = 10;

/** A file this young could change again without its time stamp showing it. */
const SETTLING_MILLISECONDS = 100;

const fileOf = ({ dir, git }: Workspace): string => statePath("reminder", dir, git?.repository);

export const loadState = (workspace: Workspace): State =>
  readState<State>(fileOf(workspace), BUILD_ID) ?? { backlog: [], said: NOTHING_SAID, turns: [] };

export function saveState(workspace: Workspace, state: State): boolean {
  const backlog = state.backlog
    .slice(-MAX_BACKLOG)
    .map((item) => ({ ...item, paths: item.paths.map((path) => mask(path, undefined)) }));
  return writeState(fileOf(workspace), BUILD_ID, { ...state, backlog });
}

/** Names the state of a memory at rest, without reading a file. Nothing for one with work in progress. */
export function fingerprint({ dir, git, tree }: Workspace, layout: string | undefined): string | undefined {
  if (git) {
    const isAtRest = git.status.uncommitted.length === 0 && !unfinishedOperation(git.repository);
    return isAtRest ? digest(JSON.stringify([git.status, layout])) : undefined;
  }
  const stamps = Array.from(tree().files.keys(), (path) => ({ path, changed: statOf(dir, path)?.ctimeMs ?? 0 }));
  const isAtRest = stamps.every(({ changed }) => changed < Date.now() - SETTLING_MILLISECONDS);
  return isAtRest ? digest(JSON.stringify([stamps, layout])) : undefined;
}
