import type { Finding } from "../../engine/finding.js";
import { KnownSecrets } from "../../engine/known-secrets.js";
import { MASK, mask, named } from "../../engine/mask.js";
import { type Sighting, sightingFingerprint, sightingsIn } from "../../engine/past-secrets.js";
import type { Repository } from "../../git/repository.js";
import { gitIn, isPartialClone } from "../../git/repository.js";
import { Memory, treeOf } from "../../memory/memory.js";
import { allRulesOf } from "../../memory/rule.js";
import type { Concern } from "../../report/view.js";
import { EMPTY_TREE } from "../../tree/tree.js";
import { isRecord, unique } from "../../util/collections.js";
import { unlessUnreadable } from "../../util/errors.js";
import { count } from "../../util/text.js";
import { pastOf, pastSecrets } from "../../workspace/past.js";
import type { Workspace } from "../../workspace/workspace.js";
import { concern } from "./concern.js";
import type { Gap } from "./unchecked.js";

/** As many as fit on any system's command line. */
const MAX_COMMITS = 500;
const MAX_NAMED = 100;

export interface PastSecrets {
  findings: Finding[];
  /** What could not be searched. */
  gaps: Gap[];
  /** Masks these secrets in each text of a view. A note can still hold one where nothing labels it any more. */
  hide<View>(view: View): View;
}

const none = (...gaps: Gap[]): PastSecrets => ({ findings: [], gaps, hide: (view) => view });

/** Findings are stored without their values, so those are read again. Those of an unchanged file are known already. */
function sightingsOf(repository: Repository, memory: Memory, findings: readonly Finding[]): Sighting[] {
  const commits = unique(findings.flatMap(({ commit }) => commit ?? [])).slice(-MAX_COMMITS);
  const paths = unique(findings.map(({ path }) => path));
  const canName = paths.length <= MAX_NAMED && !paths.some((path) => path.includes(MASK) || !path.isWellFormed());
  const past = pastOf(repository, ["--no-walk", ...commits], { missing: [], paths: canName ? paths : undefined });
  const rules = allRulesOf(memory).filter(({ topic }) => topic === "secret");
  const { files } = treeOf(memory);
  const changes = past.changes.filter(({ path, after }) => files.get(path)?.id !== after?.id);
  return [...sightingsIn(new Memory(EMPTY_TREE, { ...memory.config, rules }), { ...past, changes })];
}

function hidden(part: unknown, values: KnownSecrets): unknown {
  if (typeof part === "string") return values.spansIn(part).length > 0 ? mask(part, [values]) : part;
  if (Array.isArray(part)) return part.map((each) => hidden(each, values));
  if (!isRecord(part)) return part;
  return Object.fromEntries(Object.entries(part).map(([key, each]) => [key, hidden(each, values)]));
}

const unsearched = (kind: string, files: readonly string[], why: string): Gap[] =>
  files.length > 0
    ? [{ kind, of: unique(files), clause: `secrets in ${count(unique(files).length, "old file")} ${why}` }]
    : [];

function search(repository: Repository, memory: Memory, tip: string, onProgress?: (step: string) => void): PastSecrets {
  const { findings, missing } = pastSecrets(repository, memory, tip, (done, total) =>
    onProgress?.(`Searching the history for secrets: ${done} of ${total} files…`),
  );
  const absent = unsearched("missing", missing, "that the repository lacks");
  if (findings.length === 0) return none(...absent);
  const sightings = sightingsOf(repository, memory, findings);
  const tooLarge = new Set(sightings.filter(({ value }) => !value).map(sightingFingerprint));
  const values = new KnownSecrets(sightings.map(({ value }) => value));
  return {
    findings: findings.filter(({ fingerprint }) => !tooLarge.has(fingerprint)),
    gaps: [...absent, ...unsearched("too-large", [...tooLarge], "too large to search")],
    hide: (view) => hidden(view, values) as typeof view,
  };
}

export function secretsInCommits({ git }: Workspace, memory: Memory, onProgress?: (step: string) => void): PastSecrets {
  const tip = git?.status.head;
  if (!tip) return none();
  if (!isPartialClone(git.repository))
    return unlessUnreadable(
      () => search(git.repository, memory, tip, onProgress),
      (reason) => none({ kind: "unreadable", of: [reason], clause: `secrets in the history, since ${reason}` }),
    );
  const clause = "secrets in the history, since this partial clone would have to download it";
  return none({ kind: "partial", clause, cure: gitIn(git.repository, "fetch", "--refetch", "--no-filter") });
}

/** The secrets of `past` in files that hold none today. */
export function onlyInPast(past: readonly Finding[], today: readonly Finding[]): Finding[] {
  const holders = new Set(today.map(({ path }) => path));
  return past.filter(({ path }) => !holders.has(path));
}

export function pastSecretConcern(memory: Memory, found: readonly Finding[]): Concern[] {
  const [first] = found;
  if (!first) return [];
  const [them, amount] =
    found.length > 1 ? ["them", `${count(found.length, "secret")}, the first`] : ["it", "a secret,"];
  const words = {
    problem: `the history still holds ${amount} in ${named(first.path, [])} of commit ${first.commit?.slice(0, 7)}`,
    advice: `Whoever has the repository can read ${them}, so rotate ${them}. Then record that you did:`,
    command: memory.command("baseline", "--history"),
    other: ["To see where", memory.command("check", "--history")] as [string, string],
  };
  return [concern(memory, "past-secret", "error", words)];
}
