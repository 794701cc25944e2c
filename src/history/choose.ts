// Which change `restore` undoes, and which of its notes and facts.

import { identifier, type Masked, mask } from "../engine/mask.js";
import { entryTarget, type Fact, factsOf } from "../facts/parts.js";
import { wordsOf } from "../facts/words.js";
import { isOurCommand } from "../journal/author.js";
import { factsChangedBy, type Loss } from "../memory/losses.js";
import type { Memory } from "../memory/memory.js";
import { unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { DAY } from "../util/moment.js";
import { isMostlyMissing, keysIn, listedLosses, missingIn } from "./changes.js";
import type { Step } from "./step.js";
import { type Listed, timelineOf } from "./timeline.js";

/** The latest loss is nearly always among so many changes, which spares reading the rest. */
const RECENT_CHANGES = 50;

/** An accident goes before a later loss for as long as the health view holds it against a memory. */
export const ACCIDENT_DAYS = 14;

export interface Choice {
  step: Step;
  paths: string[];
  /** Only these of their facts. */
  isWanted?: (fact: Fact) => boolean;
  isAccident?: boolean;
}

/** Names a loss in the baseline, by the words that the note had without its secrets. */
export function lossFingerprint({ change: { before } }: Step, path: string): Masked {
  const words = wordsOf(mask(`${path}\n\n${before.document(path)?.body}`, []));
  return identifier(digest(words.join(" ")));
}

export function isAccepted({ baseline }: Memory, step: Step, { path }: Loss): boolean {
  const entries = baseline.lost.filter((entry) => entry.path === mask(path, []));
  return entries.some(({ fingerprint }) => fingerprint === lossFingerprint(step, path));
}

/**
 * The notes to restore for some losses. A status note is left alone if any other lost facts. A deleted note that lost
 * none comes back with the rest if it was empty, or if many were deleted and its facts did not move.
 */
function pathsOf(step: Step, losses: readonly Loss[], isWanted: (path: string) => boolean): string[] {
  if (losses.length === 0) return [];
  const unusual = losses.filter(({ removed, isRoutine }) => removed || !isRoutine());
  const isMass = losses.some((loss) => step.signOf(loss) === "mass");
  const { changes } = factsChangedBy(step.change);
  const moved = new Set(changes.flatMap((change) => (change.status === "moved" ? change.before.path : [])));
  const goesAlong = (path: string): boolean =>
    isMass ? !moved.has(path) : factsOf(step.change.before.document(path)).length === 0;
  const others = step.change.removed.filter((path) => isWanted(path) && goesAlong(path));
  return unique([...(unusual.length > 0 ? unusual : losses).map(({ path }) => path), ...others]);
}

/** The notes of a step's accident while that stands, and otherwise all that lost facts. */
export function lostIn(memory: Memory, step: Step, isWanted: (path: string) => boolean): Choice {
  const listed = { ...step, paths: new Set(step.change.touched) };
  const missing = missingIn(memory, [listed]);
  const losses = step.losses().filter(({ path }) => isWanted(path));
  const accidents = losses.filter((loss) => step.signOf(loss) && isMostlyMissing(loss, missing(listed, loss)));
  return { step, paths: pathsOf(step, accidents.length > 0 ? accidents : losses, isWanted) };
}

/** Each step with facts that are still missing, newest first. What our commands removed was asked for. */
function* standingLosses(
  memory: Memory,
  steps: readonly Listed[],
  isWanted: (path: string) => boolean,
  onlyAccidents: boolean,
): Generator<Choice> {
  const missing = missingIn(memory, steps);
  // The entry of a deleted note comes back with that note, and not without it.
  const leadsSomewhere = (fact: Fact): boolean => memory.has(entryTarget(fact) ?? "") || !entryTarget(fact);
  for (const step of steps.filter(({ by }) => !isOurCommand(by))) {
    const standing = listedLosses(step)
      .filter((loss) => isWanted(loss.path) && (!onlyAccidents || step.signOf(loss)) && !isAccepted(memory, step, loss))
      .map((loss) => ({ loss, facts: missing(step, loss).filter(leadsSomewhere) }))
      .filter(({ loss, facts }) => (onlyAccidents ? isMostlyMissing(loss, facts) : facts.length > 0));
    const losses = standing.map(({ loss }) => loss);
    const stillGone = new Set(standing.flatMap(({ facts }) => facts));
    // Some may be back in other words, or stand in another note. One that is back as it was needs no mention.
    const isSettled = (fact: Fact): boolean =>
      !stillGone.has(fact) && memory.documents([fact.path]).some((note) => !keysIn(note).has(fact.key));
    const settled = new Set(
      losses
        .flatMap(({ facts }) => facts.filter((fact) => isSettled(fact) || step.isForgotten(fact)))
        .map(({ key }) => key),
    );
    const paths = pathsOf(step, losses, isWanted);
    if (paths.length > 0) yield { step, paths, isWanted: ({ key }) => !settled.has(key), isAccident: onlyAccidents };
  }
}

/** What `restore` may undo unasked: the accidents, and then the losses. */
export function* latestLosses(memory: Memory, isWanted: (path: string) => boolean): Generator<Choice> {
  const unreadable: Error[] = [];
  const onUnreadable = (error: Error): number => unreadable.push(error);
  const recent = timelineOf(memory, { limit: RECENT_CHANGES, onUnreadable });
  const since = Date.now() - ACCIDENT_DAYS * DAY;
  const isBusy = (recent[RECENT_CHANGES - 1]?.time ?? 0) > since;
  yield* standingLosses(memory, isBusy ? timelineOf(memory, { since, onUnreadable }) : recent, isWanted, true);
  yield* standingLosses(memory, recent, isWanted, false);
  yield* standingLosses(memory, timelineOf(memory, { onUnreadable }), isWanted, false);
  // That nothing is missing cannot be said of changes that were not read.
  if (unreadable[0]) throw unreadable[0];
}

/** Of a step, the facts that hold a text in either wording. A fact that only moved has not changed. */
export function factsHolding(
  step: Step,
  holds: (text: string) => boolean,
  isWanted: (path: string) => boolean,
): Choice {
  const { before, after, touched } = step.change;
  const mentions = (path: string): boolean => [before, after].some((side) => holds(side.document(path)?.text ?? ""));
  const changes = [...touched].some(mentions) ? factsChangedBy(step.change).changes : [];
  const facts = changes
    .filter((change) => change.before?.key !== change.after?.key)
    .map((change) => [change.before ?? [], change.after ?? []].flat())
    .filter((wordings) => wordings.some(({ path, text }) => isWanted(path) && holds(text)))
    .flat();
  const keys = new Set(facts.map(({ key }) => key));
  return { step, paths: unique(facts.map(({ path }) => path)), isWanted: ({ key }) => keys.has(key) };
}
