import { existsSync } from "node:fs";
import { mask } from "../engine/mask.js";
import { DamagedIndex } from "../index/tables.js";
import type { Change } from "../memory/change.js";
import type { Memory } from "../memory/memory.js";
import { messageOf, orNothing } from "../util/errors.js";
import { noteOutage } from "../util/outages.js";
import type { Author } from "./author.js";
import { currentId } from "./erase.js";
import { journalPath } from "./place.js";
import { folderOf } from "./scan.js";
import { changeOver, type Earlier, earlierFiles } from "./since.js";
import { bringUpToDate, type RecordRequest } from "./write.js";

export type { Author };

export interface JournalOptions {
  /** Set to false to record nothing in the journal. */
  journal?: boolean | undefined;
}

interface RecordOptions extends JournalOptions, Pick<RecordRequest, "only" | "deadline"> {}

export interface Recording {
  /** The version that equals the folder. Absent if none is kept. */
  id?: string | undefined;
  /** The newest version before this call. */
  previous?: string | undefined;
  /** The paths that differ between the two. */
  changed: string[];
  /** Why nothing could be recorded. */
  failure?: string;
  /** Set when `only` was not enough, as for the first version: record the whole memory, and name its secrets. */
  needsAll?: boolean;
  /** The step from a version, by default the previous one, to the memory. */
  since(id?: string): Change | undefined;
}

const NOTHING: Recording = { changed: [], since: () => undefined };

/** Adds a version to the memory's journal, if its notes differ from the last one. It never throws. */
export function record(memory: Memory, author: Author, options: RecordOptions = {}): Recording {
  const dir = folderOf(memory);
  if (options.journal === false || !memory.settings.journal || !dir) return NOTHING;
  try {
    const journal = journalPath(dir);
    if (!existsSync(dir) && !existsSync(journal)) return NOTHING;
    const written = bringUpToDate({ journal, memory, author, only: options.only, deadline: options.deadline });
    if (!written) return { ...NOTHING, needsAll: true };
    const { id, previous, earlier, realPaths, isFirstPass, setAside } = written;
    const damage =
      setAside && `it was damaged, so a new one was started. What the old one still holds is in ${setAside}`;
    if (id !== previous || !options.only) noteOutage(dir, "journal", damage && mask(damage, undefined));
    const real = (files: Earlier): Earlier =>
      new Map(Array.from(files, ([path, content]) => [realPaths?.get(path) ?? path, content]));
    const since = (version = previous): Change | undefined => {
      if (!id || !version || !/^[\da-f]+$/.test(version)) return undefined;
      // The rest of a first pass is no change.
      const from = version === previous || isFirstPass ? (previous ?? id) : currentId(journal, version);
      const files = from === id ? new Map() : from === previous ? earlier : earlierFiles(journal, from, id);
      return changeOver(memory, { journal, from, to: id, isOneStep: from === previous, earlier: real(files) });
    };
    return { id, previous, changed: [...real(earlier).keys()], since: (from) => orNothing(() => since(from)) };
  } catch (error) {
    if (error instanceof DamagedIndex) throw error;
    const failure = mask(messageOf(error), undefined);
    noteOutage(dir, "journal", failure);
    return { ...NOTHING, failure };
  }
}

/** For our commands: a version of what was there, and then one of what the command made of it. */
export function recordAround<T>(
  memory: Memory,
  command: string,
  write: () => T,
  reopen: () => Memory,
  options?: JournalOptions,
): T {
  record(memory, {}, options);
  try {
    return write();
  } finally {
    orNothing(() => record(reopen(), { command }, options));
  }
}
