// How often a thing is said, and when the person is told instead. Nothing here reads or writes.
import { DAY } from "../util/moment.js";
import type { Conversation, Conversations } from "./conversations.js";
import { type Item, isUrgent } from "./item.js";

/** For how many turns an urgent item is repeated before the person is told instead. */
export const PATIENCE = 3;

/** What has been said to anyone, by the items' keys. */
export interface Said {
  /** When each piece of advice is due again. */
  adviceDue: Record<string, number>;
  /** When the person was told of an urgent item, or 0 once that is a day ago. */
  escalatedAt: Record<string, number>;
  /** When a commit on which nothing depends may be advised again, whatever its files. */
  commitDue?: number | undefined;
  /** For each secret, whether a turn wrote it. */
  secrets?: Record<string, boolean> | undefined;
}

export const NOTHING_SAID: Said = { adviceDue: {}, escalatedAt: {} };

/** All that decides whether an item is said again. */
export interface Tally extends Conversations {
  said: Said;
}

type Table = Record<string, number>;

const filtered = (table: Table, test: (key: string, value: number) => boolean): Table =>
  Object.fromEntries(Object.entries(table).filter(([key, value]) => test(key, value)));

const withAll = (table: Table, keys: readonly string[], valueAt: (key: string) => number): Table => ({
  ...table,
  ...Object.fromEntries(keys.map((key) => [key, valueAt(key)])),
});

const keysOf = (items: readonly Item[]): string[] => items.flatMap(({ keys }) => keys);

/**
 * Forgets what was said long ago, and what was mended, so that it is news if it comes back. `current` is all that is
 * wrong now, if that is known.
 */
export function refreshed(tally: Tally, current: readonly Item[] | undefined, now: number): Tally {
  const keys = current && new Set(keysOf(current));
  const stands = (key: string): boolean => keys?.has(key) ?? true;
  const escalatedAt = filtered(tally.said.escalatedAt, stands);
  const paused = filtered(escalatedAt, (_, time) => time > 0 && now - time > DAY);
  const recounted = (each: Conversation): Conversation => ({
    ...each,
    counts: filtered(each.counts, (key) => stands(key) && !(key in paused)),
  });
  return {
    ...tally,
    caller: recounted(tally.caller),
    others: tally.others.map(recounted),
    said: {
      ...tally.said,
      commitDue: (tally.said.commitDue ?? 0) > now ? tally.said.commitDue : undefined,
      adviceDue: filtered(tally.said.adviceDue, (key, due) => stands(key) && due > now),
      escalatedAt: withAll(escalatedAt, Object.keys(paused), () => 0),
    },
  };
}

/** Whether it was told in three turns of this conversation or, where each prompt starts a new one, in three others. */
export const isOverdue = ({ caller, others }: Conversations, key: string): boolean =>
  (caller.counts[key] ?? 0) >= PATIENCE ||
  others.filter(({ counts, turn }) => key in counts && !turn.isOpen).length >= PATIENCE;

export const isIgnored = (tally: Tally, { keys }: Item): boolean =>
  keys.some((key) => key in tally.said.escalatedAt || isOverdue(tally, key));

/** Whether it has been ignored for too long, and the person does not know yet. */
export const needsEscalating = (tally: Tally, { keys }: Item): boolean =>
  keys.some((key) => !tally.said.escalatedAt[key] && isOverdue(tally, key));

export const hasTurnsLeft = ({ caller }: Tally, { keys }: Item): boolean =>
  keys.some((key) => (caller.counts[key] ?? 0) < PATIENCE);

export function isNewInTurn({ caller: { turn, counts } }: Tally, { keys }: Item): boolean {
  const told = new Set(turn.told);
  return keys.some((key) => !told.has(key) && (counts[key] ?? 0) < PATIENCE);
}

export const isNewAdvice = ({ said }: Tally, { kind, keys }: Item): boolean =>
  kind === "commit" ? !said.commitDue : keys.some((key) => !(key in said.adviceDue));

/** The advice among `undone` is counted for this turn even if it was not told. */
export function afterTelling(tally: Tally, items: readonly Item[], undone: readonly Item[], now: number): Tally {
  const { counts, turn } = tally.caller;
  const told = new Set(turn.told);
  const counted = keysOf([...items.filter(isUrgent), ...undone.filter((item) => !isUrgent(item))]).filter(
    (key) => !told.has(key),
  );
  const adviceDue = items
    .filter((item) => !isUrgent(item) && item.kind !== "commit")
    .reduce((due, { keys, mild }) => withAll(due, keys, () => now + (mild ? 7 * DAY : DAY)), tally.said.adviceDue);
  return {
    ...tally,
    caller: {
      ...tally.caller,
      counts: withAll(counts, counted, (key) => (counts[key] ?? 0) + 1),
      turn: { ...turn, told: [...told, ...counted] },
    },
    said: {
      ...tally.said,
      adviceDue,
      ...(items.some(({ kind, isAdvice }) => kind === "commit" && isAdvice) && { commitDue: now + DAY }),
    },
  };
}

export const afterEscalating = (tally: Tally, items: readonly Item[], now: number): Tally => ({
  ...tally,
  said: { ...tally.said, escalatedAt: withAll(tally.said.escalatedAt, keysOf(items), () => now) },
});
