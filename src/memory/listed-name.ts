import { ON_DISK } from "../tree/capabilities.js";
import { only } from "../util/collections.js";
import { type Memory, treeOf } from "./memory.js";
import { input } from "./query.js";

const isOne = input("one-on-disk", (memory: Memory, pair) => {
  const [path = "", twin = ""] = pair.split("\0");
  return ON_DISK.of(treeOf(memory))?.isOneOnDisk(path, twin) ?? false;
});

/** Whether two spellings of a path open one file or folder, as where the disk ignores case or Unicode form. */
export const isOneOnDisk = (memory: Memory, path: string, twin: string): boolean => isOne(memory, `${path}\0${twin}`);

/** The name under which the memory lists the file that a path opens. */
export function listedName(memory: Memory, path: string): string {
  const twin = only(memory.twinsOf(path));
  return twin && twin !== path && isOneOnDisk(memory, path, twin) ? twin : path;
}
