import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Mode } from "../tree/tree.js";
import { oncePer, unique } from "../util/collections.js";
import { readIfPresent } from "../util/files.js";
import { gitFields } from "./git.js";
import { modeOf } from "./raw-diff.js";
import { findCommit, memoryPathspec, type Repository } from "./repository.js";

export interface Uncommitted {
  path: string;
  /** Git's two letters, for the index and the work tree: `.M`, `A.`, `UU`, or `??` for an untracked file. */
  code: string;
  /** What git sees in the work tree. Absent for an untracked or deleted file. */
  mode?: Mode;
  /** The file's object id in HEAD. */
  committedId?: string;
  unmerged?: boolean;
}

export interface Status {
  /** Absent before the first commit. */
  head: string | undefined;
  /** Absent on a detached HEAD. */
  branch: string | undefined;
  /** The remote branch that it follows. */
  upstream: string | undefined;
  ahead: number;
  behind: number;
  uncommitted: Uncommitted[];
  /** What is on disk and ignored. A folder that is ignored whole ends in a slash. */
  ignored: string[];
}

/** A file that was untracked but left on disk is listed twice by git. */
export const pathsOf = (files: readonly Uncommitted[] = []): string[] => unique(files.map(({ path }) => path));

export const hasDiverged = ({ ahead, behind }: Status): boolean => ahead > 0 && behind > 0;

/** How many words stand before the path, by the first character of a porcelain v2 record. */
const WORDS_BEFORE_PATH: Record<string, number> = { "1": 8, u: 10, "?": 1 };

function parseStatus(fields: readonly string[], prefix: string): Status {
  const headers = new Map<string | undefined, string>();
  const uncommitted: Uncommitted[] = [];
  const ignored: string[] = [];
  for (const field of fields) {
    const words = field.split(" ");
    const [kind = "", code = ""] = words;
    if (kind === "#") headers.set(code, words.slice(2).join(" "));
    if (kind === "!") ignored.push(field.slice("! ".length + prefix.length));
    if (!WORDS_BEFORE_PATH[kind]) continue;
    // A nested repository is listed as a folder.
    const path = words.slice(WORDS_BEFORE_PATH[kind]).join(" ").slice(prefix.length).replace(/\/$/, "");
    const octal = words[kind === "u" ? 6 : 5] ?? "";
    const mode = octal === "000000" ? undefined : modeOf(octal);
    if (kind === "?") uncommitted.push({ path, code: "??" });
    else uncommitted.push({ path, code, mode, ...(kind === "u" ? { unmerged: true } : { committedId: words[6] }) });
  }
  const [ahead = 0, behind = 0] = headers.get("branch.ab")?.match(/\d+/g)?.map(Number) ?? [];
  const head = headers.get("branch.oid");
  const branch = headers.get("branch.head");
  return {
    head: head === "(initial)" ? undefined : head,
    branch: branch === "(detached)" ? undefined : branch,
    upstream: headers.get("branch.upstream"),
    ahead,
    behind,
    uncommitted,
    ignored,
  };
}

/** With less, an edit that keeps a file's size and time would not show. */
const BY_ALL_TIMES = ["-c", "core.trustctime=true", "-c", "core.checkStat=default"];

export function readStatus(repository: Repository): Status {
  const format = ["--porcelain=v2", "-z", "--branch", "--ahead-behind", "--no-renames"];
  const reach = [
    "--untracked-files=all",
    "--ignored=matching",
    "--ignore-submodules=dirty",
    ...memoryPathspec(repository),
  ];
  return parseStatus(gitFields(repository, [...BY_ALL_TIMES, "status", ...format, ...reach]), repository.prefix);
}

export type Operation = "merge" | "rebase" | "am" | "cherry-pick" | "revert";

/** What git leaves in its directory while it waits. */
const MARKER_FILES = [
  ["rebase-merge", "rebase"],
  ["rebase-apply/applying", "am"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
] as const;

/** These are refs, which a reftable repository does not keep as files. */
const MARKER_REFS = MARKER_FILES.slice(-2);

/** The git command that was started and not finished. */
export const unfinishedOperation = oncePer((repository: Repository): Operation | undefined => {
  const has = (name: string): boolean => existsSync(join(repository.gitDir, name));
  // Both commands write the message before they stop, so without it git need not be asked.
  const isRef = ([ref]: (typeof MARKER_REFS)[number]): boolean =>
    has("reftable") && has("MERGE_MSG") && findCommit(repository, ref) !== undefined;
  const marked = MARKER_FILES.find(([file]) => has(file)) ?? MARKER_REFS.find(isRef);
  if (marked) return marked[1];
  // One of several picks was committed by hand, and the others are still to come.
  const next = readIfPresent(join(repository.gitDir, "sequencer", "todo"));
  return next ? (next.startsWith("revert") ? "revert" : "cherry-pick") : undefined;
});
