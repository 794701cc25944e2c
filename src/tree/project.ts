/** A file that a commit deleted and, if it only moved, where to. */
export type Deletion = [path: string, movedTo?: string];

/** As seen from `head`: the latest commit that deleted or moved a file, and how many have followed it. */
export interface LastDeletion {
  head: string;
  shallow: string;
  commit?: string | undefined;
  age: number;
}

/** The repository whose files a memory's notes speak of. Its paths start at its top. */
export interface Project {
  dir: string;
  /** Its latest commit. */
  head: string;
  /** Where its history is cut off, as a value to compare. */
  shallow: string;
  /** With an earlier answer, only the commits since then are searched. */
  lastDeletion(earlier?: LastDeletion): LastDeletion;
  /** Those up to a commit, newest first. */
  deletions(commit: string): Deletion[];
  /** The files of its latest commit. */
  paths(): string[];
  /** Whether a path is on the disk, or is one that git ignores. */
  mayHave(path: string): boolean;
  /** Whether each commit had its file or folder. */
  had(places: readonly (readonly [commit: string, path: string])[]): boolean[];
  /** The commit that was the latest at a time, in milliseconds since 1970. */
  commitAt(time: number, upTo: string): string | undefined;
  /** For a note that the project's own commits hold: each of its lines, with the commit that last changed it. */
  blame(note: string, commit: string): Map<string, string> | undefined;
}
