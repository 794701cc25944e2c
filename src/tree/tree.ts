export type Mode = "file" | "executable" | "symlink" | "submodule" | "special" | "unreadable";

export interface Entry {
  mode: Mode;
  /** Git's object id, where it is known without reading the file. */
  id?: string;
  /** For a file that git calls modified: its id in the last commit, and whether some bytes would be committed as that. */
  committed?: { id: string; matches(bytes: Buffer): boolean } | undefined;
}

export interface Content {
  /** All of the file or, above `MAX_FILE_BYTES`, only its start. */
  bytes: Buffer;
  size: number;
}

/** Its folder, and its capabilities: see capabilities.ts. */
export interface Origin {
  dir: string;
  [capability: symbol]: unknown;
}

/** Spares a look at every file: two trees with the same key differ only in their `paths`, or in the `unwatched` ones. */
export interface Watch {
  key: string;
  paths: readonly string[];
  unwatched(): string[];
}

/** A read-only set of files. A rule cannot tell the work tree from the index, a commit or test data. */
export interface Tree {
  /** By path from the memory's root, with `/`. */
  readonly files: ReadonlyMap<string, Entry>;
  read(path: string): Content;
  /** Announces reads, so that a store can fetch them together. */
  prefetch?(paths: readonly string[]): void;
  /** Changes whenever the file does, and costs less than reading it. By default, its id. */
  stamp?(path: string): string | undefined;
  readonly watch?: Watch | undefined;
  readonly origin?: Origin | undefined;
}

export const MAX_FILE_BYTES = 8 * 1024 * 1024;

/** As much of a file as git looks at to tell text from binary. */
export const SNIFF_BYTES = 8000;

export const isRegular = (entry: Entry | undefined): boolean => entry?.mode === "file" || entry?.mode === "executable";

export const stampOf = (tree: Tree, path: string): string | undefined =>
  tree.stamp ? tree.stamp(path) : tree.files.get(path)?.id;

export const contentOf = (bytes: Buffer, limit = MAX_FILE_BYTES): Content => ({
  bytes: bytes.length > limit ? bytes.subarray(0, SNIFF_BYTES) : bytes,
  size: bytes.length,
});

export const NO_CONTENT: Content = contentOf(Buffer.alloc(0));

export const EMPTY_TREE: Tree = { files: new Map(), read: () => NO_CONTENT };

const sources = new WeakMap<Tree["read"], (path: string) => Tree>();

/** The tree that a file really comes from, so that what is worked out about it serves every tree that has it. */
export function sourceOf(tree: Tree, path: string): Tree {
  const source = sources.get(tree.read)?.(path);
  return source ? sourceOf(source, path) : tree;
}

let overlays = 0;

/** A tree with some files replaced, added or (for `undefined`) removed. */
export function overlay(tree: Tree, changes: ReadonlyMap<string, Buffer | undefined>, limit?: number): Tree {
  const files = new Map<string, Entry>();
  for (const [path, bytes] of changes) {
    if (bytes) files.set(path, { mode: tree.files.get(path)?.mode === "executable" ? "executable" : "file" });
  }
  // It holds for this run alone, and no index of an overlay is saved.
  const stamp = `overlay ${++overlays}`;
  const read = (path: string): Content => contentOf(changes.get(path) ?? NO_CONTENT.bytes, limit);
  return partlyChanged(tree, { files, read, stamp: () => stamp, origin: tree.origin }, [...changes.keys()]);
}

/** A tree of files held in memory, by path. */
export const memoryTree = (files: Record<string, string | Uint8Array>): Tree =>
  overlay(EMPTY_TREE, new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));

/** The paths that were added, changed (in mode too) or removed. */
export function touchedPaths(before: Tree, after: Tree): string[] {
  const touched: string[] = [];
  const unsure: string[] = [];
  let kept = 0;
  after.files.forEach((entry, path) => {
    const old = before.files.get(path);
    if (old) kept++;
    if (old === entry) return;
    if (old?.mode !== entry.mode || (old.id && entry.id && old.id !== entry.id)) touched.push(path);
    else if (!old.id || !entry.id) unsure.push(path);
  });
  if (kept < before.files.size) for (const path of before.files.keys()) if (!after.files.has(path)) touched.push(path);
  const committedAs = (path: string): Entry["committed"] => {
    const committed = after.files.get(path)?.committed;
    return committed?.id === before.files.get(path)?.id ? committed : undefined;
  };
  before.prefetch?.(unsure.filter((path) => !committedAs(path)));
  after.prefetch?.(unsure);
  const differs = (path: string): boolean => {
    const { bytes, size } = after.read(path);
    if (size > bytes.length || !isRegular(after.files.get(path))) return true;
    return !(committedAs(path)?.matches(bytes) ?? bytes.equals(before.read(path).bytes));
  };
  return touched.concat(unsure.filter(differs));
}

/** `before`, with only these paths as they are in `after`: the tree that committing them would make. */
export function partlyChanged(before: Tree, after: Tree, paths: readonly string[]): Tree {
  const files = new Map(before.files);
  for (const path of paths) {
    const entry = after.files.get(path);
    if (entry) files.set(path, entry);
    else files.delete(path);
  }
  const taken = new Set(paths);
  const sideOf = (path: string): Tree => (taken.has(path) ? after : before);
  const read = (path: string): Content => sideOf(path).read(path);
  sources.set(read, sideOf);
  return {
    files,
    origin: after.origin,
    read,
    prefetch(wanted) {
      for (const tree of [before, after]) tree.prefetch?.(wanted.filter((path) => sideOf(path) === tree));
    },
    stamp: (path) => stampOf(sideOf(path), path),
    watch: before.watch && { ...before.watch, paths: [...before.watch.paths, ...paths] },
  };
}
