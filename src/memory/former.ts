import { Document } from "../markdown/document.js";
import { declaredName } from "../markdown/frontmatter.js";
import type { History, Version } from "../tree/history.js";
import type { Entry, Tree } from "../tree/tree.js";
import { groupBy, only } from "../util/collections.js";
import { ancestorsOf, isMarkdown, looseName, nameOf } from "../util/paths.js";
import { Change } from "./change.js";
import { dependsOnBase, Memory, treeOf } from "./memory.js";
import { dependenciesOf, LISTING, query, storedQuery } from "./query.js";

/** How many versions back a deleted file is remembered. */
const DEPTH = 200;

/** A file that the memory once had. */
export interface FormerFile {
  path: string;
  /** The version that deleted it. Absent if only the pending change did. */
  deletedIn?: string;
  /** The loose name in its frontmatter. */
  name: string;
  /** Where that version certainly moved it, unless another file has come there since. */
  movedTo?: string | undefined;
  /** The file most like it that the version added. */
  alike?: string | undefined;
}

const nameIn = (tree: Tree, path: string): string =>
  isMarkdown(path) ? looseName(declaredName(new Document(path, tree.read(path)).frontmatter)) : "";

type Files = [path: string, entry: Entry][];

const removedBy = ({ changes }: Version): Files =>
  changes.flatMap(({ path, before, after }) => (before && !after ? [[path, before]] : []));

const addedBy = ({ changes }: Version): Files =>
  changes.flatMap(({ path, before, after }) => (after && !before ? [[path, after]] : []));

/** A version's notes that went and came. Only those files are read, and all versions' in one fetch. */
function notesMovedBy(history: History, version: Version): Tree[] {
  const [gone, come] = [removedBy, addedBy].map((filesOf) => filesOf(version).filter(([path]) => isMarkdown(path)));
  const trees = [gone, gone?.length ? come : []].map((files) => history.treeOf(new Map(files)));
  for (const tree of trees) tree.prefetch?.([...tree.files.keys()]);
  return trees;
}

function deletedBy(memory: Memory, version: Version, [gone, come]: Tree[]): FormerFile[] {
  const notes = new Change(memory.at(gone as Tree), memory.at(come as Tree));
  const [removed, added] = [removedBy, addedBy].map((filesOf) => groupBy(filesOf(version), ([, { id }]) => id));
  return removedBy(version).map(([path, { id }]) => {
    const twin = only(removed?.get(id)) && only(added?.get(id))?.[0];
    const movedTo = isMarkdown(path) ? notes.certainRenameOf(path) : twin;
    return { path, deletedIn: version.id, name: nameIn(gone as Tree, path), movedTo, alike: notes.renames.get(path) };
  });
}

const deletedInHistory = storedQuery("deleted", (memory: Memory): FormerFile[] => {
  const history = memory.history();
  const versions = history?.versions({ limit: DEPTH, withoutFirst: true }) ?? [];
  const moved = versions.map((each) => history && removedBy(each).length > 0 && notesMovedBy(history, each));
  const addedLater = new Set<string | undefined>();
  return versions.flatMap((version, index) => {
    const trees = moved[index];
    const files = trees ? deletedBy(memory, version, trees) : [];
    for (const file of files) if (addedLater.has(file.movedTo)) file.movedTo = undefined;
    for (const [path] of addedBy(version)) addedLater.add(path);
    return files;
  });
});

/** Stored, so that a commit which deletes nothing outdates no name. */
const formerFiles = storedQuery("gone", (memory: Memory): FormerFile[] => {
  dependenciesOf(memory)?.add(LISTING);
  dependsOnBase(memory);
  const [{ files }, base] = [treeOf(memory), Memory.baseOf(memory)];
  const removed = [...(base?.files.keys() ?? [])].filter((path) => !files.has(path));
  base?.prefetch?.(removed.filter(isMarkdown));
  const pending = base ? removed.map((path): FormerFile => ({ path, name: nameIn(base, path) })) : [];
  const isNew = (path = ""): boolean => files.has(path) && base?.files.has(path) === false;
  const earlier = deletedInHistory(memory).map((file) =>
    isNew(file.movedTo) ? { ...file, movedTo: undefined } : file,
  );
  return [...pending, ...earlier.filter(({ path }) => !files.has(path))];
});

const byName = query((memory: Memory) => {
  const named = formerFiles(memory).flatMap((file) => {
    const names = [file.path, ...ancestorsOf(file.path)].map((path) => looseName(nameOf(path)));
    return Array.from(new Set([...names, file.name]), (name) => ({ name, file }));
  });
  return groupBy(named, ({ name }) => name);
});

/** The files that are gone, newest loss first, which had this loose name: their own, a declared one, or a folder's. */
export const formerlyNamed = storedQuery("former", (memory: Memory, name): FormerFile[] =>
  (byName(memory).get(name) ?? []).map(({ file }) => file),
);
