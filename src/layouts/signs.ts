import { type Document, documentOf, documentsOf } from "../markdown/document.js";
import { IN_REPOSITORY } from "../tree/capabilities.js";
import { EMPTY_TREE, isRegular, type Tree } from "../tree/tree.js";
import { once } from "../util/collections.js";
import { isIndex, isMarkdown } from "../util/paths.js";

const SAMPLE_SIZE = 24;

/** Files that mark a software project. */
export const PROJECT_FILES = [
  ...["package.json", "pyproject.toml", "setup.py", "Cargo.toml", "go.mod", "pom.xml", "build.gradle"],
];

/** What a layout can be told by. Telling it costs the same at any size. */
export class Signs {
  constructor(
    private readonly tree: Tree,
    private readonly previous: Tree = EMPTY_TREE,
  ) {}

  /** With `/`. */
  dir = (): string => this.tree.origin?.dir.replaceAll("\\", "/") ?? "";

  has = (path: string): boolean => this.tree.files.has(path);

  /** Whether the file is there, or was in the version before. */
  hasOrHad = (path: string): boolean => this.has(path) || this.previous.files.has(path);

  gitFile = (name: string): string | undefined => IN_REPOSITORY.of(this.tree)?.gitFile(name);

  document = (path: string): Document | undefined =>
    isRegular(this.tree.files.get(path)) ? documentOf(this.tree, path) : undefined;

  markdown = once(() => [...this.tree.files.keys()].filter(isMarkdown).sort());

  /** The Markdown that is neither an index nor part of a skill. */
  notes = once(() => this.markdown().filter((path) => !isIndex(path) && !path.startsWith("skills/")));

  /** Some of these files, spread evenly. */
  sample(paths: readonly string[] = this.notes()): Document[] {
    const step = Math.ceil(paths.length / SAMPLE_SIZE);
    return documentsOf(
      this.tree,
      paths.filter((_, index) => index % step === 0),
    );
  }
}

export const hasKey = (document: Document | undefined, key: string): boolean =>
  document?.frontmatter?.lines.some((line) => line.key === key) ?? false;

export const isMost = <T>(items: readonly T[], test: (item: T) => boolean): boolean =>
  items.filter(test).length * 2 > items.length;
