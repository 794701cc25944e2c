import { RULES } from "../../rules/index.js";
import { Change } from "../memory/change.js";
import { Memory } from "../memory/memory.js";
import { MAX_PROBLEMS, type Problem, type Review, type Rule, type Severity } from "../memory/rule.js";
import { once } from "../util/collections.js";
import type { Scope } from "./scope.js";

export interface ActiveRule {
  rule: Rule;
  level: Severity;
}

/** A problem, with its rule and the level that the settings give it. Its text is not yet masked. */
export interface Detection extends ActiveRule {
  problem: Problem;
}

export function activeRules({ layout, settings }: Memory, levels = settings.rules): ActiveRule[] {
  return RULES.flatMap((rule) => {
    const level = levels[rule.id] ?? rule.levels?.[layout.name] ?? rule.level;
    return level !== "off" && rule.layouts.includes(layout.name) ? [{ rule, level }] : [];
  });
}

function detect(
  memory: Memory,
  rules: readonly ActiveRule[],
  run: (rule: Rule) => Iterable<Problem> | undefined,
): Detection[] {
  const detections: Detection[] = [];
  for (const { rule, level } of rules) {
    const counts = new Map<string, number>();
    for (const problem of run(rule) ?? []) {
      const number = (counts.get(problem.path) ?? 0) + 1;
      counts.set(problem.path, number);
      if (number > MAX_PROBLEMS || (memory.settings.isIgnored(problem.path) && rule.id !== "config")) continue;
      // A new problem could be among those that are not kept.
      if (number === MAX_PROBLEMS) problem.standing = true;
      detections.push({ rule, level: problem.mild ? "warn" : level, problem });
    }
  }
  return detections;
}

export function runChecks(memory: Memory, scope: Scope, change?: Change, rules = activeRules(memory)): Detection[] {
  const head = memory.tree.place?.head;
  const past = once(() => change ?? (head && new Change(new Memory(head, memory), memory)));
  return detect(memory, rules, (rule) => rule.check?.({ memory, scope, past }));
}

export function runReviews(review: Review): Detection[] {
  const { after } = review.change;
  // New settings cannot turn off the warning that they are new.
  const levels =
    review.settingsChange === "warn" ? { ...after.settings.rules, config: "warn" as const } : after.settings.rules;
  return detect(after, activeRules(after, levels), (rule) => rule.review?.(review));
}
