import { type Detection, withoutAccepted } from "../engine/detection.js";
import { judge } from "../engine/judge.js";
import { checkFiles, detectAll } from "../engine/run-rules.js";
import { unfinishedOperation } from "../git/status.js";
import { hookStatus } from "../install/hook-status.js";
import type { Change } from "../memory/change.js";
import { unique } from "../util/collections.js";
import { withFolderCache } from "../workspace/open.js";
import type { Workspace } from "../workspace/workspace.js";
import { adviceItems, detailsOf, findingsItem, secretItem } from "./finding-items.js";
import { commitItem, divergedItem, mergeItem } from "./git-items.js";
import type { Item } from "./item.js";
import { isRewrite, type LastTurn, lostTextItem, sinceLastTurn } from "./since-last-turn.js";

const isSecret = ({ rule }: Detection): boolean => rule.id === "secret";
const pathOf = ({ problem }: Detection): string => problem.path;
const ruleAndPath = ({ rule, problem }: Detection): string => `${rule.id} ${problem.path}`;

export interface Observation {
  /** What is so now. */
  standing: Item[];
  /** What happened in the commits since the last turn. It cannot be seen again later. */
  events: Item[];
}

export const observe = (workspace: Workspace, change: Change, last?: LastTurn): Observation =>
  withFolderCache(workspace, change.after, () => look(workspace, change, last));

function look(workspace: Workspace, change: Change, last?: LastTurn): Observation {
  const { before: head, after: memory } = change;
  const found = withoutAccepted(memory, detectAll(memory));
  const problems = found.filter((detection) => !isSecret(detection));
  const secrets = found.filter(isSecret);

  // A repository that merely lies above the folder, such as one of dotfiles, is not where this memory is kept.
  const isStranger =
    memory.layout.takesEffect !== "commit" && workspace.git?.repository.prefix && head.paths.length === 0;
  if (!workspace.git || (isStranger && !hookStatus(workspace.git.repository).live)) {
    const items = [secretItem(memory, secrets, []), ...adviceItems(memory, problems)];
    return { standing: items.filter((item) => item !== undefined), events: [] };
  }

  const { repository, status } = workspace.git;
  const merge = mergeItem(repository, status, unfinishedOperation(repository));
  const pending = status.uncommitted.length > 0 ? judge({ change, settingsChange: "refuse" }) : [];
  const refusals = pending.filter(
    (detection) => detection.level === "block" && !isSecret(detection) && !isRewrite(detection),
  );
  const refused = new Set(refusals.map(ruleAndPath));
  const rest = problems.filter((detection) => !refused.has(ruleAndPath(detection)));
  const pastHook = rest.filter(({ level }) => level === "block");
  const suspects = unique([...secrets.map(pathOf), ...change.touched]);
  const committedSecrets = checkFiles(head, "file", suspects).filter(isSecret);
  // During a merge, the files are not yet what the agent meant them to be.
  const lost = merge ? undefined : lostTextItem(repository, change, pending.filter(isRewrite));

  const commit = (): Item => {
    const leaks = pending.filter(isSecret).map(pathOf);
    return commitItem(repository, {
      files: status.uncommitted,
      refusals: detailsOf(refusals),
      withheld: new Set(leaks.length > 0 && !hookStatus(repository).live ? leaks : []),
      caution: leaks.length > 0 || lost !== undefined,
      onlyCommitsCount: memory.layout.takesEffect === "commit",
    });
  };
  const standing = [
    merge,
    secretItem(memory, secrets, committedSecrets),
    !merge && status.uncommitted.length > 0 ? commit() : undefined,
    pastHook.length > 0
      ? findingsItem(
          "past-hook",
          "MEMORY PROBLEMS WERE COMMITTED past the hook. Fix them, and commit:",
          memory,
          pastHook,
        )
      : undefined,
    lost,
    ...adviceItems(memory, merge ? [] : rest.filter(({ level }) => level !== "block")),
    merge ? undefined : divergedItem(repository, status),
  ].filter((item) => item !== undefined);
  const now = merge ? undefined : status.head;
  return { standing, events: now && last && last.commit !== now ? sinceLastTurn(repository, head, now, last) : [] };
}
