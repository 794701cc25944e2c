import type { Limits } from "../config/limits.js";
import type { Settings } from "../config/settings.js";
import type { Layout } from "../layouts/index.js";
import { type Document, documentOf, documentsOf } from "../markdown/document.js";
import { isRegular, type Tree } from "../tree/tree.js";
import { groupBy } from "../util/collections.js";
import { folded, isMarkdown, parentOf } from "../util/paths.js";
import { codePoints } from "../util/text.js";

/** What a tree is judged by. */
export interface Terms {
  layout: Layout;
  limits: Limits;
  settings: Settings;
}

/** A tree, read as a memory. */
export class Memory implements Terms {
  readonly layout: Layout;
  readonly limits: Limits;
  readonly settings: Settings;
  readonly paths: string[];
  #directories?: Set<string>;
  #byFoldedPath?: Map<string, string[]>;
  #markdownPaths?: string[];

  constructor(
    readonly tree: Tree,
    { layout, limits, settings }: Terms,
  ) {
    this.layout = layout;
    this.limits = limits;
    this.settings = settings;
    this.paths = [...tree.files.keys()];
  }

  has(path: string): boolean {
    return this.tree.files.has(path);
  }

  get directories(): ReadonlySet<string> {
    if (this.#directories) return this.#directories;
    const directories = new Set([""]);
    for (const path of this.paths) {
      for (let parent = parentOf(path); !directories.has(parent); parent = parentOf(parent)) directories.add(parent);
    }
    this.#directories = directories;
    return directories;
  }

  /** The file or directory that would be this path on a system that ignores case and Unicode form. */
  twinsOf(path: string): string[] {
    this.#byFoldedPath ??= groupBy([...this.paths, ...this.directories], folded);
    return this.#byFoldedPath.get(folded(path)) ?? [];
  }

  get markdownPaths(): string[] {
    this.#markdownPaths ??= this.paths.filter(isMarkdown);
    return this.#markdownPaths;
  }

  /** Nothing for a path that is missing or is not a regular file. */
  document(path: string): Document | undefined {
    return isRegular(this.tree.files.get(path)) ? documentOf(this.tree, path) : undefined;
  }

  documents(paths: readonly string[]): Document[] {
    return documentsOf(this.tree, paths);
  }

  /** Whether the file has CRLF line ends that git will not commit. */
  crlfIsLocal(document: Document): boolean {
    return document.text.includes("\r\n") && (this.tree.place?.commitsLf?.(document.path) ?? false);
  }

  /** The file's size as the harness will count it. */
  characters(document: Document): number {
    // Unread, a file still has at least one character for every four bytes.
    if (document.tooLarge) return Math.ceil(document.size / 4);
    if (!this.crlfIsLocal(document)) return document.characters;
    return codePoints(document.text.replaceAll("\r\n", "\n")) + Number(document.bom);
  }
}
