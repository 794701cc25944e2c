import { LEVELS } from "../layouts/layout.js";
import type { Problem, Review, Rule } from "../memory/rule.js";
import * as api from "../rule-api.js";
import { isRecord } from "../util/collections.js";
import { DoctorError, messageOf } from "../util/errors.js";
import { shown } from "../util/text.js";

export type RuleApi = typeof api;

type WithApi<Method> = Method extends (...input: infer Input) => infer Output
  ? (...input: [...Input, api: RuleApi]) => Output
  : never;
type GivenApi<Each> = Each extends Rule
  ? { [Key in keyof Each]: Key extends "check" | "review" ? WithApi<Each[Key]> : Each[Key] }
  : never;

/** A user's rule. It cannot import our helpers, which another copy of the program may run, so it is handed them. */
export type UserRule = GivenApi<Rule>;

function faultIn({ id, level, reads, check, review }: Record<string, unknown>): string | undefined {
  if (typeof id !== "string" || !id) return "has no id";
  if (level === "off" || !LEVELS.some((each) => each === level)) return "needs a level: block, error or warn";
  if (![undefined, "file", "links", "memory"].some((each) => each === reads)) return "must read file, links or memory";
  return typeof check === "function" || (typeof review === "function" && !reads) ? undefined : "has no check function";
}

/** Names the rule in whatever goes wrong inside it. */
function guarded<Input extends unknown[]>(
  id: string,
  needsPath: boolean,
  run: (...input: [...Input, RuleApi]) => Iterable<unknown> | undefined,
) {
  return function* (...input: Input): Generator<Problem> {
    try {
      for (const problem of run(...input, api) ?? []) {
        const wanted = ["message", "hint", ...(needsPath ? ["path"] : [])];
        const missing = wanted.find((key) => !isRecord(problem) || typeof problem[key] !== "string");
        if (missing) throw new Error(`it gave a problem with no ${missing}`);
        yield problem as Problem;
      }
    } catch (error) {
      throw new DoctorError(`the rule ${shown(id)} failed: ${messageOf(error)}`, { cause: error });
    }
  };
}

/** A rule from outside, which no compiler may have checked. */
export function userRule(given: unknown): Rule {
  const fault = isRecord(given) ? faultIn(given) : "is not an object";
  if (fault)
    throw new DoctorError(`${isRecord(given) && given.id ? `the rule ${shown(String(given.id))}` : "a rule"} ${fault}`);
  const rule = given as Rule;
  const check = rule.check as ((...input: unknown[]) => Iterable<unknown>) | undefined;
  return {
    ...rule,
    summary: rule.summary ?? rule.id,
    check: check && guarded(rule.id, (rule.reads ?? "memory") === "memory", check.bind(rule)),
    review: rule.review && guarded<[Review]>(rule.id, true, rule.review.bind(rule)),
  } as Rule;
}

export const defineUserRule = (rule: UserRule): UserRule => rule;
