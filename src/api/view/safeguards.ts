import { HARNESSES, harnessNamed } from "../../harness/harnesses.js";
import { type HarnessStatus, harnessStatuses, instructionStatuses, setupOf, statusOf } from "../../harness/status.js";
import { cutsIn, straysAround, whyUnloaded } from "../../harness/unloaded.js";
import { hookStatus } from "../../install/hook-status.js";
import type { Liveness } from "../../install/runtime.js";
import { journalStatus } from "../../journal/status.js";
import type { Memory } from "../../memory/memory.js";
import type { Concern, Safeguard } from "../../report/view.js";
import { outagesOf } from "../../util/outages.js";
import { program } from "../../util/program.js";
import { commandLine } from "../../util/shell.js";
import type { Workspace } from "../../workspace/workspace.js";
import { concern, safely } from "./concern.js";

interface Status {
  safeguards: Safeguard[];
  concerns: Concern[];
}

const row = (memory: Memory, name: Safeguard["name"], state: Safeguard["state"], text: string): Safeguard => ({
  name,
  state,
  text: safely(text, memory),
});

const isSound = ({ live, reason }: Liveness): boolean => live && !reason;

const stateOf = (status: Liveness): Safeguard["state"] => (isSound(status) ? "live" : status.live ? "partly" : "dead");

function described({ live, reason, note }: Liveness): string {
  if (reason === "not-installed") return "not installed";
  return live ? ["live", note].filter(Boolean).join(", ") : `not live: ${note}`;
}

/** Those that use the memory. If none here is known to, the one that its layout belongs to. */
function harnessesFor({ dir }: Workspace, memory: Memory): HarnessStatus[] {
  const found = memory.layout.only ? instructionStatuses(dir) : harnessStatuses(dir);
  const own = memory.config.certainty === "assumed" ? undefined : harnessNamed(memory.layout.evidence.harness);
  if (found.length > 0 || !own) return found;
  // A plugin serves the harness's own memories, so installing it again would do nothing for this one.
  const isInstalled = own.hooks.setup.kind === "plugin" && setupOf(own).status({ dir, own: true });
  return isInstalled ? [] : [statusOf(own, undefined, dir)];
}

function harnessConcern({ dir }: Workspace, memory: Memory, status: HarnessStatus): Concern[] {
  const { title, guard, reminder, install } = status;
  const faults = Object.entries({ guard, reminder }).filter(([, each]) => !isSound(each));
  const [, first] = faults[0] ?? [];
  if (!first) return [];
  const subject = `the ${faults.map(([name]) => name).join(" and the ")} for ${title} ${faults.length > 1 ? "are" : "is"}`;
  const problem = `${subject} ${first.live ? "not fully live" : first.reason === "not-installed" ? "not installed" : "not live"}`;
  if (first.reason === "untrusted" || first.reason === "disabled")
    return [concern(memory, "harness", "warn", { problem, advice: `Only you can change that: ${first.note}` })];
  const layout = memory.config.certainty === "chosen" && install.includes(dir) ? ["--layout", memory.layout.name] : [];
  const advice = "The guard stops a bad write, and the reminder tells the agent what to mend. This sets them up:";
  const command = commandLine([...program(), ...install, ...layout]);
  return [concern(memory, "harness", "warn", { problem, advice, command })];
}

function inHarnesses(workspace: Workspace, memory: Memory, harnesses: readonly HarnessStatus[]): Status {
  const outages = outagesOf(workspace.dir).filter(({ part }) => part !== "journal");
  function rows(name: "Guard" | "Reminder", part: "guard" | "reminder"): Safeguard[] {
    const outage = outages.find((each) => each.part === part);
    if (outage) return [row(memory, name, "dead", `failed at its last run: ${outage.reason}`)];
    if (harnesses.length === 0)
      return [row(memory, name, "none", "none, since no harness that runs one is known to use this folder")];
    return harnesses.map((each) => row(memory, name, stateOf(each[part]), `${each.title}: ${described(each[part])}`));
  }
  const failures = outages.map(({ part, reason }) =>
    concern(memory, "harness", "warn", {
      problem: `the ${part} failed at its last run`,
      advice: `This stands until it runs without the fault: ${reason.replace(/\.$/, "")}.`,
    }),
  );
  return {
    safeguards: [...rows("Reminder", "reminder"), ...rows("Guard", "guard")],
    concerns: [...failures, ...harnesses.flatMap((each) => harnessConcern(workspace, memory, each))],
  };
}

function gitHook({ git }: Workspace, memory: Memory, harnesses: readonly HarnessStatus[], commits: boolean): Status {
  const none = (text: string): Status => ({ safeguards: [row(memory, "Hook", "none", text)], concerns: [] });
  if (!git) return none("none, without a repository");
  const status = hookStatus(git.repository);
  if (!commits && status.reason === "not-installed") return none("none, since no commit is needed here");
  const skipping = status.live ? harnesses.filter(({ skipsGitHooks }) => skipsGitHooks) : [];
  const gaps = skipping.map(
    ({ title, guard }) =>
      `, but ${title}'s agent runs no git hook${guard.live ? ": the guard judges its commits" : ""}`,
  );
  const state = skipping.some(({ guard }) => !guard.live) ? "partly" : stateOf(status);
  const words = {
    problem: `the git hook is ${status.live ? "not fully live" : described(status)}`,
    advice: "The hook refuses a commit that would harm the memory. This sets it up:",
    command: memory.command("install"),
  };
  return {
    safeguards: [row(memory, "Hook", state, described(status) + gaps.join(""))],
    concerns: isSound(status) ? [] : [concern(memory, "hook", "warn", words)],
  };
}

const JOURNAL = { kept: "kept", none: "not started", off: "turned off in the settings" };

function journal(memory: Memory): Status {
  const { state, note = "" } = journalStatus(memory);
  if (state === "kept" || state === "none" || state === "off")
    return { safeguards: [row(memory, "Journal", state === "kept" ? "live" : "none", JOURNAL[state])], concerns: [] };
  const fault = state === "damaged" ? "is damaged" : state === "no-git" ? "needs git" : "cannot be written";
  const advice = `Until that is mended, lost text may not come back: ${note}.`;
  return {
    safeguards: [row(memory, "Journal", "dead", note)],
    concerns: [concern(memory, "journal", "warn", { problem: `the journal ${fault}`, advice })],
  };
}

/** Whether the agent gets this memory at all, which comes before anything that is wrong in it. */
function notLoaded({ dir }: Workspace, memory: Memory): Concern[] {
  return (memory.layout.only ? cutsIn(dir) : whyUnloaded(dir)).map(({ problem, advice, args, partly }) =>
    concern(memory, "not-loaded", partly ? "warn" : "error", {
      problem,
      advice,
      command: args && commandLine([...program(), ...args]),
    }),
  );
}

/** For a project that has no memory: what goes unloaded there, and whether the entries that would find one are live. */
export function statusWithoutMemory(project: string): [label: string, text: string][] {
  const unloaded = [...HARNESSES.flatMap((harness) => straysAround(harness, project)), ...cutsIn(project)];
  return [
    ...unloaded.map(({ problem, advice, args }): [string, string] => [
      "Unloaded",
      `${problem}. ${advice} ${args ? commandLine([...program(), ...args]) : ""}`,
    ]),
    ...HARNESSES.flatMap((harness): [string, string][] => {
      const parts = setupOf(harness).status({ own: true, project });
      const text = (part: Liveness): string => `${harness.title}: ${described(part)}`;
      return parts
        ? [
            ["Reminder", text(parts.reminder)],
            ["Guard", text(parts.guard)],
          ]
        : [];
    }),
  ];
}

/** What watches over a memory. `commits` says whether it is kept by commits, and so needs the hook. */
export function safeguardsOf(workspace: Workspace, memory: Memory, commits: boolean): Status {
  const harnesses = harnessesFor(workspace, memory);
  const all = [
    gitHook(workspace, memory, harnesses, commits),
    inHarnesses(workspace, memory, harnesses),
    journal(memory),
  ];
  return {
    safeguards: all.flatMap((each) => each.safeguards),
    concerns: [...notLoaded(workspace, memory), ...all.flatMap((each) => each.concerns)],
  };
}
