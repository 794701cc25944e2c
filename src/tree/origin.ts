import type { History } from "./history.js";
import type { Project } from "./project.js";
import type { Tree } from "./tree.js";

/** What is known of a tree beyond its files. Rules never see it: they ask a `Memory`, which notes each question. */
export interface Origin {
  dir: string;
  /** For a version in a history, its id. */
  version?(): string | undefined;
  /** The command that brings paths back as they are in this version. */
  restoreCommand?(paths: readonly string[]): string;
  /** For a work tree, the last commit. */
  head?: Tree | undefined;
  /** The versions that led to this tree. */
  history?(): History | undefined;
  /** The layout that `init` or `install` recorded. */
  pinnedLayout?: string | undefined;
  /** The harness that keeps its memory in this folder. */
  owner?(): Owner | undefined;
  /** A file that a harness keeps in the git directory. */
  gitFile?(name: string): string | undefined;
  /** Set when the memory is a subfolder of a repository. */
  enclosing?: Enclosing | undefined;
  /** Whether git ignores a path, so that what lies there cannot be known. It may lead out of the memory. */
  isIgnored?(path: string): boolean;
  /** All that decides that for paths inside the memory, as a value to compare. */
  ignoreRules?(): unknown;
  /** Whether git turns this file's CRLF into LF when it is committed. */
  commitsLf?(path: string): boolean;
  /** For a file with an unresolved conflict, the text that both sides started from. */
  mergeBase?(path: string): string | undefined;
  /** The repository whose files the notes speak of. */
  project?(): Project | undefined;
  /** The journal, where `history` is the commits. */
  journal?(): History | undefined;
  /** The symlinks that are followed, with where each leads. */
  links?: ReadonlyMap<string, string>;
  /** When a file on disk was last written, in milliseconds since 1970. */
  modifiedAt?(path: string): number | undefined;
  /** Whether the disk takes two spellings of a path for the same. */
  isOneOnDisk?(path: string, twin: string): boolean;
  /** Whether a repair may replace or create this path. */
  isWritable?(path: string): boolean;
}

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

export interface Owner {
  harness: string;
  /** The caps that the user's config of that harness changes. */
  caps?: Caps | undefined;
}

/** The repository around a memory. Its paths start at that repository's top. */
export interface Enclosing {
  prefix: string;
  /** Every file and directory. */
  paths(): ReadonlySet<string>;
}
