// What a clean verdict would not cover. Each gap is closed by a command, or else accepted by the person, and stays listed.

import type { Accepted } from "../../config/baseline.js";
import type { Masked } from "../../engine/mask.js";
import { gitIn, isShallow } from "../../git/repository.js";
import { harnessStatuses } from "../../harness/status.js";
import { commandLineName } from "../../layouts/index.js";
import { type Memory, treeOf } from "../../memory/memory.js";
import { leadsOut } from "../../memory/symlinks.js";
import type { Concern, NoteCounts } from "../../report/view.js";
import { digest } from "../../util/digest.js";
import { isVendored } from "../../util/paths.js";
import { program } from "../../util/program.js";
import { type Command, commandLine } from "../../util/shell.js";
import { listed, shown } from "../../util/text.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { LatestChanges } from "./changes.js";
import { concern, safely } from "./concern.js";

export interface Gap {
  kind: string;
  /** What it covers. An acceptance lasts for as long as that is the same. */
  of?: readonly string[];
  clause: string;
  cure?: Command | undefined;
}

export const entryOfGap = ({ kind, of = [] }: Gap): Accepted => ({
  rule: kind,
  path: ".",
  fingerprint: digest([kind, ...of.toSorted()].join("\0")),
});

/** Listed as unchecked, but no gap: in such a layout, every memory would have it. */
export const reachCaveat = (memory: Memory, { unchecked }: NoteCounts): Masked[] =>
  memory.layout.index || !memory.layout.prompt || unchecked === 0
    ? []
    : [safely("whether the agent can find each note, since no index is meant to list them", memory)];

/** What gives a memory a past: the journal, which a harness keeps up, or else a repository. */
function startingHistory({ dir, git }: Workspace, { layout, settings }: Memory): Command | undefined {
  const install = settings.journal ? harnessStatuses(dir)[0]?.install : undefined;
  if (install) return [...program(), ...install];
  return git || layout.ownedByHarness ? undefined : [...program(), "init", dir, "--layout", commandLineName(layout)];
}

export function gapsIn(workspace: Workspace, memory: Memory, latest: LatestChanges, past: { gaps: Gap[] }): Gap[] {
  const { layout, settings } = memory;
  const repository = workspace.git?.repository;
  const off = Object.keys(settings.rules).filter((id) => settings.rules[id] === "off");
  const ignored = memory.notes.filter((path) => settings.isIgnored(path));
  const { files } = treeOf(memory);
  const links = memory.paths.filter(
    (path) => files.get(path)?.mode === "symlink" && !isVendored(path) && leadsOut(memory, path),
  );
  const gaps: (Gap | false | undefined)[] = [
    !layout.prompt && { kind: "prompt", clause: "what is in the prompt, which this layout does not say" },
    !!latest.unread && {
      kind: "changes",
      of: [latest.unread],
      clause: `whether text was lost, since ${latest.unread}`,
    },
    !latest.hasPast && {
      kind: "no-history",
      clause: "whether text was lost, since no commit or journal holds an earlier version",
      cure: startingHistory(workspace, memory),
    },
    ...past.gaps,
    repository &&
      isShallow(repository) && {
        kind: "shallow",
        clause: "the history that this shallow clone lacks",
        cure: workspace.git?.status.upstream ? gitIn(repository, "fetch", "--unshallow") : undefined,
      },
    links.length > 0 && {
      kind: "symlinks",
      of: links,
      clause: `what these symlinks lead to: ${listed(links.map(shown))}`,
    },
    off.length > 0 && { kind: "rules-off", of: off, clause: `the rules that the settings turn off: ${listed(off, 6)}` },
    ignored.length > 0 && {
      kind: "ignored",
      of: settings.ignore,
      clause: `the notes that the settings ignore: ${listed(ignored, 2)}`,
    },
  ];
  return gaps.filter((gap) => !!gap);
}

/** The next step for the gaps that the baseline does not accept. `faults` are the memory's other concerns. */
export function gapConcern(memory: Memory, gaps: readonly Gap[], faults: readonly Concern[]): Concern[] {
  const accepted = new Set(memory.baseline.unchecked.map(({ fingerprint }) => fingerprint));
  const open = gaps.filter((gap) => !accepted.has(entryOfGap(gap).fingerprint));
  const first = open.find(({ cure }) => cure) ?? open[0];
  // A commit or an installation that is asked for anyway starts the history.
  const isOnItsWay =
    open.some(({ kind }) => kind === "no-history") &&
    faults.some(({ kind }) => ["uncommitted", "harness", "journal"].includes(kind));
  if (!first || isOnItsWay) return [];
  const accept = memory.command("baseline", "--unchecked");
  return [
    concern(memory, "unchecked", "warn", {
      problem: `this was not checked: ${first.clause}`,
      advice: first.cure
        ? `This ${first.cure.includes("init") ? "puts the folder under git, which " : ""}lets it be checked:`
        : "No command can check it. To do without, and keep it listed:",
      command: first.cure ? commandLine(first.cure) : accept,
      other: first.cure && ["To do without", accept],
    }),
  ];
}
