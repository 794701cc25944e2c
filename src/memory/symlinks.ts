// Symlinks that lead out of a memory. A harness reads and writes through them, but a memory may be a stranger's.
import { ON_DISK } from "../tree/capabilities.js";
import { targetOutside } from "../tree/disk.js";
import { type Memory, treeOf } from "./memory.js";
import { input } from "./query.js";

/** Whether what a symlink at this path leads to would be notes that take effect at once. */
export function isPlaceOfNotes({ layout, isNote }: Memory, path: string): boolean {
  const inFolder = layout.noteFolders?.some((folder) => `${path}/`.startsWith(`${folder}/`));
  return layout.takesEffect === "write" && (isNote(path) || !!inFolder);
}

/** Whether a path is a symlink to something that exists outside the memory, and so is not checked. */
export const leadsOut = input("leads-out", (memory: Memory, path) => {
  const { files, origin } = treeOf(memory);
  return (
    files.get(path)?.mode === "symlink" &&
    !!origin &&
    !!ON_DISK.of({ origin }) &&
    targetOutside(origin.dir, path) !== undefined
  );
});
