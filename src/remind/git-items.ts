import { isNameable, namedList } from "../engine/mask.js";
import { commitSteps, committableByPath, FROM_LIST, pathspecList } from "../git/commit.js";
import type { Repository } from "../git/repository.js";
import { hasDiverged, pathsOf, type Status, type Uncommitted } from "../git/status.js";
import { digest } from "../util/digest.js";
import { gitIn, pathWords, shellWord } from "../util/shell.js";
import { count } from "../util/text.js";
import { statePath, tryWrite } from "../workspace/store.js";
import type { Item } from "./item.js";

/** Not `&&`, which Codex delivers escaped. Git itself refuses the second step if the first one failed. */
const THEN = "; ";

const MAX_PATHS_IN_COMMAND = 450;

/** How a command names paths: in full or, when they would not fit in a reminder, through a list in the git directory. */
export function naming(repository: Repository, paths: readonly string[], step: string): string {
  const words = pathWords(paths);
  if (words.length <= MAX_PATHS_IN_COMMAND) return `-- ${words}`;
  const file = statePath(step, repository.dir, repository);
  return tryWrite(file, pathspecList(paths))
    ? `${FROM_LIST.join(" ")}=${shellWord(file)}`
    : `-- ${pathWords(paths.slice(0, 3))}`;
}

/** `git add` for these paths, if there are any, and then another git command. */
function addThen(
  repository: Repository,
  paths: readonly string[],
  next: string | false | undefined,
): string | undefined {
  const add = paths.length > 0 && `${gitIn(repository.dir)} add ${naming(repository, paths, "add")}`;
  return [add, next].filter(Boolean).join(THEN) || undefined;
}

function commitCommand(
  repository: Repository,
  all: readonly Uncommitted[],
  withheld: ReadonlySet<string>,
): string | undefined {
  const command = `${gitIn(repository.dir)} commit -m 'Update memory'`;
  const wanted = all.filter(({ path }) => isNameable(path, undefined) && !withheld.has(path));
  const byPath = committableByPath(repository.dir, wanted);
  // Committing the index is safe only when these files are all that it can hold.
  if (byPath.length < wanted.length && wanted.length === all.length && !repository.prefix) {
    return addThen(repository, unstaged(all), command);
  }
  const { add, commit } = commitSteps(byPath);
  return addThen(repository, add, commit.length > 0 && `${command} ${naming(repository, commit, "commit")}`);
}

const unstaged = (files: readonly Uncommitted[]): string[] =>
  files.filter(({ code }) => !code.endsWith(".")).map(({ path }) => path);

/** A commit of the file changes its key, so a new edit starts a new count. */
export const commitKey = ({ path, committedId }: Uncommitted): string =>
  digest(`commit ${path} ${committedId?.replace(/^0+$/, "") ?? ""}`);

interface Pending {
  files: readonly Uncommitted[];
  /** What the hook would refuse. */
  refusals: Pick<Item, "details" | "total">;
  /** Paths that the command must leave out. */
  withheld: ReadonlySet<string>;
  /** Whether another item tells of something to deal with before committing. */
  caution: boolean;
  onlyCommitsCount: boolean;
}

export function commitItem(
  repository: Repository,
  { files, refusals, withheld, caution, onlyCommitsCount }: Pending,
): Item {
  const paths = pathsOf(files);
  const command = commitCommand(repository, files, withheld);
  const state = onlyCommitsCount ? "Not saved, and without effect, until committed" : "Not committed";
  let step = "Run the line below.";
  if (refusals.total) step = "The commit hook would refuse these problems. Fix them, then run the line below.";
  else if (caution) step = "First deal with the other notices here, then run the line below.";
  return {
    kind: "commit",
    paths,
    keys: files.map(commitKey),
    heading: `MEMORY COMMIT NEEDED. ${state}: ${namesOf(paths)}. ${command ? step : "Fix them, then commit them."}`,
    ...refusals,
    command,
  };
}

function namesOf(paths: readonly string[]): string {
  let most = 12;
  while (most > 1 && namedList(paths, undefined, most).length > 250) most--;
  return namedList(paths, undefined, most);
}

export function mergeItem(repository: Repository, status: Status, operation: string | undefined): Item | undefined {
  const paths = status.uncommitted.filter(({ unmerged }) => unmerged).map(({ path }) => path);
  if (!operation && paths.length === 0) return undefined;
  const git = gitIn(repository.dir);
  // A rebase does not go on while any tracked file has an unstaged edit.
  const toAdd = operation === "rebase" ? unstaged(status.uncommitted.filter(({ code }) => code !== "??")) : paths;
  const finish =
    operation === "merge" ? `${git} commit --no-edit` : operation && `GIT_EDITOR=true ${git} ${operation} --continue`;
  const resolve = `In ${namesOf(paths)}, keep what is true of both sides and delete the conflict markers. Then run`;
  return {
    kind: "merge",
    paths,
    keys: [digest(`merge ${operation} ${status.head}`)],
    heading: `MEMORY ${(operation ?? "merge").toUpperCase()} UNFINISHED. ${paths.length > 0 ? resolve : "To finish it, run"} the line below.`,
    details: [],
    command: addThen(
      repository,
      toAdd.filter((path) => isNameable(path, undefined)),
      finish,
    ),
  };
}

export function divergedItem({ dir }: Repository, status: Status): Item | undefined {
  if (!hasDiverged(status)) return undefined;
  const { ahead, behind } = status;
  return {
    kind: "diverged",
    paths: [],
    keys: [digest(`diverged ${behind}`)],
    heading: `MEMORY DIVERGED from its remote: ${count(ahead, "commit")} only here, and ${count(behind, "commit")} only there. To keep both, run the line below.`,
    details: [],
    command: `${gitIn(dir)} merge --no-edit '@{upstream}'`,
  };
}
