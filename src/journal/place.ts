// Where a folder's journal is, and what it says of itself.

import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isRecord, unique } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { DoctorError, unlessMissing } from "../util/errors.js";
import { copyFolder, listIfPresent, readIfPresent, writeAtomically } from "../util/files.js";
import { dataHome } from "../util/homes.js";
import { realPath } from "../util/real-path.js";
import { createStore } from "./store.js";

const FORMAT = 1;
const LABEL_FILE = "journal.json";

interface JournalLabel {
  format: number;
  folder: string;
  /** What tells the folder from any other, and stays when it is renamed. */
  identity?: string | undefined;
  /** For when the folder no longer shows it. One that was only assumed is not kept. */
  layout?: string | undefined;
  /** The journals of the folder's earlier names, of which this began as a copy. */
  formerly?: string[] | undefined;
}

export class NewerJournal extends DoctorError {}
export class DamagedJournal extends DoctorError {}

const journalsHome = (): string => join(dataHome(), "journals");

export const journalPath = (dir: string): string => join(journalsHome(), `${digest(realPath(dir))}.git`);

const journals = (): string[] => listIfPresent(journalsHome()).map((name) => join(journalsHome(), name));

export function identityOf(dir: string): string | undefined {
  const stats = unlessMissing(() => statSync(dir, { bigint: true }));
  // A deleted folder's number is soon given to another, so it says nothing without the time of birth.
  return stats?.birthtimeNs ? `${stats.ino} ${stats.birthtimeNs}` : undefined;
}

function parseLabel(journal: string): JournalLabel | undefined {
  try {
    const label: unknown = JSON.parse(readIfPresent(join(journal, LABEL_FILE)) ?? "");
    return isRecord(label) && Number.isInteger(label.format) ? (label as unknown as JournalLabel) : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export function readLabel(journal: string): JournalLabel {
  const label = parseLabel(journal);
  if (!label) throw new DamagedJournal(`the journal in ${journal} is damaged: ${LABEL_FILE} cannot be read`);
  if (label.format <= FORMAT) return label;
  throw new NewerJournal(
    `the journal in ${journal} has format ${label.format}, which needs a newer memfs-doctor. Upgrade it, then install it again`,
  );
}

export function writeLabel(journal: string, label: Omit<JournalLabel, "format">): void {
  writeAtomically(join(journal, LABEL_FILE), `${JSON.stringify({ format: FORMAT, ...label })}\n`, { mode: 0o600 });
}

/** The journal of a folder or, if it has none yet, the one that it had under another name. */
export function findJournal(dir: string): string | undefined {
  if (existsSync(journalPath(dir))) return journalPath(dir);
  const identity = identityOf(dir);
  const earlier = journals().filter(
    (each) => identity && each.endsWith(".git") && parseLabel(each)?.identity === identity,
  );
  const renames = (journal: string): number => parseLabel(journal)?.formerly?.length ?? 0;
  return earlier.sort((a, b) => renames(b) - renames(a))[0];
}

/** The folders that have a journal, whether or not they still exist, without their earlier names. */
export function journaledFolders(): string[] {
  const labels = new Map(
    journals()
      .filter((each) => each.endsWith(".git"))
      .map((each) => [basename(each), parseLabel(each)]),
  );
  for (const { identity, formerly = [] } of [...labels.values()].filter((label) => label !== undefined)) {
    for (const name of formerly) if (labels.get(name)?.identity === identity) labels.delete(name);
  }
  return [...labels.values()].flatMap((label) => label?.folder ?? []);
}

/** Makes the folder's journal, whole or not at all. A renamed folder's is copied, since its old name may be used again. */
export function createJournal(dir: string, label: Omit<JournalLabel, "format">): void {
  const [journal, earlier] = [journalPath(dir), findJournal(dir)];
  if (earlier === journal) return;
  const draft = `${journal}.new-${process.pid}`;
  try {
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    const formerly = earlier ? [...(readLabel(earlier).formerly ?? []), basename(earlier)] : undefined;
    if (earlier) copyFolder(earlier, draft);
    else createStore(draft);
    chmodSync(draft, 0o700);
    writeLabel(draft, { ...label, formerly });
    renameSync(draft, journal);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Another writer may have been first.
    if (!existsSync(journal)) throw error;
  }
}

/** A damaged journal is kept, since git may still read most of it. */
export function setAside(journal: string): string {
  const place = `${journal}.damaged-${Date.now()}`;
  renameSync(journal, place);
  return place;
}

export const damagedCopies = (dir: string): string[] =>
  journals().filter((each) => each.startsWith(`${journalPath(dir)}.damaged-`));

/** Every place that holds versions of a folder: its journal, those of its earlier names, and those that were set aside. */
export function journalsOf(dir: string): string[] {
  const journal = findJournal(dir) ?? journalPath(dir);
  const withCopies = (own: string): string[] => journals().filter((each) => each.startsWith(own));
  const names = withCopies(journal).flatMap((each) => parseLabel(each)?.formerly ?? []);
  return unique([journal, ...names.map((name) => join(journalsHome(), basename(name)))]).flatMap(withCopies);
}

/** Deletes all that is kept of a folder, under its earlier names too, and gives the places. */
export function purgeJournal(dir: string): string[] {
  const journal = findJournal(dir) ?? journalPath(dir);
  const label = parseLabel(journal);
  // An old name that another folder has taken since is that folder's.
  const earlier = (label?.formerly ?? [])
    .map((name) => join(journalsHome(), basename(name)))
    .filter((each) => parseLabel(each)?.identity === label?.identity);
  const places = journals().filter((each) => [journal, ...earlier].some((own) => each.startsWith(own)));
  for (const place of places) {
    // Half of a journal, as a kill could leave it, would pass for a damaged one.
    const spent = place.endsWith(".git") ? `${place}.spent-${process.pid}` : place;
    renameSync(place, spent);
    rmSync(spent, { recursive: true, force: true });
  }
  return places;
}
