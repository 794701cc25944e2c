import type { Config } from "../config/config.js";
import { SETTINGS_FILE } from "../config/settings.js";
import { type PastSecret, secretsAddedBy, unloosened } from "../engine/history.js";
import type { PastCommits } from "../engine/past-secrets.js";
import { type Result, resultWith } from "../engine/result.js";
import { DEEPEN, isShallow, type Repository, requireCommit } from "../git/repository.js";
import { commitBefore } from "../git/since.js";
import { findTreeAt, treeAt } from "../git/trees.js";
import type { Memory } from "../memory/memory.js";
import { isRegular, type Tree } from "../tree/tree.js";
import { groupBy } from "../util/collections.js";
import { DoctorError } from "../util/errors.js";
import { openFolder, openTree } from "../workspace/open.js";
import { pastOf } from "../workspace/past.js";
import { type LayoutChoice, located, openWorkspace } from "../workspace/workspace.js";

interface HistoryOptions {
  ref?: string | undefined;
  since?: string | undefined;
  layout?: LayoutChoice;
  onProgress?(done: number, total: number): void;
}

const MAX_FINDINGS = 1000;

/** The secrets in the files that their own commit put under `ignore`. The first commit had no rules to loosen. */
export function selfIgnored(repository: Repository, memory: Memory, config: Config, past: PastCommits): PastSecret[] {
  const seeingAll = { ...config, settings: { ...config.settings, isIgnored: () => false } };
  const isIgnoredIn = (tree: Tree) => openTree(tree, { layout: memory.layout }).settings.isIgnored;
  return [...groupBy(past.changes, ({ commit }) => commit)].flatMap(([commit, all]) => {
    const ignored = all.filter(({ path }) => config.settings.isIgnored(path));
    const isSuspect = ignored.length > 0 && all.some(({ path }) => path === SETTINGS_FILE);
    const base = isSuspect && findTreeAt(repository, `${commit}^`);
    if (!base || base.files.size === 0) return [];
    const [was, is] = [isIgnoredIn(base), isIgnoredIn(treeAt(repository, commit))];
    const changes = ignored.filter(({ path }) => is(path) && !was(path));
    return secretsAddedBy(memory, seeingAll, { ...past, changes, messages: [] }, [base]);
  });
}

export function checkHistory(repository: Repository, options: HistoryOptions): Result {
  const { ref, since, layout, onProgress } = options;
  if (isShallow(repository) && !since) throw new DoctorError(`--history needs every commit${DEEPEN}`);
  const tip = requireCommit(repository, ref ?? "HEAD");
  const start = since && commitBefore(repository, since, tip);
  const past = pastOf(repository, [...(ref || since ? [tip] : ["--all"]), ...(start ? [`^${start}`] : [])], {
    onProgress,
  });
  const memory =
    ref || repository.bare
      ? openTree(located(treeAt(repository, tip), repository.dir, repository), { layout })
      : openFolder(openWorkspace(repository.dir), { layout });
  const base = start ? treeAt(repository, start) : undefined;
  const before = base?.files.size ? openTree(base, { layout: memory.layout }).config : undefined;

  const config = unloosened(memory, before);
  const secrets = [
    ...secretsAddedBy(memory, config, past, base ? [base] : []),
    ...selfIgnored(repository, memory, config, past),
  ];
  const findings = secrets.filter(({ isRotated }) => !isRotated).map(({ finding }) => finding);
  return resultWith(memory, findings.slice(0, MAX_FINDINGS), findings, {
    files: new Set(past.changes.filter(({ after }) => isRegular(after)).map(({ path }) => path)).size,
    baselined: secrets.length - findings.length,
  });
}
