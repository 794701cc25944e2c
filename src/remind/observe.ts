// Looks at a memory, and records it in the journal. What to say of it is for transition.ts.
import { existsSync } from "node:fs";
import { type Masked, mask } from "../engine/mask.js";
import { journalPath } from "../journal/place.js";
import { type Author, record } from "../journal/record.js";
import type { LayoutName } from "../layouts/index.js";
import { treeOf } from "../memory/memory.js";
import { only, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { orNothing } from "../util/errors.js";
import { withFolderCache } from "../workspace/open.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Look, loadLook, saveLook, snapshotOf, takeEdits } from "./cache.js";
import { branchKey, commitEvents } from "./commit-events.js";
import { allOf, authorsOf, type Conversations, fileKey, heldByOthers, withEdits } from "./conversations.js";
import { currentItems } from "./current-items.js";
import type { Event, Item } from "./item.js";
import { lossEvents, protectedEvents, settingsKeys } from "./journal-events.js";
import type { Checkpoint } from "./state.js";
import { openSubject, type Subject, type SubjectOptions } from "./subject.js";

export interface Observation {
  dir: Masked;
  /** What is wrong now. */
  items: Item[];
  /** False if some files were left out, as another turn's. */
  isWhole: boolean;
  /** What has happened since the last call. */
  events: Event[];
  /** With the new edits put down to their turns. */
  conversations: Conversations;
  checkpoint: Checkpoint;
}

export interface ObserveOptions extends SubjectOptions {
  /** Leave other turns' files out. A caller that is no conversation sees everything. */
  sparesOthers: boolean;
}

/** As much as all the turns that may have made a change have in common. */
function authorOf(conversations: Conversations): Author {
  const suspects = allOf(conversations).filter(({ id }) => conversations.active.includes(id));
  return only(suspects)?.by ?? { harness: only(unique(suspects.map(({ by }) => by.harness))) };
}

interface Happenings {
  events: Event[];
  changedPaths: string[];
  checkpoint: Checkpoint;
  /** False if the journal could not be written, which the next call then tries again. */
  isRecorded: boolean;
}

function sinceLastCall(subject: Subject, last: Checkpoint, conversations: Conversations): Happenings {
  const { memory, committing, keepsJournal } = subject;
  const recording = record(memory, authorOf(conversations), { journal: keepsJournal });
  const isRecorded = !recording.failure;
  // What a merge or rebase does to the text is judged once it is finished.
  if (committing?.unfinished) return { events: [], changedPaths: recording.changed, checkpoint: last, isRecorded };

  const committed = committing ? commitEvents(committing, () => subject.change().before, last) : [];
  const change = committed && (recording.since(last.journal) ?? recording.since());
  const authors = (path: string): string[] => authorsOf(conversations, fileKey(path));
  const unseenByHook = (path: string): string[] => (!committing || memory.isIgnoredByGit(path) ? authors(path) : []);
  const isCommitted = (path: string): boolean => !!committing && !!treeOf(memory).files.get(path)?.id;
  const { events: breaches, originals } = protectedEvents(memory, change, last, unseenByHook);
  return {
    events: [
      ...(orNothing(() => change && lossEvents(change, authors, isCommitted)) ?? []),
      ...breaches,
      ...(committed ?? []).map((item) => ({ item, authors: conversations.active })),
    ],
    changedPaths: [...(change?.touched ?? [])],
    checkpoint: {
      head: committing?.status.head,
      branch: committing && branchKey(committing.status),
      journal: recording.id ?? (isRecorded ? undefined : last.journal),
      layout: subject.isAssumed ? undefined : (memory.layout.name as LayoutName),
      settings: settingsKeys(memory),
      originals,
    },
    isRecorded,
  };
}

export function observe(
  workspace: Workspace,
  last: Checkpoint,
  before: Conversations,
  options: ObserveOptions,
  now: number,
): Observation {
  const heldIn = (conversations: Conversations): string[] => (options.sparesOthers ? heldByOthers(conversations) : []);
  const snapshot = snapshotOf(workspace, [options.layout, options.caller, options.journal], now);
  const { version } = snapshot;
  const hasJournal = !last.journal || existsSync(journalPath(workspace.dir));
  const look = version && version === last.version && hasJournal ? loadLook(workspace) : undefined;
  if (look && look.version === version && look.held === digest(heldIn(before).join())) {
    const isWhole = heldIn(before).length === 0;
    return { dir: look.dir, items: look.items, isWhole, events: [], conversations: before, checkpoint: last };
  }

  const subject = openSubject(workspace, options);
  return withFolderCache(workspace, subject.memory, () => {
    const { events, changedPaths, checkpoint, isRecorded } = sinceLastCall(subject, last, before);
    const conversations = withEdits(before, [...takeEdits(workspace, snapshot), ...changedPaths.map(fileKey)]);
    const held = new Set(heldIn(conversations));
    const fresh: Look = {
      version,
      held: digest([...held].join()),
      dir: mask(workspace.dir, subject.memory),
      items: existsSync(workspace.dir) ? currentItems(subject, held) : [],
    };
    saveLook(workspace, fresh);
    return {
      dir: fresh.dir,
      items: fresh.items,
      isWhole: held.size === 0,
      events,
      conversations,
      checkpoint: { ...checkpoint, version: isRecorded ? version : undefined },
    };
  });
}
