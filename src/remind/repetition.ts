import { type Item, isUrgent } from "./item.js";

/** For how many turns an urgent item is repeated before the person is told instead. */
export const PATIENCE = 3;

const DAY = 24 * 60 * 60 * 1000;

/** What the reminder has said. It is keyed by digests, and so holds no memory text. */
export interface Said {
  /** For each urgent key, in how many turns it was told. Above `PATIENCE`, it has been escalated. */
  turns: Record<string, number>;
  escalatedAt?: number | undefined;
  /** For each key of advice, when it is due again. */
  due: Record<string, number>;
}

export const NOTHING_SAID: Said = { turns: {}, due: {} };

const keysOf = (items: readonly Item[]): string[] => items.flatMap(({ keys }) => keys);

/** Forgets what was mended, so that it is news if it comes back, and what was said long ago. */
export function stillRelevant(said: Said, items: readonly Item[], now: number): Said {
  const current = new Set(keysOf(items));
  const expired = said.escalatedAt !== undefined && now - said.escalatedAt > DAY;
  const turns = Object.entries(said.turns).filter(([key, times]) => current.has(key) && !(expired && times > PATIENCE));
  return {
    turns: Object.fromEntries(turns),
    escalatedAt: turns.some(([, times]) => times > PATIENCE) ? said.escalatedAt : undefined,
    due: Object.fromEntries(Object.entries(said.due).filter(([key, due]) => current.has(key) && due > now)),
  };
}

const timesTold = (said: Said, { keys }: Item): number[] => keys.map((key) => said.turns[key] ?? 0);

export const isOverdue = (said: Said, key: string): boolean => (said.turns[key] ?? 0) >= PATIENCE;

/** Whether it has just now been ignored for too long. */
export const fallsDue = (said: Said, item: Item): boolean => timesTold(said, item).includes(PATIENCE);

/** Whether it is still worth telling the model. What the model has never heard always is. */
export function hasTurnsLeft(said: Said, item: Item): boolean {
  const times = timesTold(said, item);
  return times.includes(0) || (!times.includes(PATIENCE) && times.some((each) => each < PATIENCE));
}

export const isNews = (said: Said, item: Item): boolean => item.keys.some((key) => !(key in said.due));

/** `counted` are the urgent keys that this turn has already been counted for. */
export function afterTelling(said: Said, told: readonly Item[], counted: readonly string[], now: number): Said {
  const [turns, due] = [{ ...said.turns }, { ...said.due }];
  const already = new Set(counted);
  for (const item of told) {
    for (const key of item.keys) {
      if (!isUrgent(item)) due[key] = now + (item.mild ? 7 * DAY : DAY);
      else if (!already.has(key) && (turns[key] ?? 0) < PATIENCE) turns[key] = (turns[key] ?? 0) + 1;
    }
  }
  return { ...said, turns, due };
}

export function afterEscalating(said: Said, items: readonly Item[], now: number): Said {
  const told = keysOf(items).filter((key) => key in said.turns);
  const turns = { ...said.turns, ...Object.fromEntries(told.map((key) => [key, PATIENCE + 1])) };
  return items.length > 0 ? { ...said, turns, escalatedAt: now } : said;
}
