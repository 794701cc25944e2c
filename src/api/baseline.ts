import { join } from "node:path";
import { type Accepted, BASELINE_FILE, type BaselineFile } from "../config/baseline.js";
import { requireKnownLayout } from "../config/config.js";
import { canBeAccepted } from "../engine/detection.js";
import type { Finding } from "../engine/finding.js";
import { secretsAddedBy } from "../engine/history.js";
import { type Masked, mask } from "../engine/mask.js";
import { detectAll } from "../engine/run-rules.js";
import type { UserRule } from "../engine/user-rules.js";
import { git } from "../git/git.js";
import { requireRepository } from "../git/repository.js";
import type { Memory } from "../memory/memory.js";
import { compareText, unique } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { ensureFile } from "../util/files.js";
import { openFolder } from "../workspace/open.js";
import { pastOf } from "../workspace/past.js";
import { type LayoutChoice, openWorkspace, type Workspace } from "../workspace/workspace.js";
import { selfIgnored } from "./check-history.js";
import { latestChanges, lossRuleOf, standingLosses } from "./view/changes.js";
import { safely } from "./view/concern.js";
import { onlyInPast, secretsInCommits } from "./view/past-secrets.js";
import { entryOfGap, gapsIn } from "./view/unchecked.js";

export interface BaselineOptions {
  /** Instead, record the secrets that only the history holds as rotated. */
  history?: boolean | undefined;
  /** Instead, record the lost text that the health view finds as meant. */
  lost?: boolean | undefined;
  /** Instead, accept that what the health view cannot check stays unchecked. */
  unchecked?: boolean | undefined;
  layout?: LayoutChoice;
  /** Your own rules, whose findings are accepted too. */
  rules?: readonly UserRule[] | undefined;
}

export interface Baselined {
  file: Masked;
  /** How many findings it accepts now, how many of them are new to it, and how many it dropped as mended. */
  accepted: number;
  added: number;
  dropped: number;
  rotated: number;
  /** The notes whose lost text it records as meant. */
  lost: Masked[];
  /** With `unchecked`, what it now does without. */
  unchecked: Masked[];
  /** Secrets that are still in the files, which it never accepts. */
  secrets: number;
}

/** Each once, in an order that does not depend on lines, so that the file's diff shows only what changed. */
const entriesFor = (findings: readonly Accepted[]): Accepted[] =>
  [...new Map(findings.map(({ rule, path, fingerprint }) => [fingerprint, { rule, path, fingerprint }])).values()].sort(
    (a, b) => compareText(Object.values(a).join("\0"), Object.values(b).join("\0")),
  );

/** One entry a line, which keeps diffs and merges small. Earlier releases know no `unchecked`, so an empty one is left out. */
function writeBaseline(dir: string, { findings, rotated, lost, unchecked }: Omit<BaselineFile, "version">): void {
  const lists = Object.entries({ findings, rotated, lost, ...(unchecked.length > 0 && { unchecked }) }).map(
    ([name, entries]) =>
      `  "${name}": [${entries.map((entry) => `\n    ${JSON.stringify(entry)}`).join(",")}${entries.length > 0 ? "\n  " : ""}]`,
  );
  ensureFile(join(dir, BASELINE_FILE), `{\n  "version": 1,\n${lists.join(",\n")}\n}\n`);
}

/** For notes whose names are to be forgotten. */
export function dropFromBaseline(dir: string, { baseline }: Memory, isDropped: (path: string) => boolean): void {
  const lists = [baseline.findings, baseline.rotated, baseline.lost];
  if (!lists.flat().some(({ path }) => isDropped(path))) return;
  const [findings = [], rotated = [], lost = []] = lists.map((list) => list.filter(({ path }) => !isDropped(path)));
  writeBaseline(dir, { ...baseline, findings, rotated, lost });
}

/** A rule in code runs only when it is given, so nothing shows that its findings were mended. */
const ofRulesNotRun = ({ baseline, config, has }: Memory): Accepted[] =>
  baseline.findings.filter(({ rule, path }) => has(path) && !config.rules.some(({ id }) => id === rule));

function lossesOf(memory: Memory): Accepted[] {
  const rule = lossRuleOf(memory)?.id;
  const files = standingLosses(memory);
  const added = files.flatMap(({ path, fingerprint }) => (rule && fingerprint ? { rule, path, fingerprint } : []));
  // An old one no longer counts against the verdict, but `restore` would undo it.
  return entriesFor([...memory.baseline.lost, ...added]);
}

/** The secrets that only past commits hold, as far as this clone has them. */
function rotatedIn(workspace: Workspace, memory: Memory, today: readonly Finding[]): Accepted[] {
  const repository = requireRepository(workspace.dir, "--history");
  const past = pastOf(repository, ["--all"], { missing: [] });
  const all = [
    ...secretsAddedBy(memory, memory.config, past, []),
    ...selfIgnored(repository, memory, memory.config, past),
  ];
  // The health view reads one branch, where a secret can have another first commit.
  const inView = onlyInPast(secretsInCommits(workspace, memory).findings, today);
  const removed = all.flatMap(({ isPresent, finding }) => (isPresent ? [] : finding));
  return entriesFor([...memory.baseline.rotated, ...removed, ...inView]);
}

/** Accepts today's findings, so that only new ones are listed and can fail a check. */
export function baseline(dir: string, options: BaselineOptions = {}): Baselined {
  const { history, layout, rules } = options;
  const workspace = openWorkspace(dir);
  const memory = openFolder(workspace, { layout, rules });
  requireKnownLayout(memory.config);
  const { limits, settings, baseline: earlier } = memory;
  const problem = [limits, settings, earlier].flatMap(({ problems }) => problems).find(({ mild }) => !mild);
  if (problem) throw new DoctorError(`no baseline was written, because ${problem.path} ${problem.message}`);

  const detections = detectAll(memory);
  const secrets = detections.filter(({ rule }) => rule.topic === "secret").map(({ finding }) => finding());
  const findings =
    history || options.lost || options.unchecked
      ? earlier.findings
      : entriesFor([
          ...detections.filter(canBeAccepted).map(({ finding }) => finding()),
          ...(rules ? [] : ofRulesNotRun(memory)),
        ]);
  const rotated = history ? rotatedIn(workspace, memory, secrets) : earlier.rotated;
  const lost = options.lost ? lossesOf(memory) : earlier.lost;
  const gaps = options.unchecked
    ? gapsIn(workspace, memory, latestChanges(memory), secretsInCommits(workspace, memory))
    : undefined;
  writeBaseline(workspace.dir, { findings, rotated, lost, unchecked: gaps?.map(entryOfGap) ?? earlier.unchecked });
  // A file that git ignores, as with `*.json`, is no part of the memory, and would have no effect.
  const repository = workspace.git?.repository;
  if (repository && !memory.has(BASELINE_FILE) && memory.isIgnoredByGit(BASELINE_FILE))
    git(repository, ["add", "--force", "--intent-to-add", "--", repository.prefix + BASELINE_FILE]);

  const known = new Set(earlier.findings.map(({ fingerprint }) => fingerprint));
  const kept = findings.filter(({ fingerprint }) => known.has(fingerprint)).length;
  return {
    file: mask(join(workspace.dir, BASELINE_FILE), memory),
    accepted: findings.length,
    added: findings.length - kept,
    dropped: known.size - kept,
    rotated: rotated.length,
    lost: unique(lost.map(({ path }) => mask(path, memory))),
    unchecked: gaps?.map(({ clause }) => safely(clause, memory)) ?? [],
    secrets: secrets.length,
  };
}
