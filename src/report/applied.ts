import type { Masked } from "../engine/mask.js";

/** What a command that edits a memory did, or would do. */
export interface Applied {
  dryRun: boolean;
  files: { path: Masked; status: "added" | "changed" | "moved" | "removed"; from?: Masked }[];
  /** The lines of a unified diff. Only a dry run has them, and `restore` with `grep`. */
  diff: Masked[];
  /** The files that could not be written. After one, the rest of the work is left undone. */
  skipped: { path: Masked; reason: Masked }[];
}
