import type { FileChange, History, Selection, Version } from "../tree/history.js";
import type { Entry, Tree } from "../tree/tree.js";
import { groupBy, oncePerKey } from "../util/collections.js";
import { pathspec } from "../util/shell.js";
import { gitFields } from "./git.js";
import { rawChanges } from "./raw-diff.js";
import type { Repository } from "./repository.js";

export interface PastChange extends FileChange {
  commit: string;
}

/** A selection that leaves out no version of any file, even one that only a merge made. Oldest first. */
export const EVERY_VERSION = ["-c", "--full-history", "--topo-order", "--reverse"];

/** Each of these overrides a setting that would hide a change or alter the format. */
const LOG = [
  ...["-c", "log.follow=false", "-c", "log.showRoot=false", "log", "--raw", "-z", "--no-abbrev", "--no-renames"],
  ...["--no-show-signature", "--no-relative", "--no-color"],
];

function pathspecsFor(prefix: string, { path = "", name }: Selection): string[] {
  const literal = (text: string): string => text.replace(/[*?[\\]/g, "\\$&");
  if (name) return [`:(glob)${literal(prefix)}**/${literal(name)}`];
  return prefix || path ? [pathspec(prefix + path)] : [];
}

const logged = (
  repository: Repository,
  format: string,
  selection: readonly string[],
  paths: readonly string[],
): string[] => gitFields(repository, [...LOG, `--format=${format}`, ...selection, "--", ...paths]);

/** `commit` is what the log's format makes of the commit. */
const changesOf = ({ prefix }: Repository, log: readonly string[]): PastChange[] =>
  Array.from(rawChanges(log), ({ commit, path, before, after }) => ({
    commit,
    path: path.slice(prefix.length),
    before,
    after,
  }));

/** The changes to the memory's files, or to just `paths`, in the commits that `selection` names to `git log`. */
export function changesIn(repository: Repository, selection: readonly string[], paths = [""]): PastChange[] {
  const pathspecs = paths.flatMap((path) => pathspecsFor(repository.prefix, { path }));
  return changesOf(repository, logged(repository, "%H", ["--root", ...selection], pathspecs));
}

function versionsUpTo(
  repository: Repository,
  tip: string,
  { limit, since, withoutFirst, ...files }: Selection,
): Version[] {
  const bounds = [...(limit ? [`-${limit}`] : []), ...(since ? [`--max-age=${Math.floor(since / 1000)}`] : [])];
  const log = logged(
    repository,
    "%H|%P|%ct|%an%x01%s",
    ["--first-parent", "-m", ...(withoutFirst ? [] : ["--root"]), ...bounds, tip],
    pathspecsFor(repository.prefix, files),
  );
  const byCommit = groupBy(changesOf(repository, log), ({ commit }) => commit);
  // The line of a commit without a parent, with no changes after it.
  const first = log.at(-1)?.trim() ?? "";
  if (withoutFirst && /^[\da-f]{40,}\|\|/.test(first)) byCommit.set(first, []);
  return Array.from(byCommit, ([header, changes]) => {
    const [fields = "", subject = ""] = header.split("\x01");
    const [id = "", parents = "", seconds, ...author] = fields.split("|");
    const parent = parents.split(" ")[0] || undefined;
    return { id, parent, time: Number(seconds) * 1000, by: author.join("|"), subject, changes };
  });
}

interface Trees {
  tree(commit: string): Tree;
  treeOf(files: ReadonlyMap<string, Entry>): Tree;
}

/** The commits that changed the memory, from `latest` back along the first parents. */
export function commitHistory(repository: Repository, latest: string, trees: Trees): History {
  // Both ends of a change ask the same.
  const selected = oncePerKey((selection) => versionsUpTo(repository, latest, JSON.parse(selection)));
  return { latest, versions: (selection = {}) => [...selected(JSON.stringify(selection))], ...trees };
}
