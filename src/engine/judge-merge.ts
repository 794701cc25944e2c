import type { Review } from "../memory/rule.js";
import type { Detection } from "./detection.js";
import { judge } from "./judge.js";
import { onlyNew } from "./judge-write.js";

const isSecret = ({ rule }: Detection): boolean => rule.topic === "secret";

const placeOf = ({ rule, problem }: Detection): string => `${rule.id} ${problem.path} ${problem.start}`;

/**
 * What a merge answers for: the problems that no parent had, and the secrets that are new to this side. `own` is the
 * step from this side under its own settings, and `fromParents` the step from each parent under the merged ones.
 */
export function judgeMerge(own: Review, fromParents: readonly Review[]): Detection[] {
  const [first = [], ...others] = fromParents.map((review) => onlyNew(review.change, judge(review)));
  const places = others.map((detections) => new Set(detections.map(placeOf)));
  const isNewToAll = (detection: Detection): boolean => places.every((each) => each.has(placeOf(detection)));
  return [...judge(own).filter(isSecret), ...first.filter((each) => !isSecret(each) && isNewToAll(each))];
}
