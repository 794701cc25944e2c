// Checks a memory, and records it in the journal. transition.ts decides what to say.

import { existsSync } from "node:fs";
import { secretsVersion } from "../engine/known-secrets.js";
import { type Masked, mask } from "../engine/mask.js";
import { pathsOf, unfinishedOperation } from "../git/status.js";
import { withdrawStanding } from "../history/excuses.js";
import { indexOf } from "../index/memory-index.js";
import { type Author, record } from "../journal/record.js";
import { only, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { withFolderIndex } from "../workspace/open.js";
import type { Attempt } from "../workspace/watch.js";
import type { Workspace } from "../workspace/workspace.js";
import { allOf, type Conversations, fileKey, heldByOthers, withEdits } from "./conversations.js";
import { currentItems } from "./current-items.js";
import { sinceLastCall } from "./happenings.js";
import type { Event, Item } from "./item.js";
import type { Checkpoint } from "./state.js";
import { openSubject, type SubjectOptions } from "./subject.js";

export interface Observation {
  dir: Masked;
  /** What is wrong now. */
  items: Item[];
  /** False if some files were left out, as another turn's. */
  isWhole: boolean;
  /** What has happened since the last call. */
  events: Event[];
  /** For the person alone. */
  notices: Masked[];
  /** With the new edits put down to their turns. */
  conversations: Conversations;
  checkpoint: Checkpoint;
}

export interface ObserveOptions extends SubjectOptions {
  /** Leave other turns' files out. A caller that is no conversation sees everything. */
  sparesOthers: boolean;
  attempt: Attempt;
  /** The files that the guard saw this conversation about to write, by `fileKey`. */
  announced: readonly string[];
  /** The time of `elapsed` after which the rest of the work is left for the next call. */
  deadline?: number | undefined;
}

/** As much as all the turns that may have made a change have in common. */
function authorOf(conversations: Conversations): Author {
  const suspects = allOf(conversations).filter(({ id }) => conversations.active.includes(id));
  return only(suspects)?.by ?? { harness: only(unique(suspects.map(({ by }) => by.harness))) };
}

/** A finding can also rest on what lies outside the memory, such as the project that its notes cite. */
const MAX_AGE = 60 * 60 * 1000;

/** No more of the changed notes are read merely to see whether a fact has come back. */
const MAX_RETURNING = 200;

export function observe(
  workspace: Workspace,
  last: Checkpoint,
  before: Conversations,
  options: ObserveOptions,
  now: number,
): Observation {
  const { dir, git } = workspace;
  const { deadline = Number.POSITIVE_INFINITY } = options;
  const subject = openSubject(workspace, options);
  const { memory } = subject;
  return withFolderIndex(workspace, memory, () => {
    const index = indexOf(memory);
    const edits = index.unseenBy("reminder", () => pathsOf(git?.status.uncommitted));
    const recording = record(memory, authorOf(before), { journal: subject.keepsJournal, deadline });
    const gitState = git && [git.status, unfinishedOperation(git.repository)];
    const version = digest(JSON.stringify([index.version, gitState, recording.id, Math.floor(now / MAX_AGE)]));
    const nothing = {
      items: [],
      isWhole: false,
      events: [],
      notices: [],
      conversations: before,
      checkpoint: last,
    };
    // Nothing can be said before every secret is known. What has happened is then told by a later call.
    const isQuiet = version === last.version;
    if (!isQuiet && !index.until(deadline, () => secretsVersion(memory)))
      return { ...nothing, dir: mask(dir, []), conversations: withEdits(before, edits.keys().map(fileKey)) };

    const { events, notices, changedPaths, checkpoint } = isQuiet
      ? { ...nothing, changedPaths: [] }
      : sinceLastCall(subject, recording, last, before, options);
    const { announced } = options;
    const expected = announced.length > 0 ? memory.notes.filter((path) => announced.includes(fileKey(path))) : [];
    withdrawStanding(dir, memory, [...expected, ...changedPaths.slice(0, MAX_RETURNING)]);
    const conversations = withEdits(before, [...edits.keys(), ...changedPaths].map(fileKey));
    edits.clear();
    const held = new Set(options.sparesOthers ? heldByOthers(conversations) : []);
    const seen = {
      ...nothing,
      events,
      notices,
      conversations,
      checkpoint: { ...checkpoint, version: recording.failure ? undefined : version },
    };
    const check = () => ({ dir: mask(dir, memory), items: existsSync(dir) ? currentItems(subject, held) : [] });
    let found: ReturnType<typeof check> | undefined;
    index.until(deadline, () => {
      found = index.remember("reminder", [version, ...held], check);
    });
    return found ? { ...seen, ...found, isWhole: held.size === 0 } : { ...seen, dir: mask(dir, []) };
  });
}
