// What was done to the person's files since the last call, committed or not.
import { SETTINGS_FILES } from "../config/config.js";
import { joinMasked, type Masked, mask, masked, named, namedList } from "../engine/mask.js";
import { runReviews } from "../engine/run-rules.js";
import type { Change } from "../memory/change.js";
import type { Memory } from "../memory/memory.js";
import { groupBy } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { detailsOf, type Event, type Item, maskedPaths, namesOf } from "./item.js";
import type { Checkpoint } from "./state.js";

/** The conversations whose turns may have changed a file. */
type AuthorsOf = (path: string) => string[];

const MAX_ORIGINALS = 50;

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
  return runReviews({ change, settingsChange: "refuse" }, ["protected"]).map(({ problem: { path }, finding }) => ({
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
    notice: masked`changed during the agent's turn, although protected: ${namedList(paths, memory)}.`,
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
    events: Array.from(
      groupBy(breaches, ({ path }) => authorsOf(path).join()),
      ([ids, group]) => ({ item: breachItem(group, memory), authors: ids.split(",") }),
    ),
    originals: [...originals, ...breaches.map(({ before }) => before)].slice(-MAX_ORIGINALS),
  };
}
