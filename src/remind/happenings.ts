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
import { restoreLine, shortId } from "../journal/since.js";
import type { LayoutName } from "../layouts/index.js";
import type { Change } from "../memory/change.js";
import { areMany, backgroundOf, isWatched, type Loss, onlyAppends } from "../memory/losses.js";
import { groupBy, only, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { orNothing } from "../util/errors.js";
import { readIfPresent } from "../util/files.js";
import { branchKey, commitEvents } from "./commit-events.js";
import { allOf, authorsOf, type Conversations, fileKey } from "./conversations.js";
import { type Event, maskedPaths } from "./item.js";
import { accidentItem, prunedNotice, receiptFor, receiptItem } from "./loss-items.js";
import { protectedEvents, settingsKeys } from "./protected-events.js";
import type { Checkpoint } from "./state.js";
import type { Subject } from "./subject.js";

export interface Happenings {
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

/** `from` is set for a change that is seen again at each call, until it is committed. */
function lossesSince(
  subject: Subject,
  change: Change,
  from: string | undefined,
  last: Checkpoint,
  turns: Conversations,
) {
  const { memory } = subject;
  const dir = folderOf(memory);
  excuseWritersCommits(subject, last);
  const step = stepOf(memory, happeningNow(""), change, backgroundOf(change));
  const suspects = ({ path }: Loss) => allOf(turns).filter(({ id }) => authorsOf(turns, fileKey(path)).includes(id));
  const writerOf = (loss: Loss): string | undefined =>
    step.writerOf(loss) ?? only(unique(suspects(loss).map(({ by }) => by.writer)));
  const losses = step.losses().filter(({ path }) => isWatched(memory, path));
  const keyOf = ({ path, unexcused }: Loss): string => digest(`${path} ${unexcused.length}`);
  const accidents = new Set(losses.filter((loss) => !writerOf(loss) && step.signOf(loss)));
  const sources = [change.before, memory] as [typeof memory, typeof memory];

  const own = losses.filter((loss) => !writerOf(loss) && !last.accidents?.includes(keyOf(loss)));
  const byAuthors = groupBy(own, (loss) =>
    suspects(loss)
      .flatMap(({ id, by }) => (by.writer ? [] : id))
      .join(),
  );
  const events = [...byAuthors].flatMap(([ids, group]): Event[] => {
    const authors = ids.split(",").filter(Boolean);
    const [grave, rest] = [true, false].map((is) => group.filter((loss) => accidents.has(loss) === is)) as [
      Loss[],
      Loss[],
    ];
    const paths = grave.map(({ path }) => path);
    const line = (): string => (from ? restoreLine(memory, from, paths) : change.restoreCommand(paths));
    const accident = grave.length > 0 && accidentItem({ dir, losses: grave, sources, line: line(), isInTurn: !!ids });
    // Between turns it is the person who tidies.
    const receipt =
      ids && !wasMerged(subject, last) && receiptFor(rest, sources, masked`By a write in this conversation`);
    const passing =
      receipt &&
      receiptItem(
        receipt,
        maskedPaths(
          rest.flatMap(({ path, removed }) => (removed ? [] : path)),
          memory,
        ),
      );
    return [accident, passing].flatMap((item) => (item ? { item, authors } : []));
  });

  const pruned = groupBy(
    losses.filter(({ removed }) => removed && !from),
    writerOf,
  );
  const notices = [...pruned].flatMap(([writer, group]) =>
    writer && areMany(group.length, () => change.before)
      ? prunedNotice(
          dir,
          memory,
          writer,
          group.map(({ path }) => path),
        )
      : [],
  );
  for (const [writer, group] of groupBy(
    losses.filter((loss) => !accidents.has(loss)),
    writerOf,
  ))
    excuse(
      dir,
      change.before,
      group.flatMap(({ unexcused }) => unexcused),
      writer ?? MEANT,
    );
  return { events, notices, accidents: from ? [...accidents].map(keyOf) : undefined };
}

export function sinceLastCall(
  subject: Subject,
  recording: Recording,
  last: Checkpoint,
  conversations: Conversations,
): Happenings {
  const { memory, committing } = subject;
  // What a merge or rebase does to the text is judged once it is finished.
  if (committing?.unfinished)
    return { events: [], notices: [], changedPaths: recording.changed, checkpoint: { ...last, isMerging: true } };

  const committed = committing ? commitEvents(committing, () => subject.change().before, last) : [];
  const change = committed && (recording.since(last.journal) ?? recording.since());
  const lost = orNothing(() => {
    const seen = change ? { change, from: undefined } : committed && sinceCommit(subject, last);
    return seen && !onlyAppends(seen.change)
      ? lossesSince(subject, seen.change, seen.from, last, conversations)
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
