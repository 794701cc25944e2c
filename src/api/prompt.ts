import { type Masked, mask } from "../engine/mask.js";
import type { Memory } from "../memory/memory.js";
import { rulesOf } from "../memory/rule.js";
import { DoctorError } from "../util/errors.js";
import { printable } from "../util/text.js";
import { openEvenIfGone, whileEmpty } from "../workspace/journaled.js";
import { openPending } from "../workspace/open.js";
import { type LayoutChoice, openWorkspace } from "../workspace/workspace.js";

const HONESTY =
  "If a commit is refused, do what the message says and commit again. Never say that you committed unless git confirmed it.";

/** Where a write takes effect at once, a commit is asked for only if the person already commits this memory. */
function onCommitting({ layout }: Memory, hasGit: boolean, hasCommits: boolean): string | undefined {
  if (!hasGit) return undefined;
  if (layout.takesEffect === "commit")
    return `An edit is not saved, and has no effect, until you commit it with git. ${HONESTY}`;
  return hasCommits && !layout.ownedByHarness
    ? `An edit is not safe until you commit it with git. ${HONESTY}`
    : undefined;
}

/** The rules in force for a memory, as a section of the agent's system prompt. */
export function prompt(dir: string, { layout }: { layout?: LayoutChoice } = {}): Masked {
  const workspace = openWorkspace(dir, layout);
  const { config } = openEvenIfGone(dir, { layout, fallback: whileEmpty(workspace) }, workspace).memory;
  const fallback = config.certainty === "assumed" ? undefined : config.layout;
  const { before, after: memory } = openPending(workspace, { layout, fallback });
  const problem = [...memory.limits.problems, ...memory.settings.problems].find(({ mild }) => !mild);
  if (problem) throw new DoctorError(`the real limits are unknown, because ${problem.path} ${problem.message}`);
  const instructions = rulesOf(memory).map(({ rule }) => (rule.instruction ? rule.instruction(memory) : rule.summary));
  const lines = [onCommitting(memory, !!workspace.git, before.notes.length > 0), ...instructions].flatMap((line) =>
    line ? `- ${printable(line)}` : [],
  );
  return mask(`${["## Memory rules", "", ...lines].join("\n")}\n`, []);
}
