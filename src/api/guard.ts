import { existsSync } from "node:fs";
import { SETTINGS_FILES } from "../config/config.js";
import { SETTINGS_FILE } from "../config/settings.js";
import type { Detection } from "../engine/detection.js";
import { judgeWrite } from "../engine/judge.js";
import { type Masked, mask, masked } from "../engine/mask.js";
import { ignoredAmong } from "../git/ignored.js";
import type { Repository } from "../git/repository.js";
import { findJournal } from "../journal/place.js";
import { record } from "../journal/record.js";
import { noteEmptyStart } from "../journal/write.js";
import type { Change } from "../memory/change.js";
import type { Memory } from "../memory/memory.js";
import type { Problem, Review } from "../memory/rule.js";
import { noteWrite } from "../remind/writes.js";
import { ALLOWED, refusedWrite, type Verdict } from "../report/guard.js";
import { EMPTY_TREE } from "../tree/tree.js";
import { once, unique } from "../util/collections.js";
import { isMarkdown } from "../util/paths.js";
import { realPath } from "../util/real-path.js";
import { treeNear } from "../workspace/near.js";
import { hookDeadline } from "../workspace/watch.js";
import { reviewWrite, type Write, writesByPath } from "../workspace/write.js";
import { destroyedBy, keepOldText, maskAsWhole, refusedUnsaved, wholeMemory } from "./guard-journal.js";
import { verdictOnLosses } from "./guard-losses.js";
import { type Attempt, type GuardOptions, openOptionsOf, reasonsOf, withNotice } from "./verdict.js";

export type { GuardOptions, Write };

const wording = ({ beforeWrite, message, hint }: Problem): string => beforeWrite ?? `${message}. ${hint}`;

/** What git ignores is no part of the memory, unless it is a note that takes effect at once. */
function outsideMemory({ after, touched }: Change, repository: Repository): Set<string> {
  const isInside = (path: string): boolean =>
    SETTINGS_FILES.includes(path) || (after.layout.takesEffect === "write" && after.isNote(path));
  const paths = [...touched].filter((path) => !isInside(path));
  // On macOS, git knows a file by the composed form of its name.
  const ignored = new Set(ignoredAmong(repository, unique([...paths, ...paths.map((path) => path.normalize())])));
  return new Set(paths.filter((path) => ignored.has(path) && ignored.has(path.normalize())));
}

function refusedFaults(memory: Memory, faults: readonly Detection[]): Verdict {
  // An agent that is told of a way around the check would take it.
  const mayBeHarmless = faults.some(({ problem: { path, start } }) =>
    memory
      .document(path)
      ?.secrets.some((each) => each.start === start && (!each.certain || /password/.test(each.kind))),
  );
  const notice = mayBeHarmless
    ? masked`memfs-doctor kept a secret out of the agent's memory. If it is none, such as a throwaway login, add its value to "notSecrets" in ${mask(SETTINGS_FILE, [])} in the memory's folder.`
    : undefined;
  return { ...refusedWrite(...reasonsOf(memory, faults, wording)), ...(notice && { notice }) };
}

function judgeWrites(folder: string, given: readonly Write[], options: GuardOptions, attempt: Attempt): Verdict {
  const writes = writesByPath(folder, given);
  if (writes.size === 0) return ALLOWED;
  const [dir, paths] = [realPath(folder), [...writes.keys()]];
  const near = attempt(() => treeNear(dir, paths, options.layout, attempt));
  const inWhole = wholeMemory(dir, options, attempt);
  function judged(review: Review): { change: Change; found: Detection[] } {
    maskAsWhole(review.change, existsSync(dir) ? inWhole : undefined, attempt);
    return { change: review.change, found: judgeWrite(review) };
  }
  const inPlace = near && attempt(() => judged(reviewWrite(near.tree, writes, openOptionsOf(options))));
  // Whatever is wrong with the folder, the new text itself can be judged.
  const { change, found } = inPlace ?? judged(reviewWrite(EMPTY_TREE, writes, { layout: "plain" }));

  const repository = near?.repository;
  const outside = once(() => repository && attempt(() => outsideMemory(change, repository)));
  const counts = ({ problem }: Detection): boolean => !outside()?.has(problem.path);
  const faults = found.filter((each) => (!options.only || each.rule.topic === "secret") && counts(each));
  if (faults.length > 0) return refusedFaults(change.after, faults);
  const announce = (receipt?: Masked): void =>
    attempt(() => noteWrite({ dir, git: repository && { repository } }, options.by ?? {}, paths, receipt));
  if (options.only && existsSync(dir)) announce();
  if (options.only) return ALLOWED;
  if (!inPlace) {
    const existing = paths.filter((path) => isMarkdown(path) && existsSync(`${dir}/${path}`));
    return existing.length > 0 ? refusedUnsaved(existing, undefined) : ALLOWED;
  }

  const whole = once(() =>
    inWhole((memory) => {
      if (findJournal(dir)) record(memory, options.by ?? {}, { journal: options.journal, deadline: hookDeadline() });
      return memory;
    }),
  );
  const planned = { dir, change, writes, whole, isInMemory: (path: string) => !outside()?.has(path) };
  const verdict = attempt(() => verdictOnLosses(planned, options)) ?? ALLOWED;
  if (verdict.allow && !existsSync(dir)) noteEmptyStart(dir);
  if (!verdict.allow || !existsSync(dir)) return verdict;
  const isKept = attempt(() => keepOldText({ dir, repository, of: "work-tree" }, change, options, inWhole));
  const destroyed = isKept ? [] : (attempt(() => destroyedBy(change, repository)) ?? paths);
  if (destroyed.length > 0) return refusedUnsaved(destroyed, change.after);
  const held = options.receiptLater ? verdict.receipt : undefined;
  announce(held);
  return held ? ALLOWED : verdict;
}

/**
 * Says whether a write to a memory should go ahead and, if so, first saves the old text in the journal. Give the writes
 * of one tool call together, as a list.
 */
export const guard = (dir: string, write: Write | readonly Write[], options: GuardOptions = {}): Verdict =>
  withNotice(dir, options, (attempt) => judgeWrites(dir, [write].flat(), options, attempt));
