import { secretsAddedBy, unloosened } from "../engine/history.js";
import { type Result, resultWith } from "../engine/result.js";
import { DEEPEN, isShallow, type Repository, requireCommit } from "../git/repository.js";
import { startOf } from "../git/since.js";
import { treeAt } from "../git/trees.js";
import type { LayoutName } from "../layouts/index.js";
import { isRegular } from "../tree/tree.js";
import { DoctorError } from "../util/errors.js";
import { openFolder, openTree } from "../workspace/open.js";
import { pastOf } from "../workspace/past.js";
import { located, openWorkspace } from "../workspace/workspace.js";

interface HistoryOptions {
  ref?: string | undefined;
  since?: string | undefined;
  layout?: LayoutName | undefined;
  /** Set to false to keep the secrets that the baseline lists as rotated. */
  withBaseline?: boolean;
  /** Keep only the secrets that the files no longer hold, and list them all. */
  onlyRemoved?: boolean;
  onProgress?(done: number, total: number): void;
}

const MAX_FINDINGS = 1000;

export function checkHistory(repository: Repository, options: HistoryOptions): Result {
  const { ref, since, layout, withBaseline = true, onlyRemoved, onProgress } = options;
  if (isShallow(repository) && !since) throw new DoctorError(`--history needs every commit${DEEPEN}`);
  const tip = requireCommit(repository, ref ?? "HEAD");
  const start = since && startOf(repository, since, tip);
  const past = pastOf(repository, [...(ref || since ? [tip] : ["--all"]), ...(start ? [`^${start}`] : [])], onProgress);
  const memory =
    ref || repository.bare
      ? openTree(located(treeAt(repository, tip), repository.dir, repository), { layout })
      : openFolder(openWorkspace(repository.dir), { layout });
  const base = start ? treeAt(repository, start) : undefined;
  const before = base?.files.size ? openTree(base, { layout: memory.layout }).config : undefined;

  const secrets = secretsAddedBy(memory, unloosened(memory, before), past, base ? [base] : []);
  const wanted = secrets.filter(({ isPresent }) => !(onlyRemoved && isPresent));
  const findings = wanted.filter(({ isRotated }) => !(withBaseline && isRotated)).map(({ finding }) => finding);
  return resultWith(memory, onlyRemoved ? findings : findings.slice(0, MAX_FINDINGS), findings, {
    files: new Set(past.changes.filter(({ after }) => isRegular(after)).map(({ path }) => path)).size,
    baselined: wanted.length - findings.length,
  });
}
