import type { Liveness } from "../../install/runtime.js";

export interface Parts {
  reminder: Liveness;
  guard: Liveness;
}

export interface EntryOptions {
  dir?: string | undefined;
  autoCommit?: boolean | undefined;
  layout?: string | undefined;
}

/** How the reminder and the guard are set up in one harness. Without a folder, an entry finds the memory at each turn. */
export interface Setup {
  /** The harness's file that holds our entries. */
  file: string;
  /** Fails before anything is written. The function that it returns writes, and says whether anything changed. */
  prepare(entries: readonly EntryOptions[]): () => boolean;
  /** Removes the entries for some memories, or else all of ours. Says whether there were any. */
  remove(dirs?: readonly (string | undefined)[]): boolean;
  /** Of the entries that name `dir` and, with `own`, those that find the memory. Nothing if there are none. */
  status(memory: { dir?: string | undefined; own: boolean; project?: string | undefined }): Parts | undefined;
}

export const argumentsFor = (verb: string, harness: string, { autoCommit, layout }: EntryOptions): string[] => [
  ...[verb, "--harness", harness],
  ...(autoCommit && verb === "remind" ? ["--auto-commit"] : []),
  ...(layout ? ["--layout", layout] : []),
];
