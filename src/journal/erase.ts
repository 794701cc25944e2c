// Takes text out of every version of every journal of a folder: a secret, or what the person wants forgotten.

import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isRunning } from "../edit/write.js";
import type { KnownSecrets } from "../engine/known-secrets.js";
import { readBlobs } from "../git/blobs.js";
import { GitMissing, git, tryGit } from "../git/git.js";
import { commitsUpTo } from "../git/trees.js";
import { Document } from "../markdown/document.js";
import { groupBy } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { copyFolder, readIfPresent, removeFile, writeAtomically } from "../util/files.js";
import { shortId } from "../util/text.js";
import { type NewVersion, replaceVersions } from "./import.js";
import { withLock } from "./lock.js";
import { maskedBytes, maskedPath, standInsFor } from "./masking.js";
import { journalsOf } from "./place.js";
import { commitsBefore, createStore, isIntact, removeGitLeftovers, repositoryAt, seal, tipOf } from "./store.js";

/** Ids that were printed, or that the reminder keeps, must outlast the rewriting. */
const FORMER_IDS = "former-ids.json";
/** It exists for as long as the packs may still hold the old versions. */
const UNPRUNED = "unpruned";

const formerIds = (journal: string): Record<string, string> =>
  orNothing(() => JSON.parse(readIfPresent(join(journal, FORMER_IDS)) ?? "{}")) ?? {};

/** The id that a version has today. */
export const currentId = (journal: string, id: string): string => formerIds(journal)[shortId(id)] ?? id;

export interface Erasure {
  /** A version of a note as it is to be kept. */
  text(document: Document): Buffer;
  /** A note's path as it is to be kept, or nothing to drop the note. Of a damaged journal, only its name is known. */
  path(path: string): string | undefined;
}

/** Masks values wherever they stand. */
export function withoutValues(secrets: KnownSecrets, notSecrets: readonly string[]): Erasure {
  return {
    text: (document) =>
      secrets.spansIn(document.text).length > 0
        ? maskedBytes(document, standInsFor(document, [secrets], notSecrets))
        : document.bytes,
    path: (path) => (secrets.spansIn(path).length > 0 ? maskedPath(path, [secrets]) : path),
  };
}

interface Plan {
  /** The versions that take the place of the last ones, and the ids of those. */
  versions: NewVersion[];
  ids: string[];
}

function planOf(journal: string, erasure: Erasure): Plan {
  const tip = tipOf(journal);
  const versions = tip ? commitsUpTo(repositoryAt(journal), tip).versions().reverse() : [];
  const written = versions.flatMap(({ changes }) => changes.filter(({ after }) => after));
  const pathsById = groupBy(written, ({ after }) => after?.id ?? "");
  const blobs = new Map<string, Buffer>();
  for (const [id, content] of readBlobs(repositoryAt(journal), [...pathsById.keys()])) {
    for (const [path] of groupBy(pathsById.get(id) ?? [], (each) => each.path)) {
      const bytes = erasure.text(new Document(path, content));
      if (!bytes.equals(content.bytes)) blobs.set(`${id} ${path}`, bytes);
    }
  }
  const first = versions.findIndex(({ changes }) =>
    changes.some(({ path, after }) => erasure.path(path) !== path || blobs.has(`${after?.id} ${path}`)),
  );
  const stale = first < 0 ? [] : versions.slice(first);
  const commits = tip && first >= 0 ? commitsBefore(journal, tip) : undefined;
  return {
    ids: stale.map(({ id }) => id),
    versions: stale.map(({ id, parent, by, time, changes }, index) => {
      const files = changes.flatMap(({ path, after }) => {
        const kept = erasure.path(path);
        return kept === undefined ? [] : [[kept, blobs.get(`${after?.id} ${path}`) ?? after?.id] as const];
      });
      return { parent: index === 0 ? parent : undefined, by, time, commit: commits?.get(id), files: new Map(files) };
    }),
  };
}

function rewrite(journal: string, { versions, ids }: Plan, alwaysPrune: boolean): void {
  const marker = join(journal, UNPRUNED);
  if (versions.length > 0) {
    writeAtomically(marker, "", { mode: 0o600 });
    const newIds = replaceVersions(journal, versions);
    const renamed = Object.fromEntries(ids.map((id, index) => [shortId(id), newIds[index]]));
    const earlier = Object.entries(formerIds(journal)).map(([old, id]) => [old, renamed[shortId(id)] ?? id]);
    writeAtomically(join(journal, FORMER_IDS), JSON.stringify({ ...Object.fromEntries(earlier), ...renamed }), {
      mode: 0o600,
    });
  }
  if (!alwaysPrune && !existsSync(marker)) return;
  removeGitLeftovers(journal);
  git(repositoryAt(journal), ["repack", "-a", "-d", "-q", "-n"]);
  git(repositoryAt(journal), ["prune", "--expire=now"]);
  // The first release listed the notes' names there.
  for (const name of ["index.json", UNPRUNED]) removeFile(join(journal, name));
  seal(journal);
}

/** Every text that can still be read out of a damaged journal, each in a folder of its own. */
function readableIn(journal: string, scratch: string): Map<string, Document> {
  createStore(scratch);
  const [store, objects] = [repositoryAt(scratch), join(journal, "objects")];
  for (const folder of orNothing(() => readdirSync(objects)) ?? []) {
    if (/^[\da-f]{2}$/.test(folder)) copyFolder(join(objects, folder), join(scratch, "objects", folder));
  }
  for (const name of orNothing(() => readdirSync(join(objects, "pack"))) ?? []) {
    if (name.endsWith(".pack"))
      tryGit(store, ["unpack-objects", "-r", "-q"], { input: readFileSync(join(objects, "pack", name)) });
  }
  const listing = tryGit(store, ["cat-file", "--batch-all-objects", "--batch-check"]).stdout.toString();
  const trees = listing.match(/^\w+(?= tree )/gm) ?? [];
  const raw = tryGit(store, ["cat-file", "--batch"], { input: `${trees.join("\n")}\n` }).stdout.toString("latin1");
  const names = new Map<string, string>();
  for (const [, name = "", id = ""] of raw.matchAll(/100644 ([^\0]+)\0(.{20})/gs))
    names.set(Buffer.from(id, "latin1").toString("hex"), Buffer.from(name, "latin1").toString());
  const texts = new Map<string, Document>();
  for (const [id, content] of readBlobs(store, listing.match(/^\w+(?= blob )/gm) ?? []))
    texts.set(`${texts.size + 1}`, new Document(names.get(id) ?? "note.md", content));
  return texts;
}

/** What git cannot read it cannot rewrite. If a damaged journal holds the text, one version of all that is readable replaces it. */
function salvage(journal: string, erasure: Erasure, { dryRun, isThorough }: EraseOptions): boolean {
  const [scratch, draft] = [`${journal}.new-${process.pid}`, `${journal}.new-${process.pid}-2`];
  try {
    const files = new Map<string, Buffer>();
    let isChanged = false;
    for (const [folder, document] of readableIn(journal, scratch)) {
      const [name, bytes] = [erasure.path(document.path), erasure.text(document)];
      isChanged ||= name !== document.path || !bytes.equals(document.bytes);
      if (name !== undefined) files.set(`${folder}/${name}`, bytes);
    }
    if (dryRun || !(isChanged || isThorough)) return isChanged;
    createStore(draft);
    replaceVersions(draft, [{ parent: undefined, by: "unknown", time: Date.now(), commit: undefined, files }]);
    rmSync(scratch, { recursive: true });
    renameSync(journal, scratch);
    renameSync(draft, journal);
    return isChanged;
  } finally {
    for (const folder of [scratch, draft]) rmSync(folder, { recursive: true, force: true });
  }
}

interface EraseOptions {
  /** Ask the erasure about everything, and write nothing. */
  dryRun?: boolean | undefined;
  /** Also drop whatever no version leads to, as a run that was killed leaves it. */
  isThorough?: boolean | undefined;
}

/** Gives the journals that held something to erase. A kill at any point leaves each of them whole. */
export function erase(dir: string, erasure: Erasure, options: EraseOptions = {}): string[] {
  const { dryRun, isThorough = false } = options;
  return journalsOf(dir).filter((journal) => {
    // A copy that a process is making, or that it left when it was killed.
    const maker = /\.(?:new|spent)-(\d+)[-\d]*$/.exec(journal)?.[1];
    if (maker && !dryRun && !isRunning(Number(maker))) rmSync(journal, { recursive: true, force: true });
    if (maker) return false;
    function inPlace(): boolean {
      const plan = planOf(journal, erasure);
      if (!dryRun) rewrite(journal, plan, isThorough);
      return plan.versions.length > 0;
    }
    const isSetAside = !journal.endsWith(".git");
    if (isSetAside && !isIntact(journal)) return salvage(journal, erasure, options);
    try {
      return dryRun ? inPlace() : withLock(journal, inPlace);
    } catch (error) {
      if (error instanceof GitMissing || isIntact(journal)) throw error;
      return salvage(journal, erasure, options);
    }
  });
}
