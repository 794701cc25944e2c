// What a tree can do beyond giving its files. A higher layer provides each, and a tree has all of one or none of it.
// Rules never see these: they ask a `Memory`, which notes each dependency.

import type { History } from "./history.js";
import type { Project } from "./project.js";
import type { Origin, Tree, Watch } from "./tree.js";

interface Capability<T> {
  of(tree: Pick<Tree, "origin"> | undefined): T | undefined;
  /** To spread into a tree's origin. */
  is(provider: T | undefined): Omit<Origin, "dir">;
}

function capability<T>(): Capability<T> {
  const key = Symbol();
  return { of: (tree) => tree?.origin?.[key] as T | undefined, is: (provider) => ({ [key]: provider }) };
}

/** Its files lie on a disk. */
export const ON_DISK = capability<{
  /** Whether a repair may replace or create this path. */
  isWritable(path: string): boolean;
  /** Whether the disk takes two spellings of a path for the same. */
  isOneOnDisk(path: string, twin: string): boolean;
}>();

/** The symlinks that are followed, with where each leads. */
export const LINKS = capability<ReadonlyMap<string, string>>();

/** The repository around a memory. Its paths start at that repository's top. */
export interface Enclosing {
  prefix: string;
  /** Every file and directory. */
  paths(): ReadonlySet<string>;
}

export interface IgnoreRules {
  /** Whether git ignores a path, so that what lies there cannot be known. It may lead out of the memory. */
  isIgnored(path: string): boolean;
  /** All that decides that for paths inside the memory, as a value to compare. */
  ignoreRules(): unknown;
}

export interface InRepository extends IgnoreRules {
  /** A file that a harness keeps in the git directory. */
  gitFile(name: string): string | undefined;
  /** Set when the memory is a subfolder of the repository. */
  enclosing: Enclosing | undefined;
  /** Where its history is cut off, as a value to compare. */
  shallowCommits(): string;
  /** For a file with an unresolved conflict, the text that both sides started from. */
  mergeBase(path: string): string | undefined;
}

export const IN_REPOSITORY = capability<InRepository>();

export const WORK_TREE = capability<{
  /** The last commit. */
  head: Tree | undefined;
  /** Whether git turns this file's CRLF into LF when it is committed. */
  commitsLf(path: string): boolean;
  /** When git was asked what has changed. */
  listed: number;
  /** For the files that have an id. */
  watch: Omit<Watch, "paths"> | undefined;
}>();

/** It is one version in a history. */
export const VERSIONED = capability<{
  id(): string;
  /** The command that brings paths back as they are in it. */
  restoreCommand(paths: readonly string[]): string;
}>();

/** The versions that led to it: commits or, where there are none, the journal's. */
export const HISTORY = capability<() => History | undefined>();

/** The versions in the journal of its folder. */
export const JOURNAL = capability<() => History | undefined>();

/** The repository whose files the notes speak of. Only one that may lie apart is looked for among the harnesses' places. */
export const PROJECT = capability<(mayLieApart: boolean) => Project | undefined>();

/** How much of core memory a harness takes. Characters are counted in the harness's own way. */
export interface Caps {
  /** Characters in one file, and lower caps for some files by path. */
  file?: number | undefined;
  byPath?: Record<string, number>;
  /** Lines in one file. */
  lines?: number;
  /** Characters in all files together. */
  total?: number | undefined;
}

/** What this machine knows of its folder. */
export const ON_MACHINE = capability<{
  /** The layout that `init` or `install` recorded. */
  pinnedLayout: string | undefined;
  /** The harness that keeps its memory there, and the caps that the user's config of it changes. */
  owner(): { harness: string; caps?: Caps | undefined } | undefined;
  /** When a file on disk was last written, in milliseconds since 1970. */
  modifiedAt(path: string): number | undefined;
}>();

export const headOf = (tree: Tree): Tree | undefined => WORK_TREE.of(tree)?.head;

export const historyOf = (tree: Tree | undefined): History | undefined => HISTORY.of(tree)?.();
