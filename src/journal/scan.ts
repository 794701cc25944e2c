// How a folder differs from the journal's newest version.
import { type KnownSecrets, knownSecrets } from "../engine/known-secrets.js";
import { readBlobs } from "../git/blobs.js";
import { Document } from "../markdown/document.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { readFromDisk, statOf } from "../tree/disk.js";
import { stampOf } from "../tree/tree.js";
import { once, oncePer } from "../util/collections.js";
import type { Span } from "../util/text.js";
import { blobId } from "./import.js";
import { maskedBytes, maskedPath, secretsIn, stillMasked } from "./masking.js";
import type { Stamped, Stamps } from "./stamps.js";
import { repositoryAt } from "./store.js";

export interface Scan extends Omit<Stamps, "tip"> {
  /** The masked bytes of each note that differs, by its stored path. `undefined` for one that is gone. */
  changes: Map<string, Buffer | undefined>;
  /** The real path of each note whose name holds a secret, by its stored path. */
  realPaths: Map<string, string>;
  /** Whether a value may be known as a secret for the first time. */
  hasNewSecret: boolean;
}

export const folderOf = (memory: Memory): string => treeOf(memory).origin?.dir ?? "";

const allNotes = oncePer((memory: Memory) => memory.notes.filter(memory.isRegular));

const notesAmong = (memory: Memory, only: readonly string[] | undefined): string[] =>
  only?.filter((path) => memory.isRegular(path) && memory.isNote(path)) ?? allNotes(memory);

function isStamped(memory: Memory, { files }: Stamps, path: string): boolean {
  const stamp = stampOf(treeOf(memory), path);
  return stamp !== undefined && stamp === files.get(path)?.stamp;
}

/** Says so without reading any note. */
export function isUnchanged(memory: Memory, stamps: Stamps, only?: readonly string[]): boolean {
  const notes = notesAmong(memory, only);
  const recorded = only?.filter((path) => stamps.files.has(path)).length ?? stamps.files.size;
  return notes.length === recorded && notes.every((path) => isStamped(memory, stamps, path));
}

/** Read anew, since a writer that waited for its turn must not record what was there before the wait. */
function onDiskNow(memory: Memory, path: string): Document | undefined {
  const content = readFromDisk(folderOf(memory), path);
  // A sparse checkout leaves committed files off the disk.
  if (!content) return treeOf(memory).files.get(path)?.id ? memory.document(path) : undefined;
  const known = memory.document(path);
  return known?.bytes.equals(content.bytes) ? known : new Document(path, content);
}

/** A name that no other note has. */
function storedPath(path: string, secrets: readonly KnownSecrets[], taken: ReadonlyMap<string, string>): string {
  const masked = maskedPath(path, secrets);
  let name = masked;
  for (let number = 2; taken.has(name); number++) name = masked.replace(/\.md$/, `-${number}.md`);
  return name;
}

/** The note that showed a value to be secret may be gone, and the value is none the less secret. */
function maskedBefore(journal: string, last: Stamped | undefined, document: Document): Span[] {
  const [blob] = last?.unlabelled ? readBlobs(repositoryAt(journal), [last.id]) : [];
  return blob ? stillMasked(new Document(document.path, blob[1]), document) : [];
}

/** With `only`, it looks at those notes alone, which is safe if the memory holds no secret. */
export function scan(journal: string, memory: Memory, stamps: Stamps, only?: readonly string[]): Scan {
  const result: Scan = {
    ...stamps,
    files: new Map(stamps.files),
    changes: new Map(),
    realPaths: new Map(),
    hasNewSecret: false,
  };
  const { files, changes, realPaths } = result;
  const { notSecrets } = memory.settings;
  const unseen = new Set(only?.filter((path) => files.has(path)) ?? files.keys());
  const known = once(() => (only ? [] : [knownSecrets(memory)]));
  for (const path of notesAmong(memory, only)) {
    if (isStamped(memory, stamps, path) && unseen.delete(path)) continue;
    const document = onDiskNow(memory, path);
    if (!document || document.tooLarge) continue;
    const name = storedPath(path, known(), realPaths);
    const last = files.get(name);
    const secrets = secretsIn(document, known(), notSecrets, maskedBefore(journal, last, document));
    const bytes = maskedBytes(document, secrets);
    const id = blobId(bytes);
    if (name !== path) realPaths.set(name, path);
    if (id !== last?.id) changes.set(name, bytes);
    const unlabelled = secrets.length > document.secrets.length || undefined;
    files.set(name, { id, stamp: stampOf(treeOf(memory), path), unlabelled });
    unseen.delete(name);

    // One secret in the place of another leaves the masked bytes as they were.
    const isSwap = id === last?.id && !!last.stamp && document.secrets.length > 0;
    if (!only) result.secrets = known()[0]?.values.length;
    else if (name !== path || secrets.length > 0) result.secrets = undefined;
    result.hasNewSecret ||= isSwap || (result.secrets ?? 0) > (stamps.secrets ?? 0);
  }
  for (const path of unseen) {
    // It may be newer than our listing, too large to read, or no longer count as a note. None of that is a deletion.
    if (statOf(folderOf(memory), path)?.isFile() && memory.twinsOf(path).every((twin) => twin === path)) continue;
    changes.set(path, undefined);
    files.delete(path);
    // Its secrets went with it, and must not hide the count of new ones.
    if (result.secrets && !only) result.secrets = known()[0]?.values.length;
  }
  return result;
}
