// How a folder differs from the journal's newest version. The index tells which notes to look at.

import { statSync } from "node:fs";
import type { KnownSecrets } from "../engine/known-secrets.js";
import { blobStore } from "../git/blobs.js";
import { treeAt } from "../git/trees.js";
import { indexOf } from "../index/memory-index.js";
import type { Table, Tables } from "../index/tables.js";
import { Document } from "../markdown/document.js";
import { type Memory, treeOf } from "../memory/memory.js";
import { placeOnDisk, readFromDisk } from "../tree/disk.js";
import { once, unique } from "../util/collections.js";
import { blobId } from "../util/digest.js";
import { orNothing, unlessMissing } from "../util/errors.js";
import { diskPath } from "../util/names.js";
import { isMarkdown, nameOf } from "../util/paths.js";
import { elapsed } from "../util/system.js";
import { maskedBytes, maskedPath, STAND_IN, standInsFor, stillMasked } from "./masking.js";
import { repositoryAt, tipOf } from "./store.js";

/** Git stores about this much in a third of a second. */
const MAX_BYTES_IN_TIME = 6_000_000;
/** However slow the machine, so many are looked at. */
const MIN_PATHS = 50;
/** Follows the id of a note that may mask a value which nothing in the note itself shows to be secret. */
const MAY_MASK_MORE = "*";

export const folderOf = (memory: Memory): string => treeOf(memory).origin?.dir ?? "";

/** What the index knows of a journal. */
export interface Recorded {
  journal: string;
  /** The id of each note in the newest version. It is of the masked bytes, so it gives no secret away. */
  ids: Table<string>;
  /** The paths that may differ from that version. */
  unseen: Table<1>;
  meta: Table<unknown>;
}

/** Brings the ids in line with the journal, which another process may have written. */
export function recordedIn(journal: string, tables: Tables): Recorded {
  const [ids, unseen, meta] = [
    tables.get<string>("journal:ids"),
    tables.get<1>("journal:unseen"),
    tables.get("journal"),
  ];
  const tip = tipOf(journal);
  if (meta.get("tip") !== (tip ?? "")) {
    const files = tip ? treeAt(repositoryAt(journal), tip).files : new Map();
    for (const path of unique([...ids.keys(), ...files.keys()])) {
      const id = files.get(path)?.id;
      if (id && ids.get(path)?.startsWith(id)) continue;
      ids.set(path, id && id + MAY_MASK_MORE);
      unseen.set(path, 1);
    }
    meta.set("tip", tip ?? "");
  }
  return { journal, ids, unseen, meta };
}

/** The same for a whole memory, with every note that may differ. */
export function recordedOf(journal: string, memory: Memory): Recorded {
  const index = indexOf(memory);
  const recorded = recordedIn(journal, index.tables);
  const { ids, unseen, meta } = recorded;
  index.unseenBy("journal", () => []);
  if (meta.get("config") !== index.config) {
    for (const path of [...memory.markdownPaths, ...ids.keys()]) unseen.set(path, 1);
    meta.set("config", index.config);
  }
  // A file can be a note for the first time without having changed, and a masked name does not say whose it is.
  const markers = memory.layout.foreignFolders?.flat() ?? [];
  const isSign = (path: string): boolean =>
    path.includes(STAND_IN) || (path.includes("/") && markers.includes(nameOf(path)));
  if (unseen.keys().some(isSign)) for (const path of memory.notes) if (!ids.get(path)) unseen.set(path, 1);
  return recorded;
}

export interface Scan {
  /** The masked bytes of each note that differs, by its stored path. `undefined` for one that is gone. */
  changes: Map<string, Buffer | undefined>;
  /** The real path of each note whose name holds a secret, by its stored path. */
  realPaths: Map<string, string>;
  /** Whether the time ran out before every note was looked at. */
  isPartial: boolean;
  /** Tells the index that the journal has the changes. */
  confirm(): void;
}

/** Read anew, since a writer that waited for its turn must not record what was there before the wait. */
function onDiskNow(memory: Memory, path: string): Document | undefined {
  const content = readFromDisk(...placeOnDisk(treeOf(memory), path));
  // A sparse checkout leaves committed files off the disk.
  if (!content) return treeOf(memory).files.get(path)?.id ? memory.document(path) : undefined;
  const known = memory.document(path);
  return known?.bytes.equals(content.bytes) ? known : new Document(path, content);
}

/** A name that no other note has. */
function storedPath(path: string, secrets: KnownSecrets, taken: ReadonlyMap<string, string>): string {
  const masked = maskedPath(path, [secrets]);
  let name = masked;
  for (let number = 2; taken.has(name); number++) name = masked.replace(/\.md$/, `-${number}.md`);
  return name;
}

/** A file may be newer than our listing, out of our sight, or no longer count as a note. None of that is a deletion. */
function isGone(memory: Memory, path: string): boolean {
  const isThere =
    orNothing(() => unlessMissing(() => statSync(diskPath(folderOf(memory), path)).isFile()) ?? false) ?? true;
  return !isThere || memory.twinsOf(path).some((twin) => twin !== path);
}

/** Looks at some paths, and masks `secrets` besides each note's own. */
export function scan(
  { journal, ids, unseen }: Recorded,
  memory: Memory,
  paths: readonly string[],
  secrets: () => KnownSecrets,
  deadline = Number.POSITIVE_INFINITY,
): Scan {
  const [changes, realPaths] = [new Map<string, Buffer | undefined>(), new Map<string, string>()];
  const [rows, seen] = [new Map<string, string | undefined>(), new Set<string>()];
  const { notSecrets } = memory.settings;
  const isNote = (path: string): boolean => isMarkdown(path) && memory.isRegular(path) && memory.isNote(path);
  const marked = once(() => {
    const store = blobStore(repositoryAt(journal));
    store.want(
      paths.flatMap((path) => (ids.get(path)?.endsWith(MAY_MASK_MORE) ? (ids.get(path) as string).slice(0, -1) : [])),
    );
    return store;
  });
  let room = Number.isFinite(deadline) ? MAX_BYTES_IN_TIME : deadline;

  function compare(path: string, document: Document): void {
    const name = storedPath(path, secrets(), realPaths);
    const last = ids.get(name);
    const mask = (earlier?: Document) => {
      const spans = standInsFor(document, [secrets()], notSecrets, earlier && stillMasked(earlier, document));
      const bytes = maskedBytes(document, spans);
      return { bytes, id: blobId(bytes), mark: spans.length > document.secrets.length ? MAY_MASK_MORE : "" };
    };
    let now = mask();
    // The note that showed a value to be secret may be gone, and the value is none the less secret.
    if (last?.endsWith(MAY_MASK_MORE) && !last.startsWith(now.id))
      now = mask(new Document(path, marked().get(last.slice(0, -1))));
    if (name !== path) realPaths.set(name, path);
    if (!last?.startsWith(now.id)) changes.set(name, now.bytes);
    rows.set(name, now.id + now.mark);
    room -= changes.has(name) ? now.bytes.length : 0;
  }

  // What the journal has comes first, since only that can show a loss.
  const [known, unknown] = [true, false].map((has) => paths.filter((path) => !!ids.get(path) === has)) as [
    string[],
    string[],
  ];
  for (const path of [...known, ...unknown]) {
    if (room < 0 || (rows.size >= MIN_PATHS && elapsed() > deadline)) break;
    const document = isNote(path) ? onDiskNow(memory, path) : undefined;
    if (document && !document.tooLarge) compare(path, document);
    seen.add(path);
  }
  const isPartial = seen.size < paths.length;
  for (const path of known) {
    // Its text may be in a note that was not reached.
    if (isPartial && !rows.has(path)) seen.delete(path);
    if (!seen.has(path) || rows.has(path) || !isGone(memory, path)) continue;
    changes.set(path, undefined);
    rows.set(path, undefined);
  }

  function confirm(): void {
    for (const path of seen) unseen.set(path, undefined);
    for (const [name, row] of rows) if (row !== ids.get(name)) ids.set(name, row);
    // No change on disk names these, so they are looked for each time.
    for (const name of realPaths.keys()) unseen.set(name, 1);
  }
  return { changes, realPaths, isPartial, confirm };
}
