import type { Detection } from "../engine/detection.js";
import { joinMasked, type Masked, mask, masked, namedList } from "../engine/mask.js";
import { hasDiverged, pathsOf, type Uncommitted } from "../git/status.js";
import type { Memory } from "../memory/memory.js";
import { digest } from "../util/digest.js";
import { type Command, commandLine } from "../util/shell.js";
import { fileKey } from "./conversations.js";
import { findingDetails } from "./finding-items.js";
import type { Committing } from "./git-commands.js";
import { briefly, commitCommands, finishCommands, fixableConflicts, mergeUpstreamCommand } from "./git-commands.js";
import { amount, type Item, maskedPaths, namesOf } from "./item.js";

const actionOf = (sentence: Masked, commands: readonly Command[], memory: Memory): Item["action"] =>
  commands.length > 0 ? { sentence, line: mask(commandLine(...commands), memory) } : undefined;

/** A commit of the file changes its key, so a new edit starts a new count. */
export const commitKey = ({ path, committedId }: Uncommitted): string =>
  digest(`commit ${path} ${committedId?.replace(/^0+$/, "") ?? ""}`);

interface Obstacles {
  /** What the hook would refuse. */
  refusals: readonly Detection[];
  /** The files that have a new secret, which the line leaves out. */
  leaks: ReadonlySet<string>;
}

export function commitItem(committing: Committing, memory: Memory, { refusals, leaks }: Obstacles): Item {
  const { repository, status, files } = committing;
  const paths = pathsOf(files);
  const commands = commitCommands(committing, memory, leaks, briefly(repository));
  const request = { kind: "commit", paths: maskedPaths(paths, memory), keys: files.map(commitKey) } as const;
  if (memory.layout.takesEffect === "write") {
    const heading = masked`Your memory is saved, but not committed to git: ${namesOf(paths, memory)}.`;
    const action = actionOf(masked`If it suits, run the line below.`, refusals.length > 0 ? [] : commands, memory);
    return { ...request, isAdvice: true, heading, details: [], action };
  }
  const onlyCommitsCount = memory.layout.takesEffect === "commit" && memory.config.certainty !== "assumed";
  const state = onlyCommitsCount ? masked`Not saved, and without effect, until committed` : masked`Not committed`;
  const step =
    refusals.length > 0
      ? masked`The commit hook would refuse these problems. Fix them, then run the line below.`
      : masked`Run the line below.`;
  return {
    ...request,
    files: paths.map(fileKey),
    cannotWait: memory.layout.takesEffect === "commit",
    heading: joinMasked(
      [
        masked`MEMORY COMMIT NEEDED. ${state}: ${namesOf(paths, memory)}.`,
        !status.branch && masked`No branch is checked out, so a commit would be on none: tell the person.`,
        leaks.size > 0 && masked`Commit ${namedList([...leaks], memory)} only once the secret is out of it.`,
        commands.length + leaks.size === 0 && masked`Fix them, then commit them.`,
      ],
      " ",
    ),
    details: findingDetails(refusals, memory),
    action: actionOf(step, commands, memory),
  };
}

export function mergeItem(committing: Committing, memory: Memory): Item | undefined {
  const { repository, status, conflicted, unfinished } = committing;
  if (!unfinished) return undefined;
  const fixable = fixableConflicts(committing, memory);
  const rest = conflicted.filter((path) => !fixable.includes(path));
  const byFix = fixable.length > 0 && masked`The conflict in ${namesOf(fixable, memory)} is one that fix resolves.`;
  const resolve =
    rest.length > 0 &&
    masked`In ${namesOf(rest, memory)}, keep what is true of both sides and delete the conflict markers.`;
  return {
    kind: "merge",
    paths: maskedPaths(conflicted, memory),
    keys: [digest(`merge ${unfinished} ${status.head}`)],
    heading: joinMasked([masked`MEMORY ${mask(unfinished.toUpperCase(), [])} UNFINISHED.`, byFix, resolve], " "),
    details: [],
    action: actionOf(
      resolve ? masked`Then run the line below.` : masked`To finish it, run the line below.`,
      finishCommands(committing, memory, briefly(repository)),
      memory,
    ),
  };
}

export function divergedItem({ repository, status }: Committing, memory: Memory): Item | undefined {
  if (!hasDiverged(status)) return undefined;
  return {
    kind: "diverged",
    paths: [],
    keys: [digest(`diverged ${status.behind}`)],
    heading: masked`MEMORY DIVERGED from its remote: ${amount(status.ahead, "commit")} only here, and ${amount(status.behind, "commit")} only there.`,
    details: [],
    action: actionOf(masked`To keep both, run the line below.`, [mergeUpstreamCommand(repository)], memory),
  };
}
