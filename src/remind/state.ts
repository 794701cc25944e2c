import { mkdirSync } from "node:fs";
import type { Masked } from "../engine/mask.js";
import type { Repository } from "../git/repository.js";
import type { Status } from "../git/status.js";
import { withLock } from "../journal/lock.js";
import type { LayoutName } from "../layouts/index.js";
import { unique } from "../util/collections.js";
import { debug } from "../util/debug.js";
import { codeOf } from "../util/errors.js";
import { readState, writeState } from "../util/state.js";
import { statePath } from "../workspace/indexed.js";
import type { Conversation } from "./conversations.js";
import type { Event } from "./item.js";
import { readReleasedState } from "./released-state.js";
import { NOTHING_SAID, type Said } from "./repetition.js";

/** Where the memory stood at the last call, from which the next one measures what happened. */
export interface Checkpoint {
  /** Names the files, git's state and the options together. While it is the same, nothing has happened. */
  version?: string | undefined;
  /** The commit, and a digest of the branch. */
  head?: string | undefined;
  branch?: string | undefined;
  /** The version in the journal. */
  journal?: string | undefined;
  /** For when a change has removed all that the layout was told by. Never one that was only assumed. */
  layout?: LayoutName | undefined;
  /** A digest of each of the settings files. */
  settings?: Record<string, string> | undefined;
  /** Digests of what protected files held before they were changed. A change back to that is not reported. */
  originals?: string[] | undefined;
  /** Without a journal, digests of the accidents and unread notes that were told of, and are seen again until the next commit. */
  accidents?: string[] | undefined;
  /** Set while a merge or rebase is unfinished. */
  isMerging?: boolean;
  /** Set if there was nothing earlier to compare the memory with. */
  isFirstSight?: boolean;
  /** What `--auto-commit` last tried, so that it does not try the same on every turn. */
  attempt?: string | undefined;
}

/** What the reminder keeps from one call to the next. Its only memory text is in the backlog, and is masked. */
export interface State {
  checkpoint: Checkpoint;
  /** Events that have not yet reached the model. */
  backlog: Event[];
  /** What has not yet reached the person. */
  notices?: Masked[];
  said: Said;
  /** The files that a turn edited and that no call has yet checked, as for lack of time. */
  unchecked?: string[] | undefined;
  conversations: Conversation[];
}

/** As much of a workspace as it takes to find the state. */
export interface StatePlace {
  dir: string;
  git?: { repository: Repository; status?: Status } | undefined;
}

/** It outlives an upgrade. Whoever changes `State` raises this, and carries the older one's backlog over. */
const FORMAT = "reminder-state-1";

/** The copy in the repository moves with it. The one in the home folder outlives it. */
const filesOf = ({ dir, git }: StatePlace): string[] =>
  unique([git?.repository, undefined]).map((repository) => statePath("reminder-state", dir, repository));

export function loadState(place: StatePlace): State {
  for (const file of filesOf(place)) {
    const state = readState<State>(file, FORMAT);
    if (state) return state;
  }
  return {
    checkpoint: {},
    backlog: [],
    said: NOTHING_SAID,
    conversations: [],
    ...readReleasedState(place.dir, place.git?.repository, place.git?.status?.branch),
  };
}

/** Says whether the next call will find it. */
export function saveState(place: StatePlace, state: State): boolean {
  const written = filesOf(place).map((file) => writeState(file, FORMAT, state));
  return written.every(Boolean) || JSON.stringify(loadState(place)) === JSON.stringify(state);
}

/** Lets one call at a time update a memory's reminder state. It would rather go on without the lock than fail. */
export function withStateLock<T>(dir: string, job: () => T): T {
  let hasStarted = false;
  try {
    const folder = statePath("reminder-lock", dir, undefined);
    mkdirSync(folder, { recursive: true });
    return withLock(folder, () => {
      hasStarted = true;
      return job();
    });
  } catch (error) {
    if (hasStarted) throw error;
    debug(() => `went on without the lock: ${codeOf(error) ?? "it is held"}`);
    return job();
  }
}
