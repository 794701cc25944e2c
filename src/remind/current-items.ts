// What is wrong with a memory as it stands.

import { type Detection, withoutAccepted } from "../engine/detection.js";
import { judge } from "../engine/judge.js";
import { masked } from "../engine/mask.js";
import { checkFile, checkFiles, detectAll, runReviews } from "../engine/run-rules.js";
import { pathsOf } from "../git/status.js";
import type { Change } from "../memory/change.js";
import { dependsOnBase, type Memory, treeOf } from "../memory/memory.js";
import { storedQuery, untracked } from "../memory/query.js";
import { rulesOf } from "../memory/rule.js";
import { headOf } from "../tree/capabilities.js";
import { EMPTY_TREE } from "../tree/tree.js";
import { unique } from "../util/collections.js";
import { fileKey } from "./conversations.js";
import { adviceItems, findingsItem, isAbout, pathOf } from "./finding-items.js";
import type { Committing } from "./git-commands.js";
import { commitItem, divergedItem, mergeItem } from "./git-items.js";
import { type Item, isUrgent } from "./item.js";
import { isLitter } from "./pending.js";
import { secretItem } from "./secret-items.js";
import type { Subject } from "./subject.js";

const isSecret = isAbout("secret");
const ruleAndPath = ({ rule, problem }: Detection): string => `${rule.id} ${problem.path}`;

const PAST_HOOK = masked`MEMORY PROBLEMS WERE COMMITTED past the hook. Fix them, and commit:`;

type IsHeld = (path: string) => boolean;

const unlessHeld = (detections: Detection[], isHeld: IsHeld): Detection[] =>
  detections.filter(({ problem: { path, involves = [] } }) => !isLitter(path) && ![path, ...involves].some(isHeld));

/**
 * The files that hold a secret in the last commit. That follows from the commit alone, so it is worked out once, mostly
 * while the folder is still the same as the commit and no blob need be read.
 */
const committedSecrets = storedQuery("committed-secrets", (memory: Memory): string[] => {
  dependsOnBase(memory);
  return untracked(() => {
    const [tree, head = EMPTY_TREE] = [treeOf(memory), headOf(treeOf(memory))];
    const changed = [...head.files.keys()].filter((path) => !tree.files.get(path)?.id);
    head.prefetch?.(changed);
    const [committed, rules] = [memory.at(head), rulesOf(memory).filter(isSecret)];
    const present = checkFiles(memory, "file").filter(isSecret).map(pathOf);
    return [
      ...unique(present).filter((path) => tree.files.get(path)?.id),
      ...changed.filter((path) => checkFile(committed, "file", path, rules).length > 0),
    ];
  });
});

/** What the hook would object to. Where no file has a blocking problem, that can only be the change itself. */
function verdictOn(change: Change, found: readonly Detection[]): Detection[] {
  const review = { change, settingsChange: "refuse" } as const;
  const topics = rulesOf(change.after).flatMap(({ rule, level }) => (level === "block" ? [rule.topic] : []));
  const hasFault = found.some((each) => each.level === "block" || isSecret(each));
  return hasFault ? judge(review, topics) : runReviews(review, topics);
}

function withCommits(
  { memory, change }: Subject,
  all: Committing,
  found: Detection[],
  isHeld: IsHeld,
): (Item | undefined | false)[] {
  const committing = { ...all, files: all.files.filter(({ path }) => !isHeld(path)) };
  const { files, unfinished } = committing;
  const secrets = found.filter(isSecret);
  const secret = secretItem(
    memory,
    secrets,
    committedSecrets(memory).filter((path) => !isHeld(path) && !isLitter(path)),
  );
  // During a merge, the files are not yet what the agent meant them to be.
  if (unfinished) return [files.length === all.files.length && mergeItem(committing, memory), secret];

  const uncommitted = new Set(pathsOf(files));
  // Where a commit is only advised, work stays uncommitted for long, and is not judged anew at every turn.
  const judged =
    memory.layout.takesEffect === "write" || files.length === 0
      ? found.filter(({ problem }) => [problem.path, ...(problem.involves ?? [])].some((path) => uncommitted.has(path)))
      : verdictOn(change(), found);
  const isUnseenByGit = (path: string): boolean =>
    !headOf(treeOf(memory))?.files.has(path) && memory.isIgnoredByGit(path);
  const pending = unlessHeld(judged, isHeld).filter(({ problem }) => !isUnseenByGit(problem.path));
  const refusals = pending.filter((each) => each.level === "block" && !isSecret(each));
  const refused = new Set(refusals.map(ruleAndPath));
  const rest = found.filter((each) => !isSecret(each) && !refused.has(ruleAndPath(each)));
  const isPastHook = ({ level, problem }: Detection): boolean => level === "block" && !isUnseenByGit(problem.path);
  const pastHook = rest.filter(isPastHook);
  // Even a live hook is no reason to name them: some harnesses turn git's hooks off.
  const leaks = new Set(pending.filter(isSecret).map(pathOf));
  return [
    secret,
    files.length > 0 && commitItem(committing, memory, { refusals, leaks }),
    pastHook.length > 0 && findingsItem("past-hook", PAST_HOOK, memory, pastHook),
    ...adviceItems(
      memory,
      // A commit that is only advised is seldom asked for, which must not hold these back.
      [...rest.filter((each) => !isPastHook(each)), ...(memory.layout.takesEffect === "write" ? refusals : [])],
    ),
    divergedItem(committing, memory),
  ];
}

/** `held` are the keys of the files that another turn is working on. */
export function currentItems(subject: Subject, held: ReadonlySet<string>): Item[] {
  const { memory, committing } = subject;
  const isHeld = (path: string): boolean => held.size > 0 && held.has(fileKey(path));
  const own = unlessHeld(withoutAccepted(memory, detectAll(memory)), isHeld);
  const problems = own.filter((each) => !isSecret(each));
  const items = committing
    ? withCommits(subject, committing, own, isHeld)
    : [secretItem(memory, own.filter(isSecret)), ...adviceItems(memory, problems)];
  // Work that is half done breaks links in other files too, so advice waits for the end of that turn.
  return items.filter((item) => !!item).filter((item) => held.size === 0 || isUrgent(item));
}
