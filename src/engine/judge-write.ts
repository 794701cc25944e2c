import type { Change } from "../memory/change.js";
import type { Review } from "../memory/rule.js";
import { rulesOf } from "../memory/rule.js";
import { type Detection, inOrder, withoutAccepted } from "./detection.js";
import { newOrTouched } from "./new-problems.js";
import { checkAsWhole, checkFile, runReviews } from "./run-rules.js";

/** Without the old problems of the files that a change touches. */
export function onlyNew(change: Change, detections: readonly Detection[]): Detection[] {
  const ifNew = detections.map((each) => ({ ...each, rule: { ...each.rule, onlyIfNew: true } }));
  return newOrTouched(change, ifNew);
}

export interface Objections {
  /** The blocking problems that the write adds and could avoid, and its changes to what belongs to the person. */
  faults: Detection[];
}

/** What stands against a write that has not happened yet. */
export function judgeWrite(review: Review): Objections {
  const { change } = review;
  const { after } = change;
  const blocks = ({ level }: Detection): boolean => level === "block";

  const rules = rulesOf(after).filter(({ rule }) => rule.avoidable);
  const isUnscanned = ({ rule, problem }: Detection): boolean =>
    rule.topic === "file-size" && !!after.document(problem.path)?.tooLarge;
  const found = [
    ...[...change.touched].flatMap((path) => checkFile(after, "file", path)),
    ...(change.added.length > 0 ? checkAsWhole(after, rules) : []),
  ].filter((each) => (each.rule.avoidable || isUnscanned(each)) && blocks(each));
  const forbidden = runReviews(review, ["protected", "settings"]).filter(blocks);
  return {
    // It is no use to say what else is wrong with a file that must not be written.
    faults: inOrder(forbidden.length > 0 ? forbidden : withoutAccepted(after, onlyNew(change, found))),
  };
}
