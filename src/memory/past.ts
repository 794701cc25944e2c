import { type Fact, factsOf } from "../facts/parts.js";
import { type Document, documentIn } from "../markdown/document.js";
import type { FileChange, History, Version } from "../tree/history.js";
import type { Entry, Tree } from "../tree/tree.js";
import { groupBy, once, oncePer } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { isMarkdown } from "../util/paths.js";

/** A file's past is its last few edits, among the memory's last versions. */
export const RECENT_VERSIONS = 200;
export const RECENT_EDITS = 5;

/** The versions before a change, newest first. */
export interface Past {
  history: History;
  versions(): Version[];
}

export const pastUpTo = oncePer(
  (history: History): Past => ({
    history,
    versions: once(() => history.versions({ limit: RECENT_VERSIONS, withoutFirst: true })),
  }),
);

/** Fetches them all together. One that the repository lacks only makes the past shorter. */
function documentsAt(history: History, files: readonly [path: string, Entry | undefined][]): (Document | undefined)[] {
  const trees = files.map(([path, entry]): [Tree, string] => [history.treeOf(new Map(entry && [[path, entry]])), path]);
  for (const [tree, path] of trees) tree.prefetch?.([path]);
  return trees.map(([tree, path]) => orNothing(() => documentIn(tree, path)));
}

/** What a file held before each of its last edits, newest first. */
export function earlierIn(past: Past | undefined, path: string): Document[] {
  if (!past) return [];
  const edits = past.versions().flatMap(({ changes }) => changes.filter((change) => change.path === path));
  const files = edits.slice(0, RECENT_EDITS).map(({ before }): [string, Entry | undefined] => [path, before]);
  return documentsAt(past.history, files).filter((document) => document !== undefined);
}

/** The facts that were written to some notes shortly before: text is often copied first, and cut later. */
export function addedLately(past: Past | undefined, isWanted: (path: string) => boolean): Fact[] {
  if (!past) return [];
  const recent = past.versions().slice(0, RECENT_EDITS);
  const changes = recent.flatMap(({ parent, changes }) => (parent ? changes : []));
  const byPath = groupBy(changes, ({ path }) => path);
  const files = [...byPath]
    .filter(([path]) => isMarkdown(path) && isWanted(path))
    .flatMap(([path, edits]): [string, Entry | undefined][] => [
      [path, (edits.at(-1) as FileChange).before],
      [path, (edits[0] as FileChange).after],
    ]);
  const documents = documentsAt(past.history, files);
  return documents.flatMap((after, index) => {
    const known = new Set(index % 2 === 1 ? factsOf(documents[index - 1]).map(({ key }) => key) : []);
    return index % 2 === 1 ? factsOf(after).filter(({ key }) => !known.has(key)) : [];
  });
}
