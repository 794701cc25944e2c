import type { Baseline } from "../config/baseline.js";
import type { Config } from "../config/config.js";
import type { Limits } from "../config/limits.js";
import type { Settings } from "../config/settings.js";
import { commandLineName } from "../layouts/index.js";
import { isCore, type Layout } from "../layouts/layout.js";
import { type Document, documentOf } from "../markdown/document.js";
import { headOf, historyOf, IN_REPOSITORY, ON_DISK, VERSIONED, WORK_TREE } from "../tree/capabilities.js";
import type { History } from "../tree/history.js";
import { isRegular, type Mode, type Tree } from "../tree/tree.js";
import { folded, inside, isMarkdown, isVendored, leavesRoot, looseName, nameOf, parentOf } from "../util/paths.js";
import { program } from "../util/program.js";
import { commandLine } from "../util/shell.js";
import { codePoints } from "../util/text.js";
import { listingOf } from "./listing.js";
import { dependenciesOf, input, LISTING, onContent, onName, query } from "./query.js";

/** The tree behind a memory. It is not for rules, since what is read through it is no dependency. */
export const treeOf = (memory: Memory): Tree => Memory.treeOf(memory);

const listing = (memory: Memory): ReturnType<typeof listingOf> => listingOf(treeOf(memory));

/** All that is asked about one path depends on its name, which keeps the dependencies few. */
function dependsOnName(memory: Memory, path: string): void {
  dependenciesOf(memory)?.add(onName(looseName(nameOf(path))));
}

const isIgnored = (memory: Memory, path: string): boolean => IN_REPOSITORY.of(treeOf(memory))?.isIgnored(path) ?? false;
const hasSurroundings = input("enclosed", (memory: Memory) => !!IN_REPOSITORY.of(treeOf(memory))?.enclosing);
const isIgnoredOutside = input("ignored", isIgnored);
const dependsOnIgnoreRules = input(
  "ignore-rules",
  (memory: Memory) => IN_REPOSITORY.of(treeOf(memory))?.ignoreRules() ?? "",
);
const isWritable = input("writable", (memory: Memory, path) => ON_DISK.of(treeOf(memory))?.isWritable(path) ?? true);
const commitsLf = input("lf", (memory: Memory, path) => WORK_TREE.of(treeOf(memory))?.commitsLf(path) ?? false);
const ownProgram = input("program", (_memory: Memory) => program());
const dependsOnHistory = input("history", (memory: Memory) => historyOf(treeOf(memory))?.latest ?? "");
export const dependsOnBase = input("base", (memory: Memory) =>
  memory.hasPast ? VERSIONED.of(Memory.baseOf(memory))?.id() : "",
);

/** Whether a folder, or one above it, holds something other than this memory's notes. */
const isForeign = query((memory: Memory, folder): boolean => {
  const isMarked = (names: readonly string[]): boolean => names.every((name) => memory.has(inside(folder, name)));
  return folder !== "" && (isForeign(memory, parentOf(folder)) || !!memory.layout.foreignFolders?.some(isMarked));
});

/** Whether the rules of format and links apply to it: it is a note, and none of the harness's instruction files. */
export const isCheckedNote = (memory: Memory, path: string): boolean =>
  memory.isNote(path) && !memory.layout.isInstructions?.(path);

/** A tree, read as a memory. It is all that a rule can see. */
export class Memory {
  readonly layout: Layout;
  readonly limits: Limits;
  readonly settings: Settings;
  readonly baseline: Baseline;
  readonly #tree: Tree;
  readonly #base: Tree | undefined;

  /** `base` is the tree that this one follows: by default, for a work tree, the last commit. */
  constructor(
    tree: Tree,
    readonly config: Config & { rules: readonly { id: string }[] },
    base = headOf(tree),
  ) {
    this.#tree = tree;
    this.#base = base;
    ({ layout: this.layout, limits: this.limits, settings: this.settings, baseline: this.baseline } = config);
  }

  static treeOf = (memory: Memory): Tree => memory.#tree;
  static baseOf = (memory: Memory): Tree | undefined => memory.#base;

  /** Every file. */
  get paths(): readonly string[] {
    dependenciesOf(this)?.add(LISTING);
    return listing(this).paths;
  }

  get markdownPaths(): readonly string[] {
    dependenciesOf(this)?.add(LISTING);
    return listing(this).markdown();
  }

  get folders(): ReadonlySet<string> {
    dependenciesOf(this)?.add(LISTING);
    return listing(this).folders();
  }

  /** The paths of the agent's notes. */
  get notes(): string[] {
    return this.markdownPaths.filter(this.isNote);
  }

  modeOf = (path: string): Mode | undefined => {
    dependsOnName(this, path);
    return this.#tree.files.get(path)?.mode;
  };

  has = (path: string): boolean => this.modeOf(path) !== undefined;
  isRegular = (path: string): boolean => this.has(path) && isRegular(this.#tree.files.get(path));

  isFolder = (path: string): boolean => {
    dependsOnName(this, path);
    return listing(this).folders().has(path);
  };

  /** The files and folders, anywhere, with this loose name. */
  namedLike = (name: string): readonly string[] => {
    dependenciesOf(this)?.add(onName(name));
    return listing(this).byLooseName().get(name) ?? [];
  };

  /** The files and folders that would be this path on a system that ignores case and Unicode form. */
  twinsOf = (path: string): readonly string[] =>
    this.namedLike(looseName(nameOf(path))).filter((each) => folded(each) === folded(path));

  /** Whether it is Markdown that the agent keeps, and not part of some code or of another memory. */
  isNote = (path: string): boolean =>
    isMarkdown(path) &&
    !isVendored(path) &&
    (this.layout.isNote?.(path) ?? true) &&
    !(this.layout.foreignFolders && isForeign(this, parentOf(path)));

  /** Whether the harness's format rules cover it. */
  isGoverned = (path: string): boolean => this.layout.governs?.(path) ?? isCheckedNote(this, path);

  /** Whether it is in every prompt. */
  isCore = (path: string): boolean => isCore(this.layout, path);

  isIgnoredByGit = (path: string): boolean => {
    if (leavesRoot(path)) return hasSurroundings(this) && isIgnoredOutside(this, path);
    dependsOnIgnoreRules(this);
    return isIgnored(this, path);
  };

  isWritable = (path: string): boolean => isWritable(this, path);

  /** Nothing for a path that is missing or is not a regular file. */
  document(path: string): Document | undefined {
    dependenciesOf(this)?.add(onContent(path));
    return isRegular(this.#tree.files.get(path)) ? documentOf(this.#tree, path) : undefined;
  }

  /** The regular files among `paths`, fetched together. */
  documents(paths: readonly string[]): Document[] {
    this.prefetch(paths);
    return paths.flatMap((path) => this.document(path) ?? []);
  }

  prefetch(paths: readonly string[]): void {
    this.#tree.prefetch?.(paths);
  }

  /** Whether the file has CRLF line ends that git will not commit. */
  crlfIsLocal(document: Document): boolean {
    return document.text.includes("\r\n") && commitsLf(this, document.path);
  }

  /** The file's size in code points, once it is committed. */
  characters(document: Document): number {
    // Unread, a file still has at least one character for every four bytes.
    if (document.tooLarge) return Math.ceil(document.size / 4);
    if (!this.crlfIsLocal(document)) return document.characters;
    return codePoints(document.text.replaceAll("\r\n", "\n")) + Number(document.bom);
  }

  get hasPast(): boolean {
    return this.#base !== undefined;
  }

  /** The versions before that change. */
  history(): History | undefined {
    dependsOnHistory(this);
    return historyOf(this.#tree);
  }

  /** Another tree, judged alike. */
  at(tree: Tree, base?: Tree): Memory {
    return new Memory(tree, this.config, base);
  }

  /** One of our commands for this memory, as a line that runs from any folder. */
  command(name: string, ...options: string[]): string {
    const dir = this.#tree.origin?.dir;
    const layout = this.config.certainty === "chosen" && dir ? ["--layout", commandLineName(this.layout)] : [];
    return commandLine([...ownProgram(this), name, ...(dir ? [dir] : []), ...options, ...layout]);
  }
}
