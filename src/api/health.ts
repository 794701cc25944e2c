import { existsSync } from "node:fs";
import { join } from "node:path";
import { identifier, mask, masked } from "../engine/mask.js";
import type { Summary } from "../engine/result.js";
import { checkWhole } from "../engine/result.js";
import { startIn } from "../harness/folders.js";
import { type KnownMemory, memoryAt } from "../harness/memories.js";
import { indexOf } from "../index/memory-index.js";
import { journalHistory } from "../journal/history.js";
import { LAYOUT_NAMES } from "../layouts/index.js";
import { coreOf } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import type { Concern, Health } from "../report/view.js";
import { once } from "../util/collections.js";
import { orNothing } from "../util/errors.js";
import { dayOf } from "../util/moment.js";
import { outagesOf } from "../util/outages.js";
import { program } from "../util/program.js";
import { commandLine } from "../util/shell.js";
import { shown } from "../util/text.js";
import { openEvenIfGone } from "../workspace/journaled.js";
import { withFolderIndex } from "../workspace/open.js";
import { readablePart } from "../workspace/watch.js";
import type { LayoutChoice, Workspace } from "../workspace/workspace.js";
import { foldersBeside } from "./find-memory.js";
import { wherever } from "./move.js";
import { budgetOf, capUse, givenToModel } from "./view/budget.js";
import { goneConcern, latestChanges, lossConcerns } from "./view/changes.js";
import { byImportance, concern, safely, verdictOf } from "./view/concern.js";
import { findingConcerns, forThePerson, ruleOf } from "./view/findings.js";
import { gitState } from "./view/git-state.js";
import { onlyInPast, type PastSecrets, pastSecretConcern, secretsInCommits } from "./view/past-secrets.js";
import { noteCounts } from "./view/reach.js";
import { safeguardsOf } from "./view/safeguards.js";
import { gapConcern, gapsIn, reachCaveat } from "./view/unchecked.js";

export interface HealthOptions {
  layout?: LayoutChoice;
  /** Set when a person is known to read it, who then also gets the command that approves a change to the settings. */
  forPerson?: boolean | undefined;
  /** Called with a few words as each part of the work starts. */
  onProgress?: ((step: string) => void) | undefined;
}

/** Nearly every memory's folder is called `memory`, which tells the person nothing. */
export function nameFor(dir: string, known: KnownMemory | undefined): string {
  const names = dir.split(/[\\/]/);
  if (known) return known.name ?? names.slice(-2).join("/");
  return names.findLast((name) => !/^(memory|memories|workspace|\..*|)$/.test(name)) ?? dir;
}

/** The secrets and losses in a project's instruction files. Their safeguards are the memory's, and are not listed again. */
const inInstructions = (project: string): Concern[] =>
  foldersBeside(startIn(project))
    .flatMap(
      (dir) =>
        orNothing(() =>
          health(dir).concerns.map((each) => ({
            ...each,
            problem: masked`in ${mask(dir, undefined)}, ${each.problem}`,
          })),
        ) ?? [],
    )
    .filter(({ kind }) => kind === "secret" || kind === "lost-text");

const MANY_BLOCKED = 20;

function assumedConcern({ dir }: Workspace, memory: Memory, { block }: Summary): Concern[] {
  if (memory.config.certainty !== "assumed") return [];
  // A harness that refused nearly every note cannot have written them, and its repairs would touch them all.
  const name = block > Math.max(MANY_BLOCKED, memory.notes.length / 2) ? "plain" : memory.layout.name;
  const others = LAYOUT_NAMES.filter((each) => each !== name).join(", ");
  const words = {
    problem: `its layout is only assumed to be ${memory.layout.name}, so the findings may be wrong`,
    advice: `Nothing is repaired or installed on a guess, so first name the layout: ${name}, or else ${others}.`,
    command: commandLine([...program(), dir, "--layout", name]),
  };
  return [concern(memory, "assumed", "warn", words)];
}

function strandedConcern(memory: Memory, known: KnownMemory | undefined): Concern[] {
  if (!known?.project?.gone || memory.notes.length === 0) return [];
  const words = {
    problem: `its project's folder, ${shown(known.project.dir)}, is gone, so no agent loads it`,
    advice: "If the project has moved, run this in its new folder:",
    command: memory.command("move", "--to", "."),
  };
  return [concern(memory, "stranded", "warn", words)];
}

/** The health of an open memory. Call it with the folder's index open. */
export function healthOf(workspace: Workspace, memory: Memory, past: PastSecrets, options: HealthOptions): Health {
  const { dir } = workspace;
  options.onProgress?.("Checking the notes…");
  const result = checkWhole(memory);
  const secrets = result.findings.filter((finding) => ruleOf(memory, finding)?.topic === "secret");
  const given = givenToModel(workspace, memory);
  options.onProgress?.("Reading the changes…");
  const read = once(() => {
    const latest = latestChanges(memory);
    const inFindings = [...lossConcerns(memory, latest.changes), ...findingConcerns(workspace, memory, result)];
    return past.hide({ latest, inFindings, core: budgetOf(given, memory), notes: noteCounts(memory) });
  });
  // These are kept for as long as the files, their history and the day are the same.
  const key = [program(), workspace.git?.status.head, journalHistory(dir)?.latest, dayOf(Date.now()), result];
  const kept = indexOf(memory).remember("health", key, read);
  // What git lacked may have been fetched since.
  const { latest, core, notes, inFindings } = kept.latest.unread ? read() : kept;

  const { git, concerns: inGit } = gitState(
    workspace,
    memory,
    secrets.length + past.findings.length > 0,
    options.forPerson,
  );
  const { safeguards, concerns: unguarded } = safeguardsOf(workspace, memory, git?.commits ?? false);
  const known = memoryAt(dir);
  const inNotes = [
    ...strandedConcern(memory, known),
    ...assumedConcern(workspace, memory, result.summary),
    ...inFindings,
    ...(known?.project && !known.project.gone ? inInstructions(known.project.dir) : []),
    ...pastSecretConcern(memory, onlyInPast(past.findings, secrets)),
  ];
  const gaps = gapsIn(workspace, memory, latest, past);
  const faults = [...inNotes, ...inGit, ...unguarded];
  const concerns = existsSync(dir)
    ? byImportance([...faults, ...gapConcern(memory, gaps, faults)])
    : [goneConcern(memory)];
  return past.hide({
    ...result,
    findings: forThePerson(memory, result.findings),
    dir: mask(dir, memory),
    name: mask(nameFor(dir, known), memory),
    layoutTitle: identifier(memory.layout.title),
    goneProject: known?.project?.gone ? mask(known.project.dir, memory) : undefined,
    isGitUnread: (!workspace.git && (!!memory.layout.only || existsSync(join(dir, ".git")))) || undefined,
    verdict: verdictOf(concerns),
    concerns,
    unchecked: [...reachCaveat(memory, notes), ...gaps.map(({ clause }) => safely(clause, memory))],
    git,
    safeguards,
    changes: latest.changes,
    core,
    uncommittedCore: given === memory ? undefined : coreOf(memory).gauges.map((gauge) => capUse(gauge, [memory])),
    notes,
  });
}

/** Whether a memory is healthy, what to do first, what changed, and what the model sees. It changes no note. */
export function health(folder: string, options: HealthOptions = {}): Health {
  const dir = wherever(folder);
  function view(opened?: Workspace): Health {
    const { workspace, memory } = openEvenIfGone(dir, { layout: options.layout }, opened);
    return withFolderIndex(workspace, memory, () =>
      healthOf(workspace, memory, secretsInCommits(workspace, memory, options.onProgress), options),
    );
  }
  // What has stopped a hook may stop this too, and the outage must be shown all the same.
  return outagesOf(dir).length === 0 ? view() : (orNothing(view) ?? view(readablePart(dir, options.layout, orNothing)));
}
