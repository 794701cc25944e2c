import { KnownSecrets } from "../engine/known-secrets.js";
import { readBlobs } from "../git/blobs.js";
import { git } from "../git/git.js";
import { changesIn, EVERY_VERSION } from "../git/history.js";
import { isShallow, type Repository } from "../git/repository.js";
import { Document } from "../markdown/document.js";
import { isRegular } from "../tree/tree.js";
import { groupBy, unique } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";

/** How far git has taken a secret. It is unknown if some of the history is not there to read. */
export type Exposure = "pushed" | "committed" | "uncommitted" | "unknown";

/** Of a key, a line of its body, and not the first or last, which every key has. */
const tellingLine = (value: string): string =>
  value
    .split("\n")
    .map((line) => line.trim())
    .reduce((best, line) => (line.length > best.length ? line : best));

function* textsIn(repository: Repository, commits: readonly string[]): Generator<string> {
  yield git(repository, ["log", "--no-show-signature", "--format=%B", ...commits, "--"]).toString();
  const changes = changesIn(repository, [...EVERY_VERSION, ...commits]).filter(({ after }) => isRegular(after));
  const ids = unique(changes.toReversed().map(({ after }) => after?.id ?? ""));
  for (const [, content] of readBlobs(repository, ids)) yield new Document("", content).text;
}

/** Searches the commits that a remote is known to have, and then the others. */
export function exposureOf(repository: Repository | undefined, values: readonly string[]): Map<string, Exposure> {
  const exposures = new Map<string, Exposure>();
  const byLine = groupBy(values, tellingLine);
  const known = new KnownSecrets([...byLine.keys()]);
  const search = (repository: Repository, exposure: Exposure, commits: readonly string[]): void => {
    if (exposures.size === values.length) return;
    for (const text of textsIn(repository, commits)) {
      for (const value of known.spansIn(text).flatMap(({ start, end }) => byLine.get(text.slice(start, end)) ?? [])) {
        if (!exposures.has(value)) exposures.set(value, exposure);
      }
      if (exposures.size === values.length) return;
    }
  };

  let rest: Exposure = repository && isShallow(repository) ? "unknown" : "uncommitted";
  try {
    if (repository) search(repository, "pushed", ["--remotes"]);
    if (repository) search(repository, "committed", ["--all", "--not", "--remotes"]);
  } catch (error) {
    if (!(error instanceof DoctorError)) throw error;
    rest = "unknown";
  }
  return new Map(values.map((value) => [value, exposures.get(value) ?? rest]));
}
