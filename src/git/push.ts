import type { Command } from "../util/shell.js";
import { git, gitAnswer, gitFields } from "./git.js";
import { findCommit, memoryPathspec, mergeBase, type Repository } from "./repository.js";
import type { Status } from "./status.js";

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

/** What git gives a pre-push hook: a line for each ref, with its name and id here and on the remote. */
const updatesIn = (input: string): string[][] => input.split(/\r?\n/).map((line) => line.split(" "));

const isTag = (ref: string): boolean => ref.startsWith("refs/tags/");

export interface Tag {
  name: string;
  id: string;
  message: string;
}

/** The annotated tags that a push takes along. */
export function outgoingTags(repository: Repository, input: string): Tag[] {
  const ids = new Set(updatesIn(input).flatMap(([ref = "", id, to = ""]) => ([ref, to].some(isTag) ? id : [])));
  if (ids.size === 0) return [];
  const format = "--format=%(objecttype) %(objectname) %(refname:lstrip=2) %(contents)%00";
  return gitFields(repository, ["for-each-ref", format, "refs/tags"]).flatMap((field) => {
    const [, id = "", name = "", message = ""] = /^\n?tag (\w+) ([^ ]+) (.*)/s.exec(field) ?? [];
    return ids.has(id) ? { name, id, message } : [];
  });
}

export function outgoing(repository: Repository, remote: string, input: string): Outgoing[] {
  // An id of zeros stands for a ref that is new, or deleted.
  const commitOf = (id = ""): string | undefined => (/[^0]/.test(id) ? findCommit(repository, id) : undefined);
  const updates = updatesIn(input);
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

export interface Unpushed {
  /** Of the commits that change the memory. */
  count: number;
  /** The arguments of `git` that push them. */
  push: string[];
}

/** The commits of this branch that no remote has. Nothing if there is none, or no remote. */
export function unpushedCommits(
  repository: Repository,
  { head, branch, upstream, ahead }: Status,
): Unpushed | undefined {
  if (!head || branch === "(detached)" || (upstream && ahead === 0)) return undefined;
  const remotes = upstream ? [] : git(repository, ["remote"]).toString().split("\n").filter(Boolean);
  const remote = remotes.includes("origin") ? "origin" : remotes[0];
  if (!upstream && !remote) return undefined;
  const range = [head, "--not", upstream ? "@{upstream}" : "--remotes"];
  const count = Number(git(repository, ["rev-list", "--count", ...range, ...memoryPathspec(repository)]));
  return count > 0 ? { count, push: remote ? ["push", "-u", remote, "HEAD"] : ["push"] } : undefined;
}
