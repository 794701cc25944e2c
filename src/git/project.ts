import { statOf } from "../tree/disk.js";
import type { Deletion, Project } from "../tree/project.js";
import { EMPTY_TREE } from "../tree/tree.js";
import { once, oncePerKey } from "../util/collections.js";
import { digest } from "../util/digest.js";
import { unlessUnreadable } from "../util/errors.js";
import { fieldsOf, tryGit } from "./git.js";
import { ignoreRulesOf } from "./ignored.js";
import { rawChanges } from "./raw-diff.js";
import { findCommit, findRepository, type Repository, shallowCommits } from "./repository.js";

/** How many commits back a deletion is looked for. */
const DEPTH = 1000;

const MAX_DELETIONS = 5000;

/** Only exact renames are paired, so that no file's content is read, or fetched. */
const LOG = [
  // The first commit deletes nothing, and can be large.
  ...["-c", "log.showRoot=false"],
  "log",
  "--first-parent",
  "-m",
  "-z",
  "--no-show-signature",
  "--no-relative",
  "--no-color",
  "--ignore-missing",
];

const recent = (commit: string): string[] => [commit, `^${commit}~${DEPTH}`, "--"];

function deletionsIn(fields: readonly string[]): Deletion[] {
  const deletions: Deletion[] = [];
  for (let at = 0; at < fields.length && deletions.length < MAX_DELETIONS; ) {
    const length = fields[at++]?.trim().startsWith("R") ? 2 : 1;
    deletions.push(fields.slice(at, at + length) as Deletion);
    at += length;
  }
  return deletions;
}

const blamedLines = (porcelain: string): Map<string, string> =>
  new Map(
    Array.from(
      porcelain.matchAll(/^([\da-f]{40,}) \d.*\n(?:[^\t][^\n]*\n)*\t([^\n]*)/gm),
      ([, commit = "", line = ""]) => [line.trim(), commit],
    ),
  );

/** A repository as a project. `holdsMemory` says that the memory is its `prefix`. What git cannot tell counts as nothing. */
export function projectIn(repository: Repository, head: string, holdsMemory: boolean): Project {
  const ask = (args: string[], input = ""): Buffer => {
    const { status, stdout } = tryGit(repository, args, { input });
    return status === 0 ? stdout : Buffer.alloc(0);
  };
  const commitIn = (output: Buffer): string | undefined => /^[\da-f]{40,}/.exec(output.toString())?.[0];
  // Seen from a folder that no path is in, every rule is read from the disk.
  const { isIgnored } = ignoreRulesOf({ ...repository, prefix: ".git/" }, EMPTY_TREE);
  /** How many commits lead from an earlier one to `head`, if they do and none of them deletes a file. */
  function harmlessCommitsSince(earlier: string): number | undefined {
    const fields = fieldsOf(
      ask([...LOG, `-${DEPTH}`, "--format=%x00%P", "--raw", "--no-renames", head, `^${earlier}`, "--"]),
    );
    if ([...rawChanges(fields)].some(({ after }) => !after)) return undefined;
    const parents = fields.filter((_, index) => fields[index - 1] === "");
    return parents.at(-1)?.startsWith(earlier) ? parents.length : undefined;
  }
  const shallow = digest(shallowCommits(repository));
  return {
    dir: repository.cwd,
    head,
    shallow,
    lastDeletion(earlier) {
      const added = earlier?.shallow === shallow && harmlessCommitsSince(earlier.head);
      if (earlier && added) {
        const age = earlier.age + added;
        return { head, shallow, commit: age < DEPTH ? earlier.commit : undefined, age };
      }
      const commit = commitIn(
        ask([...LOG, "-1", "--format=%H", "--raw", "--no-renames", "--diff-filter=D", ...recent(head)]),
      );
      const age = commit ? Number(ask(["rev-list", "--count", "--first-parent", head, `^${commit}`, "--"])) : DEPTH;
      return { head, shallow, commit, age };
    },
    deletions: oncePerKey((commit) =>
      deletionsIn(
        fieldsOf(ask([...LOG, "--format=", "--name-status", "-M100%", "--diff-filter=DR", ...recent(commit)])),
      ),
    ),
    paths: once(() => fieldsOf(ask(["ls-tree", "-rz", "--name-only", head]))),
    mayHave: (path) => (!repository.bare && statOf(repository.cwd, path) !== undefined) || isIgnored(`../${path}`),
    had(places) {
      const input = places.map(([commit, path]) => `${commit}:${path}\n`).join("");
      const answers = input ? ask(["cat-file", "--batch-check=%(objectname)"], input).toString().split("\n") : [];
      return places.map((_, index) => /^[\da-f]+$/.test(answers[index] ?? ""));
    },
    commitAt: (time, upTo) =>
      commitIn(ask(["rev-list", "-1", "--first-parent", `--min-age=${Math.floor(time / 1000)}`, upTo, "--"])),
    blame(note, commit) {
      const args = [
        "blame",
        "--porcelain",
        "--no-textconv",
        "--ignore-revs-file=",
        commit,
        "--",
        repository.prefix + note,
      ];
      const lines = holdsMemory ? blamedLines(ask(args).toString()) : undefined;
      return lines?.size ? lines : undefined;
    },
  };
}

/** The project in a folder that does not hold the memory in its commits. */
export function findProject(dir: string): Project | undefined {
  function open() {
    const repository = findRepository(dir, { evenIfIgnored: true });
    const head = repository && findCommit(repository, "HEAD");
    return repository && head ? projectIn(repository, head, false) : undefined;
  }
  // The memory can be checked without its project.
  return unlessUnreadable(open, () => undefined);
}
