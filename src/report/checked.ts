import type { Finding, Severity } from "../engine/finding.js";
import { mask } from "../engine/mask.js";
import type { Result } from "../engine/result.js";
import { sum } from "../util/collections.js";

export interface RuleSummary {
  id: string;
  level: Severity;
  summary: string;
  why?: string | undefined;
}

/** One memory's outcome in a run of `check`. */
export interface Checked {
  /** As the user named it. */
  dir: string;
  /** What stands before a finding's path to make it relative to the repository: "" or "a/b/". */
  prefix: string;
  result?: Result;
  /** The rules that ran besides ours. */
  rules?: RuleSummary[];
  /** Why it could not be checked. */
  error?: string;
}

export const withPrefixedPaths = (runs: readonly Checked[]): Finding[] =>
  runs.flatMap(
    ({ prefix, result }) => result?.findings.map((each) => ({ ...each, path: mask(prefix + each.path, []) })) ?? [],
  );

export const fullMessage = ({ message, hint, commit }: Finding): string =>
  `${message}${commit ? ` (added in commit ${commit})` : ""}. Next: ${hint}`;

/** The findings that the results count and do not list. */
export const omittedIn = (runs: readonly Checked[]): number =>
  sum(runs.map(({ result }) => result?.summary.omitted ?? 0));
