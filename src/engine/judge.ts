import { LIMITS_FILE } from "../config/limits.js";
import { Signs } from "../layouts/signs.js";
import { Change } from "../memory/change.js";
import { treeOf } from "../memory/memory.js";
import { type ActiveRule, isFileRule, type Review, rulesOf, type Topic } from "../memory/rule.js";
import { type Detection, inOrder, withoutAccepted } from "./detection.js";
import { newOrTouched, onlyNew } from "./new-problems.js";
import { checkFiles, detectAll, runReviews } from "./run-rules.js";
import { detectInScope } from "./scope.js";

/** Letta holds a first commit, a migration and a change to its limits to the whole tree. */
function answersForAll({ change: { before, after, touched }, settingsChange }: Review): boolean {
  const { upgrades, limits } = after.layout;
  const isMigration = upgrades?.isDone(new Signs(treeOf(after))) && !upgrades.isDone(new Signs(treeOf(before)));
  // A refused change to the limits alters nothing, so it does not make old problems the commit's own.
  return (
    before.paths.length === 0 || !!isMigration || (!!limits && touched.has(LIMITS_FILE) && settingsChange !== "refuse")
  );
}

function underNewSettings(review: Review, rules: readonly ActiveRule[]): Detection[] {
  const { change } = review;
  if (answersForAll(review)) return detectAll(change.after, rules);
  const isReconfigured = change.before.config !== change.after.config;
  return newOrTouched(change, isReconfigured ? detectAll(change.after, rules) : detectInScope(change, rules));
}

const PROTECTIVE = new Set(["secret", "protected", "settings"]);

/** Several commits that nobody approved must not loosen the rules that would have stopped them. */
function underOldSettings({ change: { before, after }, settingsChange }: Review): Detection[] {
  if (settingsChange !== "warn" || before.config === after.config) return [];
  const change = new Change(before, before.at(treeOf(after), treeOf(before)));
  const isProtective = ({ rule }: ActiveRule): boolean => PROTECTIVE.has(rule.topic ?? "");
  const touched = [...change.touched].filter(after.has);
  const found = checkFiles(change.after, "file", touched).filter(isProtective);
  return [...runReviews({ change, settingsChange }).filter(isProtective), ...newOrTouched(change, found)];
}

/** What a change answers for. With `topics`, only the rules about those review the change itself. */
export function judge(review: Review, topics?: readonly (Topic | undefined)[]): Detection[] {
  const { after } = review.change;
  // Some rules are too slow for the hook and the guard.
  const isQuick = review.settingsChange !== "warn";
  const rules = rulesOf(after).filter(({ rule }) => !isQuick || isFileRule(rule) || !rule.slow);
  const found = [...runReviews(review, topics), ...withoutAccepted(after, underNewSettings(review, rules))];
  const strict = underOldSettings(review);
  const places = new Set(strict.map(placeOf));
  return [...strict, ...found.filter((detection) => !places.has(placeOf(detection)))];
}

/** What stands against a write that has not happened yet: what it could avoid, and its changes to the person's files. */
export function judgeWrite(review: Review): Detection[] {
  const { change } = review;
  const { after, added } = change;
  const blocks = ({ level }: ActiveRule): boolean => level === "block";
  // It is no use to say what else is wrong with a file that must not be written.
  const forbidden = runReviews(review, ["protected", "settings"]).filter(blocks);
  if (forbidden.length > 0) return inOrder(forbidden);

  const isUnscanned = [...change.touched].some((path) => after.document(path)?.tooLarge);
  const rules = rulesOf(after).filter(
    ({ rule }) =>
      (rule.avoidable && (isFileRule(rule) || added.length > 0)) || (isUnscanned && rule.topic === "file-size"),
  );
  return inOrder(withoutAccepted(after, onlyNew(change, detectInScope(change, rules).filter(blocks))));
}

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
