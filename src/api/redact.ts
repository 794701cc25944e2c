import { basename, dirname } from "node:path";
import { readEnvFile, withValues, writeEnvFile } from "../edit/env-file.js";
import { type Exposure, exposureOf } from "../edit/exposure.js";
import { planRedaction } from "../edit/redact.js";
import { type Detection, inOrder } from "../engine/detection.js";
import type { Finding } from "../engine/finding.js";
import { KnownSecrets } from "../engine/known-secrets.js";
import { type Masked, mask } from "../engine/mask.js";
import { checkFiles } from "../engine/run-rules.js";
import { gitAnswer, tryGit } from "../git/git.js";
import { findRepository } from "../git/repository.js";
import { erase, withoutValues } from "../journal/erase.js";
import type { Memory } from "../memory/memory.js";
import type { Applied } from "../report/applied.js";
import { DoctorError } from "../util/errors.js";
import { isWithin, realPath } from "../util/real-path.js";
import { shown } from "../util/text.js";
import { openFolder } from "../workspace/open.js";
import { openWorkspace, type Workspace } from "../workspace/workspace.js";
import { carryOut, type EditOptions, requireEditable } from "./carry-out.js";

export interface RedactOptions extends EditOptions {
  /** The dotenv file that gets the values. It must lie outside the memory. */
  to: string;
}

export interface Redacted extends Applied {
  to: Masked;
  /** One for each value, however often it stood. */
  secrets: { name: Masked; kind: Masked; paths: Masked[]; exposure: Exposure }[];
  /** How many secrets `check` counted before. A value counts once for each place. */
  found: number;
  /** The secrets that were not moved: those in a file's name, in a protected note, or in a file that is no note. */
  left: Finding[];
  /** The files that were left as they are, though they hold a value that was moved and nothing there shows it. */
  copies: Masked[];
}

/** In another repository, such as one of dotfiles around the home folder, only a file that is tracked counts. */
function wouldBeCommitted({ git }: Workspace, file: string): boolean {
  const repository = findRepository(dirname(file), { evenIfIgnored: true });
  if (!repository || repository.bare) return false;
  const path = repository.prefix + basename(file);
  if (repository.gitDir === git?.repository.gitDir) return !gitAnswer(repository, ["check-ignore", "--", `./${path}`]);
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
  const workspace = openWorkspace(folder);
  const memory = openFolder(workspace, { layout: options?.layout });
  const file = readEnvFile(safePlace(workspace, options?.to));
  requireEditable(memory, options);
  const found = secretsIn(memory).length;
  const plan = planRedaction(memory, file.values);
  const { variables, repaired } = plan;
  const added = variables.filter(({ name }) => !file.values.has(name));
  const text = withValues(file, new Map(added.map(({ name, value }) => [name, value])));
  const exposures = exposureOf(
    workspace.git?.repository,
    variables.map(({ value }) => value),
  );
  if (!options.dryRun && variables.length > 0) writeEnvFile(file, text);

  const hide = (name: string): Masked => mask(name, [memory, repaired]);
  const left = secretsIn(repaired);
  const applied = carryOut(workspace.dir, plan, "redact", options);
  // The person has now said that these are secrets, so the journal masks them wherever they stood.
  const moved = new KnownSecrets(variables.map(({ value }) => value));
  if (!options.dryRun && !moved.isEmpty) erase(workspace.dir, withoutValues(moved, memory.settings.notSecrets));
  return {
    ...applied,
    to: hide(file.path),
    secrets: variables.map(({ name, kind, paths, value }) => ({
      name: hide(name),
      kind: hide(kind),
      paths: [...paths].sort().map(hide),
      exposure: exposures.get(value) ?? "unknown",
    })),
    found,
    left: inOrder(left).map((detection) => detection.finding()),
    copies: plan.holders.filter((path) => !left.some(({ problem }) => problem.path === path)).map(hide),
  };
}
