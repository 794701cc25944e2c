import type { Liveness } from "../harness.js";

export interface Parts {
  reminder: Liveness;
  guard: Liveness;
}

export interface EntryOptions {
  autoCommit?: boolean | undefined;
  layout?: string | undefined;
}

/** How the reminder and the guard are set up in one harness. Without `dir`, an entry finds the memory at each turn. */
export interface Setup {
  /** The harness's file that holds our entries. */
  file: string;
  /** Fails before anything is written. The function that it returns writes, and says whether anything changed. */
  prepare(dir: string | undefined, options: EntryOptions): () => boolean;
  /** Removes the entries for one memory or, without `dir`, all of ours. Says whether there were any. */
  remove(dir: string | undefined): boolean;
  /** Of the entries that name `dir` and, with `own`, those that find the memory. Nothing if there are none. */
  status(memory: { dir?: string | undefined; own: boolean; project?: string | undefined }): Parts | undefined;
}

export const argumentsFor = (verb: string, harness: string, { autoCommit, layout }: EntryOptions): string[] => [
  ...[verb, "--harness", harness],
  ...(autoCommit && verb === "remind" ? ["--auto-commit"] : []),
  ...(layout ? ["--layout", layout] : []),
];
