import { approvalVariableFor } from "../../config/settings.js";
import { identifier, namedList } from "../../engine/mask.js";
import { git } from "../../git/git.js";
import { type Unpushed, unpushedCommits } from "../../git/push.js";
import { gitIn, memoryPathspec, type Repository } from "../../git/repository.js";
import type { Status } from "../../git/status.js";
import type { Memory } from "../../memory/memory.js";
import { type PendingWork, pendingWork } from "../../remind/pending.js";
import type { Concern, GitState } from "../../report/view.js";
import { type Command, commandLine, withVariable } from "../../util/shell.js";
import { count } from "../../util/text.js";
import type { Workspace } from "../../workspace/workspace.js";
import { concern } from "./concern.js";

/** The next git step. Any later one can only be named once this one is done. */
function pendingConcern(memory: Memory, pending: PendingWork): Concern | undefined {
  const { operation, conflicted, uncommitted, diverged, command } = pending;
  if (operation) {
    const resolve = `In ${namedList(conflicted, [])}, keep what is true of both sides and delete the conflict markers.`;
    const advice = conflicted.length > 0 ? `${resolve} Then finish it:` : "No conflict is left. This finishes it:";
    return concern(memory, "unfinished", "error", { problem: `a git ${operation} is unfinished`, advice, command });
  }
  if (uncommitted.length > 0) {
    const unseen = memory.layout.takesEffect === "commit" ? "The model is given only what is committed. " : "";
    return concern(memory, "uncommitted", "warn", {
      problem: `${namedList(uncommitted, [], 2)} ${uncommitted.length > 1 ? "are" : "is"} not committed`,
      advice: `${unseen}${command ? "This commits the edits:" : "Look at the edits, then commit them."}`,
      command,
    });
  }
  if (!diverged) return undefined;
  return concern(memory, "diverged", "warn", {
    problem: `it has diverged from its remote, with ${count(diverged.ahead, "commit")} only here and ${diverged.behind} only there`,
    advice: "This merges the two, and keeps both:",
    command,
  });
}

/** Only the person gets the command, since to an agent it would be a way around the hook. */
function unapprovedConcern(
  memory: Memory,
  repository: Repository,
  { unapproved }: PendingWork,
  forPerson: boolean,
): Concern | undefined {
  if (unapproved.length === 0) return undefined;
  const step = (...args: string[]): Command => gitIn(repository, ...args, "--", ...unapproved);
  const [add, commit] = [step("add"), step("commit", "-m", "Update the settings")];
  return concern(memory, "unapproved", "warn", {
    problem: `a change to ${namedList(unapproved, [])} is not committed`,
    advice: forPerson
      ? "If the change is yours, this approves and commits it:"
      : "It needs the owner's approval. On a terminal, this view shows the command.",
    command: forPerson ? `${commandLine(add)}; ${withVariable(approvalVariableFor(unapproved), commit)}` : undefined,
  });
}

const behindConcern = (memory: Memory, repository: Repository, behind: number): Concern =>
  concern(memory, "behind", "warn", {
    problem: `it is ${count(behind, "commit")} behind its remote`,
    advice: "The agent here does not know what was saved elsewhere. This brings it in:",
    command: commandLine(gitIn(repository, "merge", "--ff-only", "@{upstream}")),
  });

/** Of the commits that change the memory, as of the last fetch: the view never uses the network. */
function commitsBehind(repository: Repository, { upstream, behind }: Status): number | undefined {
  if (!upstream) return undefined;
  return behind && Number(git(repository, ["rev-list", "--count", "HEAD..@{upstream}", ...memoryPathspec(repository)]));
}

function readOnlyConcern(memory: Memory, { readOnly }: PendingWork): Concern | undefined {
  if (readOnly.length === 0) return undefined;
  return concern(memory, "read-only", "warn", {
    problem: `${namedList(readOnly, [])} ${readOnly.length > 1 ? "are" : "is"} read-only, and changed since the last commit`,
    advice:
      "The hook refuses that change. If it is yours, lift the protection first. If not, this shows the id to restore from:",
    command: memory.command("log"),
  });
}

const unpushedConcern = (memory: Memory, repository: Repository, unpushed: Unpushed, mayPush: boolean): Concern =>
  concern(memory, "unpushed", "warn", {
    problem: `${count(unpushed.count, "commit")} ${unpushed.count > 1 ? "are" : "is"} not pushed`,
    advice: mayPush
      ? "Until then, only this machine has the work. This pushes it:"
      : "Push once the rest is dealt with.",
    command: mayPush ? commandLine(gitIn(repository, ...unpushed.push)) : undefined,
  });

/** `holdsSecret` says that the files or the commits do, so that nothing must be pushed. */
export function gitState(
  workspace: Workspace,
  memory: Memory,
  holdsSecret: boolean,
  forPerson = false,
): { git: GitState | undefined; concerns: Concern[] } {
  if (!workspace.git) return { git: undefined, concerns: [] };
  const { repository, status } = workspace.git;
  const pending = pendingWork(workspace, memory);
  const unpushed = memory.layout.ownedByHarness ? undefined : unpushedCommits(repository, status);
  const behind = commitsBehind(repository, status);
  const mayPush = !holdsSecret && status.behind === 0;
  return {
    git: {
      commit: status.head ? identifier(status.head) : undefined,
      commits: pending.commits,
      operation: pending.operation && identifier(pending.operation),
      uncommitted: [...pending.uncommitted, ...pending.unapproved, ...pending.readOnly],
      unpushed: unpushed?.count ?? 0,
      behind,
    },
    concerns: [
      pendingConcern(memory, pending),
      readOnlyConcern(memory, pending),
      unapprovedConcern(memory, repository, pending, forPerson),
      behind && status.ahead === 0 ? behindConcern(memory, repository, behind) : undefined,
      unpushed && unpushedConcern(memory, repository, unpushed, mayPush),
    ].filter((each) => each !== undefined),
  };
}
