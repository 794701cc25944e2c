import { SETTINGS_FILES } from "../../config/config.js";
import { approvalVariableFor } from "../../config/settings.js";
import { identifier, isNameable, namedList } from "../../engine/mask.js";
import { checkFiles } from "../../engine/run-rules.js";
import { committableByPath } from "../../git/commit.js";
import { git, gitFields } from "../../git/git.js";
import { type Unpushed, unpushedCommits } from "../../git/push.js";
import { gitIn, memoryPathspec, type Repository } from "../../git/repository.js";
import { hasDiverged, pathsOf, type Status } from "../../git/status.js";
import { hookStatus } from "../../install/hook-status.js";
import { isFrozen } from "../../memory/fields.js";
import type { Memory } from "../../memory/memory.js";
import {
  type Committing,
  commitCommands,
  finishCommands,
  inFull,
  mergeUpstreamCommand,
} from "../../remind/git-commands.js";
import { maskedPaths } from "../../remind/item.js";
import { committingOf } from "../../remind/pending.js";
import type { Concern, GitState } from "../../report/view.js";
import { type Command, commandLine, pathspec, withVariable } from "../../util/shell.js";
import { count } from "../../util/text.js";
import type { Workspace } from "../../workspace/workspace.js";
import { concern } from "./concern.js";

/** More would make the line too long to read, and at last too long to run. */
const MAX_NAMED = 20;

const FOR_THE_OWNER = "It needs the owner's approval. On a terminal, this view shows the command.";

const subjectOf = (memory: Memory, paths: readonly string[]): string =>
  `${namedList(paths, memory, 2)} ${paths.length > 1 ? "are" : "is"}`;

/** Commits each of `paths` but those that hold a secret. Where it cannot name them all, it names the files to leave out. */
function committingAll(committing: Committing, memory: Memory, paths: readonly string[]): Command[] {
  const { repository, status } = committing;
  const leaks = checkFiles(memory, "file", paths).filter(({ rule }) => rule.topic === "secret");
  const wanted = new Set(paths);
  for (const { problem } of leaks) wanted.delete(problem.path);
  const others = pathsOf(status.uncommitted).filter((path) => !wanted.has(path));
  const files = committing.files.filter(({ path }) => wanted.has(path));
  const isByPath = committableByPath(repository.dir, files).length === files.length;
  const canName = (names: readonly string[]): boolean => names.every((path) => isNameable(path, memory));
  if (wanted.size === 0 || !canName(others) || (isByPath && wanted.size <= MAX_NAMED && canName([...wanted])))
    return commitCommands(committing, memory, new Set(others), inFull);
  const allBut = ["--", ".", ...others.map((path) => `:(exclude,literal)${path}`)];
  const [add, commit] = [gitIn(repository, "add", "-A", ...allBut), gitIn(repository, "commit", "-m", "Update memory")];
  if (isByPath) return [add, [...commit, ...allBut]];
  // Only a commit of the whole index drops a file that stays on the disk, and that must take nothing else along.
  const { prefix } = repository;
  const staged = gitFields(repository, ["diff", "--cached", "--name-only", "--no-renames", "--no-relative", "-z"]);
  return staged.every((path) => !path || (path.startsWith(prefix) && wanted.has(path.slice(prefix.length))))
    ? [add, commit]
    : [];
}

function unfinishedConcern(committing: Committing, memory: Memory): Concern {
  const { unfinished, conflicted } = committing;
  const resolve = `In ${namedList(conflicted, memory)}, keep what is true of both sides and delete the conflict markers.`;
  return concern(memory, "unfinished", "error", {
    problem: `a git ${unfinished} is unfinished`,
    advice: conflicted.length > 0 ? `${resolve} Then finish it:` : "No conflict is left. This finishes it:",
    command: commandLine(...finishCommands(committing, memory, inFull)),
  });
}

function uncommittedConcern(committing: Committing, memory: Memory, paths: readonly string[]): Concern {
  const command = commandLine(...committingAll(committing, memory, paths));
  const unseen = memory.layout.takesEffect === "commit" ? "The model is given only what is committed. " : "";
  return concern(memory, "uncommitted", "warn", {
    problem: `${subjectOf(memory, paths)} not committed`,
    advice: `${unseen}${command ? "This commits the edits:" : "Look at the edits and at what else is staged, then commit them."}`,
    command,
  });
}

/** Only the person gets these commands, since to an agent they would be a way around the hook. */
function refusedConcerns(
  repository: Repository,
  memory: Memory,
  paths: readonly string[],
  forPerson: boolean,
): Concern[] {
  const settings = paths.filter((path) => SETTINGS_FILES.includes(path));
  const locked = paths.filter((path) => !settings.includes(path));
  const on = (own: readonly string[], ...args: string[]): Command =>
    gitIn(repository, ...args, "--", ...own.map(pathspec));
  const approve = withVariable(approvalVariableFor(settings), on(settings, "commit", "-m", "Update the settings"));
  const forced = commandLine(on(locked, "add"), on(locked, "commit", "--no-verify", "-m", "Update protected files"));
  const approval = (command: string) =>
    forPerson
      ? { advice: "If the change is yours, this approves and commits it:", command }
      : { advice: FOR_THE_OWNER };
  return [
    settings.length > 0 &&
      concern(memory, "unapproved", "warn", {
        problem: `a change to ${namedList(settings, memory)} is not committed`,
        ...approval(`${commandLine(on(settings, "add"))}; ${approve}`),
      }),
    locked.length > 0 &&
      concern(memory, "read-only", "warn", {
        problem: `${subjectOf(memory, locked)} read-only, and changed since the last commit`,
        ...approval(forced),
        other: [
          "To undo it, and keep a copy in git's stash",
          commandLine(on(locked, "stash", "push", "--include-untracked")),
        ],
      }),
  ].filter((each) => each !== false);
}

/** The changes that the hook would refuse. A hook of another version still runs. */
function refusedIn({ repository, files }: Committing, memory: Memory): string[] {
  const paths = pathsOf(files).filter(
    (path) =>
      SETTINGS_FILES.includes(path) || memory.limits.isReadOnly(path) || isFrozen(memory.layout, memory.document(path)),
  );
  const hook = paths.length > 0 ? hookStatus(repository) : undefined;
  return hook?.live || hook?.reason === "outdated" ? paths : [];
}

/** The next git step, and what awaits approval. A later step can only be named once this one is done. */
function pendingConcerns(committing: Committing, memory: Memory, forPerson: boolean): Concern[] {
  const { repository, status, files, unfinished } = committing;
  if (unfinished) return [unfinishedConcern(committing, memory)];
  const refused = refusedIn(committing, memory);
  const paths = pathsOf(files).filter((path) => !refused.includes(path));
  const awaiting = refusedConcerns(repository, memory, refused, forPerson);
  if (paths.length > 0) return [uncommittedConcern(committing, memory, paths), ...awaiting];
  if (!hasDiverged(status)) return awaiting;
  const diverged = concern(memory, "diverged", "warn", {
    problem: `it has diverged from its remote, with ${count(status.ahead, "commit")} only here and ${status.behind} only there`,
    advice: "This merges the two, and keeps both:",
    command: commandLine(mergeUpstreamCommand(repository)),
  });
  return [diverged, ...awaiting];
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
  const committing = committingOf(workspace, memory);
  const unpushed = memory.layout.ownedByHarness ? undefined : unpushedCommits(repository, status);
  const behind = commitsBehind(repository, status);
  return {
    git: {
      commit: status.head ? identifier(status.head) : undefined,
      commits: committing !== undefined,
      operation: committing?.unfinished && identifier(committing.unfinished),
      uncommitted: maskedPaths(pathsOf(committing?.files ?? []), memory),
      unpushed: unpushed?.count ?? 0,
      behind,
    },
    concerns: [
      ...(committing ? pendingConcerns(committing, memory, forPerson) : []),
      ...(behind && status.ahead === 0 ? [behindConcern(memory, repository, behind)] : []),
      ...(unpushed ? [unpushedConcern(memory, repository, unpushed, !holdsSecret && status.behind === 0)] : []),
    ],
  };
}
