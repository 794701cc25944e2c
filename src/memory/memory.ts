import type { Baseline } from "../config/baseline.js";
import { type Config, levelOf } from "../config/config.js";
import type { Limits } from "../config/limits.js";
import type { Settings } from "../config/settings.js";
import { isCore, type Layout } from "../layouts/layout.js";
import { type Document, documentOf } from "../markdown/document.js";
import type { History } from "../tree/history.js";
import { isRegular, type Mode, stampOf, type Tree } from "../tree/tree.js";
import { digest } from "../util/digest.js";
import { folded, inside, isMarkdown, isVendored, parentOf } from "../util/paths.js";
import { program } from "../util/program.js";
import { commandLine } from "../util/shell.js";
import { codePoints } from "../util/text.js";
import { Change } from "./change.js";
import { dependency, fact, question } from "./facts.js";
import { listingOf } from "./listing.js";
import type { ActiveRule, Rule } from "./rule.js";

/** The tree behind a memory. It is not for rules, since what is read through it is not noted. */
export const treeOf = (memory: Memory): Tree => Memory.treeOf(memory);

const listing = (memory: Memory): ReturnType<typeof listingOf> => listingOf(treeOf(memory));

function contentStamp(memory: Memory, path: string): string | undefined {
  const entry = treeOf(memory).files.get(path);
  return isRegular(entry) ? stampOf(treeOf(memory), path) : (entry?.mode ?? "");
}

/** Changes whenever any file does, and reads none. Nothing while a file is too young to tell. */
export function versionOf(memory: Memory): string | undefined {
  const stamps = listing(memory).paths.map((path) => contentStamp(memory, path));
  return stamps.includes(undefined) ? undefined : digest(listing(memory).digest() + stamps.join());
}

const modeAt = question("mode", (memory, path) => treeOf(memory).files.get(path)?.mode ?? "");
const isFolder = question("folder", (memory, path) => listing(memory).folders().has(path));
const twinsOf = question("twins", (memory, path) => listing(memory).byFoldedPath().get(path) ?? []);
const namedLike = question("named", (memory, name) => listing(memory).byLooseName().get(name) ?? []);
const isIgnored = question("ignored", (memory, path) => treeOf(memory).origin?.isIgnored?.(path) ?? false);
const isWritable = question("writable", (memory, path) => treeOf(memory).origin?.isWritable?.(path) ?? true);
const commitsLf = question("lf", (memory, path) => treeOf(memory).origin?.commitsLf?.(path) ?? false);
const ownProgram = question("program", program);
const dependsOnContent = dependency("content", contentStamp);
const dependsOnPaths = dependency("paths", (memory) => listing(memory).digest());
const dependsOnHistory = dependency("history", (memory) => treeOf(memory).origin?.history?.()?.latest ?? "");
const dependsOnAll = dependency("all", versionOf);
const dependsOnBase = dependency("base", (memory) =>
  memory.hasPast ? Memory.baseOf(memory)?.origin?.version?.() : "",
);

/** Whether a folder, or one above it, holds something other than this memory's notes. */
const isForeign = fact((memory, folder): boolean => {
  const isMarked = (names: readonly string[]): boolean => names.every((name) => memory.has(inside(folder, name)));
  return folder !== "" && (isForeign(memory, parentOf(folder)) || !!memory.layout.foreignFolders?.some(isMarked));
});

/** A tree, read as a memory. It is all that a rule can see. */
export class Memory {
  readonly layout: Layout;
  readonly limits: Limits;
  readonly settings: Settings;
  readonly baseline: Baseline;
  /** Those that apply here, and are not off. */
  readonly rules: readonly ActiveRule[];
  readonly #tree: Tree;
  readonly #base: Tree | undefined;
  #past?: Change;

  /** `base` is the tree that this one follows: by default, for a work tree, the last commit. */
  constructor(
    tree: Tree,
    readonly config: Config & { rules: readonly Rule[] },
    base = tree.origin?.head,
  ) {
    this.#tree = tree;
    this.#base = base;
    ({ layout: this.layout, limits: this.limits, settings: this.settings, baseline: this.baseline } = config);
    this.rules = config.rules.flatMap((rule) => {
      const level = levelOf(config, rule);
      return level !== "off" && (rule.appliesTo?.(config.layout) ?? true) ? [{ rule, level }] : [];
    });
  }

  static treeOf = (memory: Memory): Tree => memory.#tree;
  static baseOf = (memory: Memory): Tree | undefined => memory.#base;

  /** Every file. */
  get paths(): readonly string[] {
    dependsOnPaths(this);
    return listing(this).paths;
  }

  get markdownPaths(): readonly string[] {
    dependsOnPaths(this);
    return listing(this).markdown();
  }

  get folders(): ReadonlySet<string> {
    dependsOnPaths(this);
    return listing(this).folders();
  }

  /** The paths of the agent's notes. */
  get notes(): string[] {
    return this.markdownPaths.filter(this.isNote);
  }

  has = (path: string): boolean => modeAt(this, path) !== "";
  modeOf = (path: string): Mode | undefined => modeAt(this, path) || undefined;
  isRegular = (path: string): boolean => ["file", "executable"].includes(modeAt(this, path));
  isFolder = (path: string): boolean => isFolder(this, path);

  /** The files and folders that would be this path on a system that ignores case and Unicode form. */
  twinsOf = (path: string): readonly string[] => twinsOf(this, folded(path));

  /** The files and folders, anywhere, with this loose name. */
  namedLike = (looseName: string): readonly string[] => namedLike(this, looseName);

  /** Whether it is Markdown that the agent keeps, and not part of some code or of another memory. */
  isNote = (path: string): boolean =>
    isMarkdown(path) &&
    !isVendored(path) &&
    (this.layout.isNote?.(path) ?? true) &&
    !(this.layout.foreignFolders && isForeign(this, parentOf(path)));

  /** Whether the harness's format rules cover it. */
  isGoverned = (path: string): boolean => this.layout.governs?.(path) ?? this.isNote(path);

  /** Whether it is in every prompt. */
  isCore = (path: string): boolean => isCore(this.layout, path);

  isIgnoredByGit = (path: string): boolean => isIgnored(this, path);
  isWritable = (path: string): boolean => isWritable(this, path);

  /** Nothing for a path that is missing or is not a regular file. */
  document(path: string): Document | undefined {
    dependsOnContent(this, path);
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

  /** The change that led here. Whoever asks is run again after any edit, so ask only once there is a problem. */
  past(): Change | undefined {
    dependsOnAll(this);
    dependsOnBase(this);
    this.#past ??= this.#base && new Change(this.at(this.#base), this);
    return this.#past;
  }

  /** The versions before that change. */
  history(): History | undefined {
    dependsOnHistory(this);
    return this.#tree.origin?.history?.();
  }

  /** Another tree, judged alike. */
  at(tree: Tree, base?: Tree): Memory {
    return new Memory(tree, this.config, base);
  }

  /** One of our commands for this memory, as a line that runs from any folder. */
  command(name: string, ...options: string[]): string {
    const dir = this.#tree.origin?.dir;
    const layout = this.config.certainty === "chosen" && dir ? ["--layout", this.layout.name] : [];
    return commandLine([...ownProgram(this), name, ...(dir ? [dir] : []), ...options, ...layout]);
  }
}
