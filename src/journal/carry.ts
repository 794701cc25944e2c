// Takes a journal along when its memory moves.
import { existsSync, renameSync } from "node:fs";
import { compareText } from "../util/collections.js";
import { copyFolder } from "../util/files.js";
import { historyIn } from "./history.js";
import { type NewVersion, replaceVersions } from "./import.js";
import { withLock } from "./lock.js";
import { damagedCopies, findJournal, identityOf, journalPath, purgeJournal, readLabel, writeLabel } from "./place.js";

interface Junction {
  /** Old path to new, for the notes of the memory that moves. */
  renamed: ReadonlyMap<string, string>;
  /** A note that both memories had, as one. */
  join(path: string, theirs: Buffer, mine: Buffer): Buffer;
}

/** The versions of both journals in the order of time, as if the memories had always been one. */
function interleaved(journals: readonly string[], { renamed, join }: Junction): NewVersion[] {
  const sides = journals.map((journal) => ({
    history: historyIn(journal),
    files: new Map<string, Buffer | undefined>(),
  }));
  const all = sides.flatMap((side) =>
    (side.history?.versions() ?? []).toReversed().map((version) => ({ ...version, side })),
  );
  // Within a side the order is known, whatever the clock said.
  for (const [index, version] of all.entries()) {
    const previous = all[index - 1];
    if (previous?.side === version.side) version.time = Math.max(version.time, previous.time);
  }
  return all
    .sort((a, b) => a.time - b.time)
    .map(({ side, changes, by, time }) => {
      const tree = side.history?.treeOf(new Map(changes.flatMap(({ path, after }) => (after ? [[path, after]] : []))));
      tree?.prefetch?.([...tree.files.keys()]);
      const files = changes.map(({ path: old, after }): [string, Buffer | undefined] => {
        const path = (side === sides[0] && renamed.get(old)) || old;
        side.files.set(path, after && tree?.read(old).bytes);
        const [mine, theirs] = sides.map((each) => each.files.get(path));
        return [path, mine && theirs ? join(path, theirs, mine) : (mine ?? theirs)];
      });
      return {
        parent: undefined,
        by,
        time,
        commit: undefined,
        files: new Map(files.sort(([a], [b]) => compareText(a, b))),
      };
    });
}

/** Gives the folder `to` the history of `from`, beside any of its own. A kill leaves each version in one of the two. */
export function carryJournal(from: string, to: string, folder: string, junction: Junction): void {
  const [mine, place] = [findJournal(from), journalPath(to)];
  if (!mine) return;
  const label = { layout: readLabel(mine).layout, folder, identity: identityOf(to) };
  if (existsSync(place)) withLock(place, () => replaceVersions(place, interleaved([mine, place], junction)));
  else {
    const draft = `${place}.new-${process.pid}`;
    copyFolder(mine, draft);
    writeLabel(draft, label);
    renameSync(draft, place);
  }
  for (const copy of damagedCopies(from)) renameSync(copy, place + copy.slice(journalPath(from).length));
  purgeJournal(from);
}
