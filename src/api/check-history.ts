import { secretsInHistory } from "../engine/history.js";
import type { Result } from "../engine/result.js";
import { readBlobs } from "../git/blobs.js";
import { changesIn, EVERY_VERSION } from "../git/history.js";
import { DEEPEN, isShallow, type Repository, requireCommit } from "../git/repository.js";
import { startOf } from "../git/since.js";
import { treeAt } from "../git/trees.js";
import type { LayoutName } from "../layouts/index.js";
import { DoctorError } from "../util/errors.js";
import { openTree } from "../workspace/open.js";
import { located, openWorkspace } from "../workspace/workspace.js";

interface HistoryOptions {
  ref?: string | undefined;
  since?: string | undefined;
  layout?: LayoutName | undefined;
  onProgress?(done: number, total: number): void;
}

export function checkHistory(repository: Repository, { ref, since, layout, onProgress }: HistoryOptions): Result {
  if (isShallow(repository) && !since) throw new DoctorError(`--history needs every commit${DEEPEN}`);
  const tip = requireCommit(repository, ref ?? "HEAD");
  const start = since && startOf(repository, since, tip);
  const range = [...(ref || since ? [tip] : ["--all"]), ...(start ? [`^${start}`] : [])];
  const tree =
    ref || repository.bare
      ? located(treeAt(repository, tip), repository.dir, repository)
      : openWorkspace(repository.dir).tree();
  const changes = changesIn(repository, [...EVERY_VERSION, ...range]);
  function* read(ids: string[]): ReturnType<typeof readBlobs> {
    let done = 0;
    for (const blob of readBlobs(repository, ids)) {
      onProgress?.(++done, ids.length);
      yield blob;
    }
  }
  return secretsInHistory(openTree(tree, { layout }), changes, read, start ? treeAt(repository, start) : undefined);
}
