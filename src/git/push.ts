import type { Command } from "../util/shell.js";
import { git, gitAnswer } from "./git.js";
import { findCommit, memoryPathspec, mergeBase, type Repository } from "./repository.js";

/** What a push of one ref would add to the remote. */
export interface Outgoing {
  ref: string;
  tip: string;
  /** The same commits, for `git log`. */
  range: string[];
  /** Oldest first. */
  commits: string[];
  /** Where the remote's ref stands, if that commit is here too. */
  remoteTip: string | undefined;
  /** The remote's commits that these build on or replace. */
  bases: string[];
}

/** `input` is what git gives a pre-push hook: a line for each ref, with its name and id here and on the remote. */
export function outgoing(repository: Repository, remote: string, input: string): Outgoing[] {
  // An id of zeros stands for a ref that is new, or deleted.
  const commitOf = (id = ""): string | undefined => (/[^0]/.test(id) ? findCommit(repository, id) : undefined);
  const updates = input.split(/\r?\n/).map((line) => line.split(" "));
  const remoteTips = updates.map(([, , , id]) => commitOf(id));
  // A push to an address has no remote-tracking branches.
  const pushed = [
    ...(/[*?[:]|^[./]/.test(remote) ? [] : [`--remotes=${remote}`]),
    ...remoteTips.flatMap((id) => id ?? []),
  ];
  return updates.flatMap(([ref = "", id], index) => {
    const tip = commitOf(id);
    if (!tip) return [];
    const range = [tip, "--not", ...pushed];
    const listed = git(repository, ["rev-list", "--topo-order", "--reverse", "--boundary", ...range, "--"]).toString();
    const remoteTip = remoteTips[index];
    const bases = [...(remoteTip ? [remoteTip] : []), ...(listed.match(/(?<=^-)\w+/gm) ?? [])];
    const commits: string[] = listed.match(/^\w+/gm) ?? [];
    return commits.length > 0 ? { ref, tip, range, commits, remoteTip, bases } : [];
  });
}

/**
 * The commands that make one commit of `first` and all after it, from the files as they are at the tip. Between the
 * two groups the files can be edited.
 */
export function squashSteps(
  repository: Repository,
  { ref, tip, remoteTip }: Outgoing,
  first: string,
  { withEdits }: { withEdits: boolean },
): [undo: Command[], redo: Command[]] {
  const run = (...args: string[]): Command => ["git", "-C", repository.cwd, ...args];
  const leadsTo = (from: string, to: string | undefined): boolean => !!to && mergeBase(repository, from, to) === from;
  const parent = findCommit(repository, `${first}^`);
  // If the remote's commits were merged in later, the new commit must still follow them.
  const base = remoteTip && leadsTo(remoteTip, tip) && !leadsTo(remoteTip, parent) ? remoteTip : parent;
  const [, kind, name = ""] = /^refs\/(heads|tags)\/(.*)/.exec(ref) ?? [];
  const isCheckedOut = ref === "HEAD" || ref === gitAnswer(repository, ["symbolic-ref", "--quiet", "HEAD"]);
  return [
    [
      ...(isCheckedOut ? [] : [run("switch", ...(kind === "heads" ? [name] : ["--detach", tip.slice(0, 12)]))]),
      run("reset", "--soft", (base ?? first).slice(0, 12)),
    ],
    [
      ...(withEdits ? [run("add", "--update", ...memoryPathspec(repository))] : []),
      run("commit", ...(base ? [] : ["--amend"]), "--allow-empty", "-m", "Update the memory"),
      ...(kind === "tags" ? [run("tag", "--force", name)] : []),
    ],
  ];
}
