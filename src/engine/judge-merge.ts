import type { Review } from "../memory/rule.js";
import type { Detection } from "./detection.js";
import { judge } from "./judge.js";
import { onlyNew } from "./judge-write.js";
import { runReviews } from "./run-rules.js";

const isSecret = ({ rule }: Detection): boolean => rule.topic === "secret";

const placeOf = ({ rule, problem }: Detection): string => `${rule.id} ${problem.path} ${problem.start}`;

/**
 * What a merge answers for: the problems that no parent had, and the secrets that are new to this side. `own` is the
 * step from this side under its own settings, and `fromParents` the step from each parent under the merged ones.
 */
export function judgeMerge(own: Review, fromParents: readonly Review[]): Detection[] {
  // A fault of a step itself, such as a change to a protected file, counts only if the step from every parent has it.
  const ofSteps = fromParents.map((review) => new Set(runReviews(review).map(placeOf)));
  const isOfSomeSteps = (detection: Detection): boolean =>
    new Set(ofSteps.map((places) => places.has(placeOf(detection)))).size > 1;
  const found = judge(fromParents[0] ?? own).filter((each) => !isSecret(each) && !isOfSomeSteps(each));
  return [...judge(own).filter(isSecret), ...fromParents.reduce((rest, { change }) => onlyNew(change, rest), found)];
}
