import type { Entry, Tree } from "./tree.js";

export interface FileChange {
  path: string;
  /** Absent for an added file. */
  before: Entry | undefined;
  /** Absent for a deletion. */
  after: Entry | undefined;
}

/** One step of a history: a commit, or an entry of the journal. */
export interface Version {
  id: string;
  /** Absent for the first. Of a merge, the side that was merged into. */
  parent: string | undefined;
  /** Milliseconds since 1970. */
  time: number;
  by: string;
  /** The first line of its message. */
  subject: string;
  changes: FileChange[];
}

export interface Selection {
  /** At most so many of the newest versions. */
  limit?: number | undefined;
  /** Only versions from this time on. */
  since?: number | undefined;
  /** Leaves out the changes of the very first version, which only adds files, and often many. */
  withoutFirst?: boolean | undefined;
  /** Only the changes to this path. */
  path?: string | undefined;
  /** Only the changes to the files of this name, in any folder. */
  name?: string | undefined;
}

/** The versions of a tree. */
export interface History {
  /** The id of the newest version. */
  readonly latest: string;
  /** Newest first. */
  versions(selection?: Selection): Version[];
  tree(id: string): Tree;
  /** A tree of files that the versions name, which costs less than a whole version. */
  treeOf(files: ReadonlyMap<string, Entry>): Tree;
}
