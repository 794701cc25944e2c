import { SETTINGS_FILES } from "../config/config.js";
import { MESSAGE_PATH, secretsInMessage } from "../engine/commit-message.js";
import { type PastSecret, secretsAddedBy, unloosened } from "../engine/history.js";
import { knownSecrets } from "../engine/known-secrets.js";
import { joinMasked, type Masked, mask, masked } from "../engine/mask.js";
import { resultOf, resultWith } from "../engine/result.js";
import { type Outgoing, outgoing, outgoingTags, squashSteps } from "../git/push.js";
import type { Repository } from "../git/repository.js";
import { findTreeAt, treeAt } from "../git/trees.js";
import { wasApproved } from "../install/approvals.js";
import type { Memory } from "../memory/memory.js";
import type { HookResult } from "../report/hook.js";
import { EMPTY_TREE, touchedPaths } from "../tree/tree.js";
import { unique } from "../util/collections.js";
import { commandLine } from "../util/shell.js";
import { printable, shown } from "../util/text.js";
import { openTree } from "../workspace/open.js";
import { pastOf } from "../workspace/past.js";
import { located } from "../workspace/workspace.js";
import { isApproved } from "./check.js";

const MAX_NAMED = 10;

function stepsFor(repository: Repository, memory: Memory, push: Outgoing, secrets: readonly PastSecret[]): Masked[] {
  const guilty = new Set<string | undefined>(secrets.map(({ finding }) => finding.commit));
  const first = push.commits.find((commit) => guilty.has(commit)) as string;
  const present = unique(
    secrets
      .filter(({ isPresent, finding }) => isPresent && finding.path !== MESSAGE_PATH)
      .map(({ finding }) => printable(finding.path)),
  );
  const [undo, redo] = squashSteps(repository, push, first, { withEdits: present.length > 0 }).map(
    (commands) => masked`Run: ${mask(commandLine(...commands), memory)}`,
  ) as [Masked, Masked];
  const edit = masked`Take the secret out of ${joinMasked(present.slice(0, MAX_NAMED), ", ")}. Write only where it is kept, such as an environment variable's name. If it is in a file's name, rename that with git mv.`;
  return [undo, ...(present.length > 0 ? [edit] : []), redo, masked`Push again.`];
}

function judgeRef(repository: Repository, push: Outgoing): HookResult | undefined {
  const tree = located(treeAt(repository, push.tip), repository.dir, repository);
  const memory = openTree(tree, { fallback: "plain" });
  const bases = unique(push.bases).map((commit) => treeAt(repository, commit));
  const [base = EMPTY_TREE] = bases;
  const changesSettings = touchedPaths(base, tree).some((path) => SETTINGS_FILES.includes(path));
  const needsApproval = changesSettings && !isApproved() && !wasApproved(repository.commonDir, tree);
  const before = needsApproval && base.files.size > 0 ? openTree(base, { layout: memory.layout }).config : undefined;
  const config = needsApproval ? unloosened(memory, before) : memory.config;

  const found = secretsAddedBy(memory, config, pastOf(repository, push.range), bases);
  const secrets = found.filter(({ isRotated, finding }) => !isRotated && finding.level === "block");
  if (secrets.length === 0) return undefined;
  const findings = secrets.map(({ finding }) => ({ ...finding, hint: masked`Follow the steps below` }));
  return {
    prefix: mask(repository.prefix, memory),
    result: resultWith(memory, findings, findings),
    needsApproval,
    steps: stepsFor(repository, memory, push, secrets),
  };
}

/** The tags of a larger repository are not the memory's. */
function judgeTags(repository: Repository, input: string): HookResult | undefined {
  const tags = repository.prefix ? [] : outgoingTags(repository, input);
  if (tags.length === 0) return undefined;
  const tree = located(findTreeAt(repository, "HEAD") ?? EMPTY_TREE, repository.dir, repository);
  const memory = openTree(tree, { fallback: "plain" });
  for (const { name, message } of tags) {
    const found = secretsInMessage(memory, message, knownSecrets(memory), `the message of the tag ${shown(name)}`);
    const result = resultOf(memory, found);
    if (result.summary.block === 0) continue;
    const retag = ["git", "-C", repository.cwd, "tag", "--force", "-m", name, "--", name, `refs/tags/${name}^{}`];
    const steps = [masked`Run: ${mask(commandLine(retag), memory)}`, masked`Push again.`];
    return { prefix: masked``, result, needsApproval: false, steps, isTag: true };
  }
  return undefined;
}

/** The first ref of a push that would take a secret to the remote for the first time. */
export function judgePush(repository: Repository, remote: string, input: string): HookResult | undefined {
  for (const push of outgoing(repository, remote, input)) {
    const refusal = judgeRef(repository, push);
    if (refusal) return refusal;
  }
  return judgeTags(repository, input);
}
