import { mask } from "../engine/mask.js";
import { type KnownMemory, memoriesOnThisMachine, ownerOf } from "../harness/memories.js";
import { journaledFolders } from "../journal/place.js";
import type { ListedMemory } from "../report/view.js";
import { messageOf } from "../util/errors.js";
import { realPath } from "../util/real-path.js";
import { clip, printable } from "../util/text.js";
import { health, nameFor } from "./health.js";
import { hasInstructionJournal } from "./instructions.js";

const MAX_FAILURE = 300;

function listed(dir: string, known: KnownMemory | undefined): ListedMemory {
  const about = {
    dir: mask(dir, undefined),
    name: mask(nameFor(dir, known), undefined),
    harness: known && mask(known.title, undefined),
  };
  try {
    return { ...about, health: health(dir), failure: undefined };
  } catch (error) {
    return { ...about, health: undefined, failure: printable(clip(mask(messageOf(error), undefined), MAX_FAILURE)) };
  }
}

/** The health of each memory that a harness keeps on this machine, and of each other one that has a journal. */
export function memories({ onProgress }: { onProgress?(done: number, total: number): void } = {}): ListedMemory[] {
  const places = new Map<string, [dir: string, known?: KnownMemory]>();
  for (const known of memoriesOnThisMachine()) places.set(realPath(known.dir), [known.dir, known]);
  for (const dir of journaledFolders()) if (!places.has(dir)) places.set(dir, [dir, ownerOf(dir)]);
  const all = Array.from(places.values(), ([dir, known], done) => {
    onProgress?.(done, places.size);
    return listed(dir, known);
  });
  // Every project has instruction files, so those are listed only for what is wrong with them.
  return all.filter(({ dir, health }) => health?.verdict === "unhealthy" || !hasInstructionJournal(dir));
}
