import { type Document, documentsOf } from "../markdown/document.js";
import { HISTORY, JOURNAL } from "../tree/capabilities.js";
import type { History } from "../tree/history.js";
import type { Entry } from "../tree/tree.js";
import { groupBy, oncePer, oncePerKey } from "../util/collections.js";
import { nameOf } from "../util/paths.js";
import { changeOf } from "./change.js";
import { type Memory, treeOf } from "./memory.js";
import { input } from "./query.js";

/** How many versions of a file are looked at. */
const DEPTH = 200;

/** Past contents of one file, fetched together. Each has a path of its own, which ends as the file's does. */
export function documentsFor(history: History, path: string, entries: readonly Entry[]): Document[] {
  const files = new Map(entries.map((entry, index) => [`${index}/${path}`, entry]));
  return documentsOf(history.treeOf(files), [...files.keys()]);
}

const journalOf = (memory: Memory): History | undefined => JOURNAL.of(treeOf(memory))?.();
const hasJournal = input("journal", (memory: Memory) => journalOf(memory) !== undefined);

/** Every folder has an index, and one pass through the history serves them all. */
const byName = oncePer((history: History) =>
  oncePerKey((name) => {
    const versions = history
      .versions({ name })
      .flatMap(({ time, changes }) =>
        changes.flatMap(({ path, after }) => (after ? { path, time, entry: after } : [])),
      );
    return { byPath: groupBy(versions, ({ path }) => path), asked: 0 };
  }),
);

function versionsIn(history: History, path: string): { time: number; document: Document }[] {
  const namesakes = byName(history)(nameOf(path));
  const recent = (each: string) => namesakes.byPath.get(each)?.slice(0, DEPTH) ?? [];
  // Whoever asks for a second file of a name will ask for more.
  if (++namesakes.asked === 2) {
    const files = new Map([...namesakes.byPath.keys()].flatMap(recent).map(({ entry }, index) => [`${index}`, entry]));
    history.treeOf(files).prefetch?.([...files.keys()]);
  }
  const versions = recent(path);
  const entries = versions.map(({ entry }) => entry);
  return documentsFor(history, path, entries).map((document, index) => ({
    time: versions[index]?.time ?? 0,
    document,
  }));
}

/** A file as commits and the journal have it, newest first. */
export function earlierVersions(memory: Memory, path: string): Document[] {
  const [tree, journal] = [treeOf(memory), journalOf(memory)];
  const commits = HISTORY.of(tree) === JOURNAL.of(tree) && journal ? undefined : memory.history();
  const versions = [journal, commits].flatMap((each) => (each ? versionsIn(each, path) : []));
  // The journal's next version of a file is the file as it is. Counting that now, no other file's version outdates this.
  const next = hasJournal(memory) ? memory.document(path) : undefined;
  const base = journal || commits ? undefined : changeOf(memory)?.before.document(path);
  return [next ?? [], versions.sort((a, b) => b.time - a.time).map(({ document }) => document), base ?? []].flat();
}
