// What was done to a memory since the last call, and by whose turn.

import { join } from "node:path";
import { type Masked, masked } from "../engine/mask.js";
import { changeTo } from "../engine/open.js";
import { findTreeAt } from "../git/trees.js";
import { excuse, excuseAll, MEANT } from "../history/excuses.js";
import { stepOf } from "../history/step.js";
import { commitsOf, happeningNow, stepsIn } from "../history/steps.js";
import type { Recording } from "../journal/record.js";
import { folderOf } from "../journal/scan.js";
import { restoreLine } from "../journal/since.js";
import type { LayoutName } from "../layouts/index.js";
import type { Change } from "../memory/change.js";
import { areMany, backgroundOf, isWatched, type Loss, lossesIn, onlyAppends } from "../memory/losses.js";
import { groupBy, only, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { readIfPresent } from "../util/files.js";
import { shortId } from "../util/text.js";
import type { Attempt } from "../workspace/watch.js";
import { branchKey, commitEvents } from "./commit-events.js";
import { allOf, authorsOf, type Conversations, fileKey } from "./conversations.js";
import { type Event, maskedPaths } from "./item.js";
import { type Accident, accidentItem, prunedNotice, receiptFor, receiptItem, unreadNotice } from "./loss-items.js";
import { type ComparedPart, partOf } from "./part.js";
import { protectedEvents, settingsKeys } from "./protected-events.js";
import type { Checkpoint } from "./state.js";
import type { Subject } from "./subject.js";

interface Happenings {
  events: Event[];
  /** For the person alone. */
  notices: Masked[];
  changedPaths: string[];
  checkpoint: Checkpoint;
}

/** No more of the commits since the last call are searched for those of a background writer. */
const MAX_COMMITS = 50;

/** A background writer's commit can be merged in the middle of a turn. */
function excuseWritersCommits({ memory, committing }: Subject, last: Checkpoint): void {
  const commits = memory.layout.writerOfCommit && committing?.status.head !== last.head && commitsOf(memory);
  for (const { id, writer, change } of commits ? stepsIn(memory, commits, { limit: MAX_COMMITS }) : []) {
    if (id === last.head) break;
    if (writer) excuseAll(folderOf(memory), change, writer);
  }
}

/** Whether the commits since the last call include a merge, pull or rebase, whose removals are not this turn's own. */
function wasMerged({ committing }: Subject, { head, isMerging }: Checkpoint): boolean {
  if (isMerging) return true;
  if (!committing || !head || committing.status.head === head) return false;
  const reflog = readIfPresent(join(committing.repository.gitDir, "logs", "HEAD")) ?? "";
  return /\t(?:pull|merge|rebase|cherry-pick|commit \((?:merge|cherry-pick)\))/.test(
    reflog.slice(reflog.lastIndexOf(`\n${head} `)),
  );
}

/** Where no journal has an earlier version, the last commit that was seen stands in. */
function sinceCommit({ memory, committing }: Subject, last: Checkpoint): { change: Change; from: string } | undefined {
  const commit = last.head ?? committing?.status.head;
  const base = commit && committing && findTreeAt(committing.repository, commit);
  return base ? { change: changeTo(memory, base), from: `${shortId(commit)}..` } : undefined;
}

const pathsIn = (losses: readonly Loss[]): string[] => losses.map(({ path }) => path);

/** `from` is set for a change that is seen again at each call, until it is committed. */
function lossesSince(
  subject: Subject,
  { change, unread }: ComparedPart,
  from: string | undefined,
  last: Checkpoint,
  turns: Conversations,
) {
  const { memory } = subject;
  const dir = folderOf(memory);
  excuseWritersCommits(subject, last);
  const step = stepOf(memory, happeningNow(""), change, backgroundOf(change));
  const suspects = ({ path }: Loss) => allOf(turns).filter(({ id }) => authorsOf(turns, fileKey(path)).includes(id));
  const watched = step.losses().filter(({ path }) => isWatched(memory, path));
  function writerOf(loss: Loss): string | undefined {
    const writers = unique(suspects(loss).map(({ by }) => by.writer));
    // Where the harness writes, a change is taken for its own unless the guard saw who else made it.
    const wasSeen = suspects(loss).some(({ turn }) => turn.announced.includes(fileKey(loss.path)));
    return wasSeen && !writers.some(Boolean) && memory.layout.writerOf
      ? undefined
      : (step.writerOf(loss) ?? only(writers));
  }
  const byWriter = groupBy(watched, writerOf);
  const isAccident = (loss: Loss): boolean => !!step.signOf(loss);
  const keyOf = ({ path, unexcused }: Loss): string => digest(`${path} ${unexcused.length}`);

  function eventsOf(ids: string, losses: Loss[]): Event[] {
    const [accidents, rest] = [losses.filter(isAccident), losses.filter((loss) => !isAccident(loss) && !loss.removed)];
    const sources: Accident["sources"] = [change.before, memory];
    const line = (paths: string[]): string => (from ? restoreLine(memory, from, paths) : change.restoreCommand(paths));
    // Between turns it is the person who tidies.
    const receipt =
      ids && !wasMerged(subject, last) && receiptFor(rest, sources, masked`By a write in this conversation`);
    return [
      accidents.length > 0 &&
        accidentItem({
          losses: accidents,
          sources,
          line: line(pathsIn(accidents)),
          isInTurn: !!ids,
          isPartial: unread > 0,
        }),
      receipt && receiptItem(receipt, maskedPaths(pathsIn(rest), memory)),
    ].flatMap((item) => (item ? { item, authors: ids.split(",").filter(Boolean) } : []));
  }

  const own = byWriter.get(undefined) ?? [];
  const untold = own.filter((loss) => !last.accidents?.includes(keyOf(loss)));
  const idsOf = (loss: Loss): string[] => suspects(loss).flatMap(({ id, by }) => (by.writer ? [] : id));
  const events = [...groupBy(untold, (loss) => idsOf(loss).join())].flatMap((group) => eventsOf(...group));
  const unreadKeys = unread > 0 ? [digest(String(unread))] : [];
  const notices = unreadKeys.flatMap((key) => (last.accidents?.includes(key) ? [] : unreadNotice(memory, unread)));
  for (const [writer, losses] of byWriter) {
    const deleted = pathsIn(losses.filter(({ removed }) => removed && !from));
    if (writer && areMany(deleted.length, () => change.before)) notices.push(prunedNotice(memory, writer, deleted));
    const meant = losses.flatMap((loss) => (!writer && isAccident(loss) ? [] : loss.unexcused));
    excuse(dir, change.before, meant, writer ?? MEANT);
  }
  return { events, notices, accidents: from ? [...own.filter(isAccident).map(keyOf), ...unreadKeys] : undefined };
}

export function sinceLastCall(
  subject: Subject,
  recording: Recording,
  last: Checkpoint,
  conversations: Conversations,
  { attempt, deadline }: { attempt: Attempt; deadline?: number | undefined },
): Happenings {
  const { memory, committing } = subject;
  // What a merge or rebase does to the text is judged once it is finished.
  if (committing?.unfinished)
    return { events: [], notices: [], changedPaths: recording.changed, checkpoint: { ...last, isMerging: true } };

  const committed = committing ? commitEvents(committing, () => subject.change().before, last) : [];
  const change = committed && (recording.since(last.journal) ?? recording.since());
  const lost = attempt(() => {
    const seen = change ? { change, from: undefined } : committed && sinceCommit(subject, last);
    if (!seen || onlyAppends(seen.change)) return undefined;
    const part = deadline === undefined ? { change: seen.change, unread: 0 } : partOf(seen.change);
    return part.unread > 0 || lossesIn(part.change).length > 0
      ? lossesSince(subject, part, seen.from, last, conversations)
      : undefined;
  });
  // Where only a commit has any effect, the hook stands in the way.
  const unseenByHook = (path: string): string[] =>
    !committing || memory.layout.takesEffect !== "commit" || memory.isIgnoredByGit(path)
      ? authorsOf(conversations, fileKey(path))
      : [];
  const { events: breaches, originals } = protectedEvents(memory, change, last, unseenByHook);
  return {
    events: [
      ...(lost?.events ?? []),
      ...breaches,
      ...(committed ?? []).map((item) => ({ item, authors: conversations.active })),
    ],
    notices: lost?.notices ?? [],
    changedPaths: [...(change?.touched ?? [])],
    checkpoint: {
      head: committing?.status.head,
      branch: committing && branchKey(committing.status),
      journal: recording.id ?? (recording.failure ? last.journal : undefined),
      layout: subject.isAssumed ? undefined : (memory.layout.name as LayoutName),
      settings: settingsKeys(memory),
      originals,
      accidents: lost?.accidents,
      isFirstSight: !last.settings && !change,
    },
  };
}
