import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Mode } from "../tree/tree.js";
import { unique } from "../util/collections.js";
import { gitFields } from "./git.js";
import { modeOf } from "./raw-diff.js";
import { memoryPathspec, type Repository } from "./repository.js";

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
  branch: string | undefined;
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
  return {
    head: head === "(initial)" ? undefined : head,
    branch: headers.get("branch.head"),
    ahead,
    behind,
    uncommitted,
    ignored,
  };
}

export function readStatus(repository: Repository): Status {
  const format = ["--porcelain=v2", "-z", "--branch", "--ahead-behind", "--no-renames"];
  const reach = [
    "--untracked-files=all",
    "--ignored=matching",
    "--ignore-submodules=dirty",
    ...memoryPathspec(repository),
  ];
  return parseStatus(gitFields(repository, ["status", ...format, ...reach]), repository.prefix);
}

const OPERATIONS = [
  ["rebase-merge", "rebase"],
  ["rebase-apply/applying", "am"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
] as const;

/** The git command that was started and not finished. */
export const unfinishedOperation = ({ gitDir }: Repository): string | undefined =>
  OPERATIONS.find(([file]) => existsSync(join(gitDir, file)))?.[1];
