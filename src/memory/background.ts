// What came before a change, which decides whether replacing a text loses anything.
import { documentsOf } from "../markdown/document.js";
import type { FileChange, History, Version } from "../tree/history.js";
import { type Entry, type Tree, touchedPaths } from "../tree/tree.js";
import { groupBy, once, oncePer } from "../util/collections.js";
import { isMarkdown } from "../util/paths.js";
import type { Change } from "./change.js";
import { treeOf } from "./memory.js";
import { countWords, type Versions, wordsIn } from "./word-counts.js";

/** A file's past is its last few edits, among the memory's last versions. */
export const RECENT_VERSIONS = 200;
const RECENT_EDITS = 5;

/** The versions before a change, newest first. */
export interface Past {
  history: History;
  versions(): Version[];
}

export interface Background {
  /** The notes that there were. */
  notes(): string[];
  past: Past | undefined;
  /** The edits that were made after the newest of those versions, by path. */
  unrecorded?(): Map<string, Versions>;
}

export const pastUpTo = oncePer(
  (history: History): Past => ({ history, versions: once(() => history.versions({ limit: RECENT_VERSIONS })) }),
);

function documentsAround(history: History, edits: readonly FileChange[]): Versions[] {
  const treeWith = (path: string, entry: Entry | undefined): Tree => {
    const tree = history.treeOf(new Map(entry && [[path, entry]]));
    tree.prefetch?.([path]);
    return tree;
  };
  return edits
    .map(({ path, before, after }) => ({ path, trees: [treeWith(path, before), treeWith(path, after)] }))
    .map(({ path, trees }) => trees.map((tree) => documentsOf(tree, [path])[0]))
    .map(([before, after]) => [before, after]);
}

/** The last edits of a file, newest first. */
export function editsIn(past: Past | undefined, path: string): Versions[] {
  const edits = past?.versions().flatMap(({ changes }) => changes.filter((change) => change.path === path)) ?? [];
  return past ? documentsAround(past.history, edits.slice(0, RECENT_EDITS)) : [];
}

export function backgroundOf({ before }: Change): Background {
  const history = once(() => before.history());
  function unrecorded(): Map<string, Versions> {
    const [past, tree] = [history(), treeOf(before)];
    if (!past || tree.origin?.version?.() === past.latest) return new Map();
    const recorded = before.at(tree.origin?.head ?? past.tree(past.latest));
    const notes = (memory: typeof before): Tree => ({
      ...treeOf(memory),
      files: new Map([...treeOf(memory).files].filter(([path]) => before.isNote(path))),
    });
    const paths = touchedPaths(notes(recorded), notes(before));
    recorded.prefetch(paths);
    return new Map(paths.map((path) => [path, [recorded.document(path), before.document(path)]]));
  }
  return {
    notes: () => before.notes,
    get past() {
      const found = history();
      return found && pastUpTo(found);
    },
    unrecorded,
  };
}

/** What was written to other notes shortly before, and since these were last edited: text is often copied first, and cut later. */
export function editsSince({ past, unrecorded }: Background, paths: readonly string[]): Map<string, Versions> {
  const own = new Set(paths);
  const recent = past?.versions().slice(0, RECENT_EDITS) ?? [];
  const end = recent.findIndex(({ changes }) => changes.some(({ path }) => own.has(path)));
  const changes = recent.slice(0, end < 0 ? undefined : end).flatMap((version) => version.changes);
  const overall = Array.from(
    groupBy(
      changes.filter(({ path }) => isMarkdown(path)),
      ({ path }) => path,
    ),
    ([path, edits]) => ({ path, before: edits.at(-1)?.before, after: edits[0]?.after }),
  );
  const documents = past ? documentsAround(past.history, overall) : [];
  const edits = new Map(overall.map(({ path }, index) => [path, documents[index] as Versions]));
  for (const [path, [before, after]] of unrecorded?.() ?? [])
    edits.set(path, [edits.has(path) ? edits.get(path)?.[0] : before, after]);
  for (const path of paths) edits.delete(path);
  return edits;
}

const lostIn = (edit: Versions): number => countWords([edit])[0]?.lost ?? 0;

export const isRewrite = (edit: Versions): boolean => lostIn(edit) * 2 > wordsIn(edit[0]);

/** Whether the new text is what one of the last edits had destroyed, and is no less than what it replaces. */
export const isRestoration = ([before, after]: Versions, edits: readonly Versions[]): boolean =>
  edits.some(
    ([old]) =>
      wordsIn(old) >= lostIn([before, after]) && isRewrite([old, before]) && lostIn([old, after]) < 0.1 * wordsIn(old),
  );
