// What may be committed without anyone's decision.

import { judge } from "../engine/judge.js";
import { committableByPath } from "../git/commit.js";
import { pathsOf, type Uncommitted } from "../git/status.js";
import { Change } from "../memory/change.js";
import { lossesIn } from "../memory/losses.js";
import { Memory, treeOf } from "../memory/memory.js";
import type { Topic } from "../memory/rule.js";
import { allRulesOf } from "../memory/rule.js";
import { partlyChanged } from "../tree/tree.js";

/** No setting turns these off here. */
const NEVER_COMMITTED: readonly (Topic | undefined)[] = ["secret", "settings", "protected"];

/** A commit by path takes the disk's version, and the staged one would be gone for good. */
export function withoutStagedVersions(dir: string, files: readonly Uncommitted[]): Uncommitted[] {
  const staged = new Set(pathsOf(files.filter(({ code }) => code !== "??" && !code.startsWith("."))));
  const differs = new Set(pathsOf(files.filter(({ path, code }) => staged.has(path) && !code.endsWith("."))));
  return committableByPath(dir, files).filter(({ path }) => !differs.has(path));
}

/** Of a binary file, a huge one or a link, nobody has checked what it holds. */
function isChecked(memory: Memory, path: string): boolean {
  const document = memory.document(path);
  return document ? !document.binary && !document.tooLarge : !memory.has(path);
}

/** The paths that stand in the way of a commit of these. */
function objections({ before, after }: Change, paths: readonly string[]): string[] {
  const strict = allRulesOf(after).filter(({ topic }) => NEVER_COMMITTED.includes(topic));
  const rules = { ...after.settings.rules, ...Object.fromEntries(strict.map(({ id }) => [id, "block" as const])) };
  const config = { ...after.config, settings: { ...after.settings, rules, isIgnored: () => false } };
  const candidate = partlyChanged(treeOf(before), treeOf(after), paths);
  const change = new Change(new Memory(treeOf(before), config), new Memory(candidate, config));
  const refusals = judge({ change, settingsChange: "refuse" }).filter(
    ({ level, rule, problem }) =>
      level === "block" && (strict.includes(rule) || !after.settings.isIgnored(problem.path)),
  );
  return [
    ...refusals.flatMap(({ problem }) => [problem.path, ...(problem.involves ?? [])]),
    ...lossesIn(change).flatMap(({ path, removed, dropsMost, sign, isRoutine }) =>
      removed || sign() || (dropsMost && !isRoutine()) ? path : [],
    ),
    ...paths.filter((path) => !isChecked(after, path)),
  ];
}

/** Leaving one file out can spoil another, as when text had moved into it; so this repeats until the rest is sound. */
export function safeToCommit(change: Change, paths: readonly string[]): string[] {
  const blamed = new Set(paths.length > 0 ? objections(change, paths) : []);
  if (blamed.size === 0) return [...paths];
  const rest = paths.filter((path) => !blamed.has(path));
  return rest.length < paths.length ? safeToCommit(change, rest) : [];
}
