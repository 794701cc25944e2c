import type { Config } from "../config/config.js";
import { Memory } from "../memory/memory.js";
import { allRulesOf } from "../memory/rule.js";
import { EMPTY_TREE, type Tree } from "../tree/tree.js";
import { oncePer } from "../util/collections.js";
import type { Span } from "../util/text.js";
import type { Finding } from "./finding.js";
import { KnownSecrets, knownSecrets } from "./known-secrets.js";
import { identifier, mask, masked } from "./mask.js";
import { type PastCommits, sightingFingerprint, sightingKey, sightingsIn } from "./past-secrets.js";

/** A secret of the history, with the commit that first put it in its place. */
export interface PastSecret {
  finding: Finding;
  /** Whether the files hold it today. */
  isPresent: boolean;
  /** Whether the baseline lists it as rotated. That counts only while no file of today is reported for it. */
  isRotated: boolean;
}

const ROTATE = masked`Tell the person to rotate it: deleting it now does not take it out of the history`;

const valuesIn = oncePer((memory: Memory) => new Set(knownSecrets(memory).values));

/** Without the copies that nothing shows to be a secret, which no command would take out. */
const reportedIn = oncePer((memory: Memory) => {
  const documents = memory.documents(memory.paths.filter((path) => !memory.settings.isIgnored(path)));
  const valuesAt = (text: string, spans: readonly Span[]): string[] =>
    spans.map(({ start, end }) => text.slice(start, end));
  return new Set(
    documents.flatMap((each) => [...valuesAt(each.text, each.secrets), ...valuesAt(each.path, each.secretsInName)]),
  );
});

function holds(memory: Memory, path: string, value: string): boolean {
  if (!value) return false;
  if (memory.document(path)?.text.includes(value)) return true;
  const lines = new KnownSecrets([value]).values;
  return lines.length > 0 && lines.every((line) => valuesIn(memory).has(line));
}

/**
 * The settings for commits that nobody is known to have approved, and which must not loosen their own rules. The
 * exceptions are those from before the commits, and the rule has a lower level only if it had it then too.
 */
export function unloosened({ config }: Memory, before: Config | undefined): Config {
  const { settings, baseline } = before ?? config;
  const levels = Object.entries(before?.settings.rules ?? {}).filter(
    ([id, level]) => config.settings.rules[id] === level,
  );
  return { ...config, baseline, settings: { ...settings, rules: Object.fromEntries(levels) } };
}

/** The secrets that some commits add, by `config`. One that a tree of `bases` holds is not theirs. */
export function secretsAddedBy(
  memory: Memory,
  config: Config,
  past: PastCommits,
  bases: readonly Tree[],
): PastSecret[] {
  const rules = allRulesOf(memory).filter(({ topic }) => topic === "secret");
  const earlier = bases.map((base) => memory.at(base));
  const listed = new Set(config.baseline.rotated.map(({ fingerprint }) => fingerprint));
  const [seen, values, rotated] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const found: { finding: Finding; value: string; path: string }[] = [];

  for (const sighting of sightingsIn(new Memory(EMPTY_TREE, { ...config, rules }), past)) {
    const { detection, commit, value } = sighting;
    const { path } = detection.problem;
    values.add(value);
    // Which commit comes first can change with the branches, so any of a value's places stands for it.
    if (listed.size > 0 && listed.has(sightingFingerprint(sighting))) rotated.add(value || path);
    const isSeen = seen.has(sightingKey(sighting));
    seen.add(sightingKey(sighting));
    if (isSeen || earlier.some((base) => holds(base, path, value))) continue;
    const own = { commit: identifier(commit), fingerprint: identifier(sightingFingerprint(sighting)) };
    found.push({ finding: { ...detection.finding(), ...own, ...(value && { hint: ROTATE }) }, value, path });
  }

  // A name can hold a value that only another file, or another commit, shows to be a secret.
  const sources = [memory, new KnownSecrets([...values])];
  return found.map(({ finding, value, path }) => {
    const isPresent = holds(memory, path, value);
    return {
      finding: { ...finding, path: mask(finding.path, sources), message: mask(finding.message, sources) },
      isPresent,
      isRotated: rotated.has(value || path) && !(isPresent && reportedIn(memory).has(value)),
    };
  });
}
