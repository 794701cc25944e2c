// What was done to the notes since the last call, committed or not.
import { SETTINGS_FILES } from "../config/config.js";
import { joinMasked, type Masked, mask, masked, named } from "../engine/mask.js";
import { runReviews } from "../engine/run-rules.js";
import type { Change } from "../memory/change.js";
import { type Loss, lossesIn } from "../memory/lost-text.js";
import type { Memory } from "../memory/memory.js";
import { groupBy } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { count, digits } from "../util/text.js";
import { isAbout } from "./finding-items.js";
import { detailsOf, type Event, type Item, maskedPaths, namesOf } from "./item.js";
import type { Checkpoint } from "./state.js";

/** The conversations whose turns may have changed a file. */
type AuthorsOf = (path: string) => string[];

const MAX_ORIGINALS = 50;

function eventsByAuthor<T extends { path: string }>(
  all: readonly T[],
  authorsOf: AuthorsOf,
  itemOf: (group: T[], authors: string[]) => Item,
): Event[] {
  return Array.from(groupBy(all, ({ path }) => authorsOf(path).join()).values(), (group) => {
    const authors = authorsOf((group[0] as T).path);
    return { item: itemOf(group, authors), authors };
  });
}

function lossLine({ path, removed, words, lost }: Loss, memory: Memory): Masked {
  const size = mask(count(words, "word"), []);
  return removed
    ? masked`${named(path, memory)} was deleted, with ${size}`
    : masked`${named(path, memory)} lost ${mask(digits(lost), [])} of its ${size}`;
}

/** `isCommitted` says whether a file is as in the last commit. A rewrite that the agent went on to commit can wait. */
export function lossEvents(change: Change, authorsOf: AuthorsOf, isCommitted: (path: string) => boolean): Event[] {
  const { after: memory } = change;
  // Some notes are rewritten all the time, and a harness that owns its memory condenses it between turns.
  const isRoutine = ({ path, kind }: Loss): boolean =>
    kind === "habit" || (!!memory.layout.ownedByHarness && kind !== "mass" && authorsOf(path).length === 0);
  const losses = lossesIn(change).filter((loss) => !isRoutine(loss));
  return eventsByAuthor(losses, authorsOf, (group, authors) => {
    const paths = group.map(({ path }) => path);
    const sentence =
      authors.length > 0
        ? masked`Unless that was meant, run the line below. It brings all of it back, and keeps what is new.`
        : masked`It happened between turns, so the person may have meant it: ask them. If they did not, run the line below. It brings all of it back, and keeps what is new.`;
    const largest = group.toSorted((a, b) => b.lost - a.lost);
    return {
      kind: "lost-text",
      paths: maskedPaths(paths, memory),
      keys: [],
      heading: masked`MEMORY TEXT LOST, from ${mask(count(paths.length, "note"), [])}.`,
      ...detailsOf(largest, (loss) => lossLine(loss, memory)),
      action: { sentence, line: mask(change.restoreCommand(paths), memory) },
      cannotWait: group.some(({ path, removed, kind }) => removed || kind === "mass" || !isCommitted(path)),
    };
  });
}

interface Breach {
  path: string;
  /** Stand for the file as it was, and as it is. */
  before: string;
  after: string;
  message: Masked;
  undo?: Masked | false;
}

const contentKey = (memory: Memory, path: string): string => digest(`${path}\0${memory.document(path)?.text}`);

export const settingsKeys = (memory: Memory): Record<string, string> =>
  Object.fromEntries(SETTINGS_FILES.map((path) => [path, contentKey(memory, path)]));

/** The journal holds notes alone, so the settings are compared with what the last call saw. */
function changedSettings(memory: Memory, { settings = {} }: Checkpoint): Breach[] {
  return Object.entries(settingsKeys(memory)).flatMap(([path, after]) => {
    const before = settings[path] ?? after;
    const message = masked`${named(path, [])} holds the person's settings: put it back as it was`;
    return before === after ? [] : { path, before, after, message };
  });
}

function changedNotes(change: Change): Breach[] {
  const { before, after } = change;
  return runReviews({ change, settingsChange: "refuse" })
    .filter(isAbout("protected"))
    .map(({ problem: { path }, finding }) => ({
      path,
      before: contentKey(before, path),
      after: contentKey(after, path),
      message: before.has(path) ? finding().message : masked`${finding().message}. Next: ${finding().hint}`,
      undo: before.has(path) && mask(change.restoreCommand([path]), after),
    }));
}

function breachItem(group: readonly Breach[], memory: Memory): Item {
  const paths = group.map(({ path }) => path);
  const lines = group.flatMap(({ undo }) => undo || []);
  return {
    kind: "protected",
    cannotWait: true,
    paths: maskedPaths(paths, memory),
    keys: [],
    heading: masked`PROTECTED FILES CHANGED: ${namesOf(paths, memory)}. Only the person may change these. Unless they made or asked for this change, undo it, and put what you learned in another note.`,
    ...detailsOf(group, ({ message }) => message),
    action:
      lines.length > 0 ? { sentence: masked`The line below undoes it.`, line: joinMasked(lines, "; ") } : undefined,
  };
}

/**
 * Changes to the person's files that no hook will see. Between turns, they are the person's own. `originals` is for the
 * next checkpoint.
 */
export function protectedEvents(
  memory: Memory,
  change: Change | undefined,
  last: Checkpoint,
  authorsOf: AuthorsOf,
): { events: Event[]; originals: string[] } {
  const { originals = [] } = last;
  const breaches = [...changedSettings(memory, last), ...(change ? changedNotes(change) : [])].filter(
    ({ path, after }) => authorsOf(path).length > 0 && !originals.includes(after),
  );
  return {
    events: eventsByAuthor(breaches, authorsOf, (group) => breachItem(group, memory)),
    originals: [...originals, ...breaches.map(({ before }) => before)].slice(-MAX_ORIGINALS),
  };
}
