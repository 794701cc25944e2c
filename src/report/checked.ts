import type { Finding } from "../engine/finding.js";
import { mask } from "../engine/mask.js";
import type { Result } from "../engine/result.js";

/** One memory's outcome in a run of `check`. */
export interface Checked {
  /** As the user named it. */
  dir: string;
  /** What stands before a finding's path to make it relative to the repository: "" or "a/b/". */
  prefix: string;
  result?: Result;
  /** Why it could not be checked. */
  error?: string;
}

export const withPrefixedPaths = (runs: readonly Checked[]): Finding[] =>
  runs.flatMap(
    ({ prefix, result }) => result?.findings.map((each) => ({ ...each, path: mask(prefix + each.path, []) })) ?? [],
  );

export const fullMessage = ({ message, hint, commit }: Finding): string =>
  `${message}${commit ? ` (added in commit ${commit})` : ""}. Next: ${hint}`;
