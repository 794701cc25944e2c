import { basename, dirname } from "node:path";
import { readEnvFile, withValues, writeEnvFile } from "../edit/env-file.js";
import { mayUntrack, planRedaction, withIgnored } from "../edit/redact.js";
import { type Detection, inOrder } from "../engine/detection.js";
import type { Finding } from "../engine/finding.js";
import { KnownSecrets } from "../engine/known-secrets.js";
import { type Masked, mask } from "../engine/mask.js";
import { checkFiles } from "../engine/run-rules.js";
import { FROM_LIST, pathspecList } from "../git/commit.js";
import { git, gitAnswer, tryGit } from "../git/git.js";
import { findRepository, isShallow, type Repository, requireRepository } from "../git/repository.js";
import { erase, withoutValues } from "../journal/erase.js";
import { Document } from "../markdown/document.js";
import type { Memory } from "../memory/memory.js";
import type { Applied } from "../report/applied.js";
import { isRegular } from "../tree/tree.js";
import { groupBy, unique } from "../util/collections.js";
import { DoctorError, unlessUnreadable } from "../util/errors.js";
import { isWithin, realPath } from "../util/real-path.js";
import { shown } from "../util/text.js";
import { pastOf } from "../workspace/past.js";
import type { Workspace } from "../workspace/workspace.js";
import { carryOut, type EditOptions, openToEdit } from "./carry-out.js";

export interface RedactOptions extends EditOptions {
  /** The dotenv file that gets the values. It must lie outside the memory. */
  to: string;
  /** Also take each other file that holds a secret out of git. It stays on the disk, as it is. */
  untrack?: boolean | undefined;
}

export interface Redacted extends Applied {
  to: Masked;
  /** One for each value, however often it stood. */
  secrets: { name: Masked; kind: Masked; paths: Masked[]; exposure: Exposure }[];
  /** How many secrets `check` counted before. A value counts once for each place. */
  found: number;
  /** How many of those were moved. */
  moved: number;
  /** The secrets that were not moved: those in a file's name, in a protected note, or in a file that is no note. */
  left: Finding[];
  /** The files that were left as they are, though they hold a value that was moved and nothing there shows it. */
  copies: Masked[];
  /** With `untrack`, the files that git now ignores. Their secrets are not in `left`. */
  untracked: Masked[];
}

/** How far git has taken a secret. It is unknown if some of the history is not there to read. */
type Exposure = "pushed" | "committed" | "uncommitted" | "unknown";

/** Of a key, a line of its body, and not the first or last, which every key has. */
const tellingLine = (value: string): string =>
  value
    .split("\n")
    .map((line) => line.trim())
    .reduce((best, line) => (line.length > best.length ? line : best));

function* textsIn(repository: Repository, commits: readonly string[]): Generator<string> {
  const { messages, changes, read } = pastOf(repository, commits);
  for (const { text } of messages) yield text;
  const ids = changes.toReversed().flatMap(({ after }) => (isRegular(after) && after?.id) || []);
  for (const [, content] of read(unique(ids))) yield new Document("", content).text;
}

/** Searches the commits that a remote is known to have, and then the others. */
function exposureOf(repository: Repository | undefined, values: readonly string[]): Map<string, Exposure> {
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

  const searchAll = (repository: Repository): Exposure => {
    search(repository, "pushed", ["--remotes"]);
    search(repository, "committed", ["--all", "--not", "--remotes"]);
    return isShallow(repository) ? "unknown" : "uncommitted";
  };
  const rest = repository
    ? unlessUnreadable(
        () => searchAll(repository),
        (): Exposure => "unknown",
      )
    : "uncommitted";
  return new Map(values.map((value) => [value, exposures.get(value) ?? rest]));
}

/** In another repository, such as one of dotfiles around the home folder, only a file that is tracked counts. */
function wouldBeCommitted(workspace: Workspace, file: string): boolean {
  const repository = findRepository(dirname(file), { evenIfIgnored: true });
  if (!repository || repository.bare) return false;
  const path = repository.prefix + basename(file);
  if (repository.gitDir === workspace.git?.repository.gitDir)
    return !gitAnswer(repository, ["check-ignore", "--", `./${path}`]);
  return tryGit(repository, ["ls-files", "--error-unmatch", "--", `:(literal)${path}`]).status === 0;
}

function safePlace(workspace: Workspace, to: string | undefined): string {
  if (!to) throw new DoctorError("name the file that gets the secrets, as in: --to ~/.config/agent.env");
  const file = realPath(to);
  if (isWithin(workspace.dir, file)) throw new DoctorError(`${shown(to)} is inside the memory. Name a file outside it`);
  if (!wouldBeCommitted(workspace, file)) return file;
  throw new DoctorError(`git would commit ${shown(to)}. Name a file that git ignores, or one outside the repository`);
}

function secretsIn(memory: Memory): Detection[] {
  const holders = memory.documents(memory.paths).filter((each) => each.secrets[0] ?? each.secretsInName[0]);
  const paths = holders.map(({ path }) => path);
  return checkFiles(memory, "file", paths).filter(({ rule }) => rule.topic === "secret");
}

/** Moves each secret of a note into a file that only the user can read, and leaves `$NAME` in its place. */
export function redact(folder: string, options: RedactOptions): Redacted {
  const { workspace, memory } = openToEdit(folder, options);
  const file = readEnvFile(safePlace(workspace, options?.to));
  const found = secretsIn(memory).length;
  const plan = planRedaction(memory, file.values);
  const { variables, repaired } = plan;
  const added = variables.filter(({ name }) => !file.values.has(name));
  const text = withValues(file, new Map(added.map(({ name, value }) => [name, value])));
  const exposures = exposureOf(
    workspace.git?.repository,
    variables.map(({ value }) => value),
  );

  const hide = (name: string): Masked => mask(name, [memory, repaired]);
  const standing = secretsIn(repaired);
  const repository = options.untrack ? requireRepository(folder, "--untrack") : undefined;
  const untracked = repository
    ? unique(standing.map(({ problem }) => problem.path)).filter((path) => mayUntrack(repaired, path))
    : [];
  const left = standing.filter(({ problem }) => !untracked.includes(problem.path));
  if (!options.dryRun && variables.length > 0) writeEnvFile(file, text);
  const applied = carryOut(workspace.dir, withIgnored(plan, untracked), "redact", options);
  if (repository && untracked.length > 0 && !applied.dryRun && applied.skipped.length === 0) {
    const input = pathspecList(untracked.map((path) => repository.prefix + path));
    git(repository, ["rm", "-q", "--cached", "--force", "--ignore-unmatch", FROM_LIST[0], `${FROM_LIST[1]}=-`], {
      input,
    });
  }
  // The person has now said that these are secrets, so the journal masks them wherever they stood.
  const moved = new KnownSecrets(variables.map(({ value }) => value));
  if (!options.dryRun && !moved.isEmpty) erase(workspace.dir, withoutValues(moved, memory.settings.notSecrets));
  return {
    ...applied,
    untracked: untracked.map(hide),
    to: hide(file.path),
    secrets: variables.map(({ name, kind, paths, value }) => ({
      name: hide(name),
      kind: hide(kind),
      paths: [...paths].sort().map(hide),
      exposure: exposures.get(value) ?? "unknown",
    })),
    found,
    moved: Math.max(found - standing.length, variables.length),
    left: inOrder(left).map((detection) => detection.finding()),
    copies: plan.holders.filter((path) => !standing.some(({ problem }) => problem.path === path)).map(hide),
  };
}
