import { Document } from "../markdown/document.js";
import { declaredName } from "../markdown/frontmatter.js";
import type { Tree } from "../tree/tree.js";
import { groupBy, oncePer } from "../util/collections.js";
import { ancestorsOf, isMarkdown, looseName, nameOf } from "../util/paths.js";
import { fact, question } from "./facts.js";
import { Memory, treeOf } from "./memory.js";

/** How many versions back a deleted file is remembered. */
const DEPTH = 200;

/** A file that the memory once had. */
export interface FormerFile {
  path: string;
  /** The version that deleted it, and the one before. Absent if only the pending change did. */
  deletedIn?: { id: string; parent: string };
  /** The loose name in its frontmatter. */
  name: string;
}

const nameIn = (tree: Tree, path: string): string =>
  isMarkdown(path) ? looseName(declaredName(new Document(path, tree.read(path)).frontmatter)) : "";

const deletedInHistory = fact(
  (memory): FormerFile[] => {
    const history = memory.history();
    const deletions = (history?.versions({ limit: DEPTH, withoutFirst: true }) ?? []).flatMap(
      ({ id, parent = "", changes }) =>
        changes.flatMap(({ path, before, after }) =>
          before && !after ? { path, before, deletedIn: { id, parent } } : [],
        ),
    );
    const files = history?.treeOf(new Map(deletions.toReversed().map(({ path, before }) => [path, before])));
    files?.prefetch?.(deletions.map(({ path }) => path).filter(isMarkdown));
    return deletions.map(({ path, deletedIn }) => ({ path, deletedIn, name: files ? nameIn(files, path) : "" }));
  },
  { name: "deleted" },
);

const byName = oncePer((memory: Memory) => {
  const [{ files }, base] = [treeOf(memory), Memory.baseOf(memory)];
  const removed = [...(base?.files.keys() ?? [])].filter((path) => !files.has(path));
  base?.prefetch?.(removed.filter(isMarkdown));
  const pending = base ? removed.map((path): FormerFile => ({ path, name: nameIn(base, path) })) : [];
  const former = [...pending, ...deletedInHistory(memory).filter(({ path }) => !files.has(path))];
  const named = former.flatMap((file) => {
    const names = [file.path, ...ancestorsOf(file.path)].map((path) => looseName(nameOf(path)));
    return Array.from(new Set([...names, file.name]), (name) => ({ name, file }));
  });
  return groupBy(named, ({ name }) => name);
});

/** The files that are gone, newest loss first, which had this loose name: their own, a declared one, or a folder's. */
export const formerlyNamed = question("former", (memory, name): FormerFile[] =>
  (byName(memory).get(name) ?? []).map(({ file }) => file),
);
