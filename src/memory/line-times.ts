import { ON_MACHINE } from "../tree/capabilities.js";
import { groupBy } from "../util/collections.js";
import { documentsFor } from "./earlier.js";
import { type Memory, treeOf } from "./memory.js";
import { input, query, storedQuery, untracked } from "./query.js";

const DEPTH = 200;

const modifiedAt = input("modified", (memory: Memory, path) => ON_MACHINE.of(treeOf(memory))?.modifiedAt(path) ?? null);

const recentVersions = query((memory: Memory) => {
  const versions = memory.history()?.versions({ limit: DEPTH }) ?? [];
  const changes = versions.flatMap(({ time, changes }) => changes.map((change) => ({ ...change, time })));
  return groupBy(changes, ({ path }) => path);
});

/** Stored by path, so that a new version of another file outdates nothing. */
const versionsOf = storedQuery("versions", (memory: Memory, path) =>
  (recentVersions(memory).get(path) ?? []).map(({ after, time }) => ({ after, time })),
);

/** For lines of a file, the earliest time since which each is known to have stood there. */
export function timesOf(memory: Memory, path: string, lines: readonly string[]): (number | undefined)[] {
  const versions = versionsOf(memory, path);
  const deleted = versions.findIndex(({ after }) => !after);
  const entries = versions.slice(0, deleted < 0 ? undefined : deleted).flatMap(({ after }) => after ?? []);
  const history = untracked(() => memory.history());
  const earlier = history ? documentsFor(history, path, entries) : [];
  return lines.map((line) => {
    const without = earlier.findIndex(({ text }) => !text.includes(line));
    const times = [versions[(without < 0 ? earlier.length : without) - 1]?.time, modifiedAt(memory, path)];
    return times.filter((time) => typeof time === "number").sort((a, b) => a - b)[0];
  });
}
