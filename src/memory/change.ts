import type { Document } from "../markdown/document.js";
import { VERSIONED } from "../tree/capabilities.js";
import { touchedPaths } from "../tree/tree.js";
import { groupBy, oncePer, only } from "../util/collections.js";
import { isMarkdown } from "../util/paths.js";
import { commandLine, pathspec } from "../util/shell.js";
import { dependsOnBase, Memory, treeOf } from "./memory.js";
import { ANY_FILE, dependenciesOf } from "./query.js";
import { isSameNote } from "./same-note.js";

/** A line that so many of the new files share says nothing about which one a file became. */
const MAX_SHARING_FILES = 20;

const distinctLines = ({ text }: Document): Set<string> =>
  new Set(
    text
      .split("\n", 2000)
      .map((line) => line.trim())
      .filter((line) => /[^-]/.test(line)),
  );

/** Pairs each removed file with the one added file that shares most, and at least half, of its lines. */
function findRenames(removed: readonly Document[], added: readonly Document[]): Map<string, string> {
  const pairs = added.flatMap((document) => Array.from(distinctLines(document), (line) => ({ line, document })));
  const holders = groupBy(pairs, ({ line }) => line);
  const bySize = groupBy(added, ({ size }) => size);
  const renames = new Map<string, string>();
  for (const document of removed) {
    const twin = only(bySize.get(document.size)?.filter(({ bytes }) => bytes.equals(document.bytes)));
    const lines = twin ? [] : [...distinctLines(document)];
    const shared = lines.map((line) => holders.get(line) ?? []).filter(({ length }) => length <= MAX_SHARING_FILES);
    const [best, second] = [...groupBy(shared.flat(), (pair) => pair.document)].sort(
      (a, b) => b[1].length - a[1].length,
    );
    const alike = best && best[1].length * 2 >= lines.length && best[1].length > (second?.[1].length ?? 0);
    const successor = twin ?? (alike ? best[0] : undefined);
    if (successor) renames.set(document.path, successor.path);
  }
  return renames;
}

type Versions = [before: Document, after: Document];

/** The step from one state of a memory to another. */
export class Change {
  readonly touched: ReadonlySet<string>;
  readonly added: string[];
  readonly removed: string[];
  readonly modified: string[];
  #renames?: Map<string, string>;
  #editedNotes?: Versions[];
  #sources?: Map<string, [from: string, to: string][]>;

  constructor(
    readonly before: Memory,
    readonly after: Memory,
  ) {
    const touched = touchedPaths(treeOf(before), treeOf(after));
    this.touched = new Set(touched);
    this.added = touched.filter((path) => !before.has(path));
    this.removed = touched.filter((path) => !after.has(path));
    this.modified = touched.filter((path) => before.has(path) && after.has(path));
  }

  /** Old path to new path. */
  get renames(): ReadonlyMap<string, string> {
    this.#renames ??=
      this.added.length > 0 && this.removed.length > 0
        ? findRenames(this.before.documents(this.removed), this.after.documents(this.added))
        : new Map();
    return this.#renames;
  }

  #sourcesOf(path: string): string[] {
    this.#sources ??= groupBy(this.renames, ([, to]) => to);
    return this.#sources.get(path)?.map(([from]) => from) ?? [];
  }

  /** Where a file went, if that is certain enough to write on. */
  certainRenameOf(path: string): string | undefined {
    const to = this.renames.get(path);
    const [old, now] = [this.before.document(path), to && this.after.document(to)];
    return old && now && this.#sourcesOf(now.path).length === 1 && isSameNote(old, now) ? to : undefined;
  }

  /** The path that a file had before. */
  originOf(path: string): string {
    if (this.before.has(path)) return path;
    return this.#sourcesOf(path).at(-1) ?? path;
  }

  /** The earlier versions of the files that have lost a line, or are gone. */
  shortened(paths: readonly string[] = [...this.touched]): Document[] {
    this.after.prefetch(paths);
    return this.before.documents(paths).filter(({ path, text }) => {
      const lines = new Set(this.after.document(path)?.text.split("\n"));
      return text.split("\n").some((line) => !lines.has(line));
    });
  }

  /** The command that brings paths back as they were before, from any folder. */
  restoreCommand(paths: readonly string[]): string {
    return (
      VERSIONED.of(treeOf(this.before))?.restoreCommand(paths) ??
      commandLine(["git", "checkout", "HEAD", "--", ...paths.map(pathspec)])
    );
  }

  /** Each changed Markdown file in both versions. */
  get editedNotes(): readonly Versions[] {
    if (this.#editedNotes) return this.#editedNotes;
    const paths = this.modified.filter(isMarkdown);
    this.after.prefetch(paths);
    this.#editedNotes = this.before.documents(paths).flatMap((before): Versions[] => {
      const after = this.after.document(before.path);
      return after ? [[before, after]] : [];
    });
    return this.#editedNotes;
  }
}

const changes = oncePer((memory: Memory): Change | undefined => {
  const base = Memory.baseOf(memory);
  return base && new Change(memory.at(base), memory);
});

/** The change that led to a memory. Whoever asks is run again after any edit, so ask only once there is a problem. */
export function changeOf(memory: Memory): Change | undefined {
  dependenciesOf(memory)?.add(ANY_FILE);
  dependsOnBase(memory);
  return changes(memory);
}
