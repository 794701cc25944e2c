// What the newest version holds, and how each file looked on disk then. It spares reading files, and can be rebuilt.
import { join } from "node:path";
import { treeAt } from "../git/trees.js";
import { readIfPresent, writeAtomically } from "../util/files.js";
import { repositoryAt, tipOf } from "./store.js";

const STAMPS_FILE = "stamps.json";

/** The id is that of the masked bytes: even a hash of the real ones would give a short secret away. */
export type Stamped = [id: string, stamp?: string | undefined];

export interface Stamps {
  tip: string | undefined;
  files: Map<string, Stamped>;
  /** Whether the memory is known to hold no secret, so that a note can be recorded without a look at the others. */
  isSecretFree?: boolean;
}

/** Nothing unless they are those of the newest version. */
export function savedStamps(journal: string): Stamps | undefined {
  try {
    const { tip, files, isSecretFree } = JSON.parse(readIfPresent(join(journal, STAMPS_FILE)) ?? "");
    return tip === tipOf(journal) ? { tip, files: new Map(files), isSecretFree } : undefined;
  } catch {
    return undefined;
  }
}

export function readStamps(journal: string): Stamps {
  const saved = savedStamps(journal);
  if (saved) return saved;
  const tip = tipOf(journal);
  const files = tip === undefined ? [] : treeAt(repositoryAt(journal), tip).files;
  return { tip, files: new Map(Array.from(files, ([path, { id = "" }]) => [path, [id]])) };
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
