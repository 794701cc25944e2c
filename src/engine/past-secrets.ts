import type { PastChange } from "../git/history.js";
import type { Message } from "../git/messages.js";
import { Memory } from "../memory/memory.js";
import type { Problem } from "../memory/rule.js";
import { rulesOf } from "../memory/rule.js";
import { type Content, isRegular, NO_CONTENT } from "../tree/tree.js";
import { groupBy } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { MESSAGE_PATH, secretsInMessage } from "./commit-message.js";
import { type Detection, detectionsOf } from "./detection.js";
import { KnownSecrets, knownSecrets } from "./known-secrets.js";
import { mask } from "./mask.js";
import { checkFile } from "./run-rules.js";

/** Some commits, oldest first. */
export interface PastCommits {
  changes: readonly PastChange[];
  messages: readonly Message[];
  /** Is asked for each blob once. */
  read(ids: string[]): Iterable<[string, Content]>;
}

/** One secret in one commit. */
export interface Sighting {
  detection: Detection;
  commit: string;
  /** Empty for a file that was too large to scan. */
  value: string;
}

/** It rests on the place alone, so it tells nothing of the value. No two secrets have the same place. */
export const sightingFingerprint = ({ commit, detection: { problem } }: Sighting): string =>
  digest([commit, mask(problem.path, undefined), problem.start].join("\0"));

const unscanned = (path: string): Problem => ({
  path,
  start: 0,
  message: "this version of the file is too large to scan for secrets",
  hint: "Have the person read it",
});

const versionOf = ({ config }: Memory, path: string, content: Content): Memory =>
  new Memory({ files: new Map([[path, { mode: "file" }]]), read: () => content }, config);

function* inNames(memory: Memory, changes: readonly PastChange[]): Generator<Sighting> {
  for (const [path, [first]] of groupBy(changes, ({ path }) => path)) {
    const version = versionOf(memory, path, NO_CONTENT);
    for (const detection of checkFile(version, "file", path)) {
      yield { detection, commit: (first as PastChange).commit, value: knownSecrets(version).values.join("\n") };
    }
  }
}

function* inFiles(memory: Memory, changes: readonly PastChange[], read: PastCommits["read"]): Generator<Sighting> {
  const regular = changes.filter(({ after }) => isRegular(after));
  const versions = groupBy(regular, ({ after }) => after?.id ?? "");
  for (const [id, content] of read([...versions.keys()])) {
    const [{ path, commit }] = versions.get(id) as [PastChange];
    const version = versionOf(memory, path, content);
    const document = version.document(path);
    const isSkipped = document?.tooLarge && !document.binary;
    const skipped = isSkipped ? rulesOf(version).flatMap((each) => detectionsOf(version, each, [unscanned(path)])) : [];
    for (const detection of [...skipped, ...checkFile(version, "file", path)]) {
      const { start, end } = detection.problem;
      if (start !== undefined) yield { detection, commit, value: document?.text.slice(start, end) ?? "" };
    }
  }
}

/** Every secret in the names, the versions and the messages of some commits. `memory` has only the rules to run. */
export function* sightingsIn(memory: Memory, { changes, messages, read }: PastCommits): Generator<Sighting> {
  const scanned = changes.filter(({ after, path }) => after && !memory.settings.isIgnored(path));
  const values = new Set<string>();
  for (const source of [inNames(memory, scanned), inFiles(memory, scanned, read)]) {
    for (const sighting of source) {
      values.add(sighting.value);
      yield sighting;
    }
  }
  const known = new KnownSecrets([...values]);
  for (const { commit, text } of messages) {
    for (const detection of secretsInMessage(memory, text, known)) {
      yield { detection, commit, value: text.slice(detection.problem.start, detection.problem.end) };
    }
  }
}

/** A file holds a secret once, however many versions it has. Each message counts. */
export const sightingKey = ({ commit, value, detection: { problem } }: Sighting): string =>
  [problem.path === MESSAGE_PATH ? commit : problem.path, problem.start === undefined, value].join("\0");
