// What the newest version holds, and how each file looked on disk then. It spares reading files, and can be rebuilt.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { treeAt } from "../git/trees.js";
import { readIfPresent, writeAtomically } from "../util/files.js";
import { repositoryAt, tipOf } from "./store.js";

const STAMPS_FILE = "index.json";

export interface Stamped {
  /** Of the masked bytes: even a hash of the real ones would give a short secret away. */
  id: string;
  stamp?: string | undefined;
  /** Set if a value in it is masked that nothing in the note itself shows to be secret. */
  unlabelled?: true | undefined;
}

export interface Stamps {
  tip: string | undefined;
  files: Map<string, Stamped>;
  /** How many the memory holds, if that is known. With none, a note can be recorded without a look at the others. */
  secrets?: number | undefined;
}

/** Nothing unless they are those of the newest version. */
export function savedStamps(journal: string): Stamps | undefined {
  try {
    const { tip, files, secrets } = JSON.parse(readIfPresent(join(journal, STAMPS_FILE)) ?? "");
    return tip === tipOf(journal) ? { tip, files: new Map(files), secrets } : undefined;
  } catch {
    return undefined;
  }
}

/** Git would take such a journal for an empty one, and all its versions for litter. */
export const hasLostItsBranch = (journal: string): boolean => !tipOf(journal) && existsSync(join(journal, STAMPS_FILE));

export function readStamps(journal: string): Stamps {
  const saved = savedStamps(journal);
  if (saved) return saved;
  const tip = tipOf(journal);
  const files = tip === undefined ? [] : treeAt(repositoryAt(journal), tip).files;
  return { tip, files: new Map(Array.from(files, ([path, { id = "" }]) => [path, { id }])) };
}

export function saveStamps(journal: string, stamps: Stamps): void {
  try {
    writeAtomically(join(journal, STAMPS_FILE), JSON.stringify({ ...stamps, files: [...stamps.files] }), {
      flush: false,
      mode: 0o600,
    });
  } catch {
    // The next run rebuilds them.
  }
}
