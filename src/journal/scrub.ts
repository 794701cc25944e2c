// A value can stand in the notes for long before one of them shows it to be a secret. It is then masked in every version.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { KnownSecrets } from "../engine/known-secrets.js";
import { readBlobs } from "../git/blobs.js";
import { git } from "../git/git.js";
import { commitsUpTo } from "../git/trees.js";
import { Document } from "../markdown/document.js";
import type { Version } from "../tree/history.js";
import { unique } from "../util/collections.js";
import { readIfPresent, writeAtomically } from "../util/files.js";
import { replaceVersions } from "./import.js";
import { maskedBytes, maskedPath, secretsIn } from "./masking.js";
import { shortId } from "./step.js";
import { commitsBefore, repositoryAt, tipOf } from "./store.js";

/** Ids that were printed, or that the reminder keeps, must outlast the rewriting. */
const FORMER_IDS = "former-ids.json";

/** It exists for as long as the packs may still hold the old versions. */
const UNPRUNED = "unpruned";

const formerIds = (journal: string): Record<string, string> =>
  JSON.parse(readIfPresent(join(journal, FORMER_IDS)) ?? "{}");

/** The id that a version has today. */
export const currentId = (journal: string, id: string): string => formerIds(journal)[shortId(id)] ?? id;

/** The new bytes of each blob that holds one of the values. */
function maskedBlobs(
  journal: string,
  versions: readonly Version[],
  secrets: KnownSecrets,
  notSecrets: readonly string[],
): Map<string, Buffer> {
  const ids = unique(versions.flatMap(({ changes }) => changes.flatMap(({ after }) => after?.id ?? [])));
  const { values } = secrets;
  const blobs = new Map<string, Buffer>();
  for (const [id, content] of readBlobs(repositoryAt(journal), ids)) {
    const document = new Document("note.md", content);
    if (!values.some((value) => document.text.includes(value))) continue;
    const bytes = maskedBytes(document, secretsIn(document, [secrets], notSecrets));
    if (!bytes.equals(content.bytes)) blobs.set(id, bytes);
  }
  return blobs;
}

function rewrite(journal: string, tip: string, secrets: KnownSecrets, notSecrets: readonly string[]): void {
  const versions = commitsUpTo(repositoryAt(journal), tip).versions().reverse();
  const blobs = maskedBlobs(journal, versions, secrets, notSecrets);
  const holdsOne = ({ changes }: Version): boolean =>
    changes.some(({ path, after }) => blobs.has(after?.id ?? "") || secrets.spansIn(path).length > 0);
  const first = versions.findIndex(holdsOne);
  if (first < 0) return;

  const stale = versions.slice(first);
  const commits = commitsBefore(journal, tip, stale.length);
  writeAtomically(join(journal, UNPRUNED), "", { mode: 0o600 });
  const ids = replaceVersions(
    journal,
    stale.map(({ id, parent, by, time, changes }, index) => ({
      parent: index === 0 ? parent : undefined,
      by,
      time,
      commit: commits.get(id),
      files: new Map(
        changes.map(({ path, after }) => [maskedPath(path, [secrets]), blobs.get(after?.id ?? "") ?? after?.id]),
      ),
    })),
  );
  const renamed = Object.fromEntries(stale.map(({ id }, index) => [shortId(id), ids[index]]));
  const earlier = Object.entries(formerIds(journal)).map(([old, id]) => [old, renamed[shortId(id)] ?? id]);
  writeAtomically(join(journal, FORMER_IDS), JSON.stringify({ ...Object.fromEntries(earlier), ...renamed }), {
    mode: 0o600,
  });
}

/** Only for the holder of the lock. */
export function scrub(journal: string, secrets: KnownSecrets, notSecrets: readonly string[]): void {
  const tip = tipOf(journal);
  if (tip) rewrite(journal, tip, secrets, notSecrets);
  if (!existsSync(join(journal, UNPRUNED))) return;
  git(repositoryAt(journal), ["repack", "-a", "-d", "-q", "-n"]);
  rmSync(join(journal, UNPRUNED));
}
