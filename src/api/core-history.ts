import { readTimeline } from "../git/log.js";
import type { Repository } from "../git/repository.js";
import { blobTree } from "../git/trees.js";
import { coreOf } from "../memory/core.js";
import type { Memory } from "../memory/memory.js";
import type { Entry } from "../tree/tree.js";
import { groupBy } from "../util/collections.js";

const MAX_POINTS = 200;

export interface CorePoint {
  commit: string;
  day: string;
  characters: number;
}

/** The size of core memory after each commit that changed it, or after an even sample of them. */
export async function coreHistory(repository: Repository, today: Memory): Promise<CorePoint[]> {
  const { changes, days } = await readTimeline(repository);
  const commits = [
    ...groupBy(
      changes.filter(({ path }) => today.isCore(path)),
      ({ commit }) => commit,
    ),
  ];
  const step = Math.ceil(commits.length / MAX_POINTS);
  const files = new Map<string, Entry>();
  const samples = commits.flatMap(([commit, itsChanges], index) => {
    for (const { path, after: entry } of itsChanges) {
      if (entry) files.set(path, entry);
      else files.delete(path);
    }
    if ((commits.length - 1 - index) % step !== 0) return [];
    const tree = blobTree(repository, new Map(files));
    tree.prefetch?.([...files.keys()]);
    return { commit, tree };
  });
  return samples.map(({ commit, tree }) => ({
    commit,
    day: days.get(commit) ?? "",
    characters: coreOf(today.at(tree)).characters,
  }));
}
