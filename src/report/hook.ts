import { approvalVariableFor } from "../config/settings.js";
import { MESSAGE_PATH } from "../engine/commit-message.js";
import type { Masked } from "../engine/mask.js";
import type { Result } from "../engine/result.js";
import { withVariableInAnyShell } from "../util/shell.js";
import { count, printable } from "../util/text.js";
import type { Paint } from "./paint.js";
import { findingsText } from "./text.js";

/** What a git hook found in one memory. */
export interface HookResult {
  /** The way from the top of the repository to the memory. */
  prefix: Masked;
  result: Result;
  /** Whether a change to the settings is among the reasons for a refusal. */
  needsApproval: boolean;
  /** The fingerprints of the findings that approval would lift. */
  unapproved?: Masked[];
  /** For a push, the steps that take its secrets out. */
  steps?: Masked[];
  /** Whether those are in a tag, and not in commits. */
  isTag?: boolean;
}

/** A refusal goes into a model's context, where more would only crowd out the first things to fix. */
const MAX_SHOWN = 20;

function commitVerdict({ findings, summary }: Result): string {
  if (summary.block === 0) return "this does not stop the commit. Fix it in your next one.";
  const next = findings.every(({ level, path }) => level !== "block" || path === MESSAGE_PATH)
    ? "Commit again with another message."
    : `Fix the ${count(summary.block, "blocking problem")} above, stage the files again with git add, and commit again.`;
  return `commit refused, so nothing was saved. Your edits are still there. ${next}`;
}

function pushVerdict(isTag = false): string {
  const effect = isTag
    ? "give the tag another message"
    : "make one commit of the unpushed ones, from the first with a secret on, and keep the rest of your text";
  return `push refused, so nothing has left this machine. These steps ${effect}.`;
}

/** Only a person at a terminal is told how to approve: to an agent, it would be a way around the check. */
export function hookText(
  { prefix, result, needsApproval, unapproved = [], steps, isTag }: HookResult,
  paint: Paint,
  isPerson: boolean,
): string {
  if (result.findings.length === 0) return "";
  const where = prefix ? ` Paths start in ${printable(prefix)}` : "";
  const variable = approvalVariableFor(result.findings.map(({ path }) => path));
  const approval = withVariableInAnyShell(variable, ["git", steps ? "push" : "commit"]);
  // The findings about such a change speak to an agent.
  const others = result.findings.filter(({ fingerprint }) => !(isPerson && unapproved.includes(fingerprint)));
  if (others.length < result.findings.length && others.every(({ level }) => level !== "block"))
    return `memfs-doctor: a change to the settings needs your approval, so that no agent can lift its own rules. If it is yours, run: ${approval}\n`;
  const parts = [
    ...findingsText({ ...result, findings: others }, paint, MAX_SHOWN),
    `memfs-doctor: ${steps ? pushVerdict(isTag) : commitVerdict(result)}${where}`,
    ...(steps ? [steps.map((step, index) => `${index + 1}. ${step}`).join("\n")] : []),
    ...(isPerson && needsApproval
      ? [`If you own this memory, approve a change to its settings with: ${approval}`]
      : []),
  ];
  return `${parts.join("\n\n")}\n`;
}

export const goneText = (prefixes: readonly Masked[]): string =>
  `memfs-doctor: nothing was checked, because the memory's folder, ${printable(prefixes.join(", "))}, is not there. If it has moved, tell the person to run: memfs-doctor install NEW-FOLDER\n`;
