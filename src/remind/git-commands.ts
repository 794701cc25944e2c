// The git commands that we ask for. They run one after the other: git itself refuses a step if the one before failed.

import { isNameable } from "../engine/mask.js";
import { safeRepairs } from "../engine/repairs.js";
import { checkFiles } from "../engine/run-rules.js";
import { commitSteps, committableByPath, FROM_LIST, pathspecList } from "../git/commit.js";
import type { Repository } from "../git/repository.js";
import { gitIn } from "../git/repository.js";
import { type Operation, pathsOf, type Status, type Uncommitted, unfinishedOperation } from "../git/status.js";
import { isResolvable } from "../links/index-conflict.js";
import type { Memory } from "../memory/memory.js";
import { programByPath } from "../util/program.js";
import { type Command, commandLine, pathspec } from "../util/shell.js";
import { tryWrite } from "../util/state.js";
import { statePath } from "../workspace/indexed.js";

/** The repository of a memory that is kept by commits. */
export interface Committing {
  repository: Repository;
  status: Status;
  /** What a commit is wanted for. */
  files: Uncommitted[];
  conflicted: string[];
  /** Also "merge" for conflicts that no operation is waiting on, as after `git stash pop`. */
  unfinished: Operation | undefined;
}

/** The arguments that name some paths to one step of a command. */
type Naming = (paths: readonly string[], step: string) => string[];

export const inFull: Naming = (paths) => ["--", ...paths.map(pathspec)];

const MAX_NAMES_IN_COMMAND = 400;

/** In full or, when they would not fit in a reminder, through a list in the git directory. */
export const briefly =
  (repository: Repository): Naming =>
  (paths, step) => {
    if (commandLine(inFull(paths, step)).length <= MAX_NAMES_IN_COMMAND) return inFull(paths, step);
    const file = statePath(step, repository.dir, repository);
    return tryWrite(file, pathspecList(paths))
      ? [FROM_LIST[0], `${FROM_LIST[1]}=${file}`]
      : inFull(paths.slice(0, 3), step);
  };

const adding = (repository: Repository, paths: readonly string[], naming: Naming): Command[] =>
  paths.length > 0 ? [gitIn(repository, "add", ...naming(paths, "add"))] : [];

const unstaged = (files: readonly Uncommitted[]): string[] => pathsOf(files.filter(({ code }) => !code.endsWith(".")));

/** Commits the files, but for those `withheld` and those whose name is a secret. */
export function commitCommands(
  { repository, status, files }: Committing,
  memory: Memory,
  withheld: ReadonlySet<string>,
  naming: Naming,
): Command[] {
  const commit = gitIn(repository, "commit", "-m", "Update memory");
  const wanted = files.filter(({ path }) => !withheld.has(path) && isNameable(path, memory));
  const byPath = committableByPath(repository.dir, wanted);
  // Committing the index is safe only when these files are all that it can hold.
  const areAll = (): boolean =>
    !repository.prefix && status.uncommitted.every((file) => file.code === "??" || wanted.includes(file));
  if (byPath.length < wanted.length && areAll()) return [...adding(repository, unstaged(wanted), naming), commit];
  const steps = commitSteps(byPath);
  return [
    ...adding(repository, steps.add, naming),
    ...(steps.commit.length > 0 ? [[...commit, ...naming(steps.commit, "commit")]] : []),
  ];
}

/** The conflicted files that `fix` resolves. */
export function fixableConflicts({ conflicted }: Committing, memory: Memory): string[] {
  const isRepaired = (path: string): boolean => safeRepairs(memory, checkFiles(memory, "file", [path])).length > 0;
  return memory.config.certainty === "assumed"
    ? []
    : conflicted.filter((path) => isResolvable(memory, path) && isRepaired(path));
}

/** Finishes a merge or its like, once the conflicts that `fix` leaves are resolved. */
export function finishCommands(committing: Committing, memory: Memory, naming: Naming): Command[] {
  const { repository, status, conflicted } = committing;
  const operation = unfinishedOperation(repository);
  const fix = [...programByPath(), "fix", repository.dir, "--layout", memory.layout.name];
  const fixing = fixableConflicts(committing, memory).length > 0 ? [fix] : [];
  // A rebase does not go on while any tracked file has an unstaged edit, and `fix` may make more.
  const paths = operation === "rebase" ? unstaged(status.uncommitted.filter(({ code }) => code !== "??")) : conflicted;
  const add =
    operation === "rebase" && fixing.length > 0
      ? [gitIn(repository, "add", "--update", ".")]
      : adding(
          repository,
          paths.filter((path) => isNameable(path, memory)),
          naming,
        );
  if (!operation) return [...fixing, ...add];
  const finish = operation === "merge" ? ["commit", "--no-edit"] : ["-c", "core.editor=true", operation, "--continue"];
  return [...fixing, ...add, gitIn(repository, ...finish)];
}

export const mergeUpstreamCommand = (repository: Repository): Command =>
  gitIn(repository, "merge", "--no-edit", "@{upstream}");
