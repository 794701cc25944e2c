import { existsSync } from "node:fs";
import { basename } from "node:path";
import { KnownSecrets } from "../engine/known-secrets.js";
import { identifier, mask } from "../engine/mask.js";
import { checkWhole } from "../engine/result.js";
import { type KnownMemory, memoryAt } from "../harness/memories.js";
import type { LayoutName } from "../layouts/index.js";
import { coreOf } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import type { Health } from "../report/view.js";
import { DoctorError } from "../util/errors.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { withFolderCache } from "../workspace/open.js";
import type { Workspace } from "../workspace/workspace.js";
import type { LogSelection } from "./log.js";
import { budgetOf, capUse, givenToModel } from "./view/budget.js";
import { changesFor, goneConcern, lossConcerns } from "./view/changes.js";
import { inOrder } from "./view/concern.js";
import { findingConcerns, forThePerson } from "./view/findings.js";
import { gitState } from "./view/git-state.js";
import { pastSecretConcern, secretsInCommits, withoutValues } from "./view/past-secrets.js";
import { noteCounts } from "./view/reach.js";
import { safeguardsOf } from "./view/safeguards.js";
import { assumedConcern, uncheckedIn, verdictOf } from "./view/verdict.js";

export interface HealthOptions {
  layout?: LayoutName | undefined;
  /** Called with a few words as each part of the work starts. */
  onProgress?: ((step: string) => void) | undefined;
}

/** Nearly every memory's folder is called `memory`, which tells the person nothing. */
export const nameFor = (dir: string, known: KnownMemory | undefined): string =>
  known?.name ??
  (/^(memory|memories|workspace)$/.test(basename(dir)) ? dir.split(/[\\/]/).slice(-2).join("/") : basename(dir));

const LISTED_CHANGES = 5;

/** A history that git cannot read whole is no reason to say nothing of the rest. */
export function unlessUnreadable<T>(read: () => T, onFailure?: (reason: string) => void): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof DoctorError)) throw error;
    onFailure?.(error.message);
    return undefined;
  }
}

interface Examined {
  health: Health;
  /** Still to be hidden, with `withoutValues`, once the view is whole. */
  pastValues: KnownSecrets;
  /** Whether the selection's limit left out a change. */
  hasMore: boolean;
}

/** Call it inside the folder's cache. It lists the changes of `selection`, and earlier ones whose text is still lost. */
export function examine(
  workspace: Workspace,
  memory: Memory,
  selection: LogSelection & { limit: number },
  { onProgress }: HealthOptions,
): Examined {
  const { dir } = workspace;
  const known = memoryAt(dir);
  const gaps: string[] = [];
  const noting = (what: string) => (reason: string) => gaps.push(`${what}, since ${reason}`);
  onProgress?.("Checking the notes…");
  const result = checkWhole(memory);
  const notes = noteCounts(memory);
  const found = findingConcerns(memory, result);

  onProgress?.("Reading the changes…");
  const {
    changes = [],
    losses = [],
    hasMore = false,
  } = (selection.since === undefined
    ? unlessUnreadable(() => changesFor(memory, selection), noting("whether text was lost"))
    : changesFor(memory, selection)) ?? {};
  if (gaps.length === 0 && changes.length === 0 && selection.since === undefined)
    noting("whether text was lost")("no commit or journal holds an earlier version");

  onProgress?.("Searching the history for secrets…");
  const past = unlessUnreadable(() => secretsInCommits(workspace, memory), noting("secrets in the history"));
  // While the files hold a secret, the step that takes it out comes first, and names the history too.
  const leaks = found.some(({ kind }) => kind === "secret")
    ? undefined
    : pastSecretConcern(memory, past?.findings ?? []);
  const { git, concerns: inGit } = gitState(workspace, memory, leaks?.length !== 0);
  const { safeguards, concerns: unguarded } = safeguardsOf(workspace, memory, git?.commits ?? false);
  const all = [assumedConcern(workspace, memory), lossConcerns(memory, losses), found, leaks ?? [], inGit, unguarded];
  const concerns = existsSync(dir) ? inOrder(all.flat()) : [goneConcern(memory)];
  const unchecked = uncheckedIn(workspace, memory, notes, gaps);
  const given = givenToModel(workspace, memory);
  const health = {
    ...result,
    findings: forThePerson(memory, result.findings),
    dir: mask(dir, memory),
    name: mask(nameFor(dir, known), memory),
    layoutTitle: identifier(memory.layout.title),
    goneProject: known?.project?.gone ? mask(known.project.dir, memory) : undefined,
    verdict: verdictOf(concerns, unchecked),
    concerns,
    unchecked,
    git,
    safeguards,
    changes,
    core: budgetOf(given, [given, memory]),
    uncommittedCore: given === memory ? undefined : coreOf(memory).gauges.map((gauge) => capUse(gauge, [memory])),
    notes,
  };
  return { health, pastValues: past?.values ?? new KnownSecrets([]), hasMore };
}

/** Whether a memory is healthy, what to do first, what changed, and what the model sees. Looking changes nothing. */
export function health(dir: string, options: HealthOptions = {}): Health {
  const { workspace, memory } = openEvenIfGone(dir, { layout: options.layout });
  const { health: view, pastValues } = withFolderCache(workspace, memory, () =>
    examine(workspace, memory, { limit: LISTED_CHANGES }, options),
  );
  return withoutValues(view, pastValues);
}
