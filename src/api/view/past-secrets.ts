import type { Finding } from "../../engine/finding.js";
import { KnownSecrets, knownSecrets } from "../../engine/known-secrets.js";
import { mask, named } from "../../engine/mask.js";
import { isPartialClone } from "../../git/partial-clone.js";
import { treeAt } from "../../git/trees.js";
import type { Memory } from "../../memory/memory.js";
import type { Concern } from "../../report/view.js";
import { EMPTY_TREE, partlyChanged } from "../../tree/tree.js";
import { groupBy, isRecord } from "../../util/collections.js";
import { DoctorError } from "../../util/errors.js";
import { count } from "../../util/text.js";
import { pastSecrets } from "../../workspace/past.js";
import type { Workspace } from "../../workspace/workspace.js";
import { concern } from "./concern.js";

/** Each costs a git call. */
const MAX_COMMITS = 20;

export function secretsInCommits({ git }: Workspace, memory: Memory): { findings: Finding[]; values: KnownSecrets } {
  if (!git?.status.head) return { findings: [], values: new KnownSecrets([]) };
  const { repository } = git;
  if (isPartialClone(repository)) throw new DoctorError("git would download every old file of this partial clone");
  const findings = pastSecrets(repository, memory, git.status.head);
  const holders = [...groupBy(findings, ({ commit }) => commit ?? "")].slice(-MAX_COMMITS).map(([commit, own]) => {
    const paths = own.map(({ path }) => path);
    return memory.at(partlyChanged(EMPTY_TREE, treeAt(repository, commit), paths));
  });
  return { findings, values: new KnownSecrets(holders.flatMap((each) => knownSecrets(each).values)) };
}

/** Hides values that only the history shows to be secret, in each text of a view. */
export function withoutValues<View>(view: View, values: KnownSecrets): View {
  const hide = (part: unknown): unknown => {
    if (typeof part === "string") return values.spansIn(part).length > 0 ? mask(part, [values]) : part;
    if (Array.isArray(part)) return part.map(hide);
    return isRecord(part) ? Object.fromEntries(Object.entries(part).map(([key, value]) => [key, hide(value)])) : part;
  };
  return values.values.length > 0 ? (hide(view) as View) : view;
}

export function pastSecretConcern(memory: Memory, found: readonly Finding[]): Concern[] {
  const [first] = found;
  if (!first) return [];
  const [them, amount] =
    found.length > 1 ? ["them", `${count(found.length, "secret")}, the first`] : ["it", "a secret,"];
  const words = {
    problem: `the history still holds ${amount} in ${named(first.path, [])} of commit ${first.commit?.slice(0, 7)}`,
    advice: `Whoever has the repository can read ${them}, so rotate ${them} (check --history shows where). Then record that you did:`,
    command: memory.command("baseline", "--history"),
  };
  return [concern(memory, "past-secret", "error", words)];
}
