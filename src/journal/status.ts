import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { GitMissing } from "../git/git.js";
import type { Memory } from "../memory/memory.js";
import { oncePerKey } from "../util/collections.js";
import { DoctorError, messageOf } from "../util/errors.js";
import { outagesOf } from "../util/outages.js";
import { DamagedJournal, damagedCopies, findJournal, journalPath, NewerJournal, readLabel } from "./place.js";
import { folderOf } from "./scan.js";
import { isIntact, isSealed, requireGit } from "./store.js";

interface JournalStatus {
  state: "none" | "off" | "kept" | "damaged" | "unwritable" | "newer" | "no-git";
  /** Where it is, or would be. */
  path: string;
  /** For the person, when something is wrong. */
  note?: string;
}

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

function requireWritable(path: string): void {
  if (!statSync(path).isDirectory()) throw new DoctorError(`${path} is not a folder`);
  accessSync(path, constants.W_OK);
  const { blocks, bavail } = statfsSync(path);
  if (blocks > 0 && bavail === 0) throw new DoctorError("the disk is full");
}

/** Once for all the memories of a machine. */
const requireGitOn = oncePerKey((_path) => requireGit());

/** Throws whatever is wrong. */
function examine(dir: string, journal: string | undefined): void {
  requireGitOn(process.env.PATH ?? "");
  if (journal && readLabel(journal) && !isSealed(journal) && !isIntact(journal)) {
    throw new DamagedJournal(
      `the journal in ${journal} is damaged, so some lost text cannot be restored. Move that folder away, and a new journal starts`,
    );
  }
  const [copy] = damagedCopies(dir);
  if (copy)
    throw new DamagedJournal(
      `the journal was damaged, so a new one was started. The old one is in ${copy}: delete it once you need nothing from it`,
    );
  requireWritable(nearestExisting(join(journalPath(dir), "objects", "pack")));
  const failure = outagesOf(dir).find(({ part }) => part === "journal")?.reason;
  if (failure) throw new DoctorError(failure);
}

/** Whether a memory's journal is doing its job. It changes nothing. */
export function journalStatus(memory: Memory): JournalStatus {
  const dir = folderOf(memory);
  let path = journalPath(dir);
  if (!memory.settings.journal) return { state: "off", path };
  try {
    const journal = findJournal(dir);
    path = journal ?? path;
    examine(dir, journal);
    return { state: journal ? "kept" : "none", path };
  } catch (error) {
    const note = messageOf(error);
    if (error instanceof GitMissing) return { state: "no-git", path, note: `no journal is kept, because ${note}` };
    if (error instanceof NewerJournal) return { state: "newer", path, note };
    if (error instanceof DamagedJournal) return { state: "damaged", path, note };
    return { state: "unwritable", path, note: `the journal in ${path} cannot be written: ${note}` };
  }
}
